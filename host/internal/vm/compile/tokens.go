package compile

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"windfall/host/internal/vm/number"
)

type tokenKind int

const (
	endOfFile tokenKind = iota
	blank               // spaces or a comment
	word
	numeral
	stringLiteral
	symbol
)

type token struct {
	kind tokenKind
	text string
	line int
	// indent is the width of the space in front of the token's line.
	indent int
}

// scanner cuts source into tokens by Lua 5.1's rules, and refuses the malformed
// ones that gopher-lua's scanner would take for something else.
type scanner struct {
	rest         string
	line, indent int
}

func (s *scanner) next() token {
	kind, length := s.measure()
	t := token{kind, s.rest[:length], s.line, s.indent}
	s.rest = s.rest[length:]
	if last := strings.LastIndexByte(t.text, '\n'); last >= 0 {
		s.line += strings.Count(t.text, "\n")
		tail := t.text[last+1:]
		s.indent = indentWidth(tail)
	}
	return t
}

// indentWidth counts a tab as four spaces.
func indentWidth(line string) int {
	space := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(space) + 3*strings.Count(space, "\t")
}

func (s *scanner) measure() (kind tokenKind, length int) {
	rest := s.rest
	switch {
	case rest == "":
		return endOfFile, 0
	case isSpace(rest[0]):
		return blank, span(rest, 0, isSpace)
	case strings.HasPrefix(rest, "--"):
		if length := s.measureLong(rest[2:], "comment"); length > 0 {
			return blank, 2 + length
		}
		return blank, span(rest, 0, func(c byte) bool { return c != '\n' })
	case isDigit(rest[0]), rest[0] == '.' && len(rest) > 1 && isDigit(rest[1]):
		return numeral, s.measureNumeral()
	case isWordByte(rest[0]):
		return word, span(rest, 0, isWordByte)
	case rest[0] == '"' || rest[0] == '\'':
		return stringLiteral, s.measureQuoted()
	}
	if length := s.measureLong(rest, "string"); length > 0 {
		return stringLiteral, length
	}
	for length := min(3, len(rest)); length > 1; length-- {
		if isLongSymbol(rest[:length]) {
			return symbol, length
		}
	}
	_, length = utf8.DecodeRuneInString(rest)
	return symbol, length
}

func isLongSymbol(s string) bool {
	switch s {
	case "==", "~=", "<=", ">=", "..", "...", "::":
		return true
	}
	return adviceOnSymbol(s) != ""
}

// measureLong returns the length of the [[...]] that text starts with, or 0.
func (s *scanner) measureLong(text, what string) int {
	if !strings.HasPrefix(text, "[") {
		return 0
	}
	second := span(text, 1, func(c byte) bool { return c == '=' })
	if !strings.HasPrefix(text[second:], "[") {
		return 0
	}
	closer := "]" + text[1:second] + "]"
	end := strings.Index(text[second:], closer)
	if end < 0 {
		fail(s.line, "unfinished long %s; it needs a %.20s", what, closer)
	}
	return second + end + len(closer)
}

func (s *scanner) measureNumeral() int {
	end := span(s.rest, 0, func(c byte) bool { return isDigit(c) || c == '.' })
	if exponent := strings.ToLower(s.rest[end:min(end+2, len(s.rest))]); exponent == "e+" || exponent == "e-" {
		end += 2
	}
	end = span(s.rest, end, isWordByte)
	if _, ok := number.Parse(s.rest[:end]); !ok {
		fail(s.line, "malformed number near '%.40s'", s.rest[:end])
	}
	return end
}

func (s *scanner) measureQuoted() int {
	for i := 1; i < len(s.rest) && s.rest[i] != '\n'; i++ {
		switch s.rest[i] {
		case s.rest[0]:
			return i + 1
		case '\\':
			i++
			// An escape has at most three digits.
			upToThree := s.rest[:min(i+3, len(s.rest))]
			digits := s.rest[i:span(upToThree, i, isDigit)]
			if code, _ := strconv.Atoi(digits); code > 255 {
				fail(s.line, `escape sequence too large near '\%s'`, digits)
			}
		}
	}
	fail(s.line, "unfinished string; it needs a %c before the end of the line", s.rest[0])
	return 0
}

// span returns the position of the first byte, at from or later, that does not belong.
func span(text string, from int, belongs func(byte) bool) int {
	for from < len(text) && belongs(text[from]) {
		from++
	}
	return from
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return isDigit(c) || c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
