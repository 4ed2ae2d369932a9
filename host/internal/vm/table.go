package vm

import (
	"cmp"
	"iter"
	"slices"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// innards is the layout of a lua.LTable, which a test holds it to.
//
// gopher-lua iterates in the order in which keys were first inserted, deleted
// ones included, so a table and its restored copy iterate differently. Here
// the order depends only on what a table holds: the array part, then other
// numbers, strings and booleans in ascending order, then tables and functions
// as they were inserted. That takes sorting keys, which has no public way in.
type innards struct {
	Metatable lua.LValue

	array   []lua.LValue
	dict    map[lua.LValue]lua.LValue
	strdict map[string]lua.LValue
	// keys has every key that dict or strdict ever had, and k2i each one's
	// serial number. gopher-lua appends to both and reads neither's order.
	keys []lua.LValue
	k2i  map[lua.LValue]int
}

func innardsOf(table *lua.LTable) *innards { return (*innards)(unsafe.Pointer(table)) }

func (t *innards) table() *lua.LTable { return (*lua.LTable)(unsafe.Pointer(t)) }

// next returns the entry after key, a nil key at the end, and false if key is
// a table or a function that t never had.
func (t *innards) next(key lua.LValue) (nextKey, value lua.LValue, ok bool) {
	index, inArray := arrayIndex(key)
	if key == lua.LNil || inArray {
		for i := index; i < len(t.array); i++ {
			if t.array[i] != lua.LNil {
				return lua.LNumber(i + 1), t.array[i], true
			}
		}
	}
	keys := t.sortedKeys()
	if key != lua.LNil && !inArray {
		position, found := slices.BinarySearchFunc(keys, key, t.compareKeys)
		if !found || keys[position] != key {
			return lua.LNil, lua.LNil, false
		}
		keys = keys[position+1:]
	}
	for _, key := range keys {
		if value := t.table().RawGetH(key); value != lua.LNil {
			return key, value, true
		}
	}
	return lua.LNil, lua.LNil, true
}

// arrayIndex returns key as an integer if gopher-lua keeps it in the array part.
func arrayIndex(key lua.LValue) (int, bool) {
	if n, ok := key.(lua.LNumber); ok && n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && n == lua.LNumber(int(n)) {
		return int(n), true
	}
	return 0, false
}

// list returns the array part, up to its last value. It may have holes.
func (t *innards) list() []lua.LValue { return t.array[:t.table().Len()] }

func (t *innards) fieldCount() int { return len(t.dict) + len(t.strdict) }

// fields yields, in order, the entries that are not in the array part.
func (t *innards) fields() iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for _, key := range t.sortedKeys() {
			if value := t.table().RawGetH(key); value != lua.LNil && !yield(key, value) {
				return
			}
		}
	}
}

// Entries yields what pairs would, in the same order.
func Entries(table *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		t := innardsOf(table)
		for i, value := range t.list() {
			if value != lua.LNil && !yield(lua.LNumber(i+1), value) {
				return
			}
		}
		t.fields()(yield)
	}
}

// fewKeys is how many keys are cheaper to check again than to remember as sorted.
const fewKeys = 8

// sortedKeys sorts the keys that were appended since it last ran. A larger
// table remembers how many were sorted in k2i, under nil, which is never a key.
func (t *innards) sortedKeys() []lua.LValue {
	if len(t.keys) <= fewKeys {
		slices.SortFunc(t.keys, t.compareKeys)
	} else if t.k2i[lua.LNil] != len(t.keys) {
		slices.SortFunc(t.keys, t.compareKeys)
		t.k2i[lua.LNil] = len(t.keys)
	}
	return t.keys
}

func (t *innards) compareKeys(a, b lua.LValue) int {
	switch a := a.(type) {
	case lua.LString:
		if b, ok := b.(lua.LString); ok {
			return cmp.Compare(a, b)
		}
	case lua.LNumber:
		if b, ok := b.(lua.LNumber); ok {
			return cmp.Compare(a, b)
		}
	}
	return cmp.Or(cmp.Compare(keyRank(a), keyRank(b)), cmp.Compare(t.k2i[a], t.k2i[b]))
}

func keyRank(key lua.LValue) int {
	switch key := key.(type) {
	case lua.LNumber:
		return 0
	case lua.LString:
		return 1
	case lua.LBool:
		if !key {
			return 2
		}
		return 3
	}
	return 4
}

// reset empties the table in place and makes room for what it is about to get.
// Left to itself, gopher-lua gives every table 3 KB.
func (t *innards) reset(listLength, fieldCount int) {
	*t = innards{Metatable: lua.LNil}
	if listLength > 0 {
		t.array = make([]lua.LValue, 0, listLength)
	}
	if fieldCount > 0 {
		t.strdict = make(map[string]lua.LValue, fieldCount)
		t.keys = make([]lua.LValue, 0, fieldCount)
		t.k2i = make(map[lua.LValue]int, fieldCount)
	}
}

// Clear empties a table in place, so that whoever holds it sees the change.
func Clear(table *lua.LTable) { innardsOf(table).reset(0, 0) }
