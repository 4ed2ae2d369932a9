package pack

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

var errKeepsChanging = errors.New("another program keeps changing the file")

// Rewrite gives a script's bytes to change, and writes what that returns. The file is never half written.
// If another program saves it meanwhile, change is called again with what that saved.
func Rewrite(path string, change func(content []byte) ([]byte, error)) error {
	const tries = 3
	// A link must stay one, so it is the file behind it that is replaced.
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	for range tries {
		err = rewriteOnce(path, change)
		if !errors.Is(err, errKeepsChanging) {
			break
		}
	}
	return err
}

func rewriteOnce(path string, change func([]byte) ([]byte, error)) error {
	before, mode, err := readWritable(path)
	if err != nil {
		return err
	}
	after, err := change(before)
	if err != nil {
		return err
	}
	// The dot hides it from the watcher.
	temporary, err := os.CreateTemp(filepath.Dir(path), ".windfall-")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(after)
	// Some file systems keep no modes, and refuse to set one.
	_ = temporary.Chmod(mode)
	if err := cmp.Or(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	// The sync is slow, so the file is looked at again right before it is replaced.
	if now, err := readLoneFile(path); err != nil || !bytes.Equal(now, before) {
		return errKeepsChanging
	}
	return atomic.ReplaceFile(temporary.Name(), path)
}

// readWritable refuses a read-only file, which a rename would replace all the same.
func readWritable(path string) ([]byte, os.FileMode, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, 0, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, 0, err
	}
	if info.Mode()&0o200 == 0 {
		return nil, 0, os.ErrPermission
	}
	content, err := ReadAtMost(file, filepath.Base(path), maxScriptBytes)
	return content, info.Mode().Perm(), err
}
