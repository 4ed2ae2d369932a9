package vm_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// FuzzLoader compiles and runs any bytes. Whatever goes wrong must be the script's fault.
func FuzzLoader(f *testing.F) {
	for _, pattern := range []string{"testdata/agree/*.lua", "testdata/workarounds/*.lua", "testdata/libraries/lib/*.lua"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			f.Add([]byte(readFile(f, path)))
		}
	}
	f.Add([]byte("\xFF\xFEx\x00=\x00"))
	f.Add([]byte("if a != b then x += 1 --[==["))
	f.Fuzz(func(t *testing.T, source []byte) {
		m := vm.New(vm.Compile(map[string][]byte{"main.lua": source}), 1, func(string) {})
		m.SetTimeLimit(20 * time.Millisecond)
		err := m.Protect(func() error {
			m.Require("main")
			return nil
		})
		if err == nil {
			return
		}
		fault, ok := errors.AsType[*script.Fault](err)
		for _, panicked := range []string{"internal error", "runtime error", "has a function that is too large"} {
			if !ok || strings.Contains(fault.Message, panicked) && !bytes.Contains(source, []byte(panicked)) {
				t.Fatal(err)
			}
		}
	})
}
