// Package proofread searches the source of scripts. It finds names that are likely
// slips. A value does not know which line made it, so this is also how a mistake
// in a value gets a line. It runs no Lua.
package proofread

import (
	"iter"
	"slices"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// line holds the words of one line of source. It is never empty.
type line []compile.Word

// linesOf yields each line that has words, if the file compiles.
func linesOf(file *script.File) iter.Seq[line] {
	return func(yield func(line) bool) {
		if file.Code == nil {
			return
		}
		var words line
		for word := range compile.Words(file.Source) {
			if len(words) > 0 && word.Line != words.number() {
				if !yield(words) {
					return
				}
				words = nil
			}
			words = append(words, word)
		}
		if len(words) > 0 {
			yield(words)
		}
	}
}

func (l line) number() int { return l[0].Line }

// index returns the position of the first token or string with some text, or -1.
func (l line) index(text string) int {
	return slices.IndexFunc(l, func(word compile.Word) bool { return word.Text == text })
}

// hasTokenAt takes any position, also one outside the line.
func (l line) hasTokenAt(position int, token string) bool {
	return position >= 0 && position < len(l) && isToken(l[position], token)
}

// hasTokensBefore reports whether some tokens come right before a position.
func (l line) hasTokensBefore(position int, tokens []string) bool {
	start := position - len(tokens)
	return start >= 0 && slices.EqualFunc(l[start:position], tokens, isToken)
}

func isToken(word compile.Word, token string) bool { return word.Text == token && !word.IsString }
