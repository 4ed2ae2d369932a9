package script

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/library"
)

// HasModule reports whether the rules have a module.
func (p *Program) HasModule(name string) bool { return p.Resolve(nil, name) != nil }

// Resolve returns the file that a require gives, or nil. From is the requiring file, or nil for the host.
//
// The rules see only themselves. A mod sees its own files, then those of the rules,
// and then those of itself and of each earlier mod under that mod's name. The built-in modules come last.
func (p *Program) Resolve(from *File, name string) *File {
	if file := p.findInScripts(from, name); file != nil || p.library == nil {
		return file
	}
	return p.library[text.Fold(modulePaths(name)[0])]
}

func (p *Program) findInScripts(from *File, name string) *File {
	if from == nil || from.Mod == "" {
		return p.findInMod("", name)
	}
	// A file never finds itself, so a mod's perks.lua can require that of the rules.
	if file := p.findInMod(from.Mod, name); file != nil && file != from {
		return file
	}
	if file := p.findInMod("", name); file != nil {
		return file
	}
	if rest, ok := strings.CutPrefix(text.Fold(name), RulesName+"."); ok {
		return p.findInMod("", rest)
	}
	visibleMods := p.mods[:slices.Index(p.mods, from.Mod)+1]
	return p.findUnderModName(visibleMods, name)
}

// WhyNotFound explains a require for which Resolve found no file.
func (p *Program) WhyNotFound(from *File, name string) string {
	if from != nil && from.Mod != "" {
		if later := p.findUnderModName(p.mods, name); later != nil {
			return fmt.Sprintf("the mod %s loads later; name it under needs in mod.json", later.Mod)
		}
	}
	paths := modulePaths(name)
	if library.Files()[text.Fold(paths[0])] != nil && p.Edition() != FirstEdition {
		return "a built-in module is there only if one of the scripts spells out its name"
	}
	return fmt.Sprintf("there is no %s or %s", paths[0], paths[1])
}

// ModuleName returns the name that finds the file from within its own mod, or from the rules.
func (f *File) ModuleName() string {
	_, path := SplitModFile(f.modulePath)
	path = strings.TrimSuffix(path, filepath.Ext(path))
	path = strings.TrimSuffix(path, "/init")
	return strings.ReplaceAll(path, "/", ".")
}

// Key is what a saved state calls the file. It stays the same when the file moves into a folder that ModuleFoldersFile lists.
func (f *File) Key() string { return f.key }

// FileWithKey returns nil for an unknown key.
func (p *Program) FileWithKey(key string) *File { return cmp.Or(p.modules[key], p.library[key]) }

// IsModule is false for a file that is only in the program for the moment, as a statement from the console is.
func (f *File) IsModule() bool { return strings.HasSuffix(f.key, ".lua") }

// FileOf returns nil for a chunk that a script has compiled, whatever name that gave it.
func (p *Program) FileOf(chunk *compile.Chunk) *File { return p.byChunk[chunk] }

// modulePaths lists where a module may be, in order of preference.
func modulePaths(name string) [2]string {
	base := strings.ReplaceAll(name, ".", "/")
	return [2]string{base + ".lua", base + "/init.lua"}
}

// findInMod looks in one mod, or in the rules if mod is empty.
func (p *Program) findInMod(mod, name string) *File {
	for _, path := range modulePaths(name) {
		if file := p.modules[text.Fold(ModFile(mod, path))]; file != nil && file.Mod == mod {
			return file
		}
	}
	return nil
}

// findUnderModName takes a name that is a mod's, or that starts with a mod's and a dot.
func (p *Program) findUnderModName(mods []string, name string) *File {
	name = text.Fold(name)
	for _, mod := range mods {
		if name == text.Fold(mod) {
			return p.modEntries[mod]
		}
		rest, ok := strings.CutPrefix(name, text.Fold(mod)+".")
		if !ok {
			continue
		}
		if file := p.findInMod(mod, rest); file != nil {
			return file
		}
	}
	return nil
}
