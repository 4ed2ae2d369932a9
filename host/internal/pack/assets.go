package pack

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

const (
	maxAssetBytes = 64 << 20
	// maxSpriteSide is the most pixels that a sprite may be wide or high.
	maxSpriteSide = 4000
)

// Assets finds sprites and sounds by name, in any letter case. A name is only
// ever a key of the index, never a path.
type Assets struct {
	// Keys are folded paths without a density, such as "apple.png".
	index map[string]asset
	// strays has the mods that have a file of a key outside their assets.
	strays map[string]string
	// Err is why some are not in the index.
	Err error
}

type asset struct {
	folder  Folder
	file    string
	density float32
	stamp   stamp
	// mod is the name of the one that it came from, if any.
	mod string
}

func (a asset) is(other asset) bool {
	return a.folder.Dir == other.folder.Dir && a.folder.zipped == other.folder.zipped && a.file == other.file && a.stamp == other.stamp
}

func (a asset) String() string { return script.ModFile(a.mod, path.Join(assetsFolder, a.file)) }

// AssetKind is a file's extension.
type AssetKind string

const (
	Sprites AssetKind = ".png"
	Sounds  AssetKind = ".wav"
)

func (k AssetKind) key(name string) string { return text.Fold(name) + string(k) }

func newAssets() Assets { return Assets{index: map[string]asset{}, strays: map[string]string{}} }

// stackAssets indexes the embedded assets, assets/ beside a rules folder that is
// called scripts, assets/ inside the rules folder, and the mods'. Later ones win.
// Under them all are those of the mods that are off, which a run's past may still show.
func (s Sources) stackAssets(all, on []Mod, observe observer) Assets {
	folders := []Folder{Builtin(s.Embedded, assetsFolder)}
	if dir, err := filepath.Abs(s.Rules.Dir); err == nil && s.Rules.Dir != "" {
		if strings.EqualFold(filepath.Base(dir), "scripts") {
			folders = append(folders, Folder{Dir: filepath.Join(filepath.Dir(dir), assetsFolder)})
		}
		folders = append(folders, Folder{Dir: filepath.Join(dir, assetsFolder)})
	}
	assets := newAssets()
	assets.addMods(all)
	for _, folder := range folders {
		if err := assets.add(folder, observe); err != nil && !errors.Is(err, fs.ErrNotExist) {
			assets.Err = errors.Join(assets.Err, fmt.Errorf("reading the assets in %v: %w", folder, err))
		}
	}
	assets.addMods(on)
	return assets
}

func (a Assets) addMods(mods []Mod) {
	for _, mod := range mods {
		for key, found := range mod.assets.index {
			found.mod = mod.Name
			a.index[key] = found
		}
		for _, file := range mod.strays {
			key, _ := keyOf(file)
			a.strays[key] = mod.Name
		}
	}
}

func (a Assets) add(folder Folder, observe observer) error {
	return folder.walk([]string{string(Sprites), string(Sounds)}, observe, func(fsys fs.FS, file string) error {
		key, density := keyOf(file)
		info, _ := fs.Stat(fsys, file) // reading it will say what is wrong
		a.index[key] = asset{folder: folder, file: file, density: density, stamp: stampOf(info)}
		return nil
	})
}

func keyOf(file string) (key string, density float32) {
	extension := path.Ext(file)
	key = AssetKind(strings.ToLower(extension)).key(strings.TrimSuffix(file, extension))
	for n := 2; n <= 4; n++ {
		if name, ok := strings.CutSuffix(key, fmt.Sprintf("@%dx.png", n)); ok {
			return name + ".png", float32(n)
		}
	}
	return key, 1
}

// Names lists the assets of a kind.
func (a Assets) Names(kind AssetKind) (names []string) {
	for _, key := range slices.Sorted(maps.Keys(a.index)) {
		if name, ok := strings.CutSuffix(key, string(kind)); ok {
			names = append(names, name)
		}
	}
	return names
}

// Origin says whether a name stands for a built-in file, or else which mod brought it, if any.
func (a Assets) Origin(kind AssetKind, name string) (builtIn bool, mod string) {
	found, exists := a.index[kind.key(name)]
	return exists && found.folder.Dir == "", found.mod
}

// Differs reports whether a name stands for another file, or another version of it, than it did before.
func (a Assets) Differs(before Assets, kind AssetKind, name string) bool {
	return !a.index[kind.key(name)].is(before.index[kind.key(name)])
}

// Changes lists the files that are new or have changed.
func (a Assets) Changes(before Assets) (files []string) {
	for key, found := range a.index {
		if !found.is(before.index[key]) {
			files = append(files, found.String())
		}
	}
	slices.Sort(files)
	return files
}

func (a Assets) read(kind AssetKind, name string) (found asset, content []byte, err error) {
	found, ok := a.index[kind.key(name)]
	if !ok {
		if mod := a.strays[kind.key(name)]; mod != "" {
			return found, nil, fmt.Errorf("the mod %s has that file at its top; move it into a folder called assets", mod)
		} else if strings.EqualFold(path.Ext(name), string(kind)) {
			return found, nil, fmt.Errorf("leave %s out of the name", kind)
		}
		return found, nil, fmt.Errorf("there is no such %s file in assets%s", kind, text.Suggest(name, a.Names(kind)))
	}
	err = found.folder.with(func(fsys fs.FS) (err error) {
		content, err = readFile(fsys, found.file, maxAssetBytes)
		return err
	})
	if err != nil && found.mod != "" {
		err = fmt.Errorf("in the mod %s, %w", found.mod, err)
	}
	return found, content, err
}

// Sprite decodes name.png, or name@2x.png up to name@4x.png. Density is the
// number of its pixels to a unit of the field.
func (a Assets) Sprite(name string) (pixels *image.RGBA, density float32, err error) {
	found, content, err := a.read(Sprites, name)
	if err != nil {
		return nil, 0, err
	}
	size, err := png.DecodeConfig(bytes.NewReader(content))
	if err == nil && max(size.Width, size.Height) > maxSpriteSide {
		return nil, 0, fmt.Errorf("%s is %d×%d pixels, and the limit is %d a side", found, size.Width, size.Height, maxSpriteSide)
	}
	decoded, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, 0, fmt.Errorf("%s is damaged: %w", found, err)
	}
	pixels = image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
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
