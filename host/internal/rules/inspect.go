package rules

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/script"
)

// Outline lists state and, below it, the tables whose paths are open.
func (g *Game) Outline(open map[string]bool) []inspect.Row {
	state, ok := g.global(StateName).(*lua.LTable)
	if !ok {
		return nil
	}
	return inspect.Outline(g.vm, state, StateName, open)
}

// Differences compares all that the scripts of two games under the same rules can reach, state first.
func (g *Game) Differences(other *Game) []inspect.Difference {
	return inspect.Differences(g.vm, other.vm, StateName)
}

// TablesCopiedIn names the tables from loading that this game's state holds, and that a restored game has only copies of.
func (g *Game) TablesCopiedIn(restored *Game) []string {
	kept := map[string]bool{}
	for _, name := range inspect.LoadedTablesIn(restored.vm, restored.stateTable()) {
		kept[name] = true
	}
	return slices.DeleteFunc(inspect.LoadedTablesIn(g.vm, g.stateTable()), func(name string) bool { return kept[name] })
}

// FaultAtFunction returns a fault at the line where a global function is defined.
func (g *Game) FaultAtFunction(function, message string) *script.Fault {
	return g.vm.FaultAtFunction(g.global(function), message)
}

// ExportState returns state in the types of encoding/json.
func (g *Game) ExportState() any { return inspect.Export(g.vm, g.global(StateName)) }

func (g *Game) defineInspect() { g.vm.Define(g.globals.game, vm.Functions{"inspect": g.luaInspect}) }

// luaInspect is game.inspect.
func (g *Game) luaInspect() int {
	depth := inspect.MaxFormatDepth
	if given := g.vm.L.Get(2); given != lua.LNil {
		var ok bool
		depth, ok = wholeWithin(given, 0, inspect.MaxFormatDepth)
		if !ok {
			g.vm.Fail("game.inspect: the depth must be a whole number from 0 to %d, but it is %s", inspect.MaxFormatDepth, describe(given))
		}
	}
	return g.vm.Push(lua.LString(inspect.Format(g.vm, g.vm.L.Get(1), depth)))
}
