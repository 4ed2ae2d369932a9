package game

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// These tests are about what outlasts a run.

// winsAtOnce makes a season of one wave, in which a load of 20 is banked.
const winsAtOnce = `
	tuning.season_mode.waves = { tuning.season_mode.waves[1] }
	events.on("step", function()
		for i = 1, 20 do state.basket.load[i] = { kind = "pear", value = 1000 } end
		require("waves").clear()
	end)
`

func TestWhatOneSeasonUnlocksTheNextCanChoose(t *testing.T) {
	t.Parallel()
	first := visit(t, "season", winsAtOnce, "{}")
	first.Step(60 + deafSteps)
	first.wantShown("The orchard is yours!", "Year 2 is open", "New basket: Tray", "20 fruit, for", "Next unlock")
	first.click("almanac", "back")
	first.Step(deafSteps)
	first.tap(keyFirst())
	if end := first.Progress(); !end.Finished || end.Practice || !strings.HasPrefix(end.Summary, "Year 1") {
		t.Errorf("it ended as %+v", end)
	}

	second := visit(t, "season", "", first.saved())
	second.click("basket tray", "year 2", "basket pail", "year 3", "start")
	third := visit(t, "season", "", second.saved())
	third.tap(keyFirst())
	for _, v := range []*visitor{second, third} {
		v.wantState("season_mode.basket", "tray")
		v.wantState("season_mode.year", "2")
		v.wantState("open_page", "<nil>")
	}
}

func TestAPracticeRunSavesNothing(t *testing.T) {
	t.Parallel()
	v := visit(t, "season", winsAtOnce+`tuning.practice = { perks = { "mason" } }`, "{}")
	v.Step(60 + deafSteps)
	v.click("done")
	if end := v.Progress(); !end.Finished || !end.Practice || len(v.Summary().Saved) > 0 {
		t.Errorf("it ended as %+v, and saved %s", end, v.saved())
	}
}

func TestAHarvestsResultsShowTheBuildAndTheNextUnlock(t *testing.T) {
	t.Parallel()
	v := visit(t, "harvest", `events.on("step", function()
		require("build").add("mason")
		for i = 1, 15 do state.basket.load[i] = { kind = "pear", value = 10 } end
		require("waves").finish()
	end)`, "{}")
	v.Step(60)
	if !v.Progress().Finished {
		t.Error("the results were held up")
	}
	v.wantShown("Mason", "15 fruit, for", "Tray", "15 / 20")
}

func TestOddSavedDataOpensNothingAndBreaksNothing(t *testing.T) {
	t.Parallel()
	for _, saved := range []string{
		`{ "found": { "perks": 3 }, "feats": "all", "years_won": "six", "last_choice": 7 }`,
		`{ "found": [1, ["a"]], "feats": [1, {}], "years_won": -4.5, "last_choice": { "basket": {}, "year": 1e300 } }`,
		`{ "found": { "perks": { "gone": true, "mason": {} } }, "feats": { "tall_order": -1e300, "gone": 5 },
			"last_choice": { "basket": "tray", "year": 4 } }`,
	} {
		v := visit(t, "season", winsAtOnce, saved)
		v.click("almanac", "chapter 8", "back", "start")
		v.wantState("season_mode.basket", "wicker")
		v.wantState("season_mode.year", "1")
		v.Step(60 + deafSteps)
		v.wantShown("Year 2 is open", "New basket: Tray")
	}
}

func TestADailyIsTheSameWhateverIsUnlocked(t *testing.T) {
	t.Parallel()
	const short = `tuning.wave.seconds = 3 `
	play := func(mod, saved string) string {
		var values savedata.Values
		testkit.Must(t, json.Unmarshal([]byte(saved), &values))
		scripts := gametest.Append(gametest.Shipped(t), "main.lua", `local tuning = require "tuning" `+short+mod)
		g := gametest.Start(t, scripts, 7, gametest.Options{Mode: "daily", Bot: true, Saved: values})
		g.Step(5000)
		state := g.Summary().State.(map[string]any)
		return fmt.Sprint(g.Progress(), state["perks"], state["tally"])
	}
	const veteran = `{ "years_won": 5, "feats": { "tall_order": 20 }, "found": { "lessons": { "move": true, "bank": true } },
		"last_choice": { "basket": "tray", "year": 6 } }`
	const openAll = `game.declare { options = { { name = "open_all", default = true } } }`
	if plain, other := play("", "{}"), play(openAll, veteran); plain != other || !strings.Contains(plain, "true") {
		t.Errorf("a newcomer got %s, and a veteran %s", plain, other)
	}
}
