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
	game  *lua.LTable
	input inputTables
	// players is input.players, and eachPlayer what it may list. The first edition has neither.
	players    *lua.LTable
	eachPlayer [input.MaxPlayers]inputTables
}

// newNamedTable returns one that state may refer to, since it is saved by its name.
func (g *Game) newNamedTable(name string) *lua.LTable {
	table := g.vm.NewTable()
	g.vm.NameTable(name, table)
	return table
}

func (g *Game) defineGlobals() {
	L := g.vm.L
	g.globals = globals{game: g.newNamedTable("game"), input: g.newInputTables("input")}
	game := g.globals.game
	game.RawSetString("seed", lua.LNumber(g.rules.setup.Seed))
	game.RawSetString("mode", lua.LString(g.rules.setup.Mode))
	game.RawSetString("width", lua.LNumber(scene.Width))
	game.RawSetString("height", lua.LNumber(scene.Height))
	g.vm.Define(game, vm.Functions{
		"class":   g.luaClass,
		"declare": g.luaDeclare,
		"expect":  g.luaExpect,
		"finish":  g.luaFinish,
		"play":    g.luaPlay,
		"shake":   g.luaShake,
	})
	g.vm.DefinePure(game, vm.Functions{"binding": g.luaBinding})
	defineSwarms(g.vm, game, &g.colors)
	g.vm.DefineTypedGlobals(vm.Functions{"print": g.luaPrintTables})

	L.SetGlobal("game", game)
	L.SetGlobal("input", g.globals.input.top)
	L.SetGlobal(StateName, g.vm.NewTable())
	if !g.isFirstEdition() {
		g.defineLaterGlobals()
	}
	g.updateGlobals()
}

// updateGlobals shows the tick and the input to the scripts.
func (g *Game) updateGlobals() {
	// State may hold these tables.
	defer g.vm.Writing(nil, nil)()
	g.globals.game.RawSetString("tick", lua.LNumber(g.progress.Tick))
	g.showInput()
}

func (g *Game) print(line string) {
	if g.out != nil {
		g.out.Lines = append(g.out.Lines, line)
	}
}
