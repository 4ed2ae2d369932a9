package compile

import (
	"fmt"
	"slices"
	"strings"
)

// prescan is a look at the tokens before the parser gets them. It bounds the
// parser's work, and gathers what a syntax error needs for a hint.
type prescan struct {
	// plain is the source with each comment and unusual space made a plain one
	// (workaround: scanner).
	plain []byte
	// tokenLines has each token on a line of its own, and nothing else.
	tokenLines []byte
	requires   []Require
	lastLine   int

	// open holds the file and, inside it, the blocks and brackets around this token.
	open  []opener
	depth int
	// misindented is the first opener that was closed from further left.
	misindented token
	// balanceHint is the hint for a missing or a spare closer.
	balanceHint string
}

type opener struct {
	token
	// operators counts those of the current expression, which the parser may be stacking.
	operators int
}

func (c *Compiler) prescan(source string) *prescan {
	s := &prescan{plain: make([]byte, 0, len(source)), open: []opener{{}}, lastLine: 1}
	tokens := scanner{rest: source, line: 1}
	afterRequire := false
	for t := tokens.next(); t.kind != endOfFile; t = tokens.next() {
		if t.kind == blank {
			s.plain = append(s.plain, ' ')
			s.plain = append(s.plain, strings.Repeat("\n", tokens.line-t.line)...)
			continue
		}
		c.spend(tokenEffort, t.line)
		if t.kind == symbol {
			checkSymbol(t)
		}
		if afterRequire && t.kind == stringLiteral {
			s.requires = append(s.requires, Require{strings.Trim(t.text, `"'[]`), s.isInFunction()})
		}
		afterRequire = t.text == "require" || afterRequire && t.text == "("
		s.plain = append(s.plain, t.text...)
		s.tokenLines = append(append(s.tokenLines, t.text...), '\n')
		s.lastLine = tokens.line
		s.trackNesting(t)
	}
	if len(s.open) > 1 {
		s.noteUnclosed()
	}
	return s
}

func (s *prescan) isInFunction() bool {
	return slices.ContainsFunc(s.open, func(o opener) bool { return o.text == "function" })
}

func (s *prescan) trackNesting(t token) {
	top := &s.open[len(s.open)-1]
	switch t.text {
	case "function", "if", "do", "repeat", "(", "[", "{":
		s.open = append(s.open, opener{token: t})
		s.depth++
	case "end", "until", ")", "]", "}":
		s.close(t)
	case "..", "^", "not", "-", "#":
		top.operators++
		s.depth++
	case ",", ";", "=", "then", "while", "return":
		s.depth -= top.operators
		top.operators = 0
	}
	checkNesting(s.depth, t.line)
}

func closerOf(opener string) string {
	switch opener {
	case "repeat":
		return "until"
	case "(":
		return ")"
	case "[":
		return "]"
	case "{":
		return "}"
	}
	return "end"
}

func (s *prescan) close(t token) {
	if len(s.open) == 1 {
		s.setBalanceHint("the '%s' on line %d closes nothing", t.text, t.line)
		return
	}
	top := s.open[len(s.open)-1]
	if closerOf(top.text) != t.text {
		s.noteUnclosed()
	} else if t.text == "end" && t.indent < top.indent && s.misindented == (token{}) && s.startsLine(t) {
		s.misindented = top.token
	}
	s.open = s.open[:len(s.open)-1]
	s.depth -= 1 + top.operators
}

// startsLine reports whether t, the latest token, is the first on its line.
func (s *prescan) startsLine(t token) bool { return s.plain[len(s.plain)-len(t.text)-1] == '\n' }

// noteUnclosed names the innermost opener, unless the indentation shows that
// an earlier one took its end.
func (s *prescan) noteUnclosed() {
	unclosed := s.open[len(s.open)-1].token
	if closerOf(unclosed.text) == "end" && s.misindented.line > unclosed.line {
		unclosed = s.misindented
	}
	s.setBalanceHint("'%s' is missing: the '%s' on line %d is never closed", closerOf(unclosed.text), unclosed.text, unclosed.line)
}

func (s *prescan) setBalanceHint(format string, args ...any) {
	if s.balanceHint == "" {
		s.balanceHint = fmt.Sprintf(format, args...)
	}
}
