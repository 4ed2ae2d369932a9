package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
)

// ModuleFoldersFile is an optional file of the rules. It lists the top folders that are left out of
// module names, so that the rules can move a file into a folder without breaking the mods that require it.
// The host reads its strings and never runs it, because CheckCompiles must resolve names before any script runs.
const ModuleFoldersFile = "module_folders.lua"

// ModuleFolders returns the folders that ModuleFoldersFile lists.
func (p *Program) ModuleFolders() []string {
	list := p.files[ModuleFoldersFile]
	if list == nil || list.Code == nil {
		return nil
	}
	var folders []string
	for word := range compile.Words(list.Source) {
		if word.IsString {
			folders = append(folders, word.Text)
		}
	}
	return folders
}

// ModulePath returns the path by which require finds one of the program's files.
// That is the file's own path, without its top folder if ModuleFoldersFile lists that.
func (p *Program) ModulePath(file string) string { return p.File(file).modulePath }

// FileInListedFolder returns the file that a name would find, if its first part
// were not a folder that ModuleFoldersFile lists. Otherwise it returns nil.
func (p *Program) FileInListedFolder(name string) *File {
	for _, path := range modulePaths(name) {
		if file := p.File(path); file != nil && file.modulePath != file.Path {
			return file
		}
	}
	return nil
}

// indexModules gives each compiled file its module path.
func (p *Program) indexModules() {
	listed := map[string]bool{}
	for _, folder := range p.ModuleFolders() {
		listed[text.Fold(folder)] = true
	}
	p.modules = make(map[string]*File, len(p.files))
	p.byChunk = make(map[*compile.Chunk]*File, len(p.files))
	for _, key := range slices.Sorted(maps.Keys(p.files)) {
		file := p.files[key]
		file.modulePath = file.Path
		if folder, rest, ok := strings.Cut(file.Path, "/"); ok && file.Mod == "" && listed[text.Fold(folder)] {
			file.modulePath = rest
		}
		file.key = text.Fold(file.modulePath)
		if file.Code != nil {
			p.byChunk[file.Code] = file
		}
		if first := p.modules[file.key]; first != nil {
			first.Fault = &Fault{Message: fmt.Sprintf("%s and %s are both the module '%s'; rename one", first.Path, file.Path, file.ModuleName())}
		} else {
			p.modules[file.key] = file
		}
	}
}
