package vm

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// State is a table, all that it reaches, and the random generator. Equal data
// gives equal bytes, whatever its history.
//
// The bytes are a version, the generator, and then the tables in the order in
// which they are first mentioned, starting with the root. A table is its
// metatable, the length of its list, its number of fields, the list's values
// and each field's key and value. Counts are uvarints. A value is a tag and
// what the tag says follows.
type State []byte

const stateVersion = 1

const (
	tagNil byte = iota
	tagFalse
	tagTrue
	tagInteger   // a varint
	tagFloat     // 8 bytes, little-endian
	tagNewString // a length and the bytes; it gets the next string number
	tagString    // a string's number
	tagTable     // a table's number; the next unused one introduces a table
	tagNamed     // a string value, the table's name
)

// Hash returns a short fingerprint.
func (s State) Hash() string {
	sum := sha256.Sum256(s)
	return hex.EncodeToString(sum[:8])
}

// Encode saves root. A value that cannot be saved is a *Fault that gives its
// path, starting with rootName.
func (m *VM) Encode(root *lua.LTable, rootName string) (State, error) {
	e := encoder{
		names:   m.names.of,
		strings: map[lua.LString]int{},
		numbers: map[*lua.LTable]int{root: 0},
		queue:   []visit{{table: root}},
	}
	var err error
	if e.out, err = m.random.AppendBinary([]byte{stateVersion}); err != nil {
		return nil, err
	}
	for ; e.current < len(e.queue); e.current++ {
		if bad := e.table(innardsOf(e.queue[e.current].table)); bad != nil {
			return nil, m.Blame(bad.value, rootName+e.pathTo(bad.key)+" "+bad.why)
		}
	}
	return e.out, nil
}

// encoder works through a queue, so a long chain of tables needs no deep stack.
type encoder struct {
	out     []byte
	names   map[*lua.LTable]string
	strings map[lua.LString]int
	numbers map[*lua.LTable]int
	queue   []visit
	current int
}

// visit is a table and the way to it, for an error message.
type visit struct {
	table  *lua.LTable
	parent int
	key    lua.LValue
}

// refusal is a value that cannot be saved, at key in the current table.
type refusal struct {
	key, value lua.LValue
	why        string
}

func (e *encoder) table(t *innards) *refusal {
	if metatable, ok := t.Metatable.(*lua.LTable); ok && e.names[metatable] == "" {
		return &refusal{why: "has a metatable that cannot be saved; register it with game.class(name, metatable)"}
	}
	e.value(t.Metatable, nil)
	list := t.list()
	e.count(len(list))
	e.count(t.fieldCount())
	for i, value := range list {
		if !e.value(value, lua.LNumber(i+1)) {
			return unsavable(lua.LNumber(i+1), value)
		}
	}
	for key, value := range t.fields() {
		if !e.value(key, key) {
			return &refusal{value: key, why: fmt.Sprintf("has a %v as a key, which cannot be saved", key.Type())}
		}
		if !e.value(value, key) {
			return unsavable(key, value)
		}
	}
	return nil
}

func unsavable(key, value lua.LValue) *refusal {
	return &refusal{key, value, fmt.Sprintf("is a %v, which cannot be saved; store a name and look it up", value.Type())}
}

// value writes what was found at key, or reports that it cannot.
func (e *encoder) value(value, key lua.LValue) bool {
	switch v := value.(type) {
	case lua.LNumber:
		e.number(float64(v))
	case lua.LString:
		e.string(v)
	case *lua.LTable:
		e.reference(v, key)
	case lua.LBool:
		if v {
			e.out = append(e.out, tagTrue)
		} else {
			e.out = append(e.out, tagFalse)
		}
	case *lua.LNilType:
		e.out = append(e.out, tagNil)
	default:
		return false
	}
	return true
}

func (e *encoder) count(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) number(n float64) {
	if math.IsNaN(n) {
		n = math.NaN() // CPUs differ in which NaN they make
	}
	// Comparing bits keeps -0 apart from 0.
	if bits := math.Float64bits(n); math.Abs(n) < 1<<48 && bits == math.Float64bits(float64(int64(n))) {
		e.out = binary.AppendVarint(append(e.out, tagInteger), int64(n))
	} else {
		e.out = binary.LittleEndian.AppendUint64(append(e.out, tagFloat), bits)
	}
}

func (e *encoder) string(s lua.LString) {
	if number, seen := e.strings[s]; seen {
		e.out = append(e.out, tagString)
		e.count(number)
		return
	}
	e.strings[s] = len(e.strings)
	e.out = append(e.out, tagNewString)
	e.count(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) reference(table *lua.LTable, key lua.LValue) {
	if name := e.names[table]; name != "" {
		e.out = append(e.out, tagNamed)
		e.string(lua.LString(name))
		return
	}
	number, seen := e.numbers[table]
	if !seen {
		number = len(e.queue)
		e.numbers[table] = number
		e.queue = append(e.queue, visit{table, e.current, key})
	}
	e.out = append(e.out, tagTable)
	e.count(number)
}

// pathTo returns the way from the root to key in the current table, or to that
// table itself if key is nil.
func (e *encoder) pathTo(key lua.LValue) string {
	var steps []string
	if key != nil {
		steps = append(steps, PathStep(key))
	}
	for i := e.current; i != 0; i = e.queue[i].parent {
		steps = append(steps, PathStep(e.queue[i].key))
	}
	slices.Reverse(steps)
	if len(steps) > 16 {
		steps = slices.Concat(steps[:8], []string{"…"}, steps[len(steps)-8:])
	}
	return strings.Join(steps, "")
}

// PathStep writes the indexing by key as Lua source would: .name or [3].
func PathStep(key lua.LValue) string {
	if name, ok := key.(lua.LString); ok && isIdentifier(string(name)) {
		return "." + string(name)
	}
	return "[" + Describe(key) + "]"
}

func isIdentifier(s string) bool {
	for i, c := range s {
		if !(c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || i > 0 && '0' <= c && c <= '9') {
			return false
		}
	}
	return s != ""
}
