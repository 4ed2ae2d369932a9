// Package text handles words that come from outside: files as editors save
// them, and strings that must not act on a terminal.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// Decode returns a file's text without a byte order mark, with UTF-16 turned
// into UTF-8 and every line ended by "\n". Other bytes pass unchanged.
func Decode(file []byte) string {
	if order, ok := utf16Order(file); ok {
		if decoded, err := encoding.UTF16(order, encoding.UseBOM).NewDecoder().Bytes(file); err == nil {
			file = decoded
		}
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimLeft(string(file), "\uFEFF"))
}

// utf16Order recognises UTF-16 by its mark, or else by the zero byte that
// stands beside a first character in ASCII.
func utf16Order(file []byte) (encoding.Endianness, bool) {
	switch {
	case len(file) < 2:
	case bytes.HasPrefix(file, []byte{0xFF, 0xFE}), file[0] != 0 && file[1] == 0:
		return encoding.LittleEndian, true
	case bytes.HasPrefix(file, []byte{0xFE, 0xFF}), file[0] == 0 && file[1] != 0:
		return encoding.BigEndian, true
	}
	return encoding.LittleEndian, false
}

// Printable spells out control characters, other than tab and newline, and
// bytes that are not UTF-8, the way Lua source would: ESC becomes \027.
func Printable(s string) string {
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if (r == utf8.RuneError && size == 1) || (unicode.IsControl(r) && r != '\t' && r != '\n') {
			for _, b := range []byte(s[:size]) {
				out.WriteString(`\` + strconv.Itoa(1000 + int(b))[1:])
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
	count, cut := 0, 0
	for i := range s {
		if count++; count == limit {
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
			lines, rest = append(lines, string(rest[:end])), rest[next:]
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
