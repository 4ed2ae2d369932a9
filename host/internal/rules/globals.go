package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
)

// globals are the tables that the host fills in. They stay the same tables for
// a VM's life, so a module may hold them in locals.
type globals struct {
	game, input, pointer, held, pressed *lua.LTable
}

func (g *Game) defineGlobals() {
	L := g.vm.L
	named := func(name string) *lua.LTable {
		table := g.vm.NewTable()
		g.vm.NameTable(name, table)
		return table
	}
	g.globals = globals{
		game:    named("game"),
		input:   named("input"),
		pointer: named("input.pointer"),
		held:    named("input.held"),
		pressed: named("input.pressed"),
	}
	game := g.globals.game
	game.RawSetString("seed", lua.LNumber(g.rules.setup.Seed))
	game.RawSetString("mode", lua.LString(g.rules.setup.Mode))
	game.RawSetString("width", lua.LNumber(scene.Width))
	game.RawSetString("height", lua.LNumber(scene.Height))
	g.vm.Define(game, vm.Functions{
		"binding": g.luaBinding,
		"class":   g.luaClass,
		"declare": g.luaDeclare,
		"expect":  g.luaExpect,
		"finish":  g.luaFinish,
		"play":    g.luaPlay,
		"shake":   g.luaShake,
	})
	defineSwarms(g.vm, game, &g.colors)

	L.SetGlobal("game", game)
	L.SetGlobal("input", g.globals.input)
	L.SetGlobal(StateName, g.vm.NewTable())
	if !g.isFirstEdition() {
		g.defineLaterGlobals()
	}
	g.updateGlobals()
}

// updateGlobals shows the tick and the input to the scripts.
func (g *Game) updateGlobals() {
	t := g.globals
	in := g.input
	t.game.RawSetString("tick", lua.LNumber(g.progress.Tick))
	t.input.RawSetString("x", lua.LNumber(in.X.Float()))
	t.input.RawSetString("y", lua.LNumber(in.Y.Float()))
	t.input.RawSetString("pointer", t.pointer)
	t.input.RawSetString("held", t.held)
	t.input.RawSetString("pressed", t.pressed)
	t.pointer.RawSetString("x", lua.LNumber(in.Pointer.X))
	t.pointer.RawSetString("y", lua.LNumber(in.Pointer.Y))
	t.pointer.RawSetString("active", lua.LBool(in.Pointer.Active))
	setButtons(t.held, in.Held)
	setButtons(t.pressed, in.Pressed)
}

func setButtons(table *lua.LTable, buttons input.Buttons) {
	table.RawSetString("primary", lua.LBool(buttons.Primary))
	table.RawSetString("secondary", lua.LBool(buttons.Secondary))
}

func (g *Game) print(line string) {
	if g.out != nil {
		g.out.Lines = append(g.out.Lines, line)
	}
}
