package savedata

import (
	"encoding/hex"
	"strings"
	"unicode/utf8"
)

// JSON has only text for keys, and only UTF-8 for text. All else that a table may hold is spelled with a name in brackets.
const (
	// ListName is the member that holds the list of a table which has other keys too.
	ListName = "[list]"
	// bytesName is the only member of an object that stands for a string. It holds the bytes in hex.
	bytesName = "[bytes]"
	// bytesPrefix begins the name of a key that is given in hex.
	bytesPrefix = "[bytes "
)

// NameOf returns the name of the member for a key, which is a string, a float64 or a bool.
func NameOf(key any) string {
	name, isString := key.(string)
	switch {
	case !isString:
		return "[" + string(Encode(key)) + "]"
	case utf8.ValidString(name) && name != ListName && name != bytesName && KeyOf(name) == key:
		return name
	}
	return bytesPrefix + hex.EncodeToString([]byte(name)) + "]"
}

// KeyOf is the inverse of NameOf. A name that NameOf gives to no other key stands for itself.
func KeyOf(name string) any {
	if !strings.HasPrefix(name, "[") || !strings.HasSuffix(name, "]") {
		return name
	}
	if digits, isHex := strings.CutPrefix(name[:len(name)-1], bytesPrefix); isHex {
		if bytes, err := hex.DecodeString(digits); err == nil {
			return string(bytes)
		}
	}
	switch key := Value(name[1 : len(name)-1]).Decode(); key.(type) {
	case float64, bool:
		if NameOf(key) == name {
			return key
		}
	}
	return name
}

// Text returns what to encode for a string of any bytes.
func Text(s string) any {
	if utf8.ValidString(s) {
		return s
	}
	return map[string]any{bytesName: hex.EncodeToString([]byte(s))}
}

// TextOf is the inverse of Text.
func TextOf(decoded any) (s string, isText bool) {
	object, isObject := decoded.(map[string]any)
	if !isObject {
		s, isText = decoded.(string)
		return s, isText
	}
	digits, hasBytes := object[bytesName].(string)
	bytes, err := hex.DecodeString(digits)
	return string(bytes), hasBytes && len(object) == 1 && err == nil
}
