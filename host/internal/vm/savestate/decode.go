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
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Decode restores a state into root, and the VM's random generator and host state with it.
func Decode(m *vm.VM, state State, root *lua.LTable) error {
	r, err := read(m, state, root)
	if err != nil {
		return err
	}
	if r.unknownName != "" {
		return &script.Fault{Message: fmt.Sprintf("the run's state uses the %s, which the scripts do not register", r.unknownName)}
	}
	m.SetRandom(r.random)
	m.Tables.Reset(m.HostState(), nil, 0)
	for key, value := range table.Of(r.hostState).All() {
		m.Tables.Set(m.HostState(), key, value)
	}
	return nil
}

// read fills root, and leaves the VM's random generator and host state alone.
func read(m *vm.VM, state State, root *lua.LTable) (*reader, error) {
	r := &reader{vm: m, rest: state.Bytes, blocks: state.Blocks, tables: []*lua.LTable{root}, objects: map[*vm.ObjectKind]restoredObjects{}}
	r.hostState = m.NewTable()
	version := r.byte()
	if version == versionWithHostState {
		r.tables = append(r.tables, r.hostState)
	} else if version != formatVersion && !r.damaged {
		return nil, fmt.Errorf("the saved state has version %d, and this Windfall reads up to version %d", version, versionWithHostState)
	}
	if err := r.random.UnmarshalBinary(r.bytes(generatorSize)); err != nil {
		r.fail()
	}
	for i := 0; i < len(r.tables) && !r.damaged; i++ {
		r.fill(table.Of(r.tables[i]))
	}
	lacksHostState := version == versionWithHostState && table.Of(r.hostState).FieldCount() == 0
	if r.damaged || len(r.rest) > 0 || lacksHostState {
		return nil, errors.New("the saved state is damaged")
	}
	return r, nil
}

// reader reads one state. It reads zeros once it has met damage, so only loops need to check for that.
type reader struct {
	vm      *vm.VM
	rest    []byte
	blocks  []*block.Block
	strings []lua.LValue
	tables  []*lua.LTable
	objects map[*vm.ObjectKind]restoredObjects
	size    size

	random    rand.PCG
	hostState *lua.LTable
	// unknownName is that of a table which the state has by name, and the VM lacks.
	unknownName string
	damaged     bool
}

// restoredObjects are the host objects of one kind.
type restoredObjects struct {
	values  []lua.LValue
	entries int
}

func (r *reader) fill(t *table.Table) {
	metatableIsNamed := len(r.rest) > 0 && r.rest[0] == tagNamed
	metatable := r.value()
	if metatable != lua.LNil && !metatableIsNamed {
		r.fail()
		return
	}
	listLength := r.count(len(r.rest))
	fieldCount := r.count(len(r.rest) / 2)
	r.size.values += listLength + fieldCount
	if r.size.exceededLimit() != nil {
		r.fail()
		return
	}
	list := make([]lua.LValue, listLength)
	for i := range list {
		list[i] = r.value()
	}
	r.vm.Tables.Reset(t, list, fieldCount)
	r.vm.Tables.SetMetatable(t, metatable)
	for range fieldCount {
		key := r.value()
		value := r.value()
		if !isValidKey(key) {
			r.fail()
			return
		}
		r.vm.Tables.Set(t, key, value)
	}
	if t.Len() != listLength || t.FieldCount() != fieldCount {
		r.fail()
	}
}

func isValidKey(key lua.LValue) bool {
	if number, ok := key.(lua.LNumber); ok {
		return !math.IsNaN(float64(number))
	}
	return key != lua.LNil
}

func (r *reader) value() lua.LValue {
	tag := r.byte()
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
	number := r.count(min(len(r.tables), maxTables-1))
	if number == len(r.tables) {
		r.tables = append(r.tables, &lua.LTable{Metatable: lua.LNil})
	}
	return r.tables[number]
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
