package compile

import (
	"fmt"
	"strings"
)

// screening is a look at the tokens before the parser gets them. It bounds the
// parser's work, and gathers what a syntax error needs for a hint.
type screening struct {
	// plain is the source with each comment and unusual space made a plain one
	// (cure: scanner).
	plain    []byte
	requires []string
	lastLine int

	// open holds the file and, inside it, the blocks and brackets around this token.
	open  []opener
	depth int
	// misindented is the first opener that was closed from further left.
	misindented token
	// unbalanced is the hint for a missing or a spare closer.
	unbalanced string
}

type opener struct {
	token
	// operators counts those of the current expression, which the parser may be stacking.
	operators int
}

func (c *Compiler) screen(source string) *screening {
	s := &screening{plain: make([]byte, 0, len(source)), open: []opener{{}}, lastLine: 1}
	tokens, afterRequire := scanner{rest: source, line: 1}, false
	for t := tokens.next(); t.kind != endOfFile; t = tokens.next() {
		if t.kind == blank {
			s.plain = append(append(s.plain, ' '), strings.Repeat("\n", tokens.line-t.line)...)
			continue
		}
		c.spend(tokenEffort, t.line)
		if t.kind == symbol {
			checkSymbol(t)
		}
		if afterRequire && t.kind == quotation {
			s.requires = append(s.requires, strings.Trim(t.text, `"'[]`))
		}
		afterRequire = t.text == "require" || afterRequire && t.text == "("
		s.plain, s.lastLine = append(s.plain, t.text...), tokens.line
		s.follow(t)
	}
	if len(s.open) > 1 {
		s.noteUnclosed()
	}
	return s
}

func (s *screening) follow(t token) {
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
		s.depth, top.operators = s.depth-top.operators, 0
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

func (s *screening) close(t token) {
	if len(s.open) == 1 {
		s.note("the '%s' on line %d closes nothing", t.text, t.line)
		return
	}
	top := s.open[len(s.open)-1]
	if closerOf(top.text) != t.text {
		s.noteUnclosed()
	} else if t.text == "end" && t.indent < top.indent && s.misindented.kind == endOfFile && s.startsLine(t) {
		s.misindented = top.token
	}
	s.open, s.depth = s.open[:len(s.open)-1], s.depth-1-top.operators
}

// startsLine reports whether t, the latest token, is the first on its line.
func (s *screening) startsLine(t token) bool { return s.plain[len(s.plain)-len(t.text)-1] == '\n' }

// noteUnclosed blames the innermost opener, unless the indentation shows that
// an earlier one took its end.
func (s *screening) noteUnclosed() {
	culprit := s.open[len(s.open)-1].token
	if closerOf(culprit.text) == "end" && s.misindented.line > culprit.line {
		culprit = s.misindented
	}
	s.note("'%s' is missing: the '%s' on line %d is never closed", closerOf(culprit.text), culprit.text, culprit.line)
}

func (s *screening) note(format string, args ...any) {
	if s.unbalanced == "" {
		s.unbalanced = fmt.Sprintf(format, args...)
	}
}
