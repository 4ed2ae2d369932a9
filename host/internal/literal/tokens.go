package literal

import (
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
)

// maxNameTokens bounds the look back for a name.
const maxNameTokens = 40

// tokens are those of a source. A position outside them is no token at all.
type tokens struct {
	source string
	words  []compile.Word
}

// symbol returns the token at a position, or "" if that is a string.
func (t tokens) symbol(i int) string {
	if i < 0 || i >= len(t.words) || t.words[i].IsString {
		return ""
	}
	return t.words[i].Text
}

func (t tokens) isString(i int) bool { return 0 <= i && i < len(t.words) && t.words[i].IsString }

func (t tokens) isNumber(i int) bool {
	digits := strings.TrimPrefix(t.symbol(i), ".")
	return digits != "" && '0' <= digits[0] && digits[0] <= '9'
}

func (t tokens) isWord(i int) bool {
	word := t.symbol(i)
	return word != "" && (word[0] == '_' || 'a' <= word[0] && word[0] <= 'z' || 'A' <= word[0] && word[0] <= 'Z')
}

// isName takes nil, true and false for names too.
func (t tokens) isName(i int) bool {
	switch t.symbol(i) {
	case "and", "or", "not", "function":
		return false
	}
	return t.isWord(i) && !t.isStatementWord(i)
}

func (t tokens) isStatementWord(i int) bool {
	switch t.symbol(i) {
	case "break", "do", "else", "elseif", "end", "for", "if", "in", "local", "repeat", "return", "then", "until", "while":
		return true
	}
	return false
}

// endsOperand reports whether an expression could stop after a token.
func (t tokens) endsOperand(i int) bool {
	switch t.symbol(i) {
	case ")", "]", "}", "end", "...":
		return true
	}
	return t.isString(i) || t.isNumber(i) || t.isName(i)
}

// endsExpression reports whether a token is the first after an expression that begins at first.
func (t tokens) endsExpression(first, i int) bool {
	switch t.symbol(i) {
	case ",", ";", ")", "]", "}", "=", "::":
		return true
	}
	beginsStatement := i > first && t.endsOperand(i-1) && (t.isName(i) || t.symbol(i) == "function")
	return i >= len(t.words) || t.isStatementWord(i) || beginsStatement
}

// touchesWord is true of the number in "a or.5", which would become a name if it began with a digit.
func (t tokens) touchesWord(i int) bool {
	return t.isWord(i-1) && t.words[i-1].End == t.words[i].Offset
}

// hasOwnMinus reports whether a number is negative, and could lose its sign with no other effect.
func (t tokens) hasOwnMinus(i int) bool {
	if t.symbol(i-1) != "-" || t.endsOperand(i-2) || t.touchesWord(i-1) || t.symbol(i+1) == "^" {
		return false
	}
	return strings.Trim(t.source[t.words[i-1].End:t.words[i].Offset], " ") == ""
}

// spelling returns the tokens from first up to end, as a name.
func (t tokens) spelling(first, end int) string {
	var name strings.Builder
	for _, word := range t.words[first:min(end, first+maxNameTokens, len(t.words))] {
		name.WriteString(t.source[word.Offset:word.End])
	}
	return text.Shorten(name.String(), maxNameLength)
}

// startOfVariable returns where a variable such as a.b[c] begins that stands just before a position.
func (t tokens) startOfVariable(end int) int {
	open := 0
	for i := end - 1; i >= max(end-maxNameTokens, 0); i-- {
		switch symbol := t.symbol(i); {
		case symbol == "]", symbol == ")":
			open++
		case open > 0 && (symbol == "[" || symbol == "("):
			open--
		case open > 0, symbol == ".", symbol == ":":
		case !t.isName(i):
			return i + 1
		case t.symbol(i-1) != "." && t.symbol(i-1) != ":":
			return i
		}
	}
	return max(end-maxNameTokens, 0)
}

// targetsBefore returns the one or more variables before an equals sign, and where the first begins.
func (t tokens) targetsBefore(equals int) (targets []string, first int) {
	for end := equals; ; end = first - 1 {
		first = t.startOfVariable(end)
		targets = append(targets, t.spelling(first, end))
		if t.symbol(first-1) != "," {
			slices.Reverse(targets)
			return targets, first
		}
	}
}

// calleeOf names the function that is given the table which begins at a position.
func (t tokens) calleeOf(table int) string {
	end, open := table, 0
	for i := table - 1; !t.isName(table-1) && i >= max(table-maxNameTokens, 0) && open >= 0; i-- {
		switch t.symbol(i) {
		case ")":
			open++
		case "(":
			open--
			end = i
		}
	}
	return t.spelling(t.startOfVariable(end), end)
}
