package docs

import (
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func luaBlocksOf(t *testing.T, page string) []string {
	return firstGroups("(?s)```lua\n(.*?)```", testkit.Read(t, "docs/reference/"+page))
}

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
	wantSame(t, "the manual's fields of a perk", keysOf(rowsOf(t, "rules.md", "| Field of a perk")), proofread["Perk"])
	wantSame(t, "the manual's functions of the rent", keysOf(rowsOf(t, "season.md", "| Function of")), proofread["rent"])
	for thing, class := range map[string]string{
		"the practice": "Practice", "a boss": "Boss", "a phase": "Phase", "an order": "Order", "a basket": "BasketKind",
		"a feat": "Feat", "a graft": "Graft", "an act": "Act", "a year": "Year", "a look": "BossLook", "a scenery": "Scenery",
	} {
		wantSame(t, "the manual's fields of "+thing, keysOf(rowsOf(t, "season.md", "| Field of "+thing)), proofread[class])
	}
}

func TestTheSeasonsExamplesPlayTogether(t *testing.T) {
	t.Parallel()
	mod := gametest.WriteMod(t, strings.Join(luaBlocksOf(t, "season.md"), "")+luaBlocksOf(t, "rules.md")[1]+`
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

func TestTheManualsBotCatchesAndBanks(t *testing.T) {
	t.Parallel()
	blocks := luaBlocksOf(t, "rules.md")
	g := gametest.Start(t, gametest.Shipped(t, gametest.WriteMod(t, blocks[len(blocks)-1])), 1, gametest.Options{Bot: true})
	g.Step(500)
	g.Want(gametest.Numbers{"tally.bank": 1})
}
