package savestate

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/block"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Decode restores a state into root, and the VM's random generator and host state with it.
func Decode(m *vm.VM, state State, root *lua.LTable) error {
	r, err := restore(m, state, root, m.Catalog())
	if err == nil && r.code != nil && r.code.loss != nil {
		return &script.Fault{Message: "a value in the run's state " + r.code.loss.Message}
	}
	return err
}

// DecodeAfterEdit is Decode for a state that has code, and that an earlier program saved. Before is a VM
// of that program, with the state in it. What the edit has taken away gets a stand-in, which cannot be saved.
func DecodeAfterEdit(m *vm.VM, state State, root *lua.LTable, before *vm.VM) error {
	r, err := restore(m, state, root, before.Catalog())
	if err == nil && r.code != nil && r.code.lostChanges != nil {
		fault := *r.code.lostChanges
		fault.Message = "a table that the run has changed " + fault.Message
		return &fault
	}
	return err
}

// restore is given the catalog that the state was saved with.
func restore(m *vm.VM, state State, root *lua.LTable, savedWith *closure.Catalog) (*reader, error) {
	r, err := read(m, state, root, savedWith)
	if err == nil && len(r.missingModules) > 0 {
		// The top level of a module may look at the state, as it could when it was first required.
		if err := r.requireMissingModules(); err != nil {
			return nil, err
		}
		r, err = read(m, state, root, savedWith)
	}
	if err != nil {
		return nil, err
	}
	if r.unknownName != "" {
		return nil, &script.Fault{Message: fmt.Sprintf("the run's state uses the %s, which the scripts do not register", r.unknownName)}
	}
	if r.code != nil {
		r.code.applyChanges(m)
	}
	m.SetRandom(r.random)
	m.Tables.Reset(m.HostState(), nil, 0)
	for key, value := range table.Of(r.hostState).All() {
		m.Tables.Set(m.HostState(), key, value)
	}
	return r, nil
}

func (r *reader) requireMissingModules() error {
	return r.vm.Protect(func() error {
		for _, file := range r.missingModules {
			r.vm.RequireFile(file)
		}
		return nil
	})
}

// read fills root, and changes nothing else that a script can see.
func read(m *vm.VM, state State, root *lua.LTable, savedWith *closure.Catalog) (*reader, error) {
	r := &reader{vm: m, rest: state.Bytes, blocks: state.Blocks, records: []any{root}, objects: map[*vm.ObjectKind]restoredObjects{}}
	r.hostState = m.NewTable()
	version := r.byte()
	if (version < formatVersion || version > lastVersion) && !r.damaged {
		return nil, fmt.Errorf("the saved state has version %d, and this Windfall reads up to version %d", version, lastVersion)
	}
	hasHostState := version == versionWithHostState || version == versionWithHostState+versionStepForCode
	if hasHostState {
		r.records = append(r.records, r.hostState)
	}
	r.size.tables = len(r.records)
	if err := r.random.UnmarshalBinary(r.bytes(generatorSize)); err != nil {
		r.fail()
	}
	if state.HasCode() && m.Catalog() != nil && savedWith != nil {
		r.missingModules = r.lateModules()
		r.code = &codeReader{linker: closure.NewLinker(savedWith, m.Catalog(), m.Tables), compiler: vm.NewCompiler()}
	} else if state.HasCode() {
		r.fail()
	}
	for i := 0; !r.damaged && (i < len(r.records) || len(r.rest) > 0); i++ {
		r.record(i)
	}
	if r.damaged || hasHostState && table.Of(r.hostState).FieldCount() == 0 {
		return nil, errors.New("the saved state is damaged")
	}
	for _, pending := range r.metatables {
		m.Tables.SetMetatable(pending.table, pending.metatable)
	}
	return r, nil
}

// reader reads one state. It reads zeros once it has met damage, so only loops need to check for that.
type reader struct {
	vm      *vm.VM
	rest    []byte
	blocks  []*block.Block
	strings []lua.LValue
	// records has a *lua.LTable, a *lua.Upvalue or the *closure.Item that is changed, for each number.
	records []any
	objects map[*vm.ObjectKind]restoredObjects
	size    size
	// metatables are set last, since a sparse table takes a copy of what is in its metatable.
	metatables []pendingMetatable
	// code is nil for a state that has none.
	code *codeReader

	random    rand.PCG
	hostState *lua.LTable
	// missingModules must be required before the state can be read in full.
	missingModules []*script.File
	// unknownName is that of a table which the state has by name, and the VM lacks.
	unknownName string
	damaged     bool
}

type pendingMetatable struct {
	table     *table.Table
	metatable lua.LValue
}

// restoredObjects are the host objects of one kind.
type restoredObjects struct {
	values  []lua.LValue
	entries int
}

func (r *reader) record(number int) {
	if number == len(r.records) {
		r.changes()
		return
	}
	switch record := r.records[number].(type) {
	case *lua.LTable:
		r.fill(table.Of(record))
	case *lua.Upvalue:
		record.SetValue(r.value())
	}
}

func (r *reader) fill(t *table.Table) {
	metatable := r.tableOrNil()
	list, fieldCount := r.list()
	listLength := len(list)
	r.vm.Tables.Reset(t, list, fieldCount)
	for range fieldCount {
		field := r.field()
		if r.damaged {
			return
		}
		r.vm.Tables.Set(t, field.Key, field.Value)
	}
	if metatable != lua.LNil {
		r.metatables = append(r.metatables, pendingMetatable{t, metatable})
	}
	if t.Len() != listLength || t.FieldCount() != fieldCount {
		r.fail()
	}
}

