package proofread

import (
	"slices"

	"windfall/host/internal/vm/script"
)

// NamesInLine returns, in order, the words of a line that may be variables, and those that follow a dot.
func NamesInLine(program *script.Program, place script.Place) (variables, fields []string) {
	for words := range linesOf(program.File(place.File)) {
		if words.number() > place.Line {
			break
		}
		if words.number() == place.Line {
			return words.names()
		}
	}
	return nil, nil
}

func (l line) names() (variables, fields []string) {
	seen := map[string]bool{}
	for position, word := range l {
		follows := func(tokens ...string) bool {
			return slices.ContainsFunc(tokens, func(token string) bool { return l.hasTokenAt(position-1, token) })
		}
		isKeyOrNew := follows("local", "for") || follows("{", ",") && l.hasTokenAt(position+1, "=")
		switch {
		case word.IsString || isKeyOrNew:
		case follows(".", ":"):
			fields = append(fields, word.Text)
		case !seen[word.Text]:
			seen[word.Text] = true
			variables = append(variables, word.Text)
		}
	}
	return variables, fields
}
