package game

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func TestEachExampleGamePassesItsCheck(t *testing.T) {
	examples, err := fs.Glob(os.DirFS(gametest.Example("")), "games/*")
	testkit.Must(t, err)
	if len(examples) == 0 {
		t.Fatal("there are no examples")
	}
	for _, name := range examples {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sources := gametest.Sources()
			sources.Rules = pack.Folder{Dir: gametest.Example(name)}
			if findings := gametest.Findings(t, sources, 300); findings != nil {
				t.Error(findings)
			}
		})
	}
}

func TestTheExampleModsPassTheirCheckTogether(t *testing.T) {
	t.Parallel()
	mods, err := filepath.Glob(gametest.Example("mods/*"))
	testkit.Must(t, err)
	if findings := gametest.Findings(t, gametest.Sources(mods...), 200); len(mods) == 0 || findings != nil {
		t.Errorf("%v have the findings %v", mods, findings)
	}
}

func TestTheScarecrowsPracticeHasAllThatItAdds(t *testing.T) {
	t.Parallel()
	source := testkit.Read(t, "examples/mods/scarecrow/main.lua")
	mod, practice, _ := strings.Cut(source, `-- require("tuning")`)
	program := withMod(t, mod+`require("tuning")`+strings.ReplaceAll(practice, "--", "")+`
		require("spawner").update = function() end
		require("events").on("boss_warn", function() objects.drop { kind = "leaf", x = state.basket.x, y = 600 } end)
		require("events").on("boss_phase", function() state.basket.load = { { kind = "pear", value = 1 } } end)`)
	g := gametest.StartProgram(t, program, 1, gametest.Options{Mode: "season", Warn: func(err error) { t.Error(err) }})
	g.Step(200)
	g.Want(gametest.Numbers{"basket.load": 1, "basket.speed": 624, "season_mode.grafts": 1})
	g.Step(100)
	g.Want(gametest.Numbers{"basket.load": 0, "perk_memory.stuffing.times": 0.5})
}

func TestTheExamplesStackAndDoWhatTheySay(t *testing.T) {
	t.Parallel()
	var sounds []string
	mods := []string{gametest.Example("mods/big_basket.lua"), gametest.Example("mods/juggler"), gametest.Example("mods/plums"), gametest.Example("mods/sprint"), gametest.WriteMod(t, `
		local events = require "events"
		events.on("init", function() state.perks, state.doubled = { "juggler" }, 0 end)
		events.after("catch", function(catch)
			if catch.object.kind == "plum" and catch.value >= 60 then state.doubled = state.doubled + 1 end
		end)
		events.on("deflect", function(deflect) deflect.blocked = false end)
		events.on("step", function()
			if game.tick == 600 then require("objects").drop { kind = "burr", x = state.basket.x }.y = state.basket.y - 1 end
		end)`)}
	program := gametest.Compile(gametest.Shipped(t, mods...))
	g := gametest.Start(t, gametest.Shipped(t), 1, gametest.Options{Bot: true, Play: func(s scene.Sound) { sounds = append(sounds, s.Name) }})
	testkit.Must(t, g.Start(program, rules.Setup{Seed: 1, Mode: "sprint"}))
	g.Step(4000)
	g.Want(gametest.Numbers{"basket.width": 220, "lives": 1, "wave.number": 1, "tally.hit": 1})
	if end := g.Progress(); end.Title != "Time!" || !strings.Contains(end.Summary, "5 seconds lost") {
		t.Errorf("the sprint ended as %+v", end)
	}
	if g.Number("doubled") == 0 || !slices.Contains(sounds, "plop") || strings.Join(program.Mods(), " ") != "big_basket plums juggler sprint m" {
		t.Errorf("%v plums paid double, under %v", g.Number("doubled"), program.Mods())
	}
}

func TestTheBricksAreAWholeGame(t *testing.T) {
	t.Parallel()
	scripts, err := pack.Folder{Dir: gametest.Example("games/bricks")}.ReadScripts()
	testkit.Must(t, err)
	g := gametest.Start(t, scripts, 1, gametest.Options{Bot: true})
	g.Step(20_000)
	if g.Progress().Title != "All clear!" {
		t.Errorf("the bot's game ended as %+v", g.Progress())
	}
}

func exampleGame(t *testing.T, dir string) pack.Scripts {
	sources := gametest.Sources()
	sources.Rules = pack.Folder{Dir: dir}
	reading := sources.Read()
	testkit.Must(t, reading.Err)
	return reading.Scripts
}

func TestThePlatformerCanBeWonAndKeepsTheRecord(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, exampleGame(t, gametest.Example("games/platformer")), 1, gametest.Options{Bot: true})
	g.Step(2000)
	if g.Progress().Title != "Home in record time!" || g.Number("acorns") == 0 {
		t.Errorf("the bot's game ended as %+v", g.Progress())
	}
}

func TestThePlatformersMapReloadsUnderTheHero(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testkit.Must(t, os.CopyFS(dir, os.DirFS(gametest.Example("games/platformer"))))
	g := gametest.Start(t, exampleGame(t, dir), 1, gametest.Options{})
	g.Input.X = 100
	g.Step(45)
	g.Input.X = 0
	g.Step(15)
	x, y := g.Number("hero.x"), g.Number("hero.y")
	g.Want(gametest.Numbers{"acorns": 1})

	// Tile 5 is the grass that the hero stands on. Without it, the hero drops onto the soil below.
	file := filepath.Join(dir, "level.json")
	level, err := os.ReadFile(file)
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(file, bytes.ReplaceAll(level, []byte("5,5,"), []byte("0,0,")), 0o644))
	testkit.Must(t, g.Reload(gametest.Compile(exampleGame(t, dir))))
	g.Step(30)
	g.Want(gametest.Numbers{"hero.x": x, "hero.y": y + 16, "acorns": 1})
}

func TestTheArenaIsPlayedByTwoAndEnds(t *testing.T) {
	t.Parallel()
	scripts := exampleGame(t, gametest.Example("games/arena"))
	g := gametest.Start(t, gametest.Append(scripts, "main.lua", gametest.NoPicture), 1, gametest.Options{Bot: true})
	g.Step(20_000)
	g.Want(gametest.Numbers{"ships": 2})
	if g.Progress().Title != "Overrun" || g.Number("wave") < 4 {
		t.Errorf("the bot's game ended as %+v", g.Progress())
	}
}

func TestTheRainInASwarmFallsAsInTables(t *testing.T) {
	t.Parallel()
	// Until the first drop that was sent back lands again, both have drawn the same numbers for the same drops.
	const drops, steps = 3000, 120
	caught := func(scene string) any {
		g := gametest.Start(t, testkit.Files("main.lua", gametest.Rain(t, scene, drops)), 1, gametest.Options{})
		g.Step(steps)
		summary, err := g.Summarize()
		testkit.Must(t, err)
		return summary.State.(map[string]any)["caught"]
	}
	if got, want := caught(gametest.RainInASwarm), caught(gametest.RainInTables); got != want || want == 0.0 {
		t.Errorf("it caught %v, want %v", got, want)
	}
}
