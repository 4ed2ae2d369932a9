package vm

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/swarm"
	"windfall/host/internal/vm/table"
)

// State is a table, all that it reaches, and the random generator. Tables that
// no script could tell apart give equal bytes, whatever their history.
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
	tagSwarm     // a swarm's number; the next unused one introduces a swarm, whose bytes follow
)

// Sum returns a short fingerprint.
func (s State) Sum() uint64 {
	sum := sha256.Sum256(s)
	return binary.BigEndian.Uint64(sum[:])
}

// Hash returns Sum in hex digits.
func (s State) Hash() string { return fmt.Sprintf("%016x", s.Sum()) }

// Encode saves root. A value that cannot be saved is a *Fault that gives its
// path, starting with rootName.
func (m *VM) Encode(root *lua.LTable, rootName string) (State, error) {
	e := encoder{
		names:   m.names.of,
		strings: map[lua.LString]int{},
		numbers: make(map[*lua.LTable]int, m.lastSaved.tables),
		swarms:  map[*swarm.Swarm]int{},
		queue:   append(make([]visit, 0, m.lastSaved.tables+m.lastSaved.tables/16+1), visit{table: root}),
	}
	e.numbers[root] = 0
	out := append(make([]byte, 0, m.lastSaved.bytes+m.lastSaved.bytes/16+64), stateVersion)
	var err error
	if e.out, err = m.random.AppendBinary(out); err != nil {
		return nil, err
	}
	for ; e.current < len(e.queue); e.current++ {
		if bad := e.table(table.Of(e.queue[e.current].table)); bad != nil {
			return nil, m.Blame(bad.value, rootName+e.pathTo(bad.key)+" "+bad.why)
		}
	}
	m.lastSaved.tables, m.lastSaved.bytes = len(e.queue), len(e.out)
	return e.out, nil
}

// encoder works through a queue, so a long chain of tables needs no deep stack.
type encoder struct {
	out     []byte
	names   map[*lua.LTable]string
	strings map[lua.LString]int
	numbers map[*lua.LTable]int
	swarms  map[*swarm.Swarm]int
	queue   []visit
	current int
	size    size
	fields  []table.Field
}

// size is how much a state holds.
type size struct{ tables, values, text, swarms, bodies int }

// excess names the limit that a size is over, if any.
func (s size) excess() string {
	switch {
	case s.tables > maxStateTables:
		return fmt.Sprintf("%d tables", maxStateTables)
	case s.values > maxStateValues:
		return fmt.Sprintf("%d values", maxStateValues)
	case s.text > maxStateText:
		return fmt.Sprintf("%d MiB of text", maxStateText>>20)
	case s.swarms > maxStateSwarms:
		return fmt.Sprintf("%d swarms", maxStateSwarms)
	case s.bodies > swarm.MaxBodies:
		return fmt.Sprintf("%d bodies in swarms", swarm.MaxBodies)
	}
	return ""
}

// addText leaves short strings out, since the number of values bounds them.
func (s *size) addText(length int) { s.text += max(length-32, 0) }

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

func (e *encoder) table(t *table.Table) *refusal {
	if metatable, ok := t.Metatable().(*lua.LTable); ok && e.names[metatable] == "" {
		return &refusal{why: "has a metatable that cannot be saved; register it with game.class(name, metatable)"}
	}
	if e.size.values += t.Len() + t.FieldCount(); e.size.excess() == "" {
		if bad := e.contents(t); bad != nil {
			return bad
		}
	}
	if excess := e.size.excess(); excess != "" {
		return &refusal{why: "takes the state past its limit of " + excess + "; does it grow without end?"}
	}
	return nil
}

func (e *encoder) contents(t *table.Table) *refusal {
	e.value(t.Metatable(), nil)
	e.count(t.Len())
	e.count(t.FieldCount())
	for i, value := range t.List() {
		// Only a table needs its key, and making one allocates.
		var key lua.LValue
		if value.Type() == lua.LTTable {
			key = lua.LNumber(i + 1)
		}
		if !e.value(value, key) {
			return unsavable(lua.LNumber(i+1), value)
		}
	}
	e.fields = t.FieldsLike(e.fields)
	for _, field := range e.fields {
		if !e.value(field.Key, field.Key) {
			return &refusal{value: field.Key, why: fmt.Sprintf("has a %v as a key, which cannot be saved", field.Key.Type())}
		}
		if !e.value(field.Value, field.Key) {
			return unsavable(field.Key, field.Value)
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
	case *lua.LUserData:
		e.swarm(SwarmOf(v))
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
	if e.size.addText(len(s)); e.size.text > maxStateText {
		return
	}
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
		if e.size.tables = number + 1; e.size.tables > maxStateTables {
			return
		}
		e.numbers[table] = number
		e.queue = append(e.queue, visit{table, e.current, key})
	}
	e.out = append(e.out, tagTable)
	e.count(number)
}

func (e *encoder) swarm(s *swarm.Swarm) {
	number, seen := e.swarms[s]
	if !seen {
		number = len(e.swarms)
		e.swarms[s], e.size.swarms, e.size.bodies = number, number+1, e.size.bodies+s.Len()
	}
	e.out = append(e.out, tagSwarm)
	if e.count(number); !seen && e.size.excess() == "" {
		e.out = s.AppendTo(e.out)
	}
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
	return joinPath(steps)
}

func joinPath(steps []string) string {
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
