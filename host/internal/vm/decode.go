package vm

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/swarm"
	"windfall/host/internal/vm/table"
)

// generatorSize is the length of a marshalled rand.PCG.
const generatorSize = 20

// Decode restores a state into root, and the random generator with it.
func (m *VM) Decode(state State, root *lua.LTable) error {
	d, err := m.decode(state, root)
	if err != nil {
		return err
	}
	if d.unknownName != "" {
		return &Fault{Message: fmt.Sprintf("the run's state uses the %s, which the scripts do not register", d.unknownName)}
	}
	m.random = d.random
	return nil
}

func (m *VM) decode(state State, root *lua.LTable) (*decoder, error) {
	d := &decoder{vm: m, rest: state, tables: []*lua.LTable{root}}
	if version := d.byte(); version != stateVersion && !d.damaged {
		return nil, fmt.Errorf("the saved state has version %d, and this Windfall reads version %d", version, stateVersion)
	}
	if d.random.UnmarshalBinary(d.bytes(generatorSize)) != nil {
		d.damaged = true
	}
	for i := 0; i < len(d.tables) && !d.damaged; i++ {
		d.fill(table.Of(d.tables[i]))
	}
	if d.damaged || len(d.rest) > 0 {
		return nil, errors.New("the saved state is damaged")
	}
	return d, nil
}

// decoder reads zeros once it has met damage, so only loops need to check.
type decoder struct {
	vm      *VM
	rest    []byte
	strings []lua.LValue
	tables  []*lua.LTable
	swarms  []lua.LValue
	size    size

	random      rand.PCG
	unknownName string
	damaged     bool
}

func (d *decoder) fill(t *table.Table) {
	isNamed := len(d.rest) > 0 && d.rest[0] == tagNamed
	metatable := d.value()
	listLength, fieldCount := d.count(len(d.rest)), d.count(len(d.rest)/2)
	d.size.values += listLength + fieldCount
	if metatable != lua.LNil && !isNamed || d.size.excess() != "" {
		d.fail()
		return
	}
	list := make([]lua.LValue, listLength)
	for i := range list {
		list[i] = d.value()
	}
	d.vm.Tables.Reset(t, list, fieldCount)
	d.vm.Tables.SetMetatable(t, metatable)
	for range fieldCount {
		key, value := d.value(), d.value()
		if number, _ := key.(lua.LNumber); key == lua.LNil || math.IsNaN(float64(number)) {
			d.fail()
			return
		}
		d.vm.Tables.Set(t, key, value)
	}
	if t.Len() != listLength || t.FieldCount() != fieldCount {
		d.fail()
	}
}

func (d *decoder) value() lua.LValue {
	switch tag := d.byte(); tag {
	case tagNil:
		return lua.LNil
	case tagFalse, tagTrue:
		return lua.LBool(tag == tagTrue)
	case tagInteger:
		n, size := binary.Varint(d.rest)
		d.skipVarint(size)
		return lua.LNumber(n)
	case tagFloat:
		if bits := d.bytes(8); bits != nil {
			return lua.LNumber(math.Float64frombits(binary.LittleEndian.Uint64(bits)))
		}
	case tagNewString, tagString:
		return d.string(tag)
	case tagTable:
		number := d.count(min(len(d.tables), maxStateTables-1))
		if number == len(d.tables) {
			d.tables = append(d.tables, &lua.LTable{Metatable: lua.LNil})
		}
		return d.tables[number]
	case tagSwarm:
		return d.swarm()
	case tagNamed:
		name := d.string(d.byte()).String()
		if table := d.vm.named(name); table != nil {
			return table
		}
		if d.unknownName = name; name != "" {
			return d.vm.Tables.New(nil, 0).Lua()
		}
	}
	d.fail()
	return lua.LNil
}

func (d *decoder) string(tag byte) lua.LValue {
	number := len(d.strings)
	switch {
	case tag == tagNewString:
		d.strings = append(d.strings, lua.LString(d.bytes(d.count(len(d.rest)))))
	case tag == tagString && len(d.strings) > 0:
		number = d.count(len(d.strings) - 1)
	default:
		d.fail()
		return lua.LNil
	}
	if d.size.addText(len(Text(d.strings[number]))); d.size.text > maxStateText {
		d.fail()
	}
	return d.strings[number]
}

func (d *decoder) swarm() lua.LValue {
	number := d.count(min(len(d.swarms), maxStateSwarms-1))
	if number == len(d.swarms) {
		s, rest := swarm.Restore(d.rest, swarm.MaxBodies-d.size.bodies)
		if s == nil {
			d.fail()
			return lua.LNil
		}
		d.swarms, d.rest, d.size.bodies = append(d.swarms, d.vm.NewSwarm(s)), rest, d.size.bodies+s.Len()
	}
	return d.swarms[number]
}

// count reads a number that must be at most limit.
func (d *decoder) count(limit int) int {
	n, size := binary.Uvarint(d.rest)
	if d.skipVarint(size); d.damaged || n > uint64(limit) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) skipVarint(size int) {
	if size <= 0 {
		d.fail()
		return
	}
	d.rest = d.rest[size:]
}

func (d *decoder) byte() byte {
	if b := d.bytes(1); b != nil {
		return b[0]
	}
	return 0
}

func (d *decoder) bytes(n int) []byte {
	if n > len(d.rest) {
		d.fail()
		return nil
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) fail() { d.damaged, d.rest = true, nil }
