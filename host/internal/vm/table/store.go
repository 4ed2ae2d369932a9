package table

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Store makes the tables of one VM, and writes to them.
type Store struct {
	// lookUp is the __index of every shadow.
	lookUp *lua.LFunction
	// bareShadow is the shadow of a sparse table that has no metatable.
	bareShadow *Table
	// names is the k2i of every table with no index, which has no use for its own.
	names map[lua.LValue]int
	// deletedSerials remembers, until ForgetDeletedKeys, the serials of deleted keys.
	deletedSerials map[deletedKey]int
}

// NewStore returns a store whose sparse tables call lookUp(table, key) for
// whatever gopher-lua does not find in them.
func NewStore(lookUp *lua.LFunction) *Store {
	s := &Store{lookUp: lookUp, names: map[lua.LValue]int{}}
	s.bareShadow = s.newShadow(lua.LNil)
	return s
}

// New returns a table with the given list, which it keeps, and room for fields.
func (s *Store) New(list []lua.LValue, fields int) *Table {
	t := &Table{}
	s.Reset(t, list, fields)
	return t
}

// Reset makes t a new table in place, so that whoever holds it sees the change.
func (s *Store) Reset(t *Table, list []lua.LValue, fields int) {
	*t = Table{
		metatable: lua.LNil,
		array:     list,
		strdict:   make(map[string]lua.LValue, fields),
		keys:      []lua.LValue{},
		k2i:       s.names,
	}
	if len(list) > 0 && list[len(list)-1] == lua.LNil {
		s.cutList(t, luaBorder(list))
	}
}

// luaBorder is the length that Lua finds, by bisection, for a constructor that ends in nil.
func luaBorder(list []lua.LValue) int {
	// The border lies between a position with a value and one with a hole.
	value := 0
	hole := len(list)
	for hole-value > 1 {
		if middle := (value + hole) / 2; list[middle-1] == lua.LNil {
			hole = middle
		} else {
			value = middle
		}
	}
	return value
}

// Set is rawset. The key must be neither nil nor NaN.
func (s *Store) Set(t *Table, key, value lua.LValue) {
	switch k := key.(type) {
	case lua.LString:
		s.setName(t, key, string(k), value)
		return
	case lua.LNumber:
		if isPosition(k) && k <= lua.LNumber(len(t.array)+1) {
			s.SetAt(t, int(k), value)
			return
		}
		if k == 0 {
			key = lua.LNumber(0) // The key -0 is stored as 0.
		}
	}
	s.setOther(t, key, value)
}

// SetAt is rawset with a whole number.
func (s *Store) SetAt(t *Table, position int, value lua.LValue) {
	switch {
	case position < 1 || position > len(t.array)+1:
		s.setOther(t, lua.LNumber(position), value)
	case position <= len(t.array):
		t.array[position-1] = value
		t.trim()
	case value != lua.LNil:
		t.array = append(t.array, value)
		s.afterGrowth(t)
	}
}

// ResetUnnamed gives t a list, which it keeps, and deletes every other entry whose key is not a string.
// The list must not end in a hole.
func (s *Store) ResetUnnamed(t *Table, list []lua.LValue) {
	for key := range t.dict {
		s.setOther(t, key, lua.LNil)
	}
	s.ForgetDeletedKeys()
	t.array = list
}

// Insert is table.insert, for a position in the list.
func (s *Store) Insert(t *Table, position int, value lua.LValue) {
	t.array = slices.Insert(t.array, position-1, value)
	s.afterGrowth(t)
}

func (s *Store) setName(t *Table, key lua.LValue, name string, value lua.LValue) {
	index := t.existingIndex()
	added := put(t.strdict, name, value)
	if index == nil {
		return
	}
	index.writes++
	if added {
		s.addToIndex(t, index, key)
	}
	if index.shadow != nil && IsEvent(name) {
		put(index.shadow.strdict, name, value)
	}
}

func (s *Store) setOther(t *Table, key, value lua.LValue) {
	if t.dict == nil {
		t.dict = map[lua.LValue]lua.LValue{}
	}
	index := t.existingIndex()
	rank := rankOf(key)
	if rank == referenceRank {
		index = t.index() // Only the index knows the order of such keys.
	}
	if index != nil {
		index.writes++
	}
	added := put(t.dict, key, value)
	switch {
	case added && index != nil:
		s.addToIndex(t, index, key)
	case value == lua.LNil && rank == referenceRank:
		s.rememberDeleted(index, key)
	}
	if added && rank == positionRank || len(t.dict) == 0 {
		s.setMetatable(t, t.Metatable(), len(t.dict) > 0)
	}
}

// put sets or deletes, and reports whether the key is new.
func put[K comparable](entries map[K]lua.LValue, key K, value lua.LValue) (added bool) {
	before := len(entries)
	if value == lua.LNil {
		delete(entries, key)
	} else {
		entries[key] = value
	}
	return len(entries) > before
}

// afterGrowth follows each addition to the list. What it does depends only on what is
// saved of a table, so that # does too.
func (s *Store) afterGrowth(t *Table) {
	if len(t.array)%64 == 0 && t.isMostlyHoles() {
		s.cutList(t, slices.Index(t.array, lua.LNil))
	}
	for len(t.dict) > 0 {
		next := lua.LNumber(len(t.array) + 1)
		value, ok := t.dict[next]
		if !ok {
			break
		}
		s.setOther(t, next, lua.LNil)
		t.array = append(t.array, value)
	}
}

// isMostlyHoles judges by a sample. Steps of the golden ratio never line up
// with a regular pattern of holes.
func (t *Table) isMostlyHoles() bool {
	const samples, goldenRatio = 16, 0x9E3779B9
	values := 0
	for i := range uint32(samples) {
		fraction := (i + 1) * goldenRatio // It wraps, and counts in units of 2^-32.
		position := uint64(fraction) * uint64(len(t.array)) >> 32
		if t.array[position] != lua.LNil {
			values++
		}
	}
	return values < samples/4
}

// cutList ends the list between a value and a hole, and makes the values after it sparse.
func (s *Store) cutList(t *Table, end int) {
	whole := t.array
	t.array = slices.Clone(whole[:end])
	for i := end; i < len(whole); i++ {
		if whole[i] != lua.LNil {
			s.setOther(t, lua.LNumber(i+1), whole[i])
		}
	}
}
