package game

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// These tests stage one rule of the shipped game at a time.

// situation is a setup in Lua, an input that is held for some steps, and what state must then hold.
type situation struct {
	setup string
	input input.Step
	steps int
	want  gametest.Numbers
}

func wantAll(t *testing.T, situations map[string]situation) {
	t.Parallel()
	for name, s := range situations {
		t.Run(name, func(t *testing.T) {
			g := gametest.Start(t, gametest.Staged(t, s.setup), 1, gametest.Options{})
			g.Input = s.input
			g.Step(s.steps)
			g.Want(s.want)
		})
	}
}

func still() input.Step { return input.Step{} }

func banking() input.Step { return input.Step{Pressed: input.Buttons{Primary: true}} }

func TestTheRulesOfTheBasket(t *testing.T) {
	dash := input.Buttons{Secondary: true}
	wantAll(t, map[string]situation{
		"it moves":                     {"", input.Step{X: -100}, 15, gametest.Numbers{"basket.x": 640 - 130}},
		"a dash doubles its speed":     {"", input.Step{X: 100, Held: dash}, 15, gametest.Numbers{"basket.x": 640 + 260}},
		"a mouse is no faster":         {"", input.Step{Pointer: input.PointerAt(0, 0)}, 15, gametest.Numbers{"basket.x": 640 - 130}},
		"it stays on the field":        {"", input.Step{X: -100, Held: dash}, 90, gametest.Numbers{"basket.x": 66}},
		"a catch is carried, not paid": {`drop("apple", 30, 20)`, still(), 10, gametest.Numbers{"basket.load": 1, "score": 0, "streak": 1, "objects": 0}},
		"a full basket takes more":     {`carry(12) drop("apple", 0, 20)`, still(), 30, gametest.Numbers{"basket.load": 13}},
		"3 fruit pay once":             {"carry(3)", banking(), 1, gametest.Numbers{"score": 30, "basket.load": 0}},
		"4 fruit pay twice":            {"carry(4)", banking(), 1, gametest.Numbers{"score": 80}},
		"a full bank counts":           {"carry(tuning.basket.capacity)", banking(), 1, gametest.Numbers{"basket.full_banks": 1}},
		"an empty basket cannot shut":  {`drop("burr", 0, 20)`, banking(), 10, gametest.Numbers{"lives": 2}},
		"the lid turns all away":       {`carry(1) drop("burr", 0, 20) drop("apple", 0, 30)`, banking(), 20, gametest.Numbers{"lives": 3, "basket.load": 0, "objects": 0}},
		"the lid opens again":          {`carry(1) drop("apple", 0, 110)`, banking(), 30, gametest.Numbers{"basket.load": 1}},
		"the lid needs time":           {"carry(1) state.basket.recharge = 1", banking(), 1, gametest.Numbers{"score": 0}},
		"the lid is ready on time":     {"carry(1)", banking(), 1 + 24 + 120, gametest.Numbers{"basket.recharge": 0}},
	})
}

func TestTheRulesOfWhatFalls(t *testing.T) {
	wantAll(t, map[string]situation{
		"a miss ends the streak":       {`state.streak = 4 drop("apple", 200, 20)`, still(), 30, gametest.Numbers{"streak": 0, "objects": 0}},
		"a miss off the path does not": {`state.streak = 4 drop("golden", 200, 20)`, still(), 30, gametest.Numbers{"streak": 4, "objects": 0}},
		"a burr costs a life and the load, and clears the burrs": {
			`carry(5) drop("burr", 0, 1) drop("burr", 0, 2) drop("burr", 300, 400) drop("apple", 300, 400)`, still(), 1,
			gametest.Numbers{"lives": 2, "basket.load": 0, "objects": 1, "basket.safe": 1.5},
		},
		"a hit brings safety":    {`state.basket.safe = 1 drop("burr", 0, 1)`, still(), 1, gametest.Numbers{"lives": 3}},
		"a leaf pays at once":    {`carry(12) drop("leaf", 0, 1)`, still(), 1, gametest.Numbers{"score": 100, "basket.load": 12}},
		"a clock slows the fall": {`drop("clock", 0, 1)`, still(), 61, gametest.Numbers{"wave.clock": 1.0/60 + 0.6}},
		"a heart gives a life": {
			`state.lives = 1 state.basket.full_banks = 3 drop("heart", 0, 1)`, still(), 1, gametest.Numbers{"lives": 2, "basket.full_banks": 0},
		},
		"a heart must be earned": {`state.lives = 1 state.basket.full_banks = 2 drop("heart", 0, 1)`, still(), 1, gametest.Numbers{"lives": 1}},
		"nothing tunnels down":   {`tuning.waves[1].speed = 1e6 drop("apple", 0, 400)`, still(), 1, gametest.Numbers{"basket.load": 1}},
		"nothing tunnels across": {
			`tuning.basket.speed = 30000 drop("burr", 250, 2.25)`, input.Step{X: 100}, 1, gametest.Numbers{"lives": 2, "basket.x": 1140},
		},
		"a new kind and a listener need no other edit": {
			`kinds.plum = { role = "fruit", radius = 9, value = 7 } drop("plum", 0, 1)
			 events.on("catch", function(catch) state.seen = catch.value end)`, still(), 1, gametest.Numbers{"seen": 7, "basket.load": 1},
		},
	})
}

