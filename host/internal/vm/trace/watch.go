package trace

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// Watch tells which writes change one value. A table or a host object also changes when one of its own entries does.
type Watch struct {
	vm            *vm.VM
	keys          []lua.LValue
	entersClosure bool
	// chain is the table that the keys start from, and then each value on the way. It ends
	// early at a value that is no table or function, which may be a host object with the rest inside it.
	chain []lua.LValue
}

// NewWatch watches whatever a path leads to at any time.
func NewWatch(m *vm.VM, path Path) *Watch {
	return watchFrom(m, m.L.G.Global, Path{lua.LString(stateName)}.To(path...))
}

func watchFrom(m *vm.VM, root *lua.LTable, keys []lua.LValue) *Watch {
	w := &Watch{vm: m, keys: keys, entersClosure: Path(keys).EntersClosure(), chain: []lua.LValue{root}}
	w.resolve()
	return w
}

func (w *Watch) resolve() {
	w.chain = w.chain[:1]
	for i, key := range w.keys {
		entry, hasEntries := entryOf(w.vm, w.chain[i], key)
		if !hasEntries {
			break
		}
		w.chain = append(w.chain, entry)
	}
}

// end returns the last value of the chain, and the keys that are left over.
func (w *Watch) end() (last lua.LValue, rest []lua.LValue) {
	return w.chain[len(w.chain)-1], w.keys[len(w.chain)-1:]
}

// value returns the watched value or, given a key, that entry of it.
func (w *Watch) value(key lua.LValue) lua.LValue {
	last, rest := w.end()
	if key != nil {
		rest = Path(rest).To(key)
	}
	t, isTable := last.(*lua.LTable)
	switch object := vm.ObjectOf(last); {
	case len(rest) == 0:
		return last
	case object != nil:
		return object.Part(w.vm, rest)
	case isTable:
		return table.Of(t).Get(rest[0])
	}
	return lua.LNil
}

// Before takes a write that a vm.Tracer is told of. It returns nil if the write cannot
// matter, and otherwise a function that says, after the write, whether it has changed the value.
func (w *Watch) Before(target, key lua.LValue) (hasChanged func() bool) {
	if !w.dependsOn(target, key) {
		return nil
	}
	return w.sampleAround(target == nil || w.isValue(target), key)
}

// beforeAssignment is Before for an instruction that may set a variable.
func (w *Watch) beforeAssignment() (hasChanged func() bool) {
	if !w.entersClosure {
		return nil
	}
	return w.sampleAround(false, nil)
}

func (w *Watch) sampleAround(isInside bool, key lua.LValue) (hasChanged func() bool) {
	before := w.sample(isInside, key)
	return func() bool {
		w.resolve()
		return !slices.EqualFunc(before, w.sample(isInside, key), isSame)
	}
}

func (w *Watch) dependsOn(target, key lua.LValue) bool {
	if target == nil {
		return true
	}
	for i, link := range w.chain {
		if !isIdentical(link, target) {
			continue
		}
		// A write at one position may move what is at another.
		if key == nil || i == len(w.keys) || key == w.keys[i] || key.Type() == lua.LTNumber && w.keys[i].Type() == lua.LTNumber {
			return true
		}
	}
	return false
}

// isIdentical is == for tables and host objects. It runs for every write, and is quicker than comparing interfaces.
func isIdentical(a, b lua.LValue) bool {
	switch a := a.(type) {
	case *lua.LTable:
		return a == b
	case *lua.LUserData:
		return a == b
	}
	return false
}

// isValue reports whether a table or a host object is the watched value itself.
func (w *Watch) isValue(target lua.LValue) bool {
	last, rest := w.end()
	return len(rest) == 0 && last == target
}

// sample returns as much of the value as a write could change. One inside the value can change the entry of its key, or with no key any.
func (w *Watch) sample(isInside bool, key lua.LValue) []lua.LValue {
	value, rest := w.end()
	object := vm.ObjectOf(value)
	t, isTable := value.(*lua.LTable)
	switch {
	case len(rest) > 0:
		return contentsOf(w.value(nil))
	case isInside && isTable && key != nil:
		return []lua.LValue{t, lua.LNumber(table.Of(t).Len()), w.value(key)}
	case isInside && isTable:
		return append(contentsOf(t), t)
	case isInside && object != nil && key != nil:
		return contentsOf(w.value(key))
	case isInside && object != nil:
		return []lua.LValue{value, lua.LString(bytesOf(object))}
	}
	return []lua.LValue{value}
}

// contentsOf lists the keys and values of a table. Any other value stands for itself.
func contentsOf(value lua.LValue) (contents []lua.LValue) {
	t, isTable := value.(*lua.LTable)
	if !isTable {
		return []lua.LValue{value}
	}
	for key, entry := range table.Of(t).All() {
		contents = append(contents, key, entry)
	}
	return contents
}

func bytesOf(object vm.Object) []byte {
	saved := object.AppendTo(nil)
	if withTree, hasTree := object.(vm.TreeObject); hasTree {
		id := withTree.Tree().ID()
		saved = append(saved, id[:]...)
	}
	return saved
}

// isSame is ==, except that NaN is the same as NaN.
func isSame(a, b lua.LValue) bool { return a == b || isNaN(a) && isNaN(b) }

func isNaN(value lua.LValue) bool {
	n, isNumber := value.(lua.LNumber)
	return isNumber && math.IsNaN(float64(n))
}
