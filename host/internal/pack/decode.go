package pack

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"windfall/host/internal/text"
)

// MaxAssetBytes is the limit on the file of a sprite or a font, and on any file that a replay carries.
const MaxAssetBytes = 64 << 20

// Sprite decodes name.png, or name@2x.png up to name@4x.png, or such a JPEG. Density is the
// number of its pixels to a unit of the field.
func (a Assets) Sprite(name string) (pixels *image.RGBA, density float32, err error) {
	found, content, err := a.read(Sprites, name)
	if err != nil {
		return nil, 0, err
	}
	pixels, err = decodePicture(content)
	if err != nil {
		return nil, 0, fmt.Errorf("%s %w", found, err)
	}
	return pixels, found.density, nil
}

// SpriteSize is Sprite with only the size in pixels, for which it reads no more than the file's header.
func (a Assets) SpriteSize(name string) (size image.Point, density float32, err error) {
	found, ok := a.index[Sprites.key(name)]
	if !ok {
		return size, 0, a.explainMissing(Sprites, name)
	}
	size, err = found.pictureSize()
	return size, found.density, err
}

// DecodedSize estimates the bytes that an asset takes once it is decoded. It reads no more than the file's header.
func (a Assets) DecodedSize(kind AssetKind, name string) int64 {
	found, ok := a.index[kind.key(name)]
	if !ok || kind != Sprites {
		return found.stamp.size
	}
	size, err := found.pictureSize()
	if err != nil {
		return found.stamp.size // The error comes again when the file is read.
	}
	return max(4*int64(size.X*size.Y), found.stamp.size)
}

func (a Assets) read(kind AssetKind, name string) (found asset, content []byte, err error) {
	found, ok := a.index[kind.key(name)]
	if !ok {
		return found, nil, a.explainMissing(kind, name)
	}
	content, err = found.read(MaxAssetBytes)
	if err != nil && found.mod != "" {
		err = fmt.Errorf("in the mod %s, %w", found.mod, err)
	}
	return found, content, err
}

func (a Assets) explainMissing(kind AssetKind, name string) error {
	if a.whyMissing != nil {
		return a.whyMissing
	}
	if mod := a.misplaced[kind.key(name)]; mod != "" {
		return fmt.Errorf("the mod %s has that file at its top; move it into a folder called assets", mod)
	}
	if named, _ := kindOf(name); named == kind {
		return fmt.Errorf("leave %s out of the name", strings.ToLower(path.Ext(name)))
	}
	for _, extension := range kind.extensions() {
		if doubled, ok := a.index[kind.key(name+extension)]; ok {
			return fmt.Errorf("%v has its extension twice; rename it", doubled)
		}
	}
	if file := a.otherFormats[kind.key(name)]; file != "" {
		return fmt.Errorf("there is %s, but only %s files are read; convert it", file, kind.listed("and"))
	}
	names := a.Names(kind)
	withDensity := text.Fold(name) + "@"
	if i := slices.IndexFunc(names, func(other string) bool { return strings.HasPrefix(other, withDensity) }); i >= 0 && kind == Sprites {
		return fmt.Errorf("there is %v, but only @2x, @3x and @4x state a density; rename it", a.index[kind.key(names[i])])
	}
	return fmt.Errorf("there is no such %s file in assets%s", kind.listed("or"), text.Suggest(name, names))
}
