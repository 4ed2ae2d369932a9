package rules

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/trace"
)

// Assignment returns a statement that sets the value at a path, for a person to edit. It
// has the value as it stands, or for a switch the other one. It is empty if there is no such statement.
func (g *Game) Assignment(path trace.Path) string {
	source := ""
	switch value := path.ValueIn(g.vm).(type) {
	case lua.LBool:
		source = trace.Source(!value)
	case lua.LString:
		source = trace.Source(value)
	case lua.LNumber:
		source = inspect.Summary(g.vm, value)
		if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
			source = trace.Source(value)
		}
	}
	for depth := range path {
		owner, keys := path[:depth], path[depth:]
		switch object := owner.ValueIn(g.vm); {
		case vm.ObjectOf(object) == nil:
		case swarmOf(object) != nil && len(keys) == 2:
			return fmt.Sprintf("%v:set(%s, { %s = %s })", owner, vm.Text(keys[0]), vm.Text(keys[1]), source)
		case tileMapOf(object) != nil && len(keys) == 2:
			return fmt.Sprintf("%v:set(%s, %s, %s)", owner, vm.Text(keys[1]), vm.Text(keys[0]), source)
		default:
			return ""
		}
	}
	return fmt.Sprintf("%v = %s", path, source)
}
