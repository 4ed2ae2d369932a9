package profile

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/natefinch/atomic"
)

const (
	screenshotsFolder = "screenshots"
	sharedFolder      = "shared"
)

// SaveScreenshot returns the path of a new file. It waits for the disk, so call it on a goroutine of its own.
func (p *Profile) SaveScreenshot(picture image.Image, at time.Time) (path string, err error) {
	return p.saveNew(screenshotsFolder, at, ".png", func(file io.Writer) error { return png.Encode(file, picture) })
}

// SaveShared is like SaveScreenshot, for a clip or a replay that is meant for other people.
func (p *Profile) SaveShared(at time.Time, extension string, write func(io.Writer) error) (path string, err error) {
	return p.saveNew(sharedFolder, at, extension, write)
}

func (p *Profile) saveNew(folder string, at time.Time, extension string, write func(io.Writer) error) (path string, err error) {
	if p.dir == "" {
		return "", errors.New("there is no folder for the player's files")
	}
	// The file gets its name only when it is whole, so that nobody sends half of it.
	dir := filepath.Join(p.dir, folder)
	partial, err := createNew(dir, ".windfall", ".part")
	if err != nil {
		return "", err
	}
	err = errors.Join(write(partial), partial.Close())
	if err == nil {
		path, err = moveToNew(partial.Name(), at.Format("2006-01-02-150405"), extension)
	}
	if err != nil {
		_ = os.Remove(partial.Name()) // Half a file is of no use.
	}
	return path, err
}

// moveToNew renames a file within its folder, and replaces no other file.
func moveToNew(from, name, extension string) (path string, err error) {
	reserved, err := createNew(filepath.Dir(from), name, extension)
	if err != nil {
		return "", err
	}
	_ = reserved.Close() // Nothing was written to it.
	if err := atomic.ReplaceFile(from, reserved.Name()); err != nil {
		_ = os.Remove(reserved.Name())
		return "", err
	}
	return reserved.Name(), nil
}

// createNew creates a file, and adds a number to its name if that is taken.
func createNew(dir, name, extension string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, name+extension)
	for n := 2; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
		path = filepath.Join(dir, fmt.Sprint(name, "-", n, extension))
	}
}
