package compile

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// adviceOnSymbol gives advice on an operator of another language. None of them
// can stand in valid Lua 5.1.
func adviceOnSymbol(symbol string) (advice string) {
	switch symbol {
	case "!=", "!==", "<>":
		return "write '~=' for \"not equal\""
	case "===":
		return "write '==' to compare"
	case "+=", "-=", "*=", "/=", "%=", "^=", "..=":
		return "write x = x " + strings.TrimSuffix(symbol, "=") + " y"
	case "++":
		return "write x = x + 1"
	case "//":
		return "write math.floor(a / b) to divide, or '--' to start a comment"
	case "/*":
		return "write --[[ and ]] around a comment"
	case "**":
		return "write '^' for a power"
	case "&&":
		return "write 'and'"
	case "||":
		return "write 'or'"
	case "!":
		return "write 'not'"
	case "?":
		return "write condition and a or b"
	case "&", "|", "~", "<<", ">>":
		return "there are no bitwise operators"
	}
	return ""
}

// checkSymbol refuses a symbol that Lua does not have.
func checkSymbol(t token) {
	if advice := adviceOnSymbol(t.text); advice != "" {
		fail(t.line, "Lua 5.1 has no '%s'; %s", t.text, advice)
	}
	r, _ := utf8.DecodeRuneInString(t.text)
	if strings.ContainsRune("+-*/%^#=~<>(){}[];:,.", r) {
		return
	}
	switch {
	case r == utf8.RuneError:
		fail(t.line, "unexpected byte %d outside a string or a comment", t.text[0])
	case unicode.IsSpace(r) || !unicode.IsGraphic(r):
		fail(t.line, "unexpected invisible character %U, as from a web page; type the spaces of this line again", r)
	case strings.ContainsRune("“”„‘’`", r):
		fail(t.line, `unexpected character %c; put a string between " or '`, r)
	case unicode.IsLetter(r):
		fail(t.line, "unexpected character %c; a name may have only A to Z, digits and _", r)
	default:
		fail(t.line, "unexpected character %c", r)
	}
}

// hint guesses at the cause of a syntax error that the parser met at a token.
func (s *prescan) hint(line int, token string) string {
	lines := strings.Split(string(s.plain), "\n")
	here, before := lines[line-1], lines[max(line-2, 0)]
	matches := func(expression, text string) bool { return regexp.MustCompile(expression).MatchString(text) }
	switch {
	case matches(`\bcontinue\s*(;|end\b|$)`, before+" "+here) && !matches(`goto\s+continue`, before+" "+here):
		return "Lua has no 'continue'; write goto continue, and ::continue:: at the end of the loop"
	case token == "goto" || matches(`\bgoto\s*[^\w\s]`, here):
		return "'goto' is a keyword, and cannot be a name"
	case token == "=" && matches(`^\s*(if|elseif|while|until)\b[^=]*=[^=]`, here):
		return "write '==' to compare"
	case token == "<" && matches(`<\s*(const|close)\s*>`, here):
		return "Lua 5.1 has no <const> or <close>"
	}
	return s.balanceHint
}
