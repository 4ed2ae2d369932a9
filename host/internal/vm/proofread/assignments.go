package proofread

import (
	"slices"
	"strconv"
	"strings"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/library"
	"windfall/host/internal/vm/script"
)

// pathField is one name in the path of a field. Its index is 2 for "phases[2]", and 0 if it has none.
type pathField struct {
	name  string
	index int
}

// AssignmentOf returns the line that sets the field at the start of a message, as in "bosses.mole.act must be a
// number". The file must mention the names on the way there, in order. It returns the zero place if none does.
func AssignmentOf(program *script.Program, message string) script.Place {
	path, _, _ := strings.Cut(message, " ")
	fields := fieldsOfPath(path)
	// The errors of a built-in module begin with its name, which is no field.
	if len(fields) < 2 || !strings.Contains(path, ".") || fields[0].name == library.Folder {
		return script.Place{}
	}
	for _, file := range likeliestFilesFirst(program, fields[0].name) {
		// The first name is left out, since each file has its own name for a module.
		if number := lineThatSets(file, fields[1:]); number != 0 {
			return script.Place{File: file.Path, Line: number}
		}
	}
	return script.Place{}
}

func fieldsOfPath(path string) (fields []pathField) {
	for _, name := range strings.FieldsFunc(path, func(r rune) bool { return !isNameCharacter(r) }) {
		if name[0] > '9' {
			fields = append(fields, pathField{name: name})
		} else if index, err := strconv.Atoi(name); err == nil && len(fields) > 0 && fields[len(fields)-1].index == 0 {
			fields[len(fields)-1].index = index
		}
	}
	return fields
}

// likeliestFilesFirst returns the mods' files, then the module's own, and then the rest of the rules.
func likeliestFilesFirst(program *script.Program, module string) []*script.File {
	var likely, rest []*script.File
	for _, file := range program.FilesNewestFirst() {
		if file.Mod != "" || isFileOf(file, module) {
			likely = append(likely, file)
		} else {
			rest = append(rest, file)
		}
	}
	return append(likely, rest...)
}

func isFileOf(file *script.File, module string) bool {
	return strings.HasSuffix("/"+file.Path, "/"+module+".lua")
}

// lineThatSets returns 0 if the file does not mention the fields in order, and then assign the last.
func lineThatSets(file *script.File, fields []pathField) int {
	if file.Code == nil {
		return 0
	}
	if len(fields) > 1 && isFileOf(file, fields[0].name) {
		fields = fields[1:]
	}
	for words := slices.Collect(compile.Words(file.Source)); len(words) > 0; {
		word, field := words[0], fields[0]
		words = words[1:]
		if word.Text != field.name {
			continue
		}
		isAssigned := len(words) > 0 && isToken(words[0], "=")
		if isAssigned {
			if entry := fromEntry(words[1:], field.index); len(entry) > 0 {
				word, words = entry[0], entry
			}
		}
		if len(fields) > 1 {
			fields = fields[1:]
		} else if isAssigned {
			return word.Line
		}
	}
	return 0
}

// fromEntry takes words that begin with a list in braces, and returns those from one of its entries on.
// It returns none if there is no such list or entry.
func fromEntry(words []compile.Word, index int) []compile.Word {
	if index == 0 || len(words) == 0 || !isToken(words[0], "{") {
		return nil
	}
	depth, entry := 0, 0
	for i, word := range words {
		switch {
		case isToken(word, "{") || isToken(word, "("):
			depth++
		case isToken(word, "}") || isToken(word, ")"):
			depth--
		}
		if depth == 0 {
			break
		}
		if i == 0 || depth == 1 && isToken(word, ",") {
			entry++
		}
		if entry == index {
			return words[i+1:]
		}
	}
	return nil
}
