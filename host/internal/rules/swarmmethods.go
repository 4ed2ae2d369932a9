package rules

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/swarm"
	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

const (
	// bodiesPerInstruction is how many bodies a pass over a swarm gets for the time of one instruction.
	bodiesPerInstruction = 8
	// instructionsPerBody is the instructions that reading or writing one whole body is worth.
	instructionsPerBody = 20
	maxPairs            = 1_000_000
)

// swarmMethods are what scripts can do with a swarm. docs/reference/swarms.md describes them.
type swarmMethods struct {
	*vm.VM
	colors *colorWatch
}

func (m swarmMethods) newSwarm(kind *vm.ObjectKind) int {
	if m.L.GetTop() > 0 {
		m.Fail(`game.swarm takes nothing; give it a look in snapshot(), as in { swarm = state.drops, sprite = "drop" }`)
	}
	m.Spend(instructionsPerBody)
	return m.Push(m.NewObject(kind, swarmObject{&swarm.Swarm{}}))
}

func (m swarmMethods) add() int {
	s := m.self("add")
	if s.Len() == swarm.MaxBodies {
		m.Abort("a swarm has reached its limit of %d bodies; is it never culled?", swarm.MaxBodies)
	}
	body := swarm.DefaultBody()
	m.readBody("add", 2, func(f swarm.Field, value float64) { body[f] = value })
	defer m.WritingAt(m.L.Get(1), s.Len()+1)()
	s.Add(body)
	return m.Push(lua.LNumber(s.Len()))
}

func (m swarmMethods) get() int {
	s := m.self("get")
	m.Spend(instructionsPerBody)
	return m.Push(bodyTable(m.VM, s.At(m.index("get", s))))
}

func (m swarmMethods) set() int {
	s := m.self("set")
	i := m.index("set", s)
	defer m.WritingAt(m.L.Get(1), i+1)()
	m.readBody("set", 3, func(f swarm.Field, value float64) { s.Set(i, f, value) })
	return 0
}

func (m swarmMethods) move() int {
	s := m.selfWithPass("move")
	dt := m.number("move", 2, "dt")
	defer m.Writing(m.L.Get(1), nil)()
	s.Move(dt, m.numberOrZero("move", 3, "ax"), m.numberOrZero("move", 4, "ay"))
	return 0
}

func (m swarmMethods) age() int {
	s := m.selfWithPass("age")
	defer m.Writing(m.L.Get(1), nil)()
	s.Age(m.number("age", 2, "dt"))
	return 0
}

func (m swarmMethods) cull() int {
	s := m.selfWithPass("cull")
	var bounds *swarm.Area
	if m.L.Get(2) != lua.LNil {
		bounds = new(m.area("cull"))
	}
	defer m.Writing(m.L.Get(1), nil)()
	removed := s.Cull(bounds)
	if removed > 0 {
		m.Spend(s.Len() / 2) // Every column has moved down.
	}
	return m.Push(lua.LNumber(removed))
}

func (m swarmMethods) overlapping() int {
	s := m.selfWithPass("overlapping")
	if other := swarmOf(m.L.Get(2)); other != nil {
		return m.overlappingPairs(s, other)
	}
	var numbers []lua.LValue
	for _, i := range s.Within(m.area("overlapping")) {
		numbers = append(numbers, lua.LNumber(i+1))
	}
	m.Spend(len(numbers))
	return m.Push(m.Tables.New(numbers, 0).Lua())
}

func (m swarmMethods) overlappingPairs(s, other *swarm.Swarm) int {
	m.Spend(other.Len())
	var ours, theirs []lua.LValue
	for i, j := range s.Pairs(other, func(bodies int) { m.Spend(1 + bodies/4) }) {
		ours = append(ours, lua.LNumber(i+1))
		theirs = append(theirs, lua.LNumber(j+1))
		if len(ours) > maxPairs {
			m.Abort("overlapping: more than %d pairs of bodies overlap", maxPairs)
		}
		m.Spend(2)
	}
	return m.Push(m.Tables.New(ours, 0).Lua(), m.Tables.New(theirs, 0).Lua())
}

