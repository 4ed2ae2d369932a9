package table

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua looks for a positive whole key only in the array, and then asks
// __index. So a sparse table gets a shadow: a copy of its metatable whose
// __index looks in the table itself first. Scripts never see a shadow.

// shadowMark is keys[0] of a shadow. The shadow's own metatable is the original.
type shadowMark struct{ lua.LValue }

// IsEvent reports whether a shadow must be updated when this field of its original changes.
func IsEvent(name string) bool { return strings.HasPrefix(name, "__") && name != "__index" }

// Metatable returns the table's metatable, or lua.LNil.
func (t *Table) Metatable() lua.LValue {
	if t.hasShadow() {
		return Of(t.metatable.(*lua.LTable)).metatable
	}
	return t.metatable
}

// SetMetatable takes a table or lua.LNil.
func (s *Store) SetMetatable(t *Table, metatable lua.LValue) {
	s.setMetatable(t, metatable, t.hasShadow())
}

func (t *Table) hasShadow() bool {
	metatable, ok := t.metatable.(*lua.LTable)
	if !ok || len(Of(metatable).keys) == 0 {
		return false
	}
	_, isShadow := Of(metatable).keys[0].(shadowMark)
	return isShadow
}

func (s *Store) setMetatable(t *Table, metatable lua.LValue, sparse bool) {
	original, ok := metatable.(*lua.LTable)
	switch {
	case !sparse:
		t.metatable = metatable
	case !ok:
		t.metatable = s.bareShadow.Lua()
	default:
		index := Of(original).index()
		if index.shadow == nil {
			index.shadow = s.newShadow(original)
		}
		t.metatable = index.shadow.Lua()
	}
}

func (s *Store) newShadow(original lua.LValue) *Table {
	events := map[string]lua.LValue{"__index": s.lookUp}
	if original, ok := original.(*lua.LTable); ok {
		for name, value := range Of(original).strdict {
			if IsEvent(name) {
				events[name] = value
			}
		}
	}
	return &Table{metatable: original, strdict: events, keys: []lua.LValue{shadowMark{}}}
}
