package proofread

import (
	"slices"
	"strings"

	"windfall/host/internal/vm/library"
	"windfall/host/internal/vm/script"
)

// What makes a line more likely to be the one that brought in a name.
const (
	inModScore           = 100
	assignsOrQuotesScore = 10
	contextWordScore     = 1
)

// FaultAtMention returns a fault at the line that most likely brought in a name. That is
// a line in a mod, which assigns or quotes the name, and which has words of the context.
func FaultAtMention(program *script.Program, name, context, message string) *script.Fault {
	contextWords := strings.FieldsFunc(context, func(r rune) bool { return !isNameCharacter(r) })
	var best script.Place
	bestScore := -1
	for _, file := range program.FilesNewestFirst() {
		for words := range linesOf(file) {
			position := words.index(name)
			if position < 0 {
				continue
			}
			score := scoreMention(words, position, contextWords)
			if file.Mod != "" {
				score += inModScore
			}
			if score > bestScore {
				best = script.Place{File: file.Path, Line: words.number()}
				bestScore = score
			}
		}
	}
	return program.FaultAt(best, message)
}

func isNameCharacter(r rune) bool {
	return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

func scoreMention(words line, position int, contextWords []string) int {
	score := 0
	isAssigned := position+1 < len(words) && words[position+1].Text == "="
	if isAssigned || words[position].IsString {
		score += assignsOrQuotesScore
	}
	for _, word := range contextWords {
		if words.index(word) >= 0 {
			score += contextWordScore
		}
	}
	return score
}

// DeclarationOf returns where a local is declared, given where a function that uses it begins.
// If it finds no declaration, it returns the place of the function.
func DeclarationOf(program *script.Program, local string, function script.Place) script.Place {
	found := function
	for words := range linesOf(program.File(function.File)) {
		keyword := words.index("local")
		name := words.index(local)
		declares := keyword >= 0 && name > keyword && words[keyword:name].index("=") < 0
		if declares && words.number() <= function.Line {
			found.Line = words.number()
		}
	}
	return found
}

// AssignmentOf returns the line that sets the field at the start of a message, as in "bosses.mole.act must be a
// number". The file must mention the names on the way there, in order. It returns the zero place if none does.
func AssignmentOf(program *script.Program, message string) script.Place {
	fieldPath, _, _ := strings.Cut(message, " ")
	names := strings.FieldsFunc(fieldPath, func(r rune) bool { return !isNameCharacter(r) })
	names = slices.DeleteFunc(names, func(name string) bool { return name[0] <= '9' })
	// The errors of a built-in module begin with its name, which is no field.
	if len(names) < 2 || !strings.Contains(fieldPath, ".") || names[0] == library.Folder {
		return script.Place{}
	}
	for _, file := range program.FilesNewestFirst() {
		// The first name is left out, since each file has its own name for a module.
		if number := lineThatSets(file, names[1:]); number != 0 {
			return script.Place{File: file.Path, Line: number}
		}
	}
	return script.Place{}
}

// lineThatSets returns 0 if the file does not mention the names in order, and then assign the last.
func lineThatSets(file *script.File, names []string) int {
	if len(names) > 1 && strings.HasSuffix("/"+file.Path, "/"+names[0]+".lua") {
		names = names[1:]
	}
	for words := range linesOf(file) {
		for i, word := range words {
			switch {
			case word.Text != names[0]:
			case len(names) > 1:
				names = names[1:]
			case i+1 < len(words) && words[i+1].Text == "=":
				return words.number()
			}
		}
	}
	return 0
}
