package export

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"windfall/host/internal/bundle"
	"windfall/host/internal/text"
)

// CheckZipTarget fails unless a path is free, or has a zip that Windfall wrote and nobody has changed.
func CheckZipTarget(path string) error { return checkTarget(path, bundle.IsOwnZip) }

// WriteZip writes some files as a zip, if CheckZipTarget allows that.
func WriteZip(path string, files bundle.Files, modified time.Time) error {
	content, err := files.Zip(modified)
	if err != nil {
		return err
	}
	if err := CheckZipTarget(path); err != nil {
		return err
	}
	return writeWhole(path, bundle.File{Content: content})
}

// checkTarget fails if there is anything at a path, other than a plain file that isOwn accepts.
func checkTarget(path string, isOwn func(path string) bool) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return cannotWrite(path, err)
	case info.Mode().IsRegular() && isOwn(path):
		return nil
	}
	return inTheWay(path)
}

func inTheWay(path string) error {
	return fmt.Errorf("%s is not as Windfall wrote it, so it is left alone; move it, or give another --out", path)
}

func cannotWrite(path string, err error) error {
	return fmt.Errorf("cannot write %s: %s", path, text.Cause(err))
}

// writeWhole writes under another name first, so that a full disk leaves the old file, and a game that is running plays on.
func writeWhole(path string, file bundle.File) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return cannotWrite(path, err)
	}
	temporary, err := os.OpenFile(filepath.Join(dir, ".windfall-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, file.Mode())
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(file.Content)
	if err := cmp.Or(err, temporary.Close()); err != nil {
		return cannotWrite(path, err)
	}
	if err := os.Rename(temporary.Name(), path); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}
