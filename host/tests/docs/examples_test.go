package docs

import (
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func firstExample(t *testing.T, page string) string {
	_, example, _ := strings.Cut(testkit.Read(t, "docs/"+page), "```lua")
	example, _, _ = strings.Cut(example, "```")
	return example
}

func TestTheManualsExampleIsAWholeGame(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", firstExample(t, "scripting.md")), 1, gametest.Options{})
	g.Input.X = 100
	g.Step(9)
	g.Input.Pressed.Primary = true
	g.Step(1)
	if g.Progress() != (rules.Progress{Tick: 10, Finished: true, Score: 690}) {
		t.Errorf("got %+v", g.Progress())
	}
}

func TestTheSmallestGameMovesItsDot(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", firstExample(t, "games.md")), 1, gametest.Options{})
	g.Input.X = 100
	g.Step(9)
	if x := g.Scene().Game[0].Current.X; x != 700 {
		t.Errorf("the dot is at %v", x)
	}
}

func TestTheBallDropsFiveTimes(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", firstExample(t, "timers.md")), 1, gametest.Options{})
	g.Step(600)
	if g.Progress() != (rules.Progress{Tick: 600, Finished: true, Score: 5}) {
		t.Errorf("got %+v", g.Progress())
	}
}

func TestTheCrowCountsItsFlightsAcrossAReload(t *testing.T) {
	printed := ""
	options := gametest.Options{Print: func(line string) { printed += line }}
	g := gametest.Start(t, testkit.Files("main.lua", firstExample(t, "lua.md")), 1, options)
	g.Step(800)
	testkit.Must(t, g.Reload(g.Run().Program()))
	g.Step(800)
	if printed != "12" {
		t.Errorf("printed %q", printed)
	}
}

func TestTheManualsAdditionsJoinTheShippedGame(t *testing.T) {
	g := gametest.Start(t, gametest.Append(gametest.Shipped(t), "main.lua", firstExample(t, "rules.md")+`
		tuning.waves[1].patterns = { "plums" }
		events.on("init", function() state.perks = { "jam" } end)
		require("events").after("catch", function(catch)
			if catch.object.kind == "plum" then state.plum = state.plum or catch.value end
		end)
		function bot.play()
			for _, object in ipairs(state.objects) do
				if object.kind == "plum" then return { x = (object.x - state.basket.x) / 20 } end
			end
		end`), 1, gametest.Options{Bot: true})
	g.Step(240)
	g.Want(gametest.Numbers{"plum": 60})
}

func TestTheManualsModWrapsAnyRules(t *testing.T) {
	sources := gametest.Sources(gametest.WriteMod(t, firstExample(t, "mods.md")))
	sources.Rules = pack.Folder{Dir: gametest.Example("games/bricks")}
	g := gametest.Start(t, sources.Read().Scripts, 1, gametest.Options{})
	g.Step(7)
	if g.Scene().Game[len(g.Scene().Game)-1].Content != "7" {
		t.Errorf("got %v", g.Scene().Game)
	}
}
