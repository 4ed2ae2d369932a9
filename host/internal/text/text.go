// Package text handles words that come from outside: files as editors save
// them, and strings that must not act on a terminal.
package text

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Printable spells out control characters, other than tab and newline, and
// bytes that are not UTF-8, the way Lua source would: ESC becomes \027.
func Printable(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		isInvalid := r == utf8.RuneError && size == 1
		if isInvalid || (unicode.IsControl(r) && r != '\t' && r != '\n') {
			for _, b := range []byte(s[:size]) {
				fmt.Fprintf(&out, `\%03d`, b)
			}
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

// Fold gives one spelling to the names that some file system takes for the
// same: in another letter case, or with accents as macOS stores them.
func Fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }

// FirstLine returns s up to its first newline.
func FirstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

// Shorten cuts s to at most limit characters, and marks the cut.
func Shorten(s string, limit int) string {
	var count, cut int
	for i := range s {
		count++
		if count == limit {
			cut = i
		} else if count > limit {
			return s[:cut] + "…"
		}
	}
	return s
}

// Wrap breaks s into lines of at most width characters, at spaces where it can.
func Wrap(s string, width int) []string {
	var lines []string
	for line := range strings.SplitSeq(s, "\n") {
		rest := []rune(line)
		for len(rest) > width {
			end, next := width, width
			for i := width; i > width/2; i-- {
				if rest[i] == ' ' {
					end, next = i, i+1
					break
				}
			}
			lines = append(lines, string(rest[:end]))
			rest = rest[next:]
		}
		lines = append(lines, string(rest))
	}
	return lines
}

// Count puts a number before a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Cause returns the words of a system's error, without the operations and paths that lead up to it.
// Any other error keeps all its words.
func Cause(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	return err.Error()
}
