package pack

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

const (
	maxAssetBytes = 64 << 20
	// MaxSpriteSide is the most pixels that a sprite may be wide or high.
	MaxSpriteSide = 4000
)

// Assets finds sprites and sounds by name, in any letter case. A name is only
// ever a key of the index, never a path.
type Assets struct {
	// Keys are lower-case paths without a density, such as "apple.png".
	index map[string]asset
}

type asset struct {
	folder  Folder
	file    string
	density float32
}

// FindAssets indexes the embedded assets, then assets/ beside a rules folder
// that is called scripts, then assets/ inside the rules folder. Later ones win.
// After an error, what was found so far is still usable.
func FindAssets(embedded fs.FS, rules Folder) (Assets, error) {
	folders := []Folder{Builtin(embedded, "assets")}
	if dir, err := filepath.Abs(rules.Dir); err == nil && rules.Dir != "" {
		if strings.EqualFold(filepath.Base(dir), "scripts") {
			folders = append(folders, Folder{Dir: filepath.Join(filepath.Dir(dir), "assets")})
		}
		folders = append(folders, Folder{Dir: filepath.Join(dir, "assets")})
	}
	assets := Assets{index: map[string]asset{}}
	var failures error
	for _, folder := range folders {
		if err := assets.add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			failures = errors.Join(failures, fmt.Errorf("reading the assets in %v: %w", folder, err))
		}
	}
	return assets, failures
}

func (a Assets) add(folder Folder) error {
	return folder.with(func(fsys fs.FS) error {
		return walk(fsys, []string{".png", ".wav"}, func(string) {}, func(file string) error {
			key, density := strings.ToLower(file), float32(1)
			for n := 2; n <= 4; n++ {
				if name, ok := strings.CutSuffix(key, fmt.Sprintf("@%dx.png", n)); ok {
					key, density = name+".png", float32(n)
				}
			}
			a.index[key] = asset{folder, file, density}
			return nil
		})
	})
}

func (a Assets) read(name, extension string) (found asset, content []byte, err error) {
	found, ok := a.index[strings.ToLower(name)+extension]
	if !ok {
		if path.Ext(name) == extension {
			return found, nil, fmt.Errorf("leave %s out of the name", extension)
		}
		return found, nil, fmt.Errorf("there is no such %s file in assets", extension)
	}
	err = found.folder.with(func(fsys fs.FS) (err error) {
		content, err = readFile(fsys, found.file, maxAssetBytes)
		return err
	})
	return found, content, err
}

// Sprite decodes name.png, or name@2x.png up to name@4x.png. Density is the
// number of its pixels to a unit of the field.
func (a Assets) Sprite(name string) (pixels *image.RGBA, density float32, err error) {
	found, content, err := a.read(name, ".png")
	if err != nil {
		return nil, 0, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(content))
	if err == nil && max(size.Width, size.Height) > MaxSpriteSide {
		return nil, 0, fmt.Errorf("%s is %d×%d pixels, and the limit is %d a side", found.file, size.Width, size.Height, MaxSpriteSide)
	}
	decoded, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, 0, fmt.Errorf("%s is damaged: %w", found.file, err)
	}
	pixels = image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels, found.density, nil
}

// Sound decodes name.wav.
func (a Assets) Sound(name string) (Wave, error) {
	found, content, err := a.read(name, ".wav")
	if err != nil {
		return Wave{}, err
	}
	wave, err := decodeWAV(content)
	if err != nil {
		return Wave{}, fmt.Errorf("%s %w", found.file, err)
	}
	return wave, nil
}
