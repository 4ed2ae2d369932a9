package table

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Iteration follows these ranks, and ascends within each. Tables and functions
// have no order but that of their insertion, which a saved state keeps.
const (
	positionRank = iota
	numberRank
	stringRank
	falseRank
	trueRank
	referenceRank
)

func rankOf(key lua.LValue) int {
	switch key := key.(type) {
	case lua.LString:
		return stringRank
	case lua.LNumber:
		if isPosition(key) {
			return positionRank
		}
		return numberRank
	case lua.LBool:
		if key {
			return trueRank
		}
		return falseRank
	}
	return referenceRank
}

// entry is a key's place in the order.
type entry struct {
	key lua.LValue
	// rank is referenceRank plus the key's serial, for a table or a function.
	rank int
}

func compareEntries(a, b entry) int {
	if a.rank != b.rank {
		return cmp.Compare(a.rank, b.rank)
	}
	return compareInRank(a.key, b.key)
}

// CompareKeys follows the order of pairs, but takes all tables and functions for equal.
func CompareKeys(a, b lua.LValue) int {
	return compareEntries(entry{a, rankOf(a)}, entry{b, rankOf(b)})
}

func compareInRank(a, b lua.LValue) int {
	switch a := a.(type) {
	case lua.LString:
		return cmp.Compare(a, b.(lua.LString))
	case lua.LNumber:
		return cmp.Compare(a, b.(lua.LNumber))
	}
	return 0
}

// Field is an entry outside the list.
type Field struct{ Key, Value lua.LValue }

// AppendFields appends the entries outside the list, in order.
func (t *Table) AppendFields(fields []Field) []Field {
	if index := t.existingIndex(); index != nil {
		for _, e := range index.sorted() {
			if value := t.valueOf(index, e); value != lua.LNil {
				fields = append(fields, Field{e.key, value})
			}
		}
		return fields
	}
	start := len(fields)
	for name, value := range t.strdict {
		fields = append(fields, Field{lua.LString(name), value})
	}
	for key, value := range t.dict {
		fields = append(fields, Field{key, value})
	}
	slices.SortFunc(fields[start:], func(a, b Field) int { return CompareKeys(a.Key, b.Key) })
	return fields
}

// Next is Lua's next. It returns a nil key at the end, and false for a table or a
// function that has not been a key since the last ForgetDeletedKeys.
func (s *Store) Next(t *Table, key lua.LValue) (nextKey, value lua.LValue, ok bool) {
	n, _ := key.(lua.LNumber)
	listGoesOn := key == lua.LNil || isPosition(n) && n < lua.LNumber(len(t.array))
	if listGoesOn {
		for i := int(n); i < len(t.array); i++ {
			if t.array[i] != lua.LNil {
				return lua.LNumber(i + 1), t.array[i], true
			}
		}
	}
	if t.FieldCount() == 0 {
		return lua.LNil, lua.LNil, true
	}
	index := t.index()
	t.prune(index)
	entries := index.sorted()
	from := 0
	if key != lua.LNil {
		current, known := s.entryOf(index, key)
		if !known {
			return lua.LNil, lua.LNil, false
		}
		from = index.after(current)
	}
	for index.cursor = from; index.cursor < len(entries); index.cursor++ {
		if value := t.valueOf(index, entries[index.cursor]); value != lua.LNil {
			return entries[index.cursor].key, value, true
		}
	}
	return lua.LNil, lua.LNil, true
}
