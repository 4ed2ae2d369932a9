package literal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/compile"
)

const (
	// maxDepth is well beyond the nesting that compiles.
	maxDepth      = 250
	maxNameLength = 60
)

// Find returns, in order, the literals in the tables of a source, and those that it assigns outside its functions.
// The source need not compile. IsCutShort is set if it has more than MaxInFile.
func Find(source string) (literals []Literal, isCutShort bool) {
	words := compile.WordsBeforeFault(source)
	f := finder{tokens: tokens{source, words}, comments: commentsByLine(source, words), paths: map[string]int{}}
	for f.at < len(words) {
		f.block("")
	}
	return f.found, f.isCutShort
}

// finder goes through the tokens once. It knows only as much of the grammar as it takes to name each value.
type finder struct {
	tokens
	at, depth int
	comments  map[int]string
	// paths counts the uses of each path so far.
	paths map[string]int

	found      []Literal
	isCutShort bool
}

// block reads statements, up to and with the end of a function. The function's path is empty for the file itself.
func (f *finder) block(function string) {
	for open := 1; open > 0 && f.at < len(f.words); {
		switch f.symbol(f.at) {
		case "function":
			f.function(function)
		case "=":
			f.assignment(function)
		case "return":
			field := Field{Name: function, Path: function}
			f.at++
			f.expression(field, false)
		case "{":
			f.table(f.variable(function, f.calleeOf(f.at)+"()", f.at))
		case "do", "if", "repeat":
			open++
			f.at++
		case "end", "until":
			open--
			f.at++
		default:
			f.at++
		}
	}
}

// function reads one. If it has no name of its own, it goes by the path of what it is written in.
func (f *finder) function(within string) {
	f.at++
	first := f.at
	for f.at < len(f.words) && f.symbol(f.at) != "(" {
		f.at++
	}
	name := cmp.Or(f.spelling(first, f.at), strings.TrimSuffix(within, "()"), "function")
	f.nested(func() { f.block(name + "()") })
}

// nested keeps a source that is nothing but brackets from taking the stack.
func (f *finder) nested(read func()) {
	if f.depth == maxDepth {
		f.at = len(f.words)
		return
	}
	f.depth++
	read()
	f.depth--
}

// assignment reads the values after an equals sign.
func (f *finder) assignment(function string) {
	targets, first := f.targetsBefore(f.at)
	isListed := function == "" && f.symbol(first-1) != "for"
	for i, target := range targets {
		if i > 0 && f.symbol(f.at) != "," {
			return
		}
		f.at++
		f.expression(f.variable(function, target, first), isListed)
	}
}

// variable names something that is no field of a constructor, and begins at a token.
func (f *finder) variable(function, name string, first int) Field {
	return Field{Name: name, Path: joinPath(function, name), Comment: f.takeComment(first)}
}

func joinPath(parent, name string) string {
	if parent == "" || strings.HasPrefix(name, "[") {
		return parent + name
	}
	return parent + "." + name
}

func (f *finder) takeComment(at int) string {
	if at >= len(f.words) {
		return ""
	}
	line := f.words[at].Line
	comment := f.comments[line]
	delete(f.comments, line)
	return comment
}

// numbered tells a field from the earlier ones of its path.
func (f *finder) numbered(field Field) Field {
	f.paths[field.Path]++
	if count := f.paths[field.Path]; count > 1 {
		field.Path = fmt.Sprintf("%s #%d", field.Path, count)
	}
	return field
}

// table reads a constructor.
func (f *finder) table(field Field) {
	field = f.numbered(field)
	foundBefore, listLength := len(f.found), 0
	f.nested(func() {
		for f.at++; f.at < len(f.words) && f.symbol(f.at) != "}"; {
			comment := f.takeComment(f.at)
			name := f.key()
			if name == "" {
				listLength++
				name = fmt.Sprintf("[%d]", listLength)
			}
			f.expression(Field{Name: name, Path: joinPath(field.Path, name), Comment: comment, Table: &field}, true)
			if f.symbol(f.at) != "}" {
				f.at++
			}
		}
		f.at++
	})
	if values := f.found[foundBefore:]; len(values) == listLength && looksLikeColor(field, values) {
		for i := range values {
			values[i].isFraction = true
		}
	}
}

