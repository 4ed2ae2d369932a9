package compat

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// These tests hold the heap and the season to what was written, and played, before there were any.

func strictBot(t *testing.T, mode string) gametest.Options {
	return gametest.Options{Mode: mode, Bot: true, Warn: func(err error) { t.Error(err) }}
}

func TestAnUnfinishedRunOfTheReleaseGoesOnUnderTheHeap(t *testing.T) {
	t.Parallel()
	today := gametest.Compile(gametest.Shipped(t))
	for name, c := range map[string]struct {
		tick       int
		then, next gametest.Numbers
	}{
		"with a full basket": {836, gametest.Numbers{"basket.load": 12}, gametest.Numbers{"wave.number": 1}},
		"in the draft":       {1930, gametest.Numbers{"draft.offers": 3}, gametest.Numbers{"wave.number": 2, "perks": 1}},
		"with perks":         {10274, gametest.Numbers{"basket.load": 12, "perks": 5}, gametest.Numbers{"perks": 5}},
		"while it ends":      {11640, gametest.Numbers{"score": 39509}, gametest.Numbers{"score": 39509, "wave.ending": 0}},
	} {
		t.Run(name, func(t *testing.T) {
			history, err := replay.Load(fixture("replays", "v3", "unfinished.replay"), "the run")
			testkit.Must(t, err)
			options := strictBot(t, "harvest")
			options.KeepHistory = true
			g := gametest.StartProgram(t, today, 1, options)
			testkit.Must(t, g.Open(history, c.tick))
			testkit.Must(t, g.Reload(today))
			g.Playhead().PlayOn()
			g.Step(1) // This cuts off the rest of the recorded run.
			g.Want(c.then)
			scoreBefore := g.Number("score")
			g.Step(600)
			g.Want(c.next)
			if !g.Progress().Finished && g.Number("score") <= scoreBefore {
				t.Errorf("nothing was banked, up to %+v", g.Progress())
			}
		})
	}
}

func TestOldReplaysFindTheirSpritesAndSounds(t *testing.T) {
	assets := gametest.Assets(t)
	for kind, names := range map[pack.AssetKind]string{
		pack.Sprites: `apple pear golden burr leaf clock heart heart_lost basket lid fleck sprig canopy clouds ground hills moon
			stars sun trunk logo icon perk_clover perk_daredevil perk_deep perk_gilded perk_gold_rush perk_magnet perk_perry
			perk_tailwind perk_trapdoor perk_weave perk_wide`,
		pack.Sounds: "bank bounce catch cleared coin finish gust hit jackpot miss music perk select slow sparkle tick victory",
	} {
		for name := range strings.FieldsSeq(names) {
			if !slices.Contains(assets.Names(kind), name) {
				t.Errorf("%s is gone", name)
			}
		}
	}
}

func TestOlderModsPlayInEitherSeason(t *testing.T) {
	t.Parallel()
	mods, err := filepath.Glob(fixture("mods", "*"))
	testkit.Must(t, err)
	// The crow comes in the fourth wave, which also has a boss.
	mods = append(mods, fixture("released", "crow"), fixture("released", "options"), gametest.WriteMod(t, `
		local tuning = require "tuning"
		tuning.practice = { wave = 4, perks = { "crow_sling", "pepper_mill" } }
		tuning.lives, tuning.season_mode.boss_seconds = 20, 12`))
	program := gametest.Compile(gametest.Shipped(t, mods...))
	for _, mode := range []string{"season", "together"} {
		g := gametest.StartProgram(t, program, 1, strictBot(t, mode))
		g.Step(60)
		g.Want(gametest.Numbers{"crow.hp": 12})
		g.Step(1400)
		g.Want(gametest.Numbers{"wave.number": 5})
	}
}

