package savestate

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/block"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// Encoder saves states. It remembers the size of the last one, which is about
// the room that the next needs. The zero value is ready for use.
type Encoder struct {
	// Initial, if set, is the state that the run began with. It tells what has grown, in a state that is too large.
	Initial State

	lastTables, lastBytes int
}

// Encode saves root, with the VM's random generator and host state. For a value
// that cannot be saved it returns a *script.Fault that gives the path, starting with rootName.
func (e *Encoder) Encode(m *vm.VM, root *lua.LTable, rootName string) (State, error) {
	w := writer{
		vm:            m,
		out:           make([]byte, 0, e.lastBytes+e.lastBytes/16+64),
		queue:         make([]queuedTable, 0, e.lastTables+e.lastTables/16+1),
		stringNumbers: map[lua.LString]int{},
		tableNumbers:  make(map[*lua.LTable]int, e.lastTables),
		objectNumbers: map[*lua.LUserData]int{},
		objectCounts:  map[*vm.ObjectKind]objectCount{},
	}
	w.queue = append(w.queue, queuedTable{table: root})
	w.tableNumbers[root] = 0
	if err := w.header(); err != nil {
		return State{}, err
	}
	for ; w.current < len(w.queue); w.current++ {
		if bad := w.table(table.Of(w.queue[w.current].table)); bad != nil {
			return State{}, m.FaultAtFunction(bad.value, rootName+w.pathTo(bad.key)+" "+bad.why)
		}
		if limit := w.exceededLimit(); limit != nil {
			path := rootName + pathOfGrowth(m, root, e.Initial, limit.weigh)
			return State{}, m.FaultAtFunction(nil, path+" takes the state past its limit of "+limit.name+"; does it grow without end?")
		}
	}
	e.lastTables = len(w.queue)
	e.lastBytes = len(w.out)
	return State{Bytes: w.out, Blocks: w.blocks}, nil
}

// writer writes one state. It works through a queue, so a long chain of tables needs no deep stack.
type writer struct {
	vm     *vm.VM
	out    []byte
	blocks []*block.Block
	queue  []queuedTable
	// current is the index in queue of the table that is being written.
	current int

	stringNumbers map[lua.LString]int
	tableNumbers  map[*lua.LTable]int
	objectNumbers map[*lua.LUserData]int

	size         size
	objectCounts map[*vm.ObjectKind]objectCount
	// exceededObjectLimit is a limit on host objects, once the state is over one.
	exceededObjectLimit *limit

	// fields are those of the last table. The next often has the same keys, and then needs no sorting.
	fields []table.Field
}

// queuedTable is a table and the way to it, for an error message.
type queuedTable struct {
	table  *lua.LTable
	parent int
	key    lua.LValue
}

// unsavable is a value that cannot be saved, at key in the current table.
type unsavable struct {
	key, value lua.LValue
	why        string
}

func unsavableValue(key, value lua.LValue) *unsavable {
	return &unsavable{key, value, fmt.Sprintf("is a %v, which cannot be saved; store a name and look it up", value.Type())}
}

func (w *writer) header() (err error) {
	version := byte(formatVersion)
	if host := w.vm.HostState(); host.FieldCount() > 0 {
		version = versionWithHostState
		w.tableNumbers[host.Lua()] = len(w.queue)
		w.queue = append(w.queue, queuedTable{table: host.Lua(), key: lua.LString("(host)")})
	}
	random := w.vm.Random()
	w.out, err = random.AppendBinary(append(w.out, version))
	return err
}

func (w *writer) exceededLimit() *limit {
	if limit := w.size.exceededLimit(); limit != nil {
		return limit
	}
	return w.exceededObjectLimit
}

func (w *writer) table(t *table.Table) *unsavable {
	if metatable, ok := t.Metatable().(*lua.LTable); ok && w.vm.TableName(metatable) == "" {
		return &unsavable{why: "has a metatable that cannot be saved; register it with game.class(name, metatable)"}
	}
	w.size.values += t.Len() + t.FieldCount()
	if w.exceededLimit() != nil {
		return nil
	}
	return w.contents(t)
}

