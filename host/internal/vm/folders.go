package vm

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"windfall/host/internal/text"
)

// ModuleFoldersFile is an optional file of the rules. It lists the top folders that are left out of
// module names, so that the rules can move a file into a folder without breaking the mods that require it.
// The host reads its strings and never runs it, because Check must resolve names before any script runs.
const ModuleFoldersFile = "module_folders.lua"

// ModuleFolders returns the folders that ModuleFoldersFile lists.
func (p *Program) ModuleFolders() (folders []string) {
	list := p.chunks[ModuleFoldersFile]
	if list == nil {
		return nil
	}
	for line := range list.lines() {
		for _, word := range line {
			if word.IsString {
				folders = append(folders, word.Text)
			}
		}
	}
	return folders
}

// ModulePath returns the path by which require finds one of the program's files.
// That is the file's own path, without its top folder if ModuleFoldersFile lists that.
func (p *Program) ModulePath(file string) string { return p.chunks[text.Fold(file)].modulePath }

// indexModules gives each compiled file its module path.
func (p *Program) indexModules() {
	listed := map[string]bool{}
	for _, folder := range p.ModuleFolders() {
		listed[text.Fold(folder)] = true
	}
	p.modules = make(map[string]*chunk, len(p.chunks))
	for _, key := range slices.Sorted(maps.Keys(p.chunks)) {
		c := p.chunks[key]
		c.modulePath = c.path
		if folder, rest, ok := strings.Cut(c.path, "/"); ok && c.mod == "" && listed[text.Fold(folder)] {
			c.modulePath = rest
		}
		if first := p.modules[text.Fold(c.modulePath)]; first != nil {
			first.fault = &Fault{Message: fmt.Sprintf("%s and %s are both the module '%s'; rename one", first.path, c.path, c.moduleName())}
		} else {
			p.modules[text.Fold(c.modulePath)] = c
		}
	}
}

// adviceOnFolder is for a require that spells out a folder which is no part of the module's name.
func (p *Program) adviceOnFolder(name string) string {
	for _, path := range modulePaths(name) {
		if c := p.chunks[text.Fold(path)]; c != nil && c.modulePath != c.path {
			return fmt.Sprintf("; did you mean %q? %s leaves its folder out of the name", c.moduleName(), ModuleFoldersFile)
		}
	}
	return ""
}
