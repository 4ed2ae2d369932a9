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

// readDocument reads a file over a blank document. Unless the file is missing,
// its error and its warnings read as the rest of a sentence about it.
func readDocument[T document[T]](path string, blank func() T) (stored T, warnings []string, err error) {
	content, err := readRegular(path)
	if errors.Is(err, fs.ErrNotExist) {
		return blank(), nil, err
	}
	if err != nil {
		return blank(), nil, fmt.Errorf("cannot be read (%s)", text.Cause(err))
	}
	return parseDocument(content, blank)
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

// asidePath returns the first free path of the form PATH.damaged-N.
func asidePath(path string) string {
	for n := 1; ; n++ {
		candidate := fmt.Sprintf("%s.damaged-%d", path, n)
		if _, err := os.Lstat(candidate); err != nil {
			return candidate
		}
	}
}

// writeJSONKeepingCopy is writeJSON for a file that holds something which value does not.
func writeJSONKeepingCopy(path, copyPath string, value any) error {
	old, err := readRegular(path)
	if err != nil {
		return err
	}
	if err := replaceFile(copyPath, bytes.NewReader(old)); err != nil {
		return err
	}
	if err := writeJSON(path, value); err != nil {
		_ = os.Remove(copyPath) // The file itself still stands, and the next try makes another copy.
		return err
	}
	return nil
}

// writeJSON replaces the file whole or not at all.
func writeJSON(path string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	if len(content) >= maxFileBytes {
		return fmt.Errorf("it would be larger than %d MiB", maxFileBytes>>20)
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
