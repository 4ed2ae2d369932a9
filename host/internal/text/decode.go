package text

import (
	"bytes"
	"strings"

	encoding "golang.org/x/text/encoding/unicode"
)

// Decode returns a file's text without a byte order mark, with UTF-16 turned
// into UTF-8 and every line ended by "\n". Other bytes pass unchanged.
func Decode(file []byte) string {
	if order, ok := utf16Order(file); ok {
		if decoded, err := encoding.UTF16(order, encoding.UseBOM).NewDecoder().Bytes(file); err == nil {
			file = decoded
		}
	}
	withoutMark := strings.TrimLeft(string(file), "\uFEFF")
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(withoutMark)
}

// utf16Order recognises UTF-16 by its mark, or else by the zero byte that
// stands beside a first character in ASCII.
func utf16Order(file []byte) (encoding.Endianness, bool) {
	if len(file) < 2 {
		return encoding.LittleEndian, false
	}
	switch {
	case bytes.HasPrefix(file, []byte{0xFF, 0xFE}), file[0] != 0 && file[1] == 0:
		return encoding.LittleEndian, true
	case bytes.HasPrefix(file, []byte{0xFE, 0xFF}), file[0] == 0 && file[1] != 0:
		return encoding.BigEndian, true
	}
	return encoding.LittleEndian, false
}
