package text

import (
	"encoding/binary"
	"errors"
	"slices"

	encoding "golang.org/x/text/encoding/unicode"
)

// ReplaceASCII replaces some text in a file, and keeps every other byte, whatever the encoding and the line endings.
// The offset is one in what Decode gives. Both texts must be printable ASCII, and the old one must not be empty.
func ReplaceASCII(file []byte, offset int, old, replacement string) ([]byte, error) {
	source := Decode(file)
	unit := unitOf(file)
	// Decoding neither adds nor drops a printable ASCII character, so counting those finds the place.
	toPass := 0
	for _, char := range []byte(source[:offset]) {
		if isPrintableASCII(uint16(char)) {
			toPass++
		}
	}
	for at := 0; at+len(old)*unit.size <= len(file); at += unit.size {
		if !isPrintableASCII(unit.read(file[at:])) {
			continue
		}
		if toPass > 0 {
			toPass--
			continue
		}
		changed := slices.Concat(file[:at], unit.write(replacement), file[at+len(old)*unit.size:])
		if Decode(changed) == source[:offset]+replacement+source[offset+len(old):] {
			return changed, nil
		}
		break
	}
	return nil, errors.New("the file's encoding is damaged; save it as UTF-8")
}

func isPrintableASCII(char uint16) bool { return ' ' <= char && char <= '~' }

// codeUnit is the bytes that an ASCII character takes in some file.
type codeUnit struct {
	size  int
	order binary.ByteOrder
}

func unitOf(file []byte) codeUnit {
	switch order, isUTF16 := utf16Order(file); {
	case !isUTF16:
		return codeUnit{size: 1}
	case order == encoding.BigEndian:
		return codeUnit{2, binary.BigEndian}
	}
	return codeUnit{2, binary.LittleEndian}
}

func (u codeUnit) read(from []byte) uint16 {
	if u.size == 1 {
		return uint16(from[0])
	}
	return u.order.Uint16(from)
}

func (u codeUnit) write(ascii string) []byte {
	if u.size == 1 {
		return []byte(ascii)
	}
	encoded := make([]byte, 2*len(ascii))
	for i, char := range []byte(ascii) {
		u.order.PutUint16(encoded[2*i:], uint16(char))
	}
	return encoded
}
