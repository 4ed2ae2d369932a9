package rules

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
)

// fieldReader reads a script's table and keeps the first thing that was wrong with
// it, so that reading many fields needs one check. A nil table has no fields.
type fieldReader struct {
	vm     *vm.VM
	table  *lua.LTable
	prefix string
	err    error
	// colors is needed only for reading one.
	colors *colorWatch
}

// get honours __index, so an instance may take a field from its class.
func (f *fieldReader) get(name string) lua.LValue {
	switch {
	case f.table == nil:
		return lua.LNil
	case f.table.Metatable == lua.LNil:
		return f.table.RawGetString(name)
	}
	return f.vm.L.GetField(f.table, name)
}

func (f *fieldReader) reject(name string, value lua.LValue, want string) {
	if f.err == nil {
		f.err = fmt.Errorf("%s%s must be %s, but it is %s", f.prefix, name, want, describe(value))
	}
}

func (f *fieldReader) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf(format, args...)
	}
}

func describe(value lua.LValue) string {
	if n, ok := value.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		return "NaN (not a number, as from 0/0)"
	}
	if value == lua.LNil {
		return "missing"
	}
	return vm.Describe(value)
}

func (f *fieldReader) number(name string) float64 { return f.finite(name, f.get(name)) }

func (f *fieldReader) numberOr(name string, fallback float64) float64 {
	return f.finiteOr(name, f.get(name), fallback)
}

func (f *fieldReader) finiteOr(name string, value lua.LValue, fallback float64) float64 {
	if value == lua.LNil {
		return fallback
	}
	return f.finite(name, value)
}

func (f *fieldReader) finite(name string, value lua.LValue) float64 {
	if n, ok := value.(lua.LNumber); ok && math.Abs(float64(n)) <= math.MaxFloat64 {
		return float64(n)
	}
	f.reject(name, value, "a finite number")
	return 0
}

// wholeOrZero returns 0 for a field that is left out, or wrong.
func (f *fieldReader) wholeOrZero(name string, least, most int) int {
	value := f.get(name)
	n, isWhole := wholeWithin(value, least, most)
	if !isWhole && value != lua.LNil {
		f.reject(name, value, fmt.Sprintf("a whole number from %d to %d", least, most))
	}
	return n
}

// wholeWithin returns 0 and false for any value but a whole number in a range.
func wholeWithin(value lua.LValue, least, most int) (int, bool) {
	number, isNumber := value.(lua.LNumber)
	n := float64(number)
	if isNumber && n >= float64(least) && n <= float64(most) && n == math.Trunc(n) {
		return int(n), true
	}
	return 0, false
}

// textOr reads a name or a short line of text.
func (f *fieldReader) textOr(name, fallback string) string {
	value := f.get(name)
	if value == lua.LNil {
		return fallback
	}
	s, ok := value.(lua.LString)
	if !ok || len(s) > maxNameLength {
		f.reject(name, value, fmt.Sprintf("a string of at most %d bytes", maxNameLength))
	}
	return string(s)
}

func (f *fieldReader) flag(name string) bool { return lua.LVAsBool(f.get(name)) }

// choice returns the index of a field's value among options, or 0 if it is nil.
func (f *fieldReader) choice(name string, value lua.LValue, options ...string) int {
	if value == lua.LNil {
		return 0
	}
	if word, ok := value.(lua.LString); ok {
		if index := slices.Index(options, string(word)); index >= 0 {
			return index
		}
	}
	quoted := make([]string, len(options))
	for i, option := range options {
		quoted[i] = strconv.Quote(option)
	}
	f.reject(name, value, strings.Join(quoted, " or "))
	return 0
}

func (f *fieldReader) child(name string) fieldReader {
	value := f.get(name)
	table, ok := value.(*lua.LTable)
	if !ok && value != lua.LNil {
		f.reject(name, value, "a table")
	}
	return fieldReader{vm: f.vm, table: table, prefix: f.prefix + name + "."}
}
