package proofread

import (
	"slices"

	"windfall/host/internal/vm/script"
)

// FieldRead is a name after a dot, and where it is.
type FieldRead struct {
	Name  string
	Place script.Place
}

// FieldsRead returns the names that follow a path from a global, such as input.held, and that
// no script gives a value. It leaves out a file that has a local with the name of the global.
func FieldsRead(program *script.Program, path []string) []FieldRead {
	var prefix []string
	for _, name := range path {
		prefix = append(prefix, name, ".")
	}
	var fields []FieldRead
	assigned := map[string]bool{}
	for _, file := range program.FilesNewestFirst() {
		var inFile []FieldRead
		shadowed := false
		for words := range linesOf(file) {
			for position, word := range words {
				if words.hasTokenAt(position-1, "local") && isToken(word, path[0]) {
					shadowed = true
				}
				beforePrefix := position - len(prefix) - 1
				if !words.hasTokensBefore(position, prefix) || words.hasTokenAt(beforePrefix, ".") {
					continue
				}
				inFile = append(inFile, FieldRead{word.Text, script.Place{File: file.Path, Line: word.Line}})
				if words.hasTokenAt(position+1, "=") || words.hasTokenAt(beforePrefix, "function") {
					assigned[word.Text] = true
				}
			}
		}
		if !shadowed {
			fields = append(fields, inFile...)
		}
	}
	return slices.DeleteFunc(fields, func(field FieldRead) bool { return assigned[field.Name] })
}
