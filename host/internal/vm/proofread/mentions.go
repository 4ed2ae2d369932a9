package proofread

import (
	"strings"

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
