package share

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"windfall/host/internal/replay"
)

// Copy returns the bytes of the run's stored file as other people need them, and why any asset is left out.
// Any goroutine may call it.
func (c *Collector) Copy(plain []byte) (content []byte, leftOut []error, err error) {
	return whole(plain, c.files.fetch)
}

// CopyFile is Copy for any replay.
func CopyFile(path string) (content []byte, leftOut []error, err error) {
	plain, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	return whole(plain, (&fileFinder{store: storeBeside(path)}).fetch)
}

// whole leaves out the earlier versions of a file that was changed in mid-run.
func whole(plain []byte, fetch func(replay.Asset) ([]byte, error)) (content []byte, leftOut []error, err error) {
	history, err := replay.Read(bytes.NewReader(plain))
	if err != nil {
		return nil, nil, fmt.Errorf("the replay %w", err)
	}
	isNewest := map[replay.Sum]bool{}
	for _, asset := range history.Assets() {
		isNewest[asset.Sum] = true
	}
	sharer := replay.Sharer{Fetch: func(asset replay.Asset) ([]byte, error) {
		if !isNewest[asset.Sum] {
			return nil, errors.New("a later version replaces it")
		}
		return fetch(asset)
	}}
	content, err = sharer.Convert(plain[:history.Size()])
	return content, sharer.LeftOut(), err
}
