package game

import (
	"fmt"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// These tests work the season's pages as a player does.

// opensMarket ends the first wave at once, with a full purse and only perks on offer.
const opensMarket = `
	tuning.season_mode.market.graft_chance = 0
	events.on("step", function()
		if state.wave.number > 1 then return end
		state.score, state.perks = 1e6, { "mason" }
		require("waves").clear()
	end)
`

// deafSteps is enough for a page that follows a wave to begin listening.
const deafSteps = 40

func TestTheMarketIsWorkedByKeys(t *testing.T) {
	t.Parallel()
	v := visit(t, "season", opensMarket, "{}")
	v.Step(deafSteps)
	v.wantShown("Rent paid", "Next: wave 2 of 12", "Boss of wave 4", "Your perks: 1 of 6")
	v.tap(keySecond(), keyRight(), keyFirst(), keyDown(), keyFirst())
	v.Want(gametest.Numbers{"perks": 2, "season_mode.market.rerolls": 1})
	v.wantShown("Locked")

	v.tap(keyDown(), keyLeft(), keyLeft(), keyLeft())
	v.wantShown("Mason", "Sells for")
	v.tap(keyFirst(), keySecond(), keyRight(), keyLeft(), keySecond())
	v.Want(gametest.Numbers{"perks": 2})
	v.wantShown("Press again")
	v.tap(keySecond())
	v.Want(gametest.Numbers{"perks": 1})

	v.tap(keyUp(), keyRight(), keyRight(), keyFirst())
	v.Want(gametest.Numbers{"wave.number": 2})
}

func TestTheMarketIsWorkedByPointer(t *testing.T) {
	t.Parallel()
	v := visit(t, "season", opensMarket+`events.on("rent_pay", function() state.lives = 1 end)`, "{}")
	v.Step(deafSteps)
	v.tap(input.Step{Pointer: input.PointerAt(5, 5), Pressed: input.Buttons{Primary: true}})
	v.Want(gametest.Numbers{"perks": 1})
	v.click("offer 3", "offer 3", "life")
	v.Want(gametest.Numbers{"perks": 2, "lives": 2})
	v.pressOn("slot 2", input.Buttons{Secondary: true})
	v.pressOn("slot 2", input.Buttons{Secondary: true})
	v.wantState("perks", "[mason]")
	v.click("leave")
	v.Want(gametest.Numbers{"wave.number": 2})
}

func TestTheMarketShowsEachFamilyInFull(t *testing.T) {
	t.Parallel()
	const owns = `events.on("rent_pay", function() state.perks = { "mason", "deep", "steeple", "till", "cider", "wide" } end)`
	v := visit(t, "season", opensMarket+owns, "{}")
	v.Step(deafSteps)
	v.wantShown("Tower 3: ×", "Streak 1/3")
}

func TestKeysThatWereMeantForTheWaveDoNothingInTheMarket(t *testing.T) {
	t.Parallel()
	v := visit(t, "season", opensMarket, "{}")
	both := input.Buttons{Primary: true, Secondary: true}
	v.Input = input.Step{X: 100, Held: both, Pressed: both}
	v.Step(3 * deafSteps)
	v.Want(gametest.Numbers{"open_page.marked_at": 0, "perks": 1})
}

func TestEitherPlayerWorksAPageButJoiningDoesNot(t *testing.T) {
	t.Parallel()
	v := visit(t, "together", "", `{ "found": { "kinds": { "apple": true } } }`)
	// Player 1's mouse lies still on the button that starts the season.
	v.findButtons()
	both := func(second input.Player) input.Step {
		second.Joined = true
		return input.NewStep("", input.Players{{Seat: input.Seat{Joined: true}, Pointer: v.places["start"]}, second})
	}
	presses := input.Player{Pressed: input.PrimaryButton}
	for _, second := range []input.Player{presses, {}, {X: -100}, {}, presses} {
		v.Input = both(second)
		v.Step(1)
	}
	v.wantState("open_page.name", "almanac")
}

// addsMuch adds many entries with only the fields that they need, and some with far too many words.
const addsMuch = `
	local long = ("Überlang %s 100% "):rep(80)
	for i = 1, 30 do
		local words = i % 2 == 0 and long or nil
		require("perks")["mod_" .. i] = { title = words, text = words }
		require("season.baskets")["mod_" .. i] = { title = words or "B", text = words or "" }
		require("season.grafts")["mod_" .. i] = { title = words or "G", text = words or "", icon = "apple" }
	end
`

func TestTheAlmanacAndTheBasketsTurnPagesForMods(t *testing.T) {
	t.Parallel()
	v := visit(t, "season", addsMuch, `{ "found": { "perks": { "mod_1": true, "mod_2": true } } }`)
	v.click("earlier", "basket mod_9", "almanac", "later", "entry mod_1")
	v.wantState("season_mode.basket", "mod_9")
	v.wantShown("2 of 2", "Others", "mod_1")
	v.click("entry mod_2")
	v.wantShown("Überlang %s 100%", "…")
	v.click("entry mod_3")
	v.wantShown("Not found yet")
	for chapter := range 8 {
		v.click(fmt.Sprint("chapter ", chapter+1))
		v.tap(keyDown())
	}
	v.tap(keySecond())
	v.wantState("open_page.name", "start")
}

func TestTheMarketCopesWithWhatVanishes(t *testing.T) {
	t.Parallel()
	v := visit(t, "season", opensMarket, "{}")
	v.Step(deafSteps)
	v.click("offer 1")
	const removesAll = `
		for _, module in ipairs { "perks", "season.bosses", "season.acts", "season.grafts" } do
			local entries = require(module)
			for name in pairs(entries) do entries[name] = nil end
		end`
	scripts := gametest.Shipped(t, gametest.WriteMod(t, tellsPlaces+opensMarket+removesAll))
	testkit.Must(t, v.Reload(gametest.Compile(scripts)))
	v.click("offer 2", "reroll", "slot 1")
	v.wantShown("Sold", "switched off")
	v.tap(keySecond(), keySecond())
	v.Want(gametest.Numbers{"perks": 1})
}