// looksLikeColor is true of three or four numbers from 0 to 1, if a fraction or the name says that they are not a list of bits.
func looksLikeColor(field Field, values []Literal) bool {
	isChannel := func(l Literal) bool { return l.Kind == Number && l.value() >= 0 && l.value() <= 1 }
	hasPoint := func(l Literal) bool { return strings.Contains(l.Text, ".") }
	if len(values) < 3 || len(values) > 4 || slices.ContainsFunc(values, func(l Literal) bool { return !isChannel(l) }) {
		return false
	}
	return namesColor(field) || slices.ContainsFunc(values, hasPoint)
}

func namesColor(field Field) bool {
	name := text.Fold(field.Name)
	return strings.Contains(name, "color") || strings.Contains(name, "colour") || name == "outline"
}

// key reads a field's key and its equals sign. It returns "" for an entry of a list.
func (f *finder) key() string {
	first := f.at
	switch {
	case f.isName(first) && f.symbol(first+1) == "=":
		f.at += 2
		return f.spelling(first, first+1)
	case f.symbol(first) == "[":
		f.brackets(Field{}, false)
		f.at++
		return f.spelling(first, f.at-1)
	}
	return ""
}

// expression reads the value of a field. Its tables are always searched, and its own literals only if it is listed.
func (f *finder) expression(field Field, isListed bool) {
	first, foundBefore := f.at, len(f.found)
	for f.at < len(f.words) && !f.endsExpression(first, f.at) {
		switch f.symbol(f.at) {
		case "{":
			f.table(field)
		case "function":
			f.function(field.Path)
		case "(":
			f.brackets(field, isListed)
		case "[":
			f.brackets(field, false)
		default:
			if isListed {
				f.addIfLiteral(field, first)
			}
			f.at++
		}
		if len(f.found) > foundBefore {
			field.Comment = ""
		}
	}
}

// brackets reads the expressions between two.
func (f *finder) brackets(field Field, isListed bool) {
	foundBefore := len(f.found)
	f.nested(func() {
		f.at++
		f.expression(field, isListed)
		for f.symbol(f.at) == "," {
			f.at++
			f.expression(field, isListed)
		}
		f.at++
	})
	for i := foundBefore; i < len(f.found); i++ {
		// A table among the arguments has fields of its own.
		if f.found[i].Table == field.Table {
			f.found[i].InExpression = true
		}
	}
}

// addIfLiteral looks at the token in hand, which is in an expression that begins at first.
func (f *finder) addIfLiteral(field Field, first int) {
	word, start := f.words[f.at], f.at
	literal := Literal{Text: word.Text, Offset: word.Offset, Line: word.Line}
	switch {
	case word.IsString:
		// A word such as "red" is as likely to be a tag.
		_, isColor := scene.ParseColor(word.Text)
		if !isColor || word.Text[0] != '#' && !namesColor(field) {
			return
		}
		literal.Kind = Color
		literal.Offset += (word.End - word.Offset - len(word.Text)) / 2
	case word.Text == "true", word.Text == "false":
		literal.Kind = Switch
	case f.isNumber(f.at) && !f.touchesWord(f.at):
		if f.hasOwnMinus(f.at) {
			start--
			literal.Offset = f.words[start].Offset
			literal.Text = f.source[literal.Offset:word.End]
		}
		literal.isUnsigned = f.symbol(f.at+1) == "^" || strings.HasSuffix(f.source[:literal.Offset], "-")
	default:
		return
	}
	if len(f.found) == MaxInFile {
		f.isCutShort = true
		f.at = len(f.words)
		return
	}
	literal.InExpression = start != first || !f.endsExpression(first, f.at+1)
	literal.Field = f.numbered(field)
	f.found = append(f.found, literal)
}
