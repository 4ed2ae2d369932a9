package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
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
	if r.preamble() != nil {
		return nil
	}
	if _, err := r.record(); err != nil {
		return nil
	}
	return h.scripts
}

// SumsIn returns the sums of the assets that the replay in a file needs, even if it is cut short.
// It unpacks nothing and checks little, so it is quick however long the run.
func SumsIn(path string) (sums []Sum, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	h := &History{}
	r := reader{bufio.NewReader(file), &decoder{history: h}}
	err = r.preamble()
	for err == nil {
		err = r.skipUnlessAssetSum()
	}
	if err != errCutShort && !errors.Is(err, errNoReplay) {
		return nil, err
	}
	for _, asset := range h.Assets() {
		sums = append(sums, asset.Sum)
	}
	return sums, nil
}

func (r reader) skipUnlessAssetSum() error {
	header, err := r.take(headerSize)
	if err != nil {
		return err
	}
	length := min(int(binary.LittleEndian.Uint32(header[1:])), maxUnpacked) + checksumSize
	if kind(header[0]) != kindAssetSum {
		_, _ = r.source.Discard(length) // The next header will be missing too.
		return nil
	}
	r.rest, err = r.take(length)
	if err == nil {
		r.asset(kindAssetSum).applyTo(r.history)
	}
	return err
}
