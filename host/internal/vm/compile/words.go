package compile

import "strings"

// Word is a token. The Text of a string is what stands between its quotes or brackets.
type Word struct {
	Text     string
	Line     int
	IsString bool
}

// Words cuts up a source that is known to compile, and leaves out its comments.
func Words(source string) (words []Word) {
	tokens := scanner{rest: withoutShebang(source), line: 1}
	for t := tokens.next(); t.kind != endOfFile; t = tokens.next() {
		switch t.kind {
		case blank:
		case quotation:
			words = append(words, Word{unquoted(t.text), t.line, true})
		default:
			words = append(words, Word{t.text, t.line, false})
		}
	}
	return words
}

func unquoted(quotation string) string {
	width := 1
	if quotation[0] == '[' {
		width = 2 + strings.IndexByte(quotation[1:], '[')
	}
	return quotation[width : len(quotation)-width]
}

func withoutShebang(source string) string {
	if strings.HasPrefix(source, "#") {
		return "--" + source
	}
	return source
}
