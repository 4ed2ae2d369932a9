package pack

import (
	"io"
	"io/fs"
	"maps"

	"windfall/host/internal/text"
	"windfall/host/internal/tiled"
	"windfall/host/internal/vm/script"
)

// A map from Tiled names further files, and one that was exported as Lua may be too large for a script.

// largeExportBytes is the size above which a map in Lua is not compiled, if it is read as a map.
const largeExportBytes = 256 << 10

// references are the files that a map, a tileset or a template names.
type references struct{ documents, pictures []string }

// attachMap attaches a file for game.read_tiled, with its tilesets and templates. It asks for the facts of their pictures.
func (a *attacher) attachMap(file dataFile, files dataFiles) {
	if a.maps[file.name()] {
		return
	}
	a.maps[file.name()] = true
	a.attachFile(file)
	found := a.readData(file)
	if isLargeExport(found.bytes) {
		delete(a.scripts, file.name())
	}
	if found.references == nil {
		found.references = &references{}
		found.references.documents, found.references.pictures = tiled.References(found.bytes)
	}
	for _, picture := range found.references.pictures {
		name, _ := tiled.PictureName(picture)
		use := script.Use{Function: spriteFunction, Name: script.NamePattern{Suffix: "/" + name}}
		a.pictureRequests = append(a.pictureRequests, request{Use: use})
	}
	for _, document := range found.references.documents {
		for _, path := range tiled.PathsOf(document, file.path) {
			if named, exists := files.find(file.mod, path); exists {
				a.attachMap(named, files)
				break
			}
		}
	}
}

// mayBeMap is for a computed name. A file that cannot be read may be one, but a script that cannot is left to be a script.
func (a *attacher) mayBeMap(file dataFile) bool {
	if source, isScript := a.scripts[file.name()]; isScript {
		return tiled.IsLuaExport(source)
	}
	found := a.readData(file)
	return found.err != nil || hasExtension(file.path, ".tmj") || tiled.MayBeMap(found.bytes)
}

func isLargeExport(content []byte) bool {
	return len(content) > largeExportBytes && tiled.IsLuaExport(content)
}

// dropLargeExports makes room, where the scripts would be refused for their size. Those files can still be read as maps.
func (s Scripts) dropLargeExports() (freed int) {
	maps.DeleteFunc(s, func(_ string, content []byte) bool {
		if isLargeExport(content) {
			freed += len(content)
		}
		return isLargeExport(content)
	})
	return freed
}

// isOversizeExport reports whether a file is a map in Lua that is larger than any script may be.
func isOversizeExport(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	if err != nil || info.Size() <= maxScriptBytes {
		return false
	}
	file, err := openPlainFile(fsys, name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1024)) // What cannot be read is no map.
	return tiled.IsLuaExport([]byte(text.Decode(start)))
}
