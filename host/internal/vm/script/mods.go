package script

import "strings"

// A mod's files are files of the program like any other, so reloads and replays need to know nothing of mods.

// ModList is the file that names each mod's first file, one a line, in the order of loading.
const ModList = "[mods]"

// RulesName is what a mod calls the rules, in a require.
const RulesName = "rules"

// ModFile returns what a program and its messages call a file of a mod, or of the rules if mod is empty.
func ModFile(mod, path string) string {
	if mod == "" {
		return path
	}
	return "[" + mod + "] " + path
}

// SplitModFile is the inverse of ModFile.
func SplitModFile(file string) (mod, path string) {
	rest, hasBracket := strings.CutPrefix(file, "[")
	mod, path, closed := strings.Cut(rest, "] ")
	if !hasBracket || !closed {
		return "", file
	}
	return mod, path
}

// Mods returns the names of the program's mods, in the order of loading.
func (p *Program) Mods() []string { return p.mods }

// ModEntry returns the first file of a mod, or nil if the program does not have the mod.
func (p *Program) ModEntry(mod string) *File { return p.modEntries[mod] }

// assignMods reads the list of mods, and gives each mod its files.
func (p *Program) assignMods() {
	list := p.files[ModList]
	if list == nil {
		return
	}
	p.modEntries = map[string]*File{}
	for line := range strings.Lines(list.Source) {
		path := strings.TrimSuffix(line, "\n")
		mod, _ := SplitModFile(path)
		entry := p.File(path)
		if mod != "" && entry != nil && p.modEntries[mod] == nil {
			p.mods = append(p.mods, mod)
			p.modEntries[mod] = entry
		}
	}
	for _, file := range p.files {
		if mod, _ := SplitModFile(file.Path); p.modEntries[mod] != nil {
			file.Mod = mod
		}
	}
}

// ModsIn returns the mods that some files list, without compiling them.
func ModsIn(files map[string][]byte) (mods []string) {
	for line := range strings.Lines(string(files[ModList])) {
		if mod, _ := SplitModFile(line); mod != "" {
			mods = append(mods, mod)
		}
	}
	return mods
}
