// Package table keeps gopher-lua's tables in a shape where they behave as Lua's
// do, and alike before and after a run is saved. Left to itself, gopher-lua
//
//   - holds every positive whole key in an array, so t[6e7] = 1 takes a
//     gigabyte and makes #t 6e7, and a table of ever new ids grows for good;
//   - iterates in the order of first insertion, and never forgets a deleted key;
//   - gives a table 3 KB for its first field.
//
// gopher-lua's public interface can change none of that, so Table repeats the private layout of
// lua.LTable, and a test holds it to that. gopher-lua still reads tables, and
// writes some fields with constant names. Every other write must go through a Store.
package table

import (
	"iter"
	"math"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Table is a lua.LTable.
type Table struct {
	// metatable is the script's own, or its shadow if the table is sparse.
	metatable lua.LValue

	// array is the list. It may have holes, but ends with a value.
	array []lua.LValue
	// dict has the keys that are not strings. Its positive whole ones are called
	// sparse, and each is at least two past the end of the list.
	dict    map[lua.LValue]lua.LValue
	strdict map[string]lua.LValue
	// When gopher-lua sets a name that k2i lacks, it adds it to both of these.
	// keys[0] is the table's index, if it has one.
	keys []lua.LValue
	k2i  map[lua.LValue]int
}

// Of returns the same table under this package's type.
func Of(table *lua.LTable) *Table { return (*Table)(unsafe.Pointer(table)) }

// Lua returns the same table under gopher-lua's type.
func (t *Table) Lua() *lua.LTable { return (*lua.LTable)(unsafe.Pointer(t)) }

// List returns the list, where a hole is lua.LNil. It is for reading.
func (t *Table) List() []lua.LValue { return t.array }

// Named returns the fields whose keys are strings. It is for reading, where their order does not matter.
func (t *Table) Named() map[string]lua.LValue { return t.strdict }

// Len is the # operator.
func (t *Table) Len() int { return len(t.array) }

// FieldCount returns the number of entries outside the list.
func (t *Table) FieldCount() int { return len(t.dict) + len(t.strdict) }

// Get is rawget.
func (t *Table) Get(key lua.LValue) lua.LValue {
	if n, ok := key.(lua.LNumber); ok && isPosition(n) && n <= lua.LNumber(len(t.array)) {
		return t.array[int(n)-1]
	}
	return t.Lua().RawGetH(key)
}

// At is rawget with a whole number.
func (t *Table) At(position int) lua.LValue {
	if 1 <= position && position <= len(t.array) {
		return t.array[position-1]
	}
	return t.Get(lua.LNumber(position))
}

// TrySet is t.name = value, where that needs neither a metamethod nor a new entry in the index.
// It reports whether it did. gopher-lua would look the name up three times.
func (t *Table) TrySet(name string, value lua.LValue) bool {
	takesNewNames := t.metatable == lua.LNil && len(t.keys) == 0 && t.strdict != nil
	if value == lua.LNil || !takesNewNames && t.strdict[name] == nil {
		return false
	}
	if index := t.existingIndex(); index != nil {
		index.writes++
	}
	t.strdict[name] = value
	return true
}

// Items yields the values with positive whole keys, in order, and their keys.
func (t *Table) Items() iter.Seq2[float64, lua.LValue] {
	return func(yield func(float64, lua.LValue) bool) {
		for i := 0; i < len(t.array); i++ {
			if t.array[i] != lua.LNil && !yield(float64(i+1), t.array[i]) {
				return
			}
		}
		if len(t.dict) == 0 {
			return
		}
		for _, field := range t.AppendFields(nil) {
			if rankOf(field.Key) != positionRank || !yield(float64(field.Key.(lua.LNumber)), field.Value) {
				return
			}
		}
	}
}

// All yields what pairs would, in the same order.
func (t *Table) All() iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for i, value := range t.array {
			if value != lua.LNil && !yield(lua.LNumber(i+1), value) {
				return
			}
		}
		for _, field := range t.AppendFields(nil) {
			if !yield(field.Key, field.Value) {
				return
			}
		}
	}
}

// Unordered is All without the sorting, for where the order cannot show.
func (t *Table) Unordered(yield func(key, value lua.LValue) bool) {
	for i, value := range t.array {
		if value != lua.LNil && !yield(lua.LNumber(i+1), value) {
			return
		}
	}
	for name, value := range t.strdict {
		if !yield(lua.LString(name), value) {
			return
		}
	}
	for key, value := range t.dict {
		if !yield(key, value) {
			return
		}
	}
}

// isPosition reports whether a list could have n as a key.
func isPosition(n lua.LNumber) bool { return n >= 1 && float64(n) == math.Floor(float64(n)) }

// trim drops the holes at the end of the list.
func (t *Table) trim() {
	end := len(t.array)
	for end > 0 && t.array[end-1] == lua.LNil {
		end--
	}
	t.array = t.array[:end]
}

// Remove is table.remove, for a position in the list.
func (t *Table) Remove(position int) {
	t.array = slices.Delete(t.array, position-1, position)
	t.trim()
}