// tableOrNil reads a metatable or an environment. In a state without code, only one with a name will do.
func (r *reader) tableOrNil() lua.LValue {
	tag := r.byte()
	if tag == tagNil || tag == tagNamed || r.code != nil && (tag == tagTable || tag == tagLoaded) {
		if value := r.tagged(tag); value == lua.LNil || value.Type() == lua.LTTable {
			return value
		}
	}
	r.fail()
	return lua.LNil
}

// list reads a table's two counts and its list. Its fields follow.
func (r *reader) list() (list []lua.LValue, fieldCount int) {
	listLength := r.count(len(r.rest))
	fieldCount = r.count(len(r.rest) / 2)
	r.size.values += listLength + fieldCount
	if r.size.exceededLimit() != nil {
		r.fail()
		return nil, 0
	}
	list = make([]lua.LValue, listLength)
	for i := range list {
		list[i] = r.value()
	}
	return list, fieldCount
}

func (r *reader) field() table.Field {
	field := table.Field{Key: r.value(), Value: r.value()}
	if !isValidKey(field.Key) {
		r.fail()
	}
	return field
}

func isValidKey(key lua.LValue) bool {
	if number, ok := key.(lua.LNumber); ok {
		return !math.IsNaN(float64(number))
	}
	return key != lua.LNil
}

func (r *reader) value() lua.LValue { return r.tagged(r.byte()) }

func (r *reader) tagged(tag byte) lua.LValue {
	switch tag {
	case tagNil:
		return lua.LNil
	case tagFalse, tagTrue:
		return lua.LBool(tag == tagTrue)
	case tagInteger:
		n, size := binary.Varint(r.rest)
		r.skipVarint(size)
		return lua.LNumber(n)
	case tagFloat:
		return r.float()
	case tagNewString, tagString:
		return r.string(tag)
	case tagTable:
		return r.tableReference()
	case tagNamed:
		return r.namedTable()
	case tagLoaded:
		return r.loaded()
	case tagHeld:
		return r.heldTable()
	case tagClosure:
		return r.closure()
	}
	return r.object(r.vm.KindWithID(tag - tagObject))
}

func (r *reader) float() lua.LValue {
	bits := r.bytes(8)
	if bits == nil {
		return lua.LNil
	}
	return lua.LNumber(math.Float64frombits(binary.LittleEndian.Uint64(bits)))
}

func (r *reader) string(tag byte) lua.LValue {
	var s lua.LValue
	switch {
	case tag == tagNewString:
		length := r.count(len(r.rest))
		s = lua.LString(r.bytes(length))
		r.strings = append(r.strings, s)
	case tag == tagString && len(r.strings) > 0:
		s = r.strings[r.count(len(r.strings)-1)]
	default:
		r.fail()
		return lua.LNil
	}
	r.size.addText(len(s.(lua.LString)))
	if r.size.text > maxText {
		r.fail()
	}
	return s
}

func (r *reader) tableReference() lua.LValue {
	number := r.count(len(r.records))
	if number == len(r.records) {
		r.records = append(r.records, &lua.LTable{Metatable: lua.LNil})
		r.size.tables++
	}
	t, isTable := r.records[number].(*lua.LTable)
	if !isTable || r.size.tables > maxTables {
		r.fail()
		return lua.LNil
	}
	return t
}

func (r *reader) namedTable() lua.LValue {
	name := r.string(r.byte()).String()
	if t := r.vm.NamedTable(name); t != nil {
		return t
	}
	if name == "" {
		r.fail()
		return lua.LNil
	}
	r.unknownName = name
	return r.vm.NewTable()
}

// object is given a nil kind for a tag that means nothing.
func (r *reader) object(kind *vm.ObjectKind) lua.LValue {
	if kind == nil {
		r.fail()
		return lua.LNil
	}
	restored := r.objects[kind]
	number := r.count(min(len(restored.values), kind.MaxObjects-1))
	if number < len(restored.values) {
		return restored.values[number]
	}
	object, rest := r.restoreObject(kind, kind.MaxEntries-restored.entries)
	if object == nil {
		r.fail()
		return lua.LNil
	}
	r.rest = rest
	value := r.vm.NewObject(kind, object)
	restored.values = append(restored.values, value)
	restored.entries += object.Len()
	r.objects[kind] = restored
	return value
}

func (r *reader) restoreObject(kind *vm.ObjectKind, maxEntries int) (object vm.Object, rest []byte) {
	if kind.RestoreWithTree == nil {
		return kind.Restore(r.rest, maxEntries)
	}
	id := r.bytes(len(block.ID{}))
	if r.damaged || len(r.blocks) == 0 || r.blocks[0].ID() != block.ID(id) {
		return nil, nil
	}
	tree := r.blocks[0]
	r.blocks = r.blocks[1:]
	return kind.RestoreWithTree(r.rest, maxEntries, tree)
}

// count reads a number that must be at most limit.
func (r *reader) count(limit int) int {
	n, size := binary.Uvarint(r.rest)
	r.skipVarint(size)
	if r.damaged || n > uint64(limit) {
		r.fail()
		return 0
	}
	return int(n)
}

func (r *reader) skipVarint(size int) {
	if size <= 0 {
		r.fail()
		return
	}
	r.rest = r.rest[size:]
}

func (r *reader) byte() byte {
	if b := r.bytes(1); b != nil {
		return b[0]
	}
	return 0
}

func (r *reader) bytes(n int) []byte {
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) fail() {
	r.damaged = true
	r.rest = nil
}
