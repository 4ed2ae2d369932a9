package pack

import (
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"windfall/host/internal/text"
)

const maxAssetBytes = 64 << 20

// Sprite decodes name.png, or name@2x.png up to name@4x.png. Density is the
// number of its pixels to a unit of the field.
func (a Assets) Sprite(name string) (pixels *image.RGBA, density float32, err error) {
	found, content, err := a.read(Sprites, name)
	if err != nil {
		return nil, 0, err
	}
	pixels, err = decodePNG(content)
	if err != nil {
		return nil, 0, fmt.Errorf("%s %w", found, err)
	}
	return pixels, found.density, nil
}

// Sound decodes name.wav.
func (a Assets) Sound(name string) (Wave, error) {
	found, content, err := a.read(Sounds, name)
	if err != nil {
		return Wave{}, err
	}
	wave, err := decodeWAV(content)
	if err != nil {
		return Wave{}, fmt.Errorf("%s %w", found, err)
	}
	return wave, nil
}

func (a Assets) read(kind AssetKind, name string) (found asset, content []byte, err error) {
	found, ok := a.index[kind.key(name)]
	if !ok {
		return found, nil, a.explainMissing(kind, name)
	}
	err = found.folder.withFS(func(fsys fs.FS) (err error) {
		content, err = readFile(fsys, found.file, maxAssetBytes)
		return err
	})
	if err != nil && found.mod != "" {
		err = fmt.Errorf("in the mod %s, %w", found.mod, err)
	}
	return found, content, err
}

func (a Assets) explainMissing(kind AssetKind, name string) error {
	if mod := a.misplaced[kind.key(name)]; mod != "" {
		return fmt.Errorf("the mod %s has that file at its top; move it into a folder called assets", mod)
	}
	if strings.EqualFold(path.Ext(name), string(kind)) {
		return fmt.Errorf("leave %s out of the name", kind)
	}
	return fmt.Errorf("there is no such %s file in assets%s", kind, text.Suggest(name, a.Names(kind)))
}
