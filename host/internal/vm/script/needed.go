package script

import (
	"maps"

	"windfall/host/internal/vm/compile"
)

// NeededFiles returns Files without the scripts that no run can load. It plays just as the whole program does.
//
// The scripts in loaded count as loaded already, since a state may hold their functions after an edit has
// removed the require. Typed, unless it is nil, is a statement from the console, which may require more.
func (p *Program) NeededFiles(loaded map[string][]byte, typed *compile.Chunk) map[string][]byte {
	first := p.firstFiles(MainModule)
	for path := range loaded {
		first = append(first, p.File(path))
	}
	if typed != nil {
		for _, mod := range append([]string{""}, p.mods...) {
			first = append(first, &File{Mod: mod, Code: typed})
		}
	}
	requested := p.requestedFrom(first)
	needed := maps.Clone(p.contents)
	maps.DeleteFunc(needed, func(path string, _ []byte) bool {
		file := p.File(path)
		if file == nil || path == ModList {
			return false
		}
		// A second file with the name of a module is what makes that module fail.
		return !requested[file] && !requested[p.modules[file.key]]
	})
	return needed
}
