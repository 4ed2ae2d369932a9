package vm

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"windfall/host/internal/text"
)

// Mods are files of a program like any other, so reloads and replays need to know nothing of them.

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
	if rest, ok := strings.CutPrefix(file, "["); ok {
		if mod, path, ok = strings.Cut(rest, "] "); ok {
			return mod, path
		}
	}
	return "", file
}

// Mods returns the names of the program's mods, in the order of loading.
func (p *Program) Mods() []string { return p.mods }

// assignMods gives each mod its files.
func (p *Program) assignMods() {
	list := p.chunks[ModList]
	if list == nil {
		return
	}
	p.entries = map[string]*chunk{}
	for line := range strings.Lines(list.source) {
		file := strings.TrimSuffix(line, "\n")
		if mod, _ := SplitModFile(file); mod != "" && p.entries[mod] == nil && p.chunks[text.Fold(file)] != nil {
			p.mods, p.entries[mod] = append(p.mods, mod), p.chunks[text.Fold(file)]
		}
	}
	for _, c := range p.chunks {
		if mod, _ := SplitModFile(c.path); p.entries[mod] != nil {
			c.mod = mod
		}
	}
}

// modulePaths lists where a module may be, in order of preference.
func modulePaths(name string) [2]string {
	base := strings.ReplaceAll(name, ".", "/")
	return [2]string{base + ".lua", base + "/init.lua"}
}

// moduleOf looks in one mod, or in the rules if mod is empty.
func (p *Program) moduleOf(mod, name string) *chunk {
	for _, path := range modulePaths(name) {
		if c := p.modules[text.Fold(ModFile(mod, path))]; c != nil && c.mod == mod {
			return c
		}
	}
	return nil
}

// resolve finds what a file, which is nil for the host, gets for a require.
// The rules see only themselves. A mod sees its own files, then the rules',
// and then those of itself and of each earlier mod under that mod's name.
func (p *Program) resolve(from *chunk, name string) *chunk {
	if from == nil || from.mod == "" {
		return p.moduleOf("", name)
	}
	// Passing over itself lets a mod's perks.lua require the rules' one.
	if c := p.moduleOf(from.mod, name); c != nil && c != from {
		return c
	}
	if c := p.moduleOf("", name); c != nil {
		return c
	}
	if rest, ok := strings.CutPrefix(text.Fold(name), RulesName+"."); ok {
		return p.moduleOf("", rest)
	}
	return p.moduleAmong(p.mods[:slices.Index(p.mods, from.mod)+1], name)
}

func (p *Program) moduleAmong(mods []string, name string) *chunk {
	for _, mod := range mods {
		if text.Fold(name) == text.Fold(mod) {
			return p.entries[mod]
		}
		if rest, ok := strings.CutPrefix(text.Fold(name), text.Fold(mod)+"."); ok && p.moduleOf(mod, rest) != nil {
			return p.moduleOf(mod, rest)
		}
	}
	return nil
}

// adviceOnModule is for a require that failed and that no script caught. A script never sees it, so it may get better.
func (p *Program) adviceOnModule(file, message string) string {
	_, rest, _ := strings.Cut(message, "module '")
	name, _, isMissing := strings.Cut(rest, "' not found: there is no ")
	from := p.chunks[text.Fold(file)]
	if !isMissing || from == nil {
		return ""
	}
	if advice := p.adviceOnFolder(name); advice != "" {
		return advice
	}
	var known []string
	for _, c := range p.chunks {
		if c.code != nil && (c.mod == "" || c.mod == from.mod) && c != from {
			known = append(known, c.moduleName())
		}
	}
	if text.Nearest(name, known) != "" {
		return text.Suggest(name, known)
	} else if from.mod != "" {
		return "; if it is another mod's, name that under needs in mod.json"
	}
	return ""
}

func (c *chunk) moduleName() string {
	_, path := SplitModFile(c.modulePath)
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(path, filepath.Ext(path)), "/init"), "/", ".")
}

// whyNotFound explains a require that resolve could not.
func (p *Program) whyNotFound(from *chunk, name string) string {
	if later := p.moduleAmong(p.mods, name); later != nil && from != nil && from.mod != "" {
		return fmt.Sprintf("the mod %s loads later; name it under needs in mod.json", later.mod)
	}
	paths := modulePaths(name)
	return fmt.Sprintf("there is no %s or %s", paths[0], paths[1])
}
