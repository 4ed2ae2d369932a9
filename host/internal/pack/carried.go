package pack

import (
	"bytes"
	"hash/crc32"
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"
)

// This file takes assets out for a replay to carry, and finds them again in one.

// IconName is the sprite that is the window's icon.
const IconName = "icon"

// AssetName is what a script calls an asset.
type AssetName struct {
	Kind AssetKind
	Name string
}

// Key is the same for all the spellings of a name.
func (n AssetName) Key() string { return n.Kind.key(n.Name) }

// AssetKeyOf returns the Key of the names that find a file in an assets folder.
func AssetKeyOf(path string) string {
	key, _ := keyOf(path)
	return key
}

// File is an asset's path within an assets folder, and its bytes.
type File struct {
	Path    string
	Content []byte
}

// OwnFile reads an asset that other copies of Windfall lack. The path is empty if the asset is
// missing, or is built in, or is a copy of one that is. After an error, only the path is set.
func (a Assets) OwnFile(name AssetName) (File, error) { return a.ownFile(name.Key()) }

// IsOwn reports whether OwnFile would find a file.
func (a Assets) IsOwn(name AssetName) bool { return a.isOwn(name.Key()) }

func (a Assets) isOwn(key string) bool {
	file, _ := a.ownFile(key) // A file that cannot be read has its path too.
	return file.Path != ""
}

func (a Assets) ownFile(key string) (File, error) {
	found, exists := a.index[key]
	if !exists || found.isBuiltIn() {
		return File{}, nil
	}
	content, err := found.read(MaxAssetBytes)
	if err != nil {
		return File{Path: found.file}, err
	}
	if original, exists := a.builtIn[key]; exists && original.density == found.density {
		if originalContent, err := original.read(MaxAssetBytes); err == nil && bytes.Equal(originalContent, content) {
			return File{}, nil
		}
	}
	return File{found.file, content}, nil
}

// OnlyBuiltIn returns the assets without those of any game or mod. The window keeps its icon.
func (a Assets) OnlyBuiltIn() Assets {
	only := newAssets()
	only.builtIn = a.builtIn
	maps.Copy(only.index, a.builtIn)
	if icon, exists := a.index[Sprites.key(IconName)]; exists {
		only.index[Sprites.key(IconName)] = icon
	}
	return only
}

// WithOwnOf returns these assets, with every asset of others that is not built in laid over them.
func (a Assets) WithOwnOf(others Assets) Assets {
	a.index = cloneIndex(a.index)
	for key, found := range others.index {
		if !found.isBuiltIn() {
			a.index[key] = found
		}
	}
	return a
}

// WithBorrowed is WithOwnOf for only the assets that some paths name.
// It also returns the paths for which others has no asset, or only a built-in one.
func (a Assets) WithBorrowed(others Assets, paths []string) (joined Assets, lacking []string) {
	a.index = cloneIndex(a.index)
	for _, path := range paths {
		if found, exists := others.index[AssetKeyOf(path)]; exists && !found.isBuiltIn() {
			a.index[AssetKeyOf(path)] = found
		} else {
			lacking = append(lacking, path)
		}
	}
	return a, lacking
}

// WithRestOf adds the assets that others have from some mods, of which "" is the game. They replace only built-in ones.
func (a Assets) WithRestOf(others Assets, mods []string) Assets {
	a.index = cloneIndex(a.index)
	for key, found := range others.index {
		current, exists := a.index[key]
		if (!exists || current.isBuiltIn()) && slices.Contains(mods, found.mod) {
			a.index[key] = found
		}
	}
	return a
}

// With returns these assets with some files laid over them. Later files win. The files stay in memory, so their paths never reach the disk.
func (a Assets) With(files []File) Assets {
	a.index = cloneIndex(a.index)
	carried := fstest.MapFS{}
	for _, file := range files {
		if !isAssetFile(file.Path) || !fs.ValidPath(file.Path) {
			continue
		}
		carried[file.Path] = &fstest.MapFile{Data: file.Content}
		key, density := keyOf(file.Path)
		// The checksum stands for the time, so that another replay's file of this name counts as another version.
		version := stamp{size: int64(len(file.Content)), modified: int64(crc32.ChecksumIEEE(file.Content))}
		a.index[key] = asset{folder: Folder{builtin: carried, isCarried: true}, file: file.Path, density: density, stamp: version}
	}
	return a
}

// WithReasonForMissing returns assets that give one error for every name which finds no file.
func (a Assets) WithReasonForMissing(reason error) Assets {
	a.whyMissing = reason
	return a
}

// ReasonForMissing returns the error that WithReasonForMissing was given, or nil.
func (a Assets) ReasonForMissing() error { return a.whyMissing }

func cloneIndex(index map[string]asset) map[string]asset {
	copied := map[string]asset{} // Unlike maps.Clone, this never gives nil.
	maps.Copy(copied, index)
	return copied
}
