package script

import (
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/library"
)

// addLibrary gives the program the built-in modules, but for any that it has a file of its own for.
// Most programs never name them, and are spared the compiling.
func (p *Program) addLibrary(earlier *Program, operators compile.Operators) {
	if p.Edition() == FirstEdition || !p.mentionsLibrary() {
		return
	}
	p.library = map[string]*File{}
	compiler := compile.Compiler{Operators: operators}
	for path, source := range library.Files() {
		if p.File(path) != nil || p.modules[path] != nil {
			continue
		}
		file := earlier.library[path]
		if file == nil {
			file = &File{Path: path, Source: text.Decode(source), IsBuiltIn: true, modulePath: path, key: path}
			code, err := compiler.Compile(path, file.Source)
			if err != nil {
				panic(err) // The source is a constant, so this is a bug.
			}
			file.Code = code
		}
		p.files[path], p.library[path], p.byChunk[file.Code] = file, file, file
	}
}

func (p *Program) mentionsLibrary() bool {
	for _, file := range p.files {
		source := strings.ToLower(file.Source)
		if strings.Contains(source, library.Folder+".") || strings.Contains(source, library.Folder+"/") {
			return true
		}
	}
	return false
}

// HasBuiltInModules is false for a program that cannot require any.
func (p *Program) HasBuiltInModules() bool { return p.library != nil }
