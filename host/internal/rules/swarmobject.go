package rules

import (
	"fmt"
	"iter"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/swarm"
	"windfall/host/internal/vm"
)

// maxSwarms is how many swarms one state may hold.
const maxSwarms = 10_000

// swarmKindID stands for swarms in saved states, so it must never change.
const swarmKindID = 0

// defineSwarms registers swarms as a kind of host object, and defines game.swarm.
func defineSwarms(machine *vm.VM, game *lua.LTable, colors *colorWatch) {
	m := swarmMethods{machine, colors}
	kind := machine.RegisterKind(vm.ObjectKind{
		ID:          swarmKindID,
		Name:        "swarm",
		Plural:      "swarms",
		EntriesName: "bodies",
		MaxObjects:  maxSwarms,
		MaxEntries:  swarm.MaxBodies,
		Restore:     restoreSwarm,
		Methods: vm.Functions{
			"add": m.add, "get": m.get, "set": m.set,
			"move": m.move, "age": m.age, "cull": m.cull, "overlapping": m.overlapping,
		},
		ReadAdvice:  func(index string) string { return "read a body with swarm:get(" + index + ")" },
		WriteAdvice: "change a body with swarm:set(i, { x = 1 })",
	})
	machine.DefinePure(game, vm.Functions{"swarm": func() int { return m.newSwarm(kind) }})
}

// swarmObject makes a swarm a vm.Object. The swarm itself has Len and AppendTo.
type swarmObject struct{ *swarm.Swarm }

// swarmOf returns nil for any value but a swarm.
func swarmOf(value lua.LValue) *swarm.Swarm {
	object, _ := vm.ObjectOf(value).(swarmObject)
	return object.Swarm
}

func restoreSwarm(saved []byte, maxBodies int) (vm.Object, []byte) {
	s, rest := swarm.Restore(saved, maxBodies)
	if s == nil {
		return nil, nil
	}
	return swarmObject{s}, rest
}

// Entries yields the swarm as a list of its bodies.
func (s swarmObject) Entries(machine *vm.VM) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(key, value lua.LValue) bool) {
		for i := range s.Len() {
			if !yield(lua.LNumber(i+1), bodyTable(machine, s.At(i))) {
				return
			}
		}
	}
}

// Part returns a copy of a body, or one of its fields.
func (s swarmObject) Part(machine *vm.VM, keys []lua.LValue) lua.LValue {
	number, isThere := wholeWithin(keys[0], 1, s.Len())
	if !isThere || len(keys) > 2 {
		return lua.LNil
	}
	if len(keys) == 1 {
		return bodyTable(machine, s.At(number-1))
	}
	for field := range swarm.Fields {
		if keys[1] == lua.LString(field.Name()) {
			return bodyFieldValue(field, s.Column(field).At(number-1))
		}
	}
	return lua.LNil
}

// Export returns an object with an array for each field.
func (s swarmObject) Export(convert func(lua.LValue) any) any {
	columns := map[string]any{}
	for field := range swarm.Fields {
		stored := s.Column(field)
		column := make([]any, s.Len())
		for i := range column {
			if i < len(stored) {
				column[i] = convert(bodyFieldValue(field, stored[i]))
			} else {
				column[i] = column[0] // All the bodies share one value.
			}
		}
		columns[field.Name()] = column
	}
	return columns
}

// ExportSize counts each column's name and its values.
func (s swarmObject) ExportSize() int { return (1 + s.Len()) * int(swarm.Fields) }

// FirstDifference returns the number of a body and the name of its field.
func (s swarmObject) FirstDifference(other vm.Object) (keys []lua.LValue, value lua.LValue, differs bool) {
	i, field, differs := s.FirstMismatch(other.(swarmObject).Swarm)
	if !differs {
		return nil, nil, false
	}
	keys = []lua.LValue{lua.LNumber(i + 1), lua.LString(field.Name())}
	return keys, bodyFieldValue(field, s.At(i)[field]), true
}

// bodyTable returns a copy of a body.
func bodyTable(machine *vm.VM, body swarm.Body) *lua.LTable {
	t := machine.Tables.New(nil, len(body)).Lua()
	for field := range swarm.Fields {
		t.RawSetString(field.Name(), bodyFieldValue(field, body[field]))
	}
	return t
}

func bodyFieldValue(field swarm.Field, value float64) lua.LValue {
	if field == swarm.Color {
		return lua.LString(fmt.Sprintf("#%08x", uint32(value)))
	}
	return lua.LNumber(value)
}
