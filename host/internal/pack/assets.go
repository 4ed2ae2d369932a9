package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// Assets finds sprites and sounds by name, in any letter case. A name is only
// ever a key of the index, never a path.
type Assets struct {
	// The keys of index are paths in lower case and without a density, such as "apple.png".
	index map[string]asset
	// sidecars maps an asset's name, in lower case, to the file that describes it.
	sidecars map[string]asset
	// misplaced maps a key to a mod that has such a file at its top, outside its assets folder.
	misplaced map[string]string
	// otherFormats maps a key to a file that would have it in the right format, such as "apple.gif".
	otherFormats map[string]string
	// builtIn is the index as it is without any game or mod.
	builtIn map[string]asset
	// whyMissing, unless it is nil, explains every name that finds no file.
	whyMissing error
	warnings   []Warning
	// Err is why some assets are not in the index.
	Err error
}

type asset struct {
	folder  Folder
	file    string
	density float32
	stamp   stamp
	// mod is the name of the mod that it came from, or empty.
	mod string
}

// is reports whether two assets are the same version of the same file.
func (a asset) is(other asset) bool {
	sameFolder := a.folder.Dir == other.folder.Dir && a.folder.zipStamp == other.folder.zipStamp
	return sameFolder && a.file == other.file && a.stamp == other.stamp
}

func (a asset) isBuiltIn() bool { return a.folder.Dir == "" && !a.folder.isCarried }

func (a asset) String() string { return script.ModFile(a.mod, path.Join(assetsFolder, a.file)) }

func (k AssetKind) key(name string) string { return text.Fold(name) + string(k) }

func newAssets() Assets {
	return Assets{index: map[string]asset{}, sidecars: map[string]asset{}, misplaced: map[string]string{}, otherFormats: map[string]string{}}
}

// stackAssets indexes the embedded assets, assets/ beside a rules folder that is
// called scripts, assets/ inside the rules folder, and the mods'. Later ones win.
// The assets of mods that are off come first and replace nothing. They are there because a run's past may still show them.
func (s Sources) stackAssets(all, on []Mod, observe observer) Assets {
	folders := append([]Folder{Builtin(s.Embedded, assetsFolder)}, s.Rules.assetFolders()...)
	assets := newAssets()
	assets.addMods(all)
	for i, folder := range folders {
		if err := assets.add(folder, observe); err != nil && !errors.Is(err, fs.ErrNotExist) {
			assets.Err = errors.Join(assets.Err, fmt.Errorf("reading the assets in %v: %w", folder, err))
		}
		if i == 0 {
			assets.builtIn = maps.Clone(assets.index)
			maps.DeleteFunc(assets.builtIn, func(_ string, found asset) bool { return !found.isBuiltIn() })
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
		for name, found := range mod.assets.sidecars {
			found.mod = mod.Name
			if mod.On {
				a.sidecars[name] = found
			}
		}
		for key, file := range mod.assets.otherFormats {
			a.otherFormats[key] = script.ModFile(mod.Name, file)
		}
		for _, file := range mod.misplaced {
			key, _ := keyOf(file)
			a.misplaced[key] = mod.Name
		}
	}
}

func (a *Assets) add(folder Folder, observe observer) error {
	// The walk has a listing of its own, so a zip whose assets are never read keeps none in memory.
	walked := folder
	if folder.isZipped() {
		folder.zip = &zipFile{name: folder.Dir}
	}
	isInFolder := map[string]bool{}
	warnings, err := walked.walk(observe, func(fsys fs.FS, file string) error {
		if !isAssetFile(file) {
			a.addSidecar(folder, fsys, file)
			for _, key := range keysOnceConverted(file) {
				a.otherFormats[key] = path.Join(assetsFolder, file)
			}
			return nil
		}
		key, density := keyOf(file)
		info, _ := fs.Stat(fsys, file) // An error here comes again when the file is read.
		found := asset{folder: folder, file: file, density: density, stamp: stampOf(info)}
		if !isInFolder[key] || !a.index[key].outranks(found) {
			a.index[key] = found
		}
		isInFolder[key] = true
		return nil
	})
	a.warnings = append(a.warnings, warnings...)
	return err
}

// keyOf returns a file's key in the index, and the density that its name states.
func keyOf(file string) (key string, density float32) {
	kind, _ := kindOf(file)
	key = kind.key(strings.TrimSuffix(file, path.Ext(file)))
	for n := 2; n <= 4; n++ {
		if name, ok := strings.CutSuffix(key, fmt.Sprintf("@%dx.png", n)); ok {
			return name + ".png", float32(n)
		}
	}
	return key, 1
}

// Names lists the assets of a kind.
func (a Assets) Names(kind AssetKind) (names []string) {
	for key := range a.index {
		if name, ok := strings.CutSuffix(key, string(kind)); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Has reports whether a name stands for a file, without reading it.
func (a Assets) Has(kind AssetKind, name string) bool {
	_, found := a.index[kind.key(name)]
	return found
}

// Origin says whether a name stands for a built-in file, or else which mod brought it, if any.
func (a Assets) Origin(kind AssetKind, name string) (builtIn bool, mod string) {
	found, exists := a.index[kind.key(name)]
	return exists && found.isBuiltIn(), found.mod
}

// Differs reports whether a name stands for another file, or another version of it, than it did before.
func (a Assets) Differs(before Assets, kind AssetKind, name string) bool {
	found, exists := a.index[kind.key(name)]
	return !found.is(before.index[kind.key(name)]) || !exists && a.whyMissing != before.whyMissing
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

func (a asset) read(limit int) (content []byte, err error) {
	err = a.folder.withFS(func(fsys fs.FS) (err error) {
		content, err = readFile(fsys, a.file, limit)
		return err
	})
	return content, err
}
