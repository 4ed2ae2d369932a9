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
	file, err := createNew(filepath.Join(p.dir, folder), at.Format("2006-01-02-150405"), extension)
	if err != nil {
		return "", err
	}
	if err := errors.Join(write(file), file.Close()); err != nil {
		_ = os.Remove(file.Name()) // Half a file is of no use.
		return "", err
	}
	return file.Name(), nil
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
