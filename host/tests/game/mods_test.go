package game

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// These tests put mods over the shipped rules.

func TestAModMayGoAtAnyMoment(t *testing.T) {
	t.Parallel()
	const assumesKnownKinds = `require("events").on("measure", function()
		for _, object in ipairs(state.objects) do assert(require("kinds")[object.kind]) end
	end)`
	// At any moment, something of this mod is ripening, falling, carried, owned or on offer.
	with := gametest.Compile(gametest.Shipped(t, gametest.WriteMod(t, `
		local perks, tuning, path = require "perks", require "tuning", require "path"
		require("kinds").fig = { role = "fruit", radius = 600, value = 1, sprite = "pear" }
		require("patterns").figs = function() path.fruit(path.x()) path.anywhere("fig", path.x(), 0.3) end
		for name in pairs(perks) do perks[name] = nil end
		for i = 1, 6 do perks["fig" .. i] = { on = { step = function() end } } end
		tuning.wave.seconds, tuning.draft.seconds = 6, 1
		for _, wave in ipairs(tuning.waves) do wave.patterns = { "figs" } end`)))
	without := gametest.Compile(gametest.Shipped(t, gametest.WriteMod(t, assumesKnownKinds)))
	g := gametest.Start(t, with.Files(), 1, gametest.Options{Bot: true, KeepHistory: true, Warn: func(err error) { t.Error(err) }})
	g.Step(900)
	g.Want(gametest.Numbers{"perks": 2})
	g.UpdateHistory()
	assets := gametest.Assets(t)
	for tick := 890; tick > 0; tick -= 37 {
		g.Playhead().Seek(tick)
		g.Playhead().PlayOn()
		testkit.Must(t, g.Reload(without))
		for range 8 {
			for _, item := range append(g.Hitboxes(), g.Scene().Game...) {
				if builtIn, _ := assets.Origin(pack.Sprites, item.Content); item.Kind == scene.Sprite && !builtIn {
					t.Fatalf("after tick %d, the sprite %q is drawn", tick, item.Content)
				}
			}
			g.Step(15)
		}
	}
}

func TestWhatAModSetsAsItLoadsReachesEveryRule(t *testing.T) {
	g := gametest.Start(t, gametest.Shipped(t, gametest.WriteMod(t, `
		local tuning, events = require "tuning", require "events"
		table.insert(tuning.waves, tuning.waves[1])
		tuning.waves[1].title = nil
		require("palette").skies[1][1] = "#010203"
		events.on("init", function() state.lives, state.extra = 7, 8 end)
		events.on("measure", function(basket) basket.width = state.extra end)
		events.on("wave", function() state.extra = state.extra + 1 end)`)), 1, gametest.Options{})
	g.Step(1)
	g.Want(gametest.Numbers{"lives": 7, "basket.width": 9})
	items := g.Scene().Game
	if items[0].Top != (color.NRGBA{1, 2, 3, 255}) || !slices.ContainsFunc(items, func(i scene.Item) bool { return strings.HasPrefix(i.Content, "Wave 1/7") }) {
		t.Errorf("got %v", items)
	}
}

func TestAModeCanTakeAButtonHoldAWaveAndEndTheRun(t *testing.T) {
	scripts := gametest.Shipped(t, gametest.WriteMod(t, `
		local events, objects, tuning, waves = require "events", require "objects", require "tuning", require "waves"
		require("modes").add { name = "harvest", waves = 5 }
		require("patterns").idle = function() require("path").anywhere("leaf", 90) end
		tuning.waves[1].seconds, tuning.waves[1].patterns, tuning.wave.seconds, tuning.draft.seconds = math.huge, { "idle" }, 1, 0
		events.define("fire")
		events.emit("fire", {})
		require("perks").gun = { on = { fire = function(shot) shot.power = 7 end } }
		events.on("init", function() state.perks, state.ends = { "gun" }, 0 end)
		events.on("input", function(input)
			if not input.pressed.primary then return end
			input.pressed.primary = false
			objects.drop { kind = "apple", x = 640, y = 609, power = events.emit("fire", {}).power }
		end)
		events.after("catch", function(catch) state.power = catch.object.power end)
		events.on("wave_end", function() state.ends = state.ends + 1 end)
		events.on("step", function()
			if game.tick == 100 or game.tick == 101 then objects.hurt {} end
			if game.tick == 200 then waves.clear() elseif game.tick == 250 then waves.finish() end
		end)
		events.on("draw", function(layers) table.insert(layers.notes, "a note") end)`))
	g := gametest.Start(t, scripts, 1, gametest.Options{})
	for range 2 {
		g.Input.Pressed.Primary = true
		g.Step(5)
	}
	g.Want(gametest.Numbers{"basket.load": 2, "power": 7, "score": 0})
	g.Step(189)
	g.Want(gametest.Numbers{"lives": 2, "ends": 0})
	shown := func(text string) bool {
		return slices.ContainsFunc(g.Scene().Game, func(item scene.Item) bool { return item.Content == text })
	}
	if !shown("Wave 1/5") || !shown("a note") || g.Number("tally.drop") > 8 {
		t.Errorf("after %v drops, the picture is %v", g.Number("tally.drop"), g.Scene().Game)
	}
	g.Step(500)
	g.Want(gametest.Numbers{"ends": 1, "wave.number": 2})
	if g.Progress().Tick != 310 || g.Progress().Title != "Harvest home!" {
		t.Errorf("it ended as %+v", g.Progress())
	}
}

func TestSkippedSecondsDropNothing(t *testing.T) {
	g := gametest.Start(t, gametest.Shipped(t, gametest.WriteMod(t, `require("events").on("step", function()
		if game.tick == 60 then state.wave.clock = state.wave.clock + 15 end
	end)`)), 1, gametest.Options{})
	g.Step(180)
	if g.Number("tally.drop") < 2 || g.Number("tally.drop") > 6 {
		t.Errorf("%v things dropped in three seconds", g.Number("tally.drop"))
	}
}

func TestTheBotPicksAModsPerk(t *testing.T) {
	g := gametest.Start(t, gametest.Shipped(t, gametest.WriteMod(t, `require("perks").mine = {}
		require("events").on("init", function() state.draft = { offers = { "wide", "deep", "mine" }, marked = 1, pushed = 0, age = 0, deaf = 0.5 } end)
		require("events").after("pick", function(pick) state.picked = #pick.perk end)`)), 1, gametest.Options{Bot: true})
	g.Step(120)
	g.Want(gametest.Numbers{"picked": 4, "perks": 1})
}
