package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/number"
)

// Text writes a value as Lua 5.1 does, except that a table, a function or a host object
// is only its type: an address would differ from run to run.
func Text(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LString:
		return string(v)
	case lua.LNumber:
		return number.Format(float64(v))
	case lua.LBool:
		return v.String()
	case *lua.LUserData:
		return KindOf(v).Name
	}
	return value.Type().String()
}

// Describe words a value for an error message.
func Describe(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LString:
		return fmt.Sprintf("%.40q", string(v))
	case *lua.LTable, *lua.LFunction, *lua.LUserData:
		return "a " + Text(v)
	}
	return Text(value)
}

// toString is tostring.
func (m *VM) toString(value lua.LValue) lua.LValue {
	if method := m.metamethod(value, "__tostring"); method != lua.LNil {
		return m.Call(method, value)
	}
	switch value.(type) {
	case *lua.LTable, *lua.LFunction, *lua.LUserData:
		return lua.LString(Text(value) + ": hidden") // Some libraries look for the colon.
	}
	return lua.LString(Text(value))
}

// toNumber takes a number, or a string that holds one.
func (m *VM) toNumber(value lua.LValue) (float64, bool) {
	switch v := value.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		m.Spend(len(v) / 4)
		return number.Parse(string(v))
	}
	return 0, false
}

// HasIdentity reports whether a value is known by its identity, and not by what it holds.
func HasIdentity(value lua.LValue) bool {
	kind := value.Type()
	return kind == lua.LTTable || kind == lua.LTFunction || kind == lua.LTUserData
}
