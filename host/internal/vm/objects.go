package vm

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/block"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/table"
)

// Object is a host object: data that lives in Go, and that scripts hold as userdata.
// A new kind of host object is one type with these methods, and one call of RegisterKind.
type Object interface {
	// Len returns the number of entries. It is what # gives, and what ObjectKind.MaxEntries counts.
	Len() int
	// AppendTo saves the object. Objects that no script could tell apart must give equal bytes.
	AppendTo(out []byte) []byte
	// Entries yields keys and values for an outline. It may make tables in m.
	Entries(m *VM) iter.Seq2[lua.LValue, lua.LValue]
	// Part returns what some keys lead to, as Entries and FirstDifference name it, or lua.LNil. It may make tables in m.
	Part(m *VM, keys []lua.LValue) lua.LValue
	// Export returns the object in the types of encoding/json. Convert does that for one Lua value.
	Export(convert func(lua.LValue) any) any
	// ExportSize is about how many values Export gives.
	ExportSize() int
	// FirstDifference is given an object of the same kind and length. It returns the keys that
	// lead to the first value which the two do not agree on, and that value in this object.
	FirstDifference(other Object) (keys []lua.LValue, value lua.LValue, differs bool)
}

// TreeObject is a host object that is too large to copy whenever the state is saved. It keeps most of itself in a tree of blocks.
type TreeObject interface {
	Object
	// Tree is saved with what AppendTo gives. Objects that no script could tell apart must give trees with the same ID.
	Tree() *block.Block
}

// ObjectKind is what all the host objects of one type have in common.
type ObjectKind struct {
	// ID stands for the kind in saved states, so it must never change. IDs count up from 0.
	ID byte
	// These words are for messages, as in "a grid", "10 grids" and "500 cells in grids".
	Name, Plural, EntriesName string
	// MaxObjects and MaxEntries limit all the objects of the kind in one saved state together.
	MaxObjects, MaxEntries int

	// Restore reads what AppendTo wrote from the start of saved. It returns a nil
	// object if the bytes are damaged, or if the object has more than maxEntries.
	Restore func(saved []byte, maxEntries int) (object Object, rest []byte)
	// RestoreWithTree takes the place of Restore for a TreeObject.
	RestoreWithTree func(saved []byte, maxEntries int, tree *block.Block) (object Object, rest []byte)

	// Methods are what scripts can call with a colon. They must be as DefinePure says.
	Methods Functions
	// ReadAdvice and WriteAdvice end the errors for reading object[index] and for assigning to a field.
	ReadAdvice  func(index string) string
	WriteAdvice string

	// metatable is the one that scripts see.
	metatable *lua.LTable
	// events is the metatable that gopher-lua sees.
	events *lua.LTable
}

// hostObject is the Value of every userdata that scripts can meet.
type hostObject struct {
	kind   *ObjectKind
	object Object
	// writes counts the calls of Writing for it.
	writes int
}

// RegisterKind lets this VM make and restore a kind of host object. Pass the result to NewObject.
func (m *VM) RegisterKind(kind ObjectKind) *ObjectKind {
	if other := m.KindWithID(kind.ID); other != nil {
		panic("the host objects " + other.Name + " and " + kind.Name + " have the same ID")
	}
	methods := m.DefinePure(m.NewTable(), kind.Methods)
	methods.Metatable = m.Define(m.NewTable(), Functions{
		"__index": func() int {
			m.failNoMethod(&kind, m.L.Get(2), table.Of(methods))
			return 0
		},
	})
	kind.metatable = m.Define(m.NewTable(), Functions{
		"__newindex": func() int {
			m.Fail("a %s has no fields of its own; %s", kind.Name, kind.WriteAdvice)
			return 0
		},
	})
	kind.metatable.RawSetString("__index", methods)
	kind.metatable.RawSetString("__metatable", lua.LString(kind.Name))

	// An object has the same metamethods as a number or a string, except for __index.
	// That is a plain table, because a call into Go for each method makes a long loop slow.
	kind.events = m.NewTable()
	m.primitiveEvents.ForEach(kind.events.RawSet)
	kind.events.RawSetString("__index", methods)
	m.kinds = append(m.kinds, &kind)
	return &kind
}

func (m *VM) failNoMethod(kind *ObjectKind, key lua.LValue, methods *table.Table) {
	if key.Type() == lua.LTNumber {
		m.Fail("a %s is no list; %s", kind.Name, kind.ReadAdvice(Text(key)))
	}
	var names []string
	for name := range methods.All() {
		names = append(names, Text(name))
	}
	m.Fail("a %s has no method %s%s", kind.Name, Describe(key), text.Suggest(Text(key), names))
}

// KindWithID returns a registered kind, or nil.
func (m *VM) KindWithID(id byte) *ObjectKind {
	for _, kind := range m.kinds {
		if kind.ID == id {
			return kind
		}
	}
	return nil
}

// NewObject returns the value that scripts hold for an object. Call it once for each object.
func (m *VM) NewObject(kind *ObjectKind, object Object) lua.LValue {
	made := &lua.LUserData{Value: &hostObject{kind: kind, object: object}, Metatable: kind.events}
	m.tracker.noteMade(made)
	return made
}

// ObjectOf returns the host object in a value, or nil if it is none.
func ObjectOf(value lua.LValue) Object {
	if host := hostObjectOf(value); host != nil {
		return host.object
	}
	return nil
}

// KindOf returns the kind of the host object in a value, or nil if it is none.
func KindOf(value lua.LValue) *ObjectKind {
	if host := hostObjectOf(value); host != nil {
		return host.kind
	}
	return nil
}

// AreSameKind reports whether two values are host objects of one kind. They may belong to different VMs.
func AreSameKind(a, b lua.LValue) bool {
	kindA, kindB := KindOf(a), KindOf(b)
	return kindA != nil && kindB != nil && kindA.ID == kindB.ID
}

func hostObjectOf(value lua.LValue) *hostObject {
	data, ok := value.(*lua.LUserData)
	if !ok {
		return nil
	}
	host, _ := data.Value.(*hostObject)
	return host
}
