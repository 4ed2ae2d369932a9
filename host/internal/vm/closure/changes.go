package closure

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// A class that state holds must stay the very table that the scripts know, so it cannot be copied. A system
// of an entity library is made while loading too, but then fills up with the run's entities. So a
// state has such a table's ID, and how it has changed since loading. An edit reaches all the rest.

// Changes are how a table differs from what was loaded.
type Changes struct {
	// Metatable is nil if it is as it was loaded.
	Metatable lua.LValue
	// Named has the fields with string keys that differ, in order. One that is gone has the value lua.LNil.
	Named []table.Field
	// The entries without names have an order, so they are replaced together, by List and Others, or not at all.
	ReplacesUnnamed bool
	List            []lua.LValue
	Others          []table.Field
}

// IsEmpty reports whether the table is as it was loaded.
func (c Changes) IsEmpty() bool { return c.Metatable == nil && len(c.Named) == 0 && !c.ReplacesUnnamed }

// Touches reports whether the changes may have set or removed the entry at a key.
func (c Changes) Touches(key lua.LValue) bool {
	if key.Type() != lua.LTString {
		return c.ReplacesUnnamed
	}
	_, found := slices.BinarySearchFunc(c.Named, key, compareKey)
	return found
}

func compareKey(field table.Field, key lua.LValue) int { return table.CompareKeys(field.Key, key) }

// Size returns the number of entries that a table was loaded with.
func (item *Item) Size() int { return len(item.loaded.list) + len(item.loaded.fields) }

// Changes compares a table with what it was loaded with.
func (item *Item) Changes() (changes Changes) {
	t := table.Of(item.Value.(*lua.LTable))
	if t.Metatable() != item.loaded.metatable {
		changes.Metatable = t.Metatable()
	}
	var others []table.Field
	namesLeft := 0
	for _, field := range item.loaded.fields {
		name, isName := field.Key.(lua.LString)
		if !isName {
			others = append(others, field)
			continue
		}
		value, isThere := t.Named()[string(name)]
		if !isThere {
			changes.Named = append(changes.Named, table.Field{Key: field.Key, Value: lua.LNil})
			continue
		}
		namesLeft++
		if !isUnchanged(field.Value, value) {
			changes.Named = append(changes.Named, table.Field{Key: field.Key, Value: value})
		}
	}
	if namesLeft < len(t.Named()) {
		changes.Named = item.withNewNames(changes.Named, t)
	}

	othersNow := otherFields(t)
	isSameField := func(a, b table.Field) bool { return isUnchanged(a.Key, b.Key) && isUnchanged(a.Value, b.Value) }
	if !slices.EqualFunc(item.loaded.list, t.List(), isUnchanged) || !slices.EqualFunc(others, othersNow, isSameField) {
		changes.ReplacesUnnamed, changes.List, changes.Others = true, t.List(), othersNow
	}
	return changes
}

func hasName(field table.Field) bool { return field.Key.Type() == lua.LTString }

func (item *Item) withNewNames(changed []table.Field, t *table.Table) []table.Field {
	for name, value := range t.Named() {
		if key := lua.LString(name); item.loadedField(key) == lua.LNil {
			changed = append(changed, table.Field{Key: key, Value: value})
		}
	}
	slices.SortFunc(changed, func(a, b table.Field) int { return table.CompareKeys(a.Key, b.Key) })
	return changed
}

// loadedField returns the value that a table was loaded with under a name, or lua.LNil.
func (item *Item) loadedField(name lua.LString) lua.LValue {
	fields := item.loaded.fields
	at, found := slices.BinarySearchFunc(fields, lua.LValue(name), compareKey)
	if !found {
		return lua.LNil
	}
	return fields[at].Value
}

func isUnchanged(loaded, now lua.LValue) bool {
	switch a := loaded.(type) {
	case lua.LNumber:
		b, isNumber := now.(lua.LNumber)
		areNaN := math.IsNaN(float64(a)) && math.IsNaN(float64(b))
		return isNumber && (areNaN || math.Float64bits(float64(a)) == math.Float64bits(float64(b)))
	case *lua.LUserData:
		return false // A host object changes inside, where no catalog sees.
	}
	return loaded == now
}

// Members returns the listed tables that a table was loaded with, as keys or values, and that changes leave in it.
func (c *Catalog) Members(item *Item, changes Changes) (members []*Item) {
	add := func(value lua.LValue) {
		if t, isTable := value.(*lua.LTable); isTable && c.byValue[t] != nil && !c.hasName(t) {
			members = append(members, c.byValue[t])
		}
	}
	t := table.Of(item.Value.(*lua.LTable))
	if !changes.ReplacesUnnamed {
		for _, value := range item.loaded.list {
			add(value)
		}
	}
	for _, field := range item.loaded.fields {
		switch {
		case !hasName(field) && !changes.ReplacesUnnamed:
			add(field.Key)
			add(field.Value)
		case hasName(field) && (len(changes.Named) == 0 || t.Get(field.Key) == field.Value):
			add(field.Value)
		}
	}
	return members
}

// Apply makes changes to a table. It keeps their list.
func (item *Item) Apply(store *table.Store, changes Changes) {
	t := table.Of(item.Value.(*lua.LTable))
	if changes.Metatable != nil {
		store.SetMetatable(t, changes.Metatable)
	}
	if changes.ReplacesUnnamed {
		store.ResetUnnamed(t, changes.List)
	}
	for _, field := range slices.Concat(changes.Others, changes.Named) {
		store.Set(t, field.Key, field.Value)
	}
}

// Revert makes some tables, and their members at any depth, as they were loaded.
func (c *Catalog) Revert(store *table.Store, items []*Item) {
	seen := map[*Item]bool{}
	for queue := slices.Clone(items); len(queue) > 0; queue = queue[1:] {
		item := queue[0]
		if seen[item] {
			continue
		}
		seen[item] = true
		if changes := item.Changes(); !changes.IsEmpty() {
			item.Apply(store, item.undo(changes))
		}
		queue = append(queue, c.Members(item, Changes{})...)
	}
}

func (item *Item) undo(changes Changes) Changes {
	undone := Changes{Metatable: item.loaded.metatable, ReplacesUnnamed: changes.ReplacesUnnamed}
	for _, field := range changes.Named {
		undone.Named = append(undone.Named, table.Field{Key: field.Key, Value: item.loadedField(field.Key.(lua.LString))})
	}
	if changes.ReplacesUnnamed {
		undone.List = slices.Clone(item.loaded.list)
		undone.Others = slices.DeleteFunc(slices.Clone(item.loaded.fields), hasName)
	}
	return undone
}
