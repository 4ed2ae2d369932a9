package table

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// index keeps a table's fields in order, from the first time that it matters.
// Nothing that a script can see depends on when that was, or on which deleted
// keys the index still holds.
type index struct {
	// Embedding this lets an index be stored in Table.keys[0].
	lua.LValue

	entries []entry
	// Entries from sortedCount on were added since the last sort.
	sortedCount int
	// cursor is the entry that next gave last, and so the likeliest to be asked about.
	cursor int
	// serials numbers the tables and functions that are keys.
	serials    map[lua.LValue]int
	lastSerial int

	// writes counts the writes to the table's fields, so that a Stamp can notice them.
	writes int

	// shadow is for the sparse tables that have this table as their metatable.
	shadow *Table
}

// existingIndex returns the table's index, up to date, or nil.
func (t *Table) existingIndex() *index {
	if len(t.keys) == 0 {
		return nil
	}
	x, ok := t.keys[0].(*index)
	// gopher-lua appends the names that it sets itself to keys.
	if ok && len(t.keys) > 1 {
		for _, name := range t.keys[1:] {
			x.entries = append(x.entries, entry{name, stringRank})
		}
		t.keys = t.keys[:1]
		x.writes++
	}
	return x
}

func (t *Table) index() *index {
	if x := t.existingIndex(); x != nil {
		return x
	}
	x := &index{entries: make([]entry, 0, t.FieldCount()), sortedCount: t.FieldCount()}
	for _, field := range t.AppendFields(make([]Field, 0, 8)) {
		x.entries = append(x.entries, entry{field.Key, rankOf(field.Key)})
	}
	t.keys = []lua.LValue{x}
	t.k2i = map[lua.LValue]int{}
	return x
}

// valueOf is nil for an entry whose key was deleted, or has moved to the end.
func (t *Table) valueOf(x *index, e entry) lua.LValue {
	if e.rank > referenceRank && x.serials[e.key] != e.rank-referenceRank {
		return lua.LNil
	}
	return t.Lua().RawGetH(e.key)
}

// prune forgets deleted keys: those in front at once, so that emptying a table
// by next(t) is quick, and the rest when they outnumber the others.
func (t *Table) prune(x *index) {
	forget := func(e entry) bool {
		deleted := t.valueOf(x, e) == lua.LNil
		if deleted {
			delete(t.k2i, e.key)
		}
		return deleted
	}
	if len(x.entries) > 2*t.FieldCount()+16 {
		x.entries = slices.DeleteFunc(x.sorted(), forget)
		x.sortedCount = len(x.entries)
	}
	for len(x.entries) > t.FieldCount() && x.sortedCount > 0 && forget(x.entries[0]) {
		x.entries = x.entries[1:]
		x.sortedCount--
	}
}

// sorted merges in the entries that were added, and returns all of them.
func (x *index) sorted() []entry {
	if x.sortedCount == len(x.entries) {
		return x.entries
	}
	old := x.entries[:x.sortedCount]
	added := slices.Clone(x.entries[x.sortedCount:])
	slices.SortFunc(added, compareEntries)
	added = slices.DeleteFunc(slices.Compact(added), func(e entry) bool {
		_, known := slices.BinarySearchFunc(old, e, compareEntries)
		return known
	})
	x.sortedCount += len(added)
	x.entries = x.entries[:x.sortedCount]
	// Merging from the back moves each old entry once.
	for i, e := range slices.Backward(added) {
		place, _ := slices.BinarySearchFunc(old, e, compareEntries)
		copy(x.entries[place+i+1:], old[place:])
		x.entries[place+i] = e
		old = old[:place]
	}
	return x.entries
}

// after returns where the sorted entries go on from e, which need not be one of them.
func (x *index) after(e entry) int {
	if x.cursor < len(x.entries) && x.entries[x.cursor] == e {
		return x.cursor + 1
	}
	place, found := slices.BinarySearchFunc(x.entries, e, compareEntries)
	if found {
		place++
	}
	return place
}

// deletedKey is a table or a function that was deleted as a key. It keeps its
// place for a while, because a pairs loop may be standing on it.
type deletedKey struct {
	from *index
	key  lua.LValue
}

// ForgetDeletedKeys forgets the places of deleted keys, which a saved state does not have.
// Call it wherever a state might be saved.
func (s *Store) ForgetDeletedKeys() { s.deletedSerials = nil }

func (s *Store) entryOf(x *index, key lua.LValue) (e entry, known bool) {
	if rank := rankOf(key); rank != referenceRank {
		return entry{key, rank}, true
	}
	serial, known := x.serials[key]
	if !known {
		serial, known = s.deletedSerials[deletedKey{x, key}]
	}
	return entry{key, referenceRank + serial}, known
}

// addToIndex puts a key that was just added to t into its index.
func (s *Store) addToIndex(t *Table, x *index, key lua.LValue) {
	e, known := s.entryOf(x, key)
	if !known {
		x.lastSerial++
		e.rank += x.lastSerial
	}
	if e.rank > referenceRank {
		if x.serials == nil {
			x.serials = map[lua.LValue]int{}
		}
		x.serials[key] = e.rank - referenceRank
	}
	x.entries = append(x.entries, e)
	t.prune(x)
}

func (s *Store) rememberDeleted(x *index, key lua.LValue) {
	if serial, ok := x.serials[key]; ok {
		if s.deletedSerials == nil {
			s.deletedSerials = map[deletedKey]int{}
		}
		s.deletedSerials[deletedKey{x, key}] = serial
		delete(x.serials, key)
	}
}
