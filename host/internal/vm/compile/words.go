package compile

import (
	"iter"
	"strings"
)

// Word is a token. The Text of a string is what stands between its quotes or brackets.
type Word struct {
	Text     string
	Line     int
	IsString bool
	// Offset and End are where the token begins and ends in the source, with any quotes.
	Offset, End int
}

// Words cuts up a source that is known to compile, and leaves out its comments.
func Words(source string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		tokens := scanner{rest: withoutShebang(source), line: 1}
		for t := tokens.next(); t.kind != endOfFile; t = tokens.next() {
			word := Word{Text: t.text, Line: t.line, IsString: t.kind == stringLiteral}
			word.End = len(source) - len(tokens.rest)
			word.Offset = word.End - len(t.text)
			if word.IsString {
				word.Text = unquoted(t.text)
			}
			if t.kind != blank && !yield(word) {
				return
			}
		}
	}
}

// WordsBeforeFault is Words for any source. It stops at a malformed token.
func WordsBeforeFault(source string) (words []Word) {
	defer func() { _ = recover() }() // Compiling the file reports its fault.
	for word := range Words(source) {
		words = append(words, word)
	}
	return words
}

func unquoted(literal string) string {
	width := 1
	if literal[0] == '[' {
		width = 2 + strings.IndexByte(literal[1:], '[')
	}
	return literal[width : len(literal)-width]
}

func withoutShebang(source string) string {
	if strings.HasPrefix(source, "#") {
		return "--" + source
	}
	return source
}
