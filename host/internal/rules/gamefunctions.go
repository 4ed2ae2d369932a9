package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
)

// These are the functions of the global game. docs/scripting.md describes them.

const (
	// maxSounds is how many sounds wait to be played. Later ones would not be heard.
	maxSounds = 64
	// maxNameLength is for a sound, a sprite, a colour, or words for the menus.
	maxNameLength = 1000
	maxShake      = 100
)

func (g *Game) luaPlay() int {
	sound := scene.Sound{Name: g.vm.StringArg(1), Volume: 1, Pitch: 1}
	if len(sound.Name) > maxNameLength {
		g.vm.Fail("game.play: the name is longer than %d bytes", maxNameLength)
	}
	if g.vm.L.Get(2) != lua.LNil {
		options := fieldReader{vm: g.vm, table: g.vm.TableArg(2).Lua()}
		sound.Volume = float32(min(max(options.numberOr("volume", 1), 0), 1))
		sound.Pitch = float32(min(max(options.numberOr("pitch", 1), 0.125), 8))
		if options.err != nil {
			g.vm.Fail("game.play: %v", options.err)
		}
	}
	if g.out != nil && g.phase == playing && len(g.out.Sounds) < maxSounds {
		g.out.Sounds = append(g.out.Sounds, sound)
	}
	return 0
}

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
