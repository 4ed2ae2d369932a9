// Package literal finds the numbers, switches and colours that are written in a script,
// steps them, and puts a new one into a file without touching any other byte. It runs no Lua.
package literal

import "strings"

// MaxInFile is how many literals of one file are listed. A file with more is a level or a picture.
const MaxInFile = 5000

// Kind is what sort of value a literal is.
type Kind int

const (
	Number Kind = iota
	Switch
	Color
)

// Literal is a value as it is written in a script.
type Literal struct {
	Field
	Kind Kind
	// Text is a number with its sign, true or false, or a colour without its quotes.
	Text string
	// Offset is where Text begins in the source, as text.Decode gives that.
	Offset, Line int
	// InExpression is set if it is only a part of its field's value, as in "game.width - 20".
	InExpression bool

	// isUnsigned is set where a minus would mean something else: "a--5" is a comment, and "-5^2" is negative.
	isUnsigned bool
	// isFraction is set for a channel of a colour such as { 1, 0.5, 0 }.
	isFraction bool
}

// Field is something that is given a value: a field of a table, or a variable.
type Field struct {
	// Name is such as "speed" or "[2]", and Path such as "waves[2].speed". No two in a file have one Path.
	Name, Path string
	// Comment is what stands over its line or after it, if it is the first field on that line.
	Comment string
	// Table is nil for a variable.
	Table *Field
}

// End returns where the literal's text ends in the source.
func (l Literal) End() int { return l.Offset + len(l.Text) }

// Toggled returns the other text of a switch.
func (l Literal) Toggled() string {
	if l.Text == "true" {
		return "false"
	}
	return "true"
}

// LineIn returns the whole line of the source that holds the literal, and the literal's offset in it. It drops the indent.
func (l Literal) LineIn(source string) (line string, column int) {
	start := strings.LastIndexByte(source[:l.Offset], '\n') + 1
	line, _, _ = strings.Cut(source[start:], "\n")
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	return strings.TrimSpace(line), l.Offset - start - indent
}
