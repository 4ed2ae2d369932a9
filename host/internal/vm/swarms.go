package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/swarm"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/table"
)

// NewSwarm gives a swarm to scripts. It is the only userdata that they meet.
func (m *VM) NewSwarm(s *swarm.Swarm) lua.LValue {
	return &lua.LUserData{Value: s, Metatable: m.primitiveEvents}
}

// SwarmOf returns nil for any value but a swarm.
func SwarmOf(value lua.LValue) *swarm.Swarm {
	if data, ok := value.(*lua.LUserData); ok {
		s, _ := data.Value.(*swarm.Swarm)
		return s
	}
	return nil
}

// DefineSwarmMethods says what swarms can do. Any other use of one as a table is an error that says so.
func (m *VM) DefineSwarmMethods(functions Functions) {
	methods := m.Define(m.NewTable(), functions)
	m.swarmMetatable = m.Define(m.NewTable(), Functions{
		"__index": func() int {
			key := m.L.Get(2)
			method := table.Of(methods).Get(key)
			if method == lua.LNil {
				m.failNoMethod(key, methods)
			}
			return m.Push(method)
		},
		"__newindex": func() int {
			m.Fail("a swarm has no fields of its own; change a body with swarm:set(i, { x = 1 })")
			return 0
		},
	})
	m.swarmMetatable.RawSetString("__metatable", lua.LString("swarm"))
}

func (m *VM) failNoMethod(key lua.LValue, methods *lua.LTable) {
	if key.Type() == lua.LTNumber {
		m.Fail("a swarm is no list; read a body with swarm:get(%s)", Text(key))
	}
	var names []string
	for name := range table.Of(methods).All() {
		names = append(names, Text(name))
	}
	m.Fail("a swarm has no method %s%s", Describe(key), text.Suggest(Text(key), names))
}

// BodyTable returns a copy of a body.
func (m *VM) BodyTable(body swarm.Body) *lua.LTable {
	t := m.Tables.New(nil, len(body)).Lua()
	for f := range swarm.Fields {
		t.RawSetString(f.Name(), fieldValue(f, body[f]))
	}
	return t
}

func fieldValue(f swarm.Field, value float64) lua.LValue {
	if f == swarm.Color {
		return lua.LString(fmt.Sprintf("#%08x", uint32(value)))
	}
	return lua.LNumber(value)
}
