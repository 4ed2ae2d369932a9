package vm

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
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
	d := &decoder{L: m.L, rest: state, named: m.names.tables, tables: []*lua.LTable{root}}
	if version := d.byte(); version != stateVersion && !d.damaged {
		return nil, fmt.Errorf("the saved state has version %d, and this Windfall reads version %d", version, stateVersion)
	}
	if d.random.UnmarshalBinary(d.bytes(generatorSize)) != nil {
		d.damaged = true
	}
	for i := 0; i < len(d.tables) && !d.damaged; i++ {
		d.fill(innardsOf(d.tables[i]))
	}
	if d.damaged || len(d.rest) > 0 {
		return nil, errors.New("the saved state is damaged")
	}
	return d, nil
}

// decoder reads zeros once it has met damage, so only loops need to check.
type decoder struct {
	L       *lua.LState
	rest    []byte
	named   map[string]*lua.LTable
	strings []lua.LValue
	tables  []*lua.LTable

	random      rand.PCG
	unknownName string
	damaged     bool
}

func (d *decoder) fill(t *innards) {
	metatable := d.value()
	listLength, fieldCount := d.count(len(d.rest)), d.count(len(d.rest)/2)
	if _, ok := metatable.(*lua.LTable); !ok && metatable != lua.LNil {
		d.fail()
	}
	t.reset(listLength, fieldCount)
	t.Metatable = metatable
	for range listLength {
		t.array = append(t.array, d.value())
	}
	for range fieldCount {
		key, value := d.value(), d.value()
		number, _ := key.(lua.LNumber)
		if _, inArray := arrayIndex(key); inArray || key == lua.LNil || math.IsNaN(float64(number)) {
			d.fail()
			return
		}
		t.table().RawSetH(key, value)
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
		number := d.count(len(d.tables))
		if number == len(d.tables) {
			d.tables = append(d.tables, d.L.CreateTable(0, 0))
		}
		return d.tables[number]
	case tagNamed:
		name := d.string(d.byte()).String()
		if table := d.named[name]; table != nil {
			return table
		}
		d.unknownName = name
		return d.L.CreateTable(0, 0)
	}
	d.fail()
	return lua.LNil
}

func (d *decoder) string(tag byte) lua.LValue {
	switch {
	case tag == tagNewString:
		d.strings = append(d.strings, lua.LString(d.bytes(d.count(len(d.rest)))))
		return d.strings[len(d.strings)-1]
	case tag == tagString && len(d.strings) > 0:
		return d.strings[d.count(len(d.strings)-1)]
	}
	d.fail()
	return lua.LNil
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
