// Package savedata holds plain data as JSON, for a game and for each of its mods: what
// scripts save for later runs, and the options that a player has chosen. It knows no Lua.
package savedata

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// These limits are on the saved data of one game or one mod. docs/reference/saving.md states them.
const (
	MaxBytes = 1 << 20
	// MaxDepth is how many tables may lie within each other.
	MaxDepth = 32
)

// Value is some JSON in its one spelling, so equal values are equal strings. The empty one stands for none.
type Value string

// Encode takes finite numbers, and the other types that encoding/json decodes to.
func Encode(decoded any) Value {
	if decoded == nil {
		return ""
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(decoded) // It is plain data, so this cannot fail.
	return Value(strings.TrimSuffix(out.String(), "\n"))
}

// Decode is the inverse of Encode.
func (v Value) Decode() (decoded any) {
	_ = json.Unmarshal([]byte(v), &decoded) // Only the empty value fails, and that is nil.
	return decoded
}

// MarshalJSON gives the value itself, and not a string that holds it.
func (v Value) MarshalJSON() ([]byte, error) {
	if v == "" {
		return []byte("null"), nil
	}
	return []byte(v), nil
}

// UnmarshalJSON takes any spelling.
func (v *Value) UnmarshalJSON(source []byte) error {
	var decoded any
	if err := json.Unmarshal(source, &decoded); err != nil {
		return errors.New("a number is too large") // The caller has checked the syntax.
	}
	if depthOf(decoded) > MaxDepth {
		return fmt.Errorf("it is nested more than %d deep", MaxDepth)
	}
	*v = Encode(decoded)
	return nil
}

// depthOf counts the tables that a script would see.
func depthOf(decoded any) int {
	within := 0
	switch decoded := decoded.(type) {
	case []any:
		for _, entry := range decoded {
			within = max(within, depthOf(entry))
		}
	case map[string]any:
		if _, isText := TextOf(decoded); isText {
			return 0
		}
		for name, member := range decoded {
			depth := depthOf(member)
			if _, isList := member.([]any); isList && name == ListName {
				depth--
			}
			within = max(within, depth)
		}
	default:
		return 0
	}
	return 1 + within
}
