package docs

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

func TestTheReferenceAndTheTypesHaveEveryFieldOfEachEntry(t *testing.T) {
	t.Parallel()
	scripts := gametest.Shipped(t)
	_, proofread := startAndCollect(t, gametest.Append(scripts, "main.lua", `
		for class, fields in pairs(require("proofread_entries").FIELDS) do
			for field in pairs(fields) do if type(field) == "string" then print(class, field) end end
		end
		for name in pairs(require "season.rent") do if name ~= "collect" then print("rent", "rent." .. name) end end`))
	var types strings.Builder
	for _, source := range scripts {
		types.Write(source)
	}
	for class, fields := range proofread {
		if class != "rent" {
			declaration := regexp.MustCompile(`(?m)^---@class ` + class + `\n(---.*\n)*`).FindString(types.String())
			wantSame(t, "the typed fields of "+class, firstGroups(`---@field (\w+)`, declaration), fields)
		}
	}
	wantSame(t, "the manual's functions of the rent", manual.Listed(t, "rent-functions").Names(), proofread["rent"])
	for list, class := range map[string]string{
		"perk-fields": "Perk", "practice-fields": "Practice", "boss-fields": "Boss", "phase-fields": "Phase",
		"order-fields": "Order", "basket-fields": "BasketKind", "feat-fields": "Feat", "graft-fields": "Graft",
		"act-fields": "Act", "year-fields": "Year", "look-fields": "BossLook", "scenery-fields": "Scenery",
	} {
		wantSame(t, "the manual's "+list, manual.Listed(t, list).Names(), proofread[class])
	}
}

func TestTheSeasonsExamplesPlayTogether(t *testing.T) {
	t.Parallel()
	mod := gametest.WriteMod(t, manual.Example(t, "season-entries")+manual.Example(t, "rules-perk")+`
		local tuning, events = require "tuning", require "events"
		tuning.practice = {
			wave = 5, boss = "mole", act = "windy_ridge", basket = "sack", year = #require "season.years",
			grafts = { "gilding" }, orders = { "a_pair" }, perks = { "patience" },
		}
		events.on("init", function() state.strikes, state.filled = 0, 0 end)
		events.on("measure", function(basket) state.more = basket.capacity - tuning.basket.capacity end)
		events.on("boss_strike", function() state.strikes = 1 end)
		events.on("order_fill", function() state.filled = 1 end)
		events.on("order_open", function()
			state.basket.load = { { kind = "apple", value = 1 }, { kind = "pear", value = 1 } }
			require("bank").cash_in()
		end)`)
	g := gametest.Start(t, gametest.Shipped(t, mod), 1, gametest.Options{Mode: "season", Warn: func(err error) { t.Error(err) }})
	g.Step(420)
	g.Want(gametest.Numbers{"more": 3, "strikes": 1, "filled": 1, "perk_memory.patience.banks": 1})
}

func TestTheManualsAttackDrawsABoltAndLeavesAGapInItsBurrs(t *testing.T) {
	t.Parallel()
	mod := gametest.WriteMod(t, manual.Example(t, "season-attack")+`
		require("tuning").practice = { boss = "storm" }
		require("tuning").season_mode.waves[1].burrs = 0
		require("events").on("init", function() state.burrs = 0 end)
		require("events").on("boss_strike", function() state.season_mode.fight.wait = 100 end)
		require("events").on("drop", function(object) if object.kind == "burr" then state.burrs = state.burrs + 1 end end)`)
	g := gametest.Start(t, gametest.Shipped(t, mod), 1, gametest.Options{Mode: "season", Warn: func(err error) { t.Error(err) }})
	hasBolt := func() bool {
		return slices.ContainsFunc(g.Scene().Game, func(item scene.Item) bool { return item.W == 16 && item.H == 360 })
	}
	stepUntil(t, g, "the bolt", hasBolt)
	stepUntil(t, g, "the burrs", func() bool { return g.Number("burrs") > 0 })
	g.Step(30)
	if burrs := g.Number("burrs"); burrs < 3 || burrs >= 10 || hasBolt() {
		t.Errorf("%v of the 10 burrs fell, and the bolt is still there: %v", burrs, hasBolt())
	}
}

func TestTheManualsBotCatchesAndBanks(t *testing.T) {
	t.Parallel()
	g := gametest.Start(t, gametest.Shipped(t, gametest.WriteMod(t, manual.Example(t, "rules-bot"))), 1, gametest.Options{Bot: true})
	g.Step(500)
	g.Want(gametest.Numbers{"tally.bank": 1})
}