func (w *writer) contents(t *table.Table) *unsavable {
	w.value(t.Metatable(), nil)
	w.count(t.Len())
	w.count(t.FieldCount())
	for i, value := range t.List() {
		// Only a table needs its key, and making one allocates.
		var key lua.LValue
		if value.Type() == lua.LTTable {
			key = lua.LNumber(i + 1)
		}
		if !w.value(value, key) {
			return unsavableValue(lua.LNumber(i+1), value)
		}
	}
	w.fields = t.FieldsLike(w.fields)
	for _, field := range w.fields {
		if !w.value(field.Key, field.Key) {
			return &unsavable{value: field.Key, why: fmt.Sprintf("has a %v as a key, which cannot be saved", field.Key.Type())}
		}
		if !w.value(field.Value, field.Key) {
			return unsavableValue(field.Key, field.Value)
		}
	}
	return nil
}

// value writes what was found at key, and reports whether it could.
func (w *writer) value(value, key lua.LValue) bool {
	switch v := value.(type) {
	case lua.LNumber:
		w.number(float64(v))
	case lua.LString:
		w.string(v)
	case *lua.LTable:
		w.tableReference(v, key)
	case *lua.LUserData:
		w.object(v)
	case lua.LBool:
		if v {
			w.tag(tagTrue)
		} else {
			w.tag(tagFalse)
		}
	case *lua.LNilType:
		w.tag(tagNil)
	default:
		return false
	}
	return true
}

func (w *writer) tag(tag byte) { w.out = append(w.out, tag) }

func (w *writer) count(n int) { w.out = binary.AppendUvarint(w.out, uint64(n)) }

func (w *writer) number(n float64) {
	if math.IsNaN(n) {
		n = math.NaN() // CPUs differ in which NaN they make.
	}
	bits := math.Float64bits(n)
	// Comparing bits keeps -0 apart from 0.
	if math.Abs(n) < 1<<48 && bits == math.Float64bits(float64(int64(n))) {
		w.out = binary.AppendVarint(append(w.out, tagInteger), int64(n))
	} else {
		w.out = binary.LittleEndian.AppendUint64(append(w.out, tagFloat), bits)
	}
}

func (w *writer) string(s lua.LString) {
	w.size.addText(len(s))
	if w.size.text > maxText {
		return
	}
	if number, seen := w.stringNumbers[s]; seen {
		w.tag(tagString)
		w.count(number)
		return
	}
	w.stringNumbers[s] = len(w.stringNumbers)
	w.tag(tagNewString)
	w.count(len(s))
	w.out = append(w.out, s...)
}

func (w *writer) tableReference(t *lua.LTable, key lua.LValue) {
	if name := w.vm.TableName(t); name != "" {
		w.tag(tagNamed)
		w.string(lua.LString(name))
		return
	}
	number, seen := w.tableNumbers[t]
	if !seen {
		number = len(w.queue)
		w.size.tables = number + 1
		if w.size.tables > maxTables {
			return
		}
		w.tableNumbers[t] = number
		w.queue = append(w.queue, queuedTable{t, w.current, key})
	}
	w.tag(tagTable)
	w.count(number)
}

func (w *writer) object(value *lua.LUserData) {
	kind := vm.KindOf(value)
	w.tag(tagObject + kind.ID)
	if number, seen := w.objectNumbers[value]; seen {
		w.count(number)
		return
	}
	count := w.objectCounts[kind]
	w.objectNumbers[value] = count.objects
	w.count(count.objects)

	object := vm.ObjectOf(value)
	count.objects++
	count.entries += object.Len()
	w.objectCounts[kind] = count
	if limit := count.exceededLimit(kind); limit != nil {
		w.exceededObjectLimit = limit
	}
	if w.exceededLimit() != nil {
		return
	}
	if large, hasTree := object.(vm.TreeObject); hasTree {
		tree := large.Tree()
		id := tree.ID()
		w.blocks = append(w.blocks, tree)
		w.out = append(w.out, id[:]...)
	}
	w.out = object.AppendTo(w.out)
}

// pathTo returns the way from the root to key in the current table, or to that
// table itself if key is nil.
func (w *writer) pathTo(key lua.LValue) string {
	var keys []lua.LValue
	if key != nil {
		keys = append(keys, key)
	}
	for i := w.current; i != 0; i = w.queue[i].parent {
		keys = append(keys, w.queue[i].key)
	}
	slices.Reverse(keys)
	return vm.Path(keys)
}
