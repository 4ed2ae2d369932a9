package proofread

import (
	"slices"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// StringsAfter returns the strings that stand alone after some tokens, such as
// "sprite" and "=", with or without a bracket between.
func StringsAfter(program *script.Program, tokens ...string) []string {
	var found []string
	for _, file := range program.FilesNewestFirst() {
		for words := range linesOf(file) {
			words = slices.DeleteFunc(slices.Clone(words), func(word compile.Word) bool { return isToken(word, "(") })
			for position, word := range words {
				if word.IsString && words.hasTokensBefore(position, tokens) && !expressionGoesOn(words, position) {
					found = append(found, word.Text)
				}
			}
		}
	}
	return found
}

// expressionGoesOn reports whether a string is only the start of a value, as in "a" .. b or ("%d"):format(n).
func expressionGoesOn(words line, position int) bool {
	if words.hasTokenAt(position+2, ":") {
		return true
	}
	if position+1 == len(words) {
		return false
	}
	next := words[position+1]
	return !next.IsString && !slices.Contains([]string{",", ";", "}", "end", ")"}, next.Text)
}
