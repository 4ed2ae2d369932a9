package compile

import (
	"slices"
	"strings"
)

// Outline is what the tokens say about a function. Comments and white space have no part in it.
// Saved states name functions by their labels, so the rules for those must never change.
type Outline struct {
	// Outer is the number of the function around this one, and Inner has those directly inside it.
	Outer int
	Inner []int
	// Label says where the function is put: "Ship.update", "kinds.on_hit", "timer.after()" or "return".
	Label string
	// IsNamed is set if the label ends in the function's own name.
	IsNamed bool
	// Tokens run from the parameters to the end.
	Tokens []string
	// Before and After are the rest of the call's arguments, or of the table, that the function is in.
	Before, After []string
}

// maxLabelParts bounds the look back along a name such as a.b.c.
const maxLabelParts = 16

// outliner reads the tokens of a source that is known to compile.
type outliner struct {
	tokens   []string
	outlines []Outline
	// open holds the top level and, inside it, the blocks and brackets around the current token.
	open []scope
}

// scope is a block or a pair of brackets.
type scope struct {
	opener int
	// function is the number of the innermost function.
	function int
	// label is for brackets. It is that of whatever they hold.
	label string
	// members are the functions that stand directly in the brackets.
	members []member
}

type member struct{ number, first, last int }

// Outline returns that of each function, by its number. Only the first call takes time.
func (c *Chunk) Outline() []Outline {
	c.outlineOnce.Do(func() { c.outline = outlineOf(c.Source) })
	return c.outline
}

func outlineOf(source string) []Outline {
	var tokens []string
	words := scanner{rest: withoutShebang(source), line: 1}
	for t := words.next(); t.kind != endOfFile; t = words.next() {
		if t.kind != blank {
			tokens = append(tokens, t.text)
		}
	}
	o := outliner{tokens: tokens, outlines: []Outline{{IsNamed: true, Tokens: tokens}}, open: []scope{{opener: -1}}}
	for i, token := range tokens {
		function := o.innermost().function
		switch token {
		case "function":
			o.beginFunction(i)
		case "if", "do", "repeat", "[":
			o.open = append(o.open, scope{opener: i, function: function})
		case "(":
			o.open = append(o.open, scope{opener: i, function: function, label: o.nameEndingAt(i-1) + "()"})
		case "{":
			label, _ := o.labelOfValue(i)
			o.open = append(o.open, scope{opener: i, function: function, label: label})
		case "end", "until", ")", "]", "}":
			o.closeScope(i)
		}
	}
	return o.outlines
}

func (o *outliner) innermost() *scope { return &o.open[len(o.open)-1] }

func (o *outliner) token(i int) string {
	if i < 0 {
		return ""
	}
	return o.tokens[i]
}

// parametersAfter returns the position of the bracket that follows the keyword function and any name.
func (o *outliner) parametersAfter(keyword int) int {
	return keyword + slices.Index(o.tokens[keyword:], "(")
}

func (o *outliner) beginFunction(keyword int) {
	outline := Outline{Outer: o.innermost().function, IsNamed: true}
	outline.Label = o.nameEndingAt(o.parametersAfter(keyword) - 1)
	if outline.Label == "" {
		outline.Label, outline.IsNamed = o.labelOfValue(keyword)
	}
	number := len(o.outlines)
	o.outlines = append(o.outlines, outline)
	outer := &o.outlines[outline.Outer]
	outer.Inner = append(outer.Inner, number)
	o.open = append(o.open, scope{opener: keyword, function: number})
}

func (o *outliner) closeScope(closer int) {
	closed := *o.innermost()
	o.open = o.open[:len(o.open)-1]
	switch o.tokens[closed.opener] {
	case "function":
		o.outlines[closed.function].Tokens = o.tokens[o.parametersAfter(closed.opener) : closer+1]
		around := o.innermost()
		around.members = append(around.members, member{closed.function, closed.opener, closer})
	case "(", "{":
		for _, m := range closed.members {
			o.outlines[m.number].Before = o.tokens[closed.opener+1 : m.first]
			o.outlines[m.number].After = o.tokens[m.last+1 : closer]
		}
	}
}

// labelOfValue takes the first token of a function or a table.
func (o *outliner) labelOfValue(first int) (label string, isNamed bool) {
	around := o.innermost().label
	before := o.token(first - 1)
	switch {
	case before == "=":
		name := o.nameEndingAt(first - 2)
		isNamed = name != ""
		if around != "" {
			name = around + "." + name
		}
		return name, isNamed
	case before == "return":
		return before, false
	case o.tokens[first] == "{" && isName(before):
		return o.nameEndingAt(first-1) + "()", false
	}
	return around, false
}

// nameEndingAt returns a name such as a.b.c, with a dot for a colon, or "" if no name ends at that token.
func (o *outliner) nameEndingAt(last int) string {
	index := ""
	if o.token(last) == "]" && o.token(last-2) == "[" {
		index = "[" + o.token(last-1) + "]"
		last -= 3
	}
	var parts []string
	for i := last; isName(o.token(i)) && len(parts) < maxLabelParts; i -= 2 {
		parts = append(parts, o.tokens[i])
		if joint := o.token(i - 1); joint != "." && joint != ":" {
			break
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, ".") + index
}

// IsNameOrLiteral is false for a symbol, and for a keyword that is no value.
func IsNameOrLiteral(token string) bool {
	isString := token[0] == '"' || token[0] == '\'' || token[0] == '[' && len(token) > 1
	return isName(token) || isString || isDigit(token[0]) || token == "true" || token == "false" || token == "nil"
}

func isName(token string) bool {
	switch token {
	case "", "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
		"local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while":
		return false
	}
	return isWordByte(token[0]) && !isDigit(token[0])
}
