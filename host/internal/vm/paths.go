package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// pathEnds is how many steps of a long path are shown at each end.
const pathEnds = 8

// MetatableKey stands in a path for the step from a table to its metatable.
const MetatableKey = lua.LString("(metatable)")

// UpvalueKey stands in a path for the step from a function to one of its variables.
func UpvalueKey(name string) lua.LValue { return lua.LString(upvaluePrefix + name + ")") }

const upvaluePrefix = "(upvalue "

// IsUpvalueKey reports whether UpvalueKey could have made a key.
func IsUpvalueKey(key lua.LValue) bool {
	name, isName := key.(lua.LString)
	return isName && strings.HasPrefix(string(name), upvaluePrefix)
}

// Path writes the indexing by one key after another, as in .objects[3].x. It leaves out the middle of a long path.
func Path(keys []lua.LValue) string {
	steps := make([]string, len(keys))
	for i, key := range keys {
		steps[i] = PathStep(key)
	}
	if len(steps) > 2*pathEnds {
		steps = slices.Concat(steps[:pathEnds], []string{"…"}, steps[len(steps)-pathEnds:])
	}
	return strings.Join(steps, "")
}

// PathStep writes the indexing by key as Lua source would: .name or [3].
func PathStep(key lua.LValue) string {
	if name, ok := key.(lua.LString); ok && isIdentifier(string(name)) {
		return "." + string(name)
	}
	return "[" + Describe(key) + "]"
}

func isIdentifier(s string) bool {
	for i, c := range s {
		isLetter := c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		isLaterDigit := i > 0 && '0' <= c && c <= '9'
		if !isLetter && !isLaterDigit {
			return false
		}
	}
	return s != ""
}
