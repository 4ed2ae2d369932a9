package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
)

// These are the functions of the global game. docs/reference/scripting.md describes them.

const (
	// maxNameLength is for a sound, a sprite, a colour, or words for the menus.
	maxNameLength = 1000
	maxShake      = 100
)

func (g *Game) luaShake() int {
	var argument fieldReader
	units := argument.finite("the distance", g.vm.L.Get(1))
	if argument.err != nil {
		g.vm.Fail("game.shake: %v", argument.err)
	}
	if g.out != nil && g.phase == playing {
		g.out.Shake = max(g.out.Shake, float32(min(units, maxShake)))
	}
	return 0
}

func (g *Game) luaFinish() int {
	if g.phase != playing {
		g.vm.Fail("game.finish cannot be called while the scripts load, or from autoplay()")
	}
	table, ok := g.vm.L.Get(1).(*lua.LTable)
	if !ok {
		g.vm.Fail("game.finish takes a table, as in game.finish{ score = 10 }, but got %s", vm.Describe(g.vm.L.Get(1)))
	}
	result := fieldReader{vm: g.vm, table: table}
	finished := Progress{
		Tick:     g.progress.Tick,
		Finished: true,
		Score:    result.number("score"),
		Title:    result.textOr("title", ""),
		Summary:  result.textOr("summary", ""),
	}
	if !g.isFirstEdition() {
		finished.Practice = result.flag("practice")
	}
	if result.err != nil {
		g.vm.Fail("game.finish: %v", result.err)
	}
	if !g.progress.Finished {
		g.progress = finished
	}
	return 0
}

func (g *Game) luaClass() int {
	name := g.vm.StringArg(1)
	metatable := g.vm.TableArg(2).Lua()
	if g.phase != loading {
		g.vm.Fail("game.class must be called while the scripts load, so that a saved run finds the class")
	}
	if err := g.vm.RegisterClass(name, metatable); err != nil {
		g.vm.Fail("game.class: %v", err)
	}
	g.vm.L.Push(metatable)
	return 1
}
