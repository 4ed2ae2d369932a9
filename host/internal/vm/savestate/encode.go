package savestate

import (
	"encoding/binary"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/block"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Encoder saves states. It remembers the size of the last one, which is about
// the room that the next needs. The zero value is ready for use.
type Encoder struct {
	// Initial, if set, is the state that the run began with. It tells what has grown, in a state that is too large.
	Initial State

	lastRecords, lastBytes, lastStrings int
	sorter                              table.Sorter
}

// Encode saves root, with the VM's random generator and host state. For a value
// that cannot be saved it returns a *script.Fault that gives the path, starting with rootName.
func (e *Encoder) Encode(m *vm.VM, root *lua.LTable, rootName string) (State, error) {
	w := writer{
		vm:            m,
		sorter:        &e.sorter,
		catalog:       m.Catalog(),
		out:           make([]byte, 0, e.lastBytes+e.lastBytes/16+64),
		queue:         make([]record, 0, e.lastRecords+e.lastRecords/16+1),
		stringNumbers: make(map[lua.LString]int, e.lastStrings),
		tableNumbers:  make(map[*lua.LTable]int, e.lastRecords),
		objectNumbers: map[*lua.LUserData]int{},
		objectCounts:  map[*vm.ObjectKind]objectCount{},
	}
	w.queue = append(w.queue, record{table: root})
	w.tableNumbers[root] = 0
	if err := w.header(); err != nil {
		return State{}, err
	}
	for ; ; w.current++ {
		bad, isDone := w.record()
		if bad != nil {
			return State{}, bad.fault(m, rootName+w.pathTo(bad.key))
		}
		if limit := w.exceededLimit(); limit != nil {
			path := rootName + pathOfGrowth(m, root, e.Initial, limit.weigh)
			return State{}, m.FaultAtFunction(nil, path+" takes the state past its limit of "+limit.name+"; does it grow without end?")
		}
		if isDone {
			break
		}
	}
	compared := 0
	if w.code != nil {
		w.finishCode()
		compared = w.code.compared
	}
	e.lastRecords = len(w.queue)
	e.lastStrings = len(w.stringNumbers)
	e.lastBytes = len(w.out)
	return State{Bytes: w.out, Blocks: w.blocks, compared: compared}, nil
}

// writer writes one state. It works through a queue, so a long chain of tables or closures needs no deep stack.
type writer struct {
	vm      *vm.VM
	catalog *closure.Catalog
	out     []byte
	blocks  []*block.Block
	queue   []record
	// current is the index in queue of the record that is being written.
	current int

	stringNumbers map[lua.LString]int
	tableNumbers  map[*lua.LTable]int
	objectNumbers map[*lua.LUserData]int
	// code is nil until the state is found to have some.
	code *codeWriter

	size         size
	objectCounts map[*vm.ObjectKind]objectCount
	// exceededObjectLimit is a limit on host objects, once the state is over one.
	exceededObjectLimit *limit

	sorter *table.Sorter
	// fields are those of the table that is being written.
	fields []table.Field
	// These are the last question and answer of ownerHoldsCode.
	lastOwner          *lua.LTable
	lastOwnerHoldsCode bool
}

// record is a table, a closure's variable or, with neither, the changes to a loaded table.
type record struct {
	table *lua.LTable
	cell  *lua.Upvalue
	way   way
	// isBehindCode is set if the way leads through a closure, a metatable or a loaded table.
	isBehindCode bool
}

// way leads to a record from an earlier one, for an error message. For a variable, key is that of its closure.
type way struct {
	parent   int
	key      lua.LValue
	variable string
}

// role is what a value is to the record that has it.
type role int

const (
	asValue role = iota
	asKey
	asMetatable
	asUpvalue
)

// unsavable is a value that cannot be saved, at key in the current record.
type unsavable struct {
	key, value lua.LValue
	why        string
	// loss takes the place of value and why, for what an edit has taken away.
	loss *script.Fault
}

func (u *unsavable) fault(m *vm.VM, path string) *script.Fault {
	if u.loss == nil {
		return m.FaultAtFunction(u.value, path+" "+u.why)
	}
	fault := *u.loss
	fault.Message = path + " " + fault.Message
	return &fault
}

func (w *writer) header() (err error) {
	version := byte(formatVersion)
	if host := w.vm.HostState(); host.FieldCount() > 0 {
		version = versionWithHostState
		w.tableNumbers[host.Lua()] = len(w.queue)
		w.queue = append(w.queue, record{table: host.Lua(), way: way{key: lua.LString("(host)")}})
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

// record writes the current one, if there is one more.
func (w *writer) record() (bad *unsavable, isDone bool) {
	if w.current == len(w.queue) {
		item, changes := w.nextChanged()
		if item == nil {
			return nil, true
		}
		return w.changes(item, changes), false
	}
	if cell := w.queue[w.current].cell; cell != nil {
		return w.value(cell.Value(), nil, asUpvalue), false
	}
	return w.table(table.Of(w.queue[w.current].table)), false
}

func (w *writer) table(t *table.Table) *unsavable {
	if bad := w.metatable(t.Metatable()); bad != nil {
		return bad
	}
	w.size.values += t.Len() + t.FieldCount()
	if w.exceededLimit() != nil {
		return nil
	}
	w.fields = w.sorter.Fields(t, w.fields)
	return w.entries(t.List(), w.fields)
}

func (w *writer) metatable(value lua.LValue) *unsavable {
	if metatable, ok := value.(*lua.LTable); ok && w.catalog == nil && w.vm.TableName(metatable) == "" {
		return &unsavable{why: "has a metatable that cannot be saved; register it with game.class(name, metatable)"}
	}
	return w.value(value, vm.MetatableKey, asMetatable)
}

func (w *writer) entries(list []lua.LValue, fields []table.Field) *unsavable {
	w.count(len(list))
	w.count(len(fields))
	for i, value := range list {
		// Only a table or a function needs its key, and making one allocates.
		var key lua.LValue
		if kind := value.Type(); kind == lua.LTTable || kind == lua.LTFunction {
			key = lua.LNumber(i + 1)
		}
		if bad := w.value(value, key, asValue); bad != nil {
			return bad
		}
	}
	for _, field := range fields {
		if w.catalog == nil && field.Key.Type() == lua.LTFunction {
			return &unsavable{value: field.Key, why: "has a function as a key, which cannot be saved"}
		}
		if bad := w.value(field.Key, field.Key, asKey); bad != nil {
			return bad
		}
		if bad := w.value(field.Value, field.Key, asValue); bad != nil {
			return bad
		}
	}
	return nil
}

// value writes what was found at key.
func (w *writer) value(value, key lua.LValue, as role) *unsavable {
	switch v := value.(type) {
	case lua.LNumber:
		w.number(float64(v))
	case lua.LString:
		w.string(v)
	case *lua.LTable:
		return w.tableReference(v, key, as)
	case *lua.LFunction:
		return w.function(v, key)
	case *lua.LUserData:
		w.object(v)
	case lua.LBool:
		w.flag(bool(v))
	default:
		w.tag(tagNil)
	}
	return nil
}

func (w *writer) flag(isSet bool) {
	if isSet {
		w.tag(tagTrue)
	} else {
		w.tag(tagFalse)
	}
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

func (w *writer) tableReference(t *lua.LTable, key lua.LValue, as role) *unsavable {
	if name := w.vm.TableName(t); name != "" {
		w.tag(tagNamed)
		w.string(lua.LString(name))
		return nil
	}
	number, seen := w.tableNumbers[t]
	if !seen || as == asMetatable {
		if item := w.catalog.Find(t); item != nil && w.staysLoaded(t, item, as) {
			return w.loadedTable(item, key, as)
		}
	}
	if as == asMetatable {
		w.withCode()
	}
	if !seen {
		number = len(w.queue)
		w.size.tables = len(w.tableNumbers) + 1
		if w.size.tables > maxTables {
			return nil
		}
		w.tableNumbers[t] = number
		isBehindCode := as == asMetatable || as == asUpvalue || w.queue[w.current].isBehindCode
		w.queue = append(w.queue, record{table: t, way: way{parent: w.current, key: key}, isBehindCode: isBehindCode})
	}
	w.tag(tagTable)
	w.count(number)
	return nil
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

// pathTo returns the way from the root to key in the current record, or to that
// record itself if key is nil.
func (w *writer) pathTo(key lua.LValue) string {
	var keys []lua.LValue
	if key != nil {
		keys = append(keys, key)
	}
	for i := w.current; i != 0; i = w.queue[i].way.parent {
		way := w.queue[i].way
		if way.variable != "" {
			keys = append(keys, vm.UpvalueKey(way.variable))
		}
		if way.key != nil {
			keys = append(keys, way.key)
		}
	}
	slices.Reverse(keys)
	return vm.Path(keys)
}
