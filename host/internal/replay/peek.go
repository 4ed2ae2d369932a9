package replay

import (
	"bufio"
	"os"

	"windfall/host/internal/pack"
)

// FirstScripts returns the scripts that the run in a file began with, or nil if they cannot be read.
// It reads no further than those, so it is quick however long the run.
func FirstScripts(path string) pack.Scripts {
	// Opening a pipe could wait for ever.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	h := &History{}
	r := reader{bufio.NewReader(file), &decoder{history: h}}
	if r.preamble() != nil || r.record() != nil {
		return nil
	}
	return h.scripts
}
