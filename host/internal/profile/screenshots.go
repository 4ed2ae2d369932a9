package profile

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const screenshotsFolder = "screenshots"

// SaveScreenshot returns the path of a new file. Unlike the other methods, it may be called on any goroutine.
func (p *Profile) SaveScreenshot(picture image.Image, at time.Time) (path string, err error) {
	if p.dir == "" {
		return "", errors.New("there is no folder for the player's files")
	}
	file, err := createNew(filepath.Join(p.dir, screenshotsFolder), at.Format("2006-01-02-150405"), ".png")
	if err != nil {
		return "", err
	}
	if err := errors.Join(png.Encode(file, picture), file.Close()); err != nil {
		_ = os.Remove(file.Name()) // half a picture is of no use
		return "", err
	}
	return file.Name(), nil
}

// createNew numbers a name that is taken.
func createNew(dir, name, extension string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	for n, suffix := 2, ""; ; n, suffix = n+1, fmt.Sprint("-", n) {
		file, err := os.OpenFile(filepath.Join(dir, name+suffix+extension), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}