func TestAWaveEndsOnTheExactStepWithADraft(t *testing.T) {
	g := gametest.Start(t, gametest.Staged(t, "carry(4)"), 1, gametest.Options{})
	g.Step(30*60 - 1)
	g.Want(gametest.Numbers{"score": 0})
	g.Step(1)
	g.Want(gametest.Numbers{"score": 80, "draft.offers": 3, "draft.marked": 2})

	g.Input = banking() // This press comes too soon to be meant for the draft.
	g.Step(60)
	g.Input.X = -100
	g.Step(5)
	g.Want(gametest.Numbers{"draft.marked": 1, "perks": 0})
	g.Input = input.Step{Pointer: input.PointerAt(1000, 400)}
	g.Step(1)
	g.Want(gametest.Numbers{"draft.marked": 3})
	g.Input = banking()
	g.Step(1)
	g.Want(gametest.Numbers{"perks": 1, "wave.number": 2})
}

func TestEachModeEndsAsItShould(t *testing.T) {
	const lastWave, lastLife = "state.wave.number = 6 state.wave.clock = 30 carry(4)", `state.lives = 1 carry(4) drop("burr", 0, 1)`
	for _, c := range []struct {
		mode, setup, title string
		score              float64
	}{
		{"harvest", lastWave, "Harvest home!", 80}, {"daily", lastWave, "Harvest home!", 80},
		{"endless", lastWave, "", 0}, {"endless", lastLife, "Out of lives", 0},
	} {
		g := gametest.Start(t, gametest.Staged(t, ""), 1, gametest.Options{})
		testkit.Must(t, g.Start(gametest.Compile(gametest.Staged(t, c.setup)), rules.Setup{Mode: c.mode}))
		g.Step(100)
		if g.Progress().Title != c.title || g.Progress().Score != c.score {
			t.Errorf("%+v: got %+v", c, g.Progress())
		}
	}
}

func TestTheFirstWaveTeachesEachControlByItsBinding(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Shipped(t), 1, gametest.Options{Bot: true})
	names := scene.BindingNames(func(standIn rune) (string, bool) {
		return []string{"<x>", "<y>", "<bank>", "<dash>"}[standIn-scene.BindingX.Rune()], true
	})
	seen := []string{}
	for g.Number("wave.number") == 1 {
		g.Step(30)
		for _, item := range g.Scene().Game {
			seen = append(seen, names.Spell(item.Content))
		}
	}
	for _, prompt := range []string{"Move with <x>", "Hold <dash>", "<bank> banks your load", "Burrs hurt", "Take it with <bank>"} {
		if !slices.ContainsFunc(seen, func(text string) bool { return strings.Contains(text, prompt) }) {
			t.Errorf("%q never showed", prompt)
		}
	}
}

func TestAWaveIsTheSameWhereverTheLastOneEnded(t *testing.T) {
	dropsFrom := func(x string) (drops []string) {
		gametest.Start(t, gametest.Append(gametest.Shipped(t), "main.lua", `
			require("events").after("drop", function(object) print(object.kind, object.x) end)
			local plain_init = init
			function init() plain_init() state.basket.x = `+x+` waves.next() end`),
			1, gametest.Options{Print: func(line string) { drops = append(drops, line) }}).Step(400)
		return drops
	}
	if left, right := dropsFrom("66"), dropsFrom("1214"); len(left) < 5 || !slices.Equal(left, right) {
		t.Errorf("got %q and %q", left, right)
	}
}

func TestAnySpanOfTimeInTheTuningMayBeZero(t *testing.T) {
	t.Parallel()
	spans := regexp.MustCompile(`seconds = [0-9.]+`)
	for _, draftSeconds := range []string{"0", "math.huge"} {
		scripts := gametest.Shipped(t)
		scripts["tuning.lua"] = spans.ReplaceAll(scripts["tuning.lua"], []byte("seconds = 0"))
		g := gametest.Start(t, gametest.Append(scripts, "main.lua", `local tuning = require "tuning"
			tuning.wave.seconds, tuning.draft.seconds = 4, `+draftSeconds), 1, gametest.Options{Bot: true})
		g.Step(3000)
		if !g.Progress().Finished {
			t.Errorf("with a draft of %s seconds: %+v", draftSeconds, g.Progress())
		}
	}
}

func TestAModeThatIsOnlyDeclaredHasNoLastWave(t *testing.T) {
	scripts := gametest.Append(gametest.Staged(t, "state.wave.number = 6 state.wave.clock = 30"), "main.lua", `game.declare { modes = { { name = "zen" } } }`)
	g := gametest.Start(t, scripts, 1, gametest.Options{})
	testkit.Must(t, g.Start(gametest.Compile(scripts), rules.Setup{Mode: "zen"}))
	g.Step(1)
	g.Want(gametest.Numbers{"draft.offers": 3})
}
