package profile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"windfall/host/internal/text"
)

const maxFileBytes = 64 << 20

var errDamaged = errors.New("is damaged")

// readDocument reads a file over a blank document. Unless the file is missing,
// its errors read as the rest of a sentence about it.
func readDocument[T document[T]](path string, blank T) (T, error) {
	content, err := readRegular(path)
	if errors.Is(err, fs.ErrNotExist) {
		return blank, err
	}
	if err != nil {
		return blank, fmt.Errorf("cannot be read (%s)", text.Cause(err))
	}
	content = []byte(text.Decode(content))

	// A newer version may have any shape, so the version is read by itself first.
	var header struct{ Version float64 }
	if err := json.Unmarshal(content, &header); err != nil {
		return blank, damagedBecause(err.Error())
	}
	if header.Version > float64(blank.version()) {
		return blank, errors.New("is from a newer Windfall, and is left as it is")
	}
	if header.Version < 1 {
		return blank, damagedBecause("it has no version")
	}
	stored := blank
	if err := json.Unmarshal(content, &stored); err != nil {
		return blank, damagedBecause(err.Error())
	}
	return stored.normalized(), nil
}

func damagedBecause(reason string) error {
	return fmt.Errorf("%w (%s)", errDamaged, text.Shorten(reason, 100))
}

// readRegular will not wait on a pipe, or fill the memory.
func readRegular(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	if info.Size() > maxFileBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	return os.ReadFile(path)
}

// setAside gives a damaged file the first free name of the form NAME.damaged-N.
func setAside(path string) (newName string, err error) {
	for n := 1; ; n++ {
		newPath := fmt.Sprintf("%s.damaged-%d", path, n)
		if _, err := os.Lstat(newPath); err != nil {
			return filepath.Base(newPath), os.Rename(path, newPath)
		}
	}
}

// writeJSON replaces the file whole or not at all.
func writeJSON(path string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	// Replacing would cut a link, and get round a file's being read-only.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return replaceFile(path, bytes.NewReader(append(content, '\n')))
}

// replaceFile writes a file beside path and then renames it, so that a crash leaves the old one whole.
// It does not use atomic.WriteFile, whose errors cannot be unwrapped to their cause.
func replaceFile(path string, content io.Reader) (err error) {
	temporary, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path))
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temporary.Name()) // One that stays only takes room.
		}
	}()
	_, copyErr := io.Copy(temporary, content)
	syncErr := temporary.Sync()
	closeErr := temporary.Close()
	if err := cmp.Or(copyErr, syncErr, closeErr); err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = os.Chmod(temporary.Name(), old.Mode()) // Some file systems have no permissions to keep.
	}
	return atomic.ReplaceFile(temporary.Name(), path)
}
