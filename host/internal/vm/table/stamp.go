package table

import (
	"math"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Stamp tells whether a table has been written to since the stamp was made, without looking its fields up.
//
// gopher-lua writes some fields by itself, but it appends to Table.keys each name that Table.k2i lacks. So once
// k2i is empty, every such write leaves a trace. A deletion leaves none, but it changes the number of fields.
type Stamp struct {
	table     *Table
	metatable lua.LValue
	list      []lua.LValue
	// index is nil if the table had no fields.
	index          *index
	fields, writes int
}

// Stamp notes how the table is now.
func (t *Table) Stamp() Stamp {
	s := Stamp{table: t, metatable: t.metatable, list: slices.Clone(t.array), fields: t.FieldCount()}
	if s.fields > 0 {
		s.index = t.index()
		s.index.sorted() // This drops the names that were appended twice.
		s.writes = s.index.writes
		clear(t.k2i)
	}
	return s
}

// Holds reports whether the table is certain to be as it was.
func (s *Stamp) Holds() bool {
	t := s.table
	if t.FieldCount() != s.fields || t.metatable != s.metatable {
		return false
	}
	if s.index != nil && (t.existingIndex() != s.index || s.index.writes != s.writes) {
		return false
	}
	return slices.EqualFunc(t.array, s.list, Identical)
}

// Identical reports whether no script could tell two values apart. Unlike ==, it tells 0 from -0, and takes NaN for itself.
func Identical(a, b lua.LValue) bool {
	if AreCopies(a, b) {
		return true
	}
	first, isNumber := a.(lua.LNumber)
	if !isNumber {
		return a == b
	}
	second, isNumber := b.(lua.LNumber)
	return isNumber && math.Float64bits(float64(first)) == math.Float64bits(float64(second))
}

// AreCopies reports whether two values have the same two words, which fetches nothing from memory. Equal values may not.
func AreCopies(a, b lua.LValue) bool {
	return *(*[2]uintptr)(unsafe.Pointer(&a)) == *(*[2]uintptr)(unsafe.Pointer(&b))
}