func TestWhatAModAddsToTheHarvestTurnsUpInTheSeason(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Shipped(t, gametest.WriteMod(t, `
		local events, kinds, path, patterns = require "events", require "kinds", require "path", require "patterns"
		local perks, tuning = require "perks", require "tuning"
		kinds.fig = { role = "fruit", radius = 20, value = 1, sprite = "pear", tags = "a field of my own" }
		kinds.pear = { role = "fruit", radius = 20, value = 99 }
		for name in pairs(patterns) do patterns[name] = nil end
		function patterns.figs() path.fruit(path.x()) path.anywhere("fig", path.x(), 0.2) end
		tuning.waves = { { speed = 300, gap = 0.6, burrs = 0, room = 90, patterns = { "figs" } } }
		for name in pairs(perks) do perks[name] = nil end
		perks.magnet = { on = { step = function() state.pulls = 1 end } }
		events.after("catch", function(catch) state[catch.object.kind] = 1 end)

		tuning.season_mode.seconds, tuning.season_mode.market.graft_chance = 6, 0
		events.on("init", function()
			assert(require("loads").has_tag("pear", "green") and not require("loads").has_tag("fig", "green"))
			state.score = 1e6
		end)`)), 1, strictBot(t, "season"))
	g.Step(1200)
	g.Want(gametest.Numbers{"fig": 1, "pulls": 1})
}

// The names are those that a mod with a boss, a shop or statistics might well have chosen.
func TestAModMayUseLikelyNamesAndReplaceTheReleasedTuning(t *testing.T) {
	t.Parallel()
	releasedTuning := "(function() " + testkit.Read(t, "host/testdata/released/scripts/tuning.lua") + " end)()"
	program := gametest.Compile(gametest.Shipped(t, gametest.WriteMod(t, `
		local events, kinds, tuning = require "events", require "kinds", require "tuning"
		local function assert_no_new_keys(name, today, released)
			assert(released ~= nil, "a mod that replaces the table around " .. name .. " would leave it out")
			for key, value in pairs(type(today) == "table" and today or {}) do
				if type(key) == "string" then assert_no_new_keys(key, value, released[key]) end
			end
		end
		for key, value in pairs(`+releasedTuning+`) do
			if key ~= "kinds" then
				assert_no_new_keys(key, tuning[key], value)
				tuning[key] = value
			end
		end
		local NAMES = [[season boss bosses market shop rent order orders act year phase coins money purse page menu build
			progress players crow wasp cherry fig grapes icicle stats best_bank best_load combo fight buy sell topple pour]]
		for name in NAMES:gmatch("%S+") do
			assert(not (tuning[name] or kinds[name]), name)
			if name ~= "market" then tuning[name] = { mine = 1 } end -- That one always got a "did you mean basket".
			kinds[name] = { role = "gift", radius = 1, sprite = "leaf" }
			events.define(name)
			events.on(name, function(event) assert(event == "mine", name) end)
			events.on("init", function() assert(state[name] == nil, name) state[name] = 0 end)
			events.on("bank", function() events.emit(name, "mine") end)
		end
		events.define("boss_phase")
		events.on("bank", function() events.emit("boss_phase", 2) end)
		tuning.practice = { infinite_lives = true }
		require("modes").add { name = "practice", waves = 1 }
		tuning.wave.seconds, tuning.season_mode.seconds = 6, 6
		events.on("wave", function() assert(not require("progress").is_practice()) end)`)))
	for _, mode := range []string{"harvest", "season"} {
		g := gametest.StartProgram(t, program, 1, strictBot(t, mode))
		for g.Playing() && g.Number("wave.number") == 1 && g.Progress().Tick < 2000 {
			g.Step(100)
		}
		g.Want(gametest.Numbers{"wave.number": 2})
	}
}

func TestAModsOwnModeMayBeCalledSeason(t *testing.T) {
	t.Parallel()
	mod := gametest.WriteMod(t, `require("modes").add { name = "season", waves = 2 } require("tuning").wave.seconds = 1`)
	g := gametest.Start(t, gametest.Shipped(t, mod), 1, strictBot(t, "season"))
	g.Step(70)
	g.Want(gametest.Numbers{"draft.offers": 3})
}
