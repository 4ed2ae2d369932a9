package proofread

import (
	"regexp"
	"slices"
	"strings"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// StringsAfter returns the strings that stand alone after some tokens, such as
// "sprite" and "=", with or without a bracket between.
func StringsAfter(program *script.Program, tokens ...string) []string {
	var found, quoted []string
	for _, token := range tokens {
		quoted = append(quoted, regexp.QuoteMeta(token))
	}
	// Most files have no such place, and searching their text is far quicker than splitting it into words.
	mayMatch := regexp.MustCompile(strings.Join(quoted, `[\s(]*`))
	for _, file := range program.FilesNewestFirst() {
		if !mayMatch.MatchString(file.Source) {
			continue
		}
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