func (m swarmMethods) failOnError(method string, err error) {
	if err != nil {
		m.Fail("%s: %v", method, err)
	}
}

// self returns the swarm that a method was called on.
func (m swarmMethods) self(method string) *swarm.Swarm {
	s := swarmOf(m.L.Get(1))
	if s == nil {
		m.Fail("call %s with a colon, as in swarm:%[1]s(...)", method)
	}
	return s
}

// selfWithPass is self, and also pays for a pass over all the bodies.
func (m swarmMethods) selfWithPass(method string) *swarm.Swarm {
	s := m.self(method)
	m.Spend(s.Len() / bodiesPerInstruction)
	return s
}

func (m swarmMethods) number(method string, n int, name string) float64 {
	var argument fieldReader
	number := argument.finite(name, m.L.Get(n))
	m.failOnError(method, argument.err)
	return number
}

func (m swarmMethods) numberOrZero(method string, n int, name string) float64 {
	if m.L.Get(n) == lua.LNil {
		return 0
	}
	return m.number(method, n, name)
}

func (m swarmMethods) index(method string, s *swarm.Swarm) int {
	n := m.number(method, 2, "the body's number")
	if n < 1 || n > float64(s.Len()) || n != math.Floor(n) {
		m.Fail("%s: there is no body %s in a swarm of %d", method, vm.Text(m.L.Get(2)), s.Len())
	}
	return int(n) - 1
}

func (m swarmMethods) area(method string) (area swarm.Area) {
	given := fieldReader{vm: m.VM, table: m.TableArg(2).Lua()}
	area.X, area.Y = given.number("x"), given.number("y")
	shape := given.get("shape")
	isCircle := given.choice("shape", shape, "rect", "circle") == 1
	if shape == lua.LNil {
		isCircle = given.get("r") != lua.LNil
	}
	if isCircle {
		area.R = max(given.number("r"), 0)
	} else {
		area.HalfW, area.HalfH = max(given.number("w"), 0)/2, max(given.number("h"), 0)/2
	}
	m.failOnError(method, given.err)
	return area
}

// readBody passes each field of an argument to use, once it knows that all of them are good.
// A position without a previous one is also the previous one, so the body is not drawn on its way there.
func (m swarmMethods) readBody(method string, n int, use func(swarm.Field, float64)) {
	m.Spend(instructionsPerBody)
	t := m.TableArg(n)
	given := fieldReader{vm: m.VM, table: t.Lua(), colors: m.colors}
	var body swarm.Body
	var has [swarm.Fields]bool
	unread := t.Len() + t.FieldCount()
	for f := swarm.X; f < swarm.Fields && unread > 0; f++ {
		if value := t.Lua().RawGetString(f.Name()); value != lua.LNil {
			body[f] = given.bodyField(f, value)
			has[f] = true
			unread = unread - 1
		}
	}
	if unread > 0 {
		given.err = unknownBodyField(t)
	}
	m.failOnError(method, given.err)
	for _, axis := range [][2]swarm.Field{{swarm.X, swarm.PrevX}, {swarm.Y, swarm.PrevY}} {
		current, previous := axis[0], axis[1]
		if has[current] && !has[previous] {
			body[previous] = body[current]
			has[previous] = true
		}
	}
	for f := range swarm.Fields {
		if has[f] {
			use(f, body[f])
		}
	}
}

func (f *fieldReader) bodyField(field swarm.Field, value lua.LValue) float64 {
	switch {
	case field == swarm.Color:
		return float64(scene.Pack(f.colorOr(field.Name(), value, color.NRGBA{})))
	case field == swarm.Life && value == lua.LNumber(math.Inf(1)):
		return math.Inf(1)
	case field == swarm.R:
		return max(f.finite(field.Name(), value), 0)
	}
	return f.finite(field.Name(), value)
}

func unknownBodyField(t *table.Table) error {
	names := bodyFieldNames()
	for key := range t.All() {
		if name, _ := key.(lua.LString); !slices.Contains(names, string(name)) {
			return fmt.Errorf("a body has no field %s%s", vm.Describe(key), text.Suggest(vm.Text(key), names))
		}
	}
	return nil
}
