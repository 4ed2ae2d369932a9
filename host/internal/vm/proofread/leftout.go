package proofread

import (
	"slices"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// maxAliases bounds a chain such as local a = os; local b = a.
const maxAliases = 4

// AdviceOnNil looks for a global that the sandbox lacks behind an error about a nil value. Name is the
// variable or field that the error names, or "". The stack begins with the line of the error.
func AdviceOnNil(program *script.Program, name string, stack []script.Place) string {
	if advice := adviceOnAlias(program, name, maxAliases); advice != "" {
		return advice
	}
	// The value may have come as an argument, or from an expression that has no name.
	for _, place := range stack {
		words := lineAt(program, place)
		for i, word := range words {
			isPassedOn := words.hasTokenAt(i+1, ",") || words.hasTokenAt(i+1, ")") || words.hasTokenAt(i+1, "]")
			if (isPassedOn || word.Text == name) && words.isLeftOutAt(i) && !hasOwn(program.File(place.File), word.Text) {
				return adviceOnSource(word.Text)
			}
		}
	}
	return ""
}

func adviceOnSource(global string) string {
	return "; it may come from '" + global + "', which is nil" + AdviceOnGlobal(global)
}

// adviceOnAlias follows the assignments to a name back through the files.
func adviceOnAlias(program *script.Program, name string, depth int) string {
	if name == "" || depth == 0 {
		return ""
	}
	var sources []string
	for _, file := range program.FilesNewestFirst() {
		for words := range linesOf(file) {
			first, end := words.valueGivenTo(name)
			for i := first; i < end; i++ {
				if words.isLeftOutAt(i) && !hasOwn(file, words[i].Text) {
					return adviceOnSource(words[i].Text)
				}
			}
			if isOneName := end == first+1 || end == first+3 && words.hasTokenAt(first+1, "."); isOneName && !words[end-1].IsString {
				sources = append(sources, words[end-1].Text)
			}
		}
	}
	// Of a name that is set in many places, nothing can be told.
	if sources = slices.Compact(sources); len(sources) != 1 || sources[0] == name {
		return ""
	}
	return adviceOnAlias(program, sources[0], depth-1)
}

// isLeftOutAt reports whether a word reads a global that the sandbox lacks.
func (l line) isLeftOutAt(i int) bool {
	if AdviceOnGlobal(l[i].Text) == "" || l.hasTokenAt(i+1, "=") {
		return false
	}
	if l[i].IsString {
		return l.hasTokensBefore(i, []string{"_G", "["}) || l.hasTokensBefore(i, []string{"_G", ","})
	}
	isField := l.hasTokenAt(i-1, ".") || l.hasTokenAt(i-1, ":")
	return !isField || l.hasTokenAt(i-2, "_G")
}

// hasOwn reports whether a file has a variable of its own with the name of a global, as in local module = {}.
func hasOwn(file *script.File, global string) bool {
	for words := range linesOf(file) {
		at := words.index(global)
		if at < 0 {
			continue
		}
		first, end := words.valueGivenTo(global)
		if first < end && words[first:end].index(global) < 0 {
			return true
		}
		// The names that a function or a loop declares have only other names and commas before them.
		for at > 1 && words.hasTokenAt(at-1, ",") {
			at -= 2
		}
		isParameter := words.hasTokenAt(at-1, "(") && words[:at].index("function") >= 0 && words[:at].index(")") < 0
		if isParameter || words.hasTokenAt(at-1, "for") {
			return true
		}
	}
	return false
}

// valueGivenTo returns where the expression is that the line assigns to a variable or a field. It is empty if there is none.
func (l line) valueGivenTo(name string) (first, end int) {
	for at, word := range l {
		if !isToken(word, name) {
			continue
		}
		equals, place := at+1, 0
		for l.hasTokenAt(equals, ",") && !l.hasTokenAt(equals+1, "=") {
			equals += 2
		}
		for l.hasTokenAt(at-2*place-1, ",") && !l.hasTokenAt(at-2*place-3, "=") {
			place++
		}
		if l.hasTokenAt(equals, "=") {
			return l.expressionAfter(equals, place)
		}
	}
	return 0, 0
}

// expressionAfter returns one of a list of expressions, counted from 0.
func (l line) expressionAfter(equals, place int) (first, end int) {
	first = equals + 1
	depth := 0
	for end = first; end < len(l); end++ {
		switch word := l[end]; {
		case isAnyOf(word, "(", "[", "{"):
			depth++
		case isAnyOf(word, ")", "]", "}") && depth > 0:
			depth--
		case isToken(word, ",") && depth == 0 && place > 0:
			first = end + 1
			place--
		case depth == 0 && isAnyOf(word, ",", ";", ")", "}", "local", "function", "end", "return"):
			return first, end
		case depth == 0 && end > first && isOperand(l[end-1]) && isOperand(word):
			return first, end // Another statement begins.
		}
	}
	return first, end
}

func isOperand(word compile.Word) bool { return !word.IsString && compile.IsNameOrLiteral(word.Text) }

func isAnyOf(word compile.Word, tokens ...string) bool {
	return !word.IsString && slices.Contains(tokens, word.Text)
}

// lineAt returns no words for a place that has none.
func lineAt(program *script.Program, place script.Place) line {
	if file := program.File(place.File); file != nil {
		for words := range linesOf(file) {
			if words.number() == place.Line {
				return words
			}
		}
	}
	return nil
}
