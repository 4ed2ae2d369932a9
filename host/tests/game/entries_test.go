package game

import (
	"errors"
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
	"windfall/host/tests/internal/gametest"
)

// These tests hold the proofreading of bosses, orders and the other entries.

const entriesPreamble = `local tuning, perks, feats = require "tuning", require "perks", require "feats" ` +
	`local bosses, orders, baskets = require "season.bosses", require "season.orders", require "season.baskets" ` +
	`local grafts, acts, years = require "season.grafts", require "season.acts", require "season.years"` + "\n"

func TestAWrongNameInAnEntryIsPointedOutAtItsLine(t *testing.T) {
	t.Parallel()
	mistakes := [][2]string{
		{`bosses.a = { title = "", text = "", phases = { {} }, musik = "music" }`, `did you mean "music"?`},
		{`bosses.b = { title = "", text = "", phases = { { evry = 1 } } }`, `did you mean "every"?`},
		{`bosses.c = { title = "", text = "", phases = { { on = { boss_strik = print } } } }`, `did you mean "boss_strike"?`},
		{`bosses.d = { title = "", text = "", phases = { {} }, wave = { secnds = 1 } }`, `did you mean "seconds"?`},
		{`bosses.e = { title = "", text = "", phases = { {} }, icon = "goldn" }`, `did you mean "golden"?`},
		{`acts.a = { title = "", patterns = { "zigzga" } }`, `did you mean "zigzag"?`},
		{`acts.b = { title = "", patterns = { "wall" }, music = "musc" }`, `did you mean "music"?`},
		{`orders.a = { text = "", is_met = type, picture = { "aple" } }`, `did you mean "apple"?`},
		{`grafts.a = { title = "", text = "", icon = "apple", prise = 1 }`, `did you mean "price"?`},
		{`baskets.a = { title = "", text = "", feat = "landownr" }`, `did you mean "landowner"?`},
		{`feats.a = { title = "", text = "", goal = 1, measure = print, event = "bnak" }`, `did you mean "bank"?`},
		{`years[2].on = { rent_sett = print }`, `did you mean "rent_set"?`},
		{`perks.a = { rarity = "rar" }`, `did you mean "rare"?`},
		{`perks.b = { family = "towr" }`, `did you mean "tower"?`},
		{`tuning.practice.perks = { "magnit" }`, `did you mean "magnet"?`},
		{`tuning.practice.boss = "magpi"`, `did you mean "magpie"?`},
		{`tuning.practice.baskett = "pail"`, `did you mean "basket"?`},
	}
	source := entriesPreamble
	for _, mistake := range mistakes {
		source += mistake[0] + "\n"
	}
	findings := gametest.FindingsIn(t, "harvest", gametest.Sources(gametest.WriteMod(t, source)), 1)
	for _, mistake := range mistakes {
		count := 0
		for _, finding := range findings {
			if strings.Contains(finding, "| "+mistake[0]) && strings.Contains(finding, mistake[1]) {
				count++
			}
		}
		if count != 1 {
			t.Errorf("%s has %d findings that say %s", mistake[0], count, mistake[1])
		}
	}
	if t.Failed() || len(findings) != len(mistakes) {
		t.Errorf("the findings are\n%s", strings.Join(findings, "\n"))
	}
}

func TestAnEntryThatCannotWorkIsNamedAtOnce(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`bosses.a = { title = "", text = "" }`:              "bosses.a needs the key phases",
		`bosses.a = { title = "", text = "", phases = {} }`: "bosses.a.phases must be a list with at least one entry",
		`bosses.owl.phases[1] = { strike = print }`:         "bosses.owl.phases[1] needs the key every",
		`table.insert(orders, orders.tower)`:                "each entry of orders needs a name",
		`bosses.owl.act = 4`:                                "bosses.owl.act must be a whole number from 1 to 3, and not 4",
		`bosses.owl.phases[2].every = 0/0`:                  "bosses.owl.phases[2].every must be a number of at least 0, and not nan",
		`orders.a = { text = "", is_met = true }`:           "orders.a.is_met must be a function, and not a boolean",
		`grafts.a = "pears"`:                                "grafts.a must be a table, and not a string",
		`perks.a = { memory = { seen = {} } }`:              "perks.a.memory.seen must be a number, a string or a boolean",
		`tuning.practice = { wave = 0 }`:                    "tuning.practice.wave must be a whole number from 1 up, and not 0",
		`tuning.practice = { year = 99 }`:                   "tuning.practice.year must be a whole number from 1 to",
		`tuning.practice = { perks = "wide" }`:              "tuning.practice.perks must be a list, and not a string",
		`tuning.season_mode.waves[2].rent = nil`:            "tuning.season_mode.waves[2] needs the key rent",
	} {
		_, _, err := rules.Start(withMod(t, entriesPreamble+source), rules.Setup{Mode: rules.DefaultMode}, nil)
		testkit.WantError(t, err, want)
		wantModNamed(t, err)
	}
}

func TestAMistakeInAnEntryIsShownAtTheLineThatMadeIt(t *testing.T) {
	t.Parallel()
	const mole = "local bosses = require 'season.bosses'\nlocal other = { act = 1 }\nbosses.mole = {\n  title = '', text = '',\n"
	for source, wantLine := range map[string]int{
		mole + "  act = 'one',\n  phases = { {} },\n}":             5,
		mole + "  act = 1,\n  phases = { { strike = print } },\n}": 6,
		mole + "}": 3,
		mole + "phases = {\n{ every = 1, aim = function(a, b) end },\n{ evry = 2, aim = print },\n} }": 7,
		mole + "phases = {\n{ every = 1 },\n{\nevery = 'x' },\n} }":                                    8,
		"local tuning = require 'tuning'\ntuning.practice = { wave = 0 }":                              2,
	} {
		_, _, err := rules.Start(withMod(t, source), rules.Setup{Mode: rules.DefaultMode}, nil)
		fault, isFault := errors.AsType[*script.Fault](err)
		if !isFault || fault.Mod() != "m" || fault.Line != wantLine {
			t.Errorf("want line %d of\n%s\nbut got %v", wantLine, source, err)
		}
	}
}

func TestAMisspeltFieldOfAnEntryIsNotSaidToBeInTheState(t *testing.T) {
	t.Parallel()
	mod := gametest.WriteMod(t, `require("season.bosses").mole = { title = "", text = "", phases = { { evry = 3 } } }`)
	findings := strings.Join(gametest.FindingsIn(t, "season", gametest.Sources(mod), 1), "\n")
	if !strings.Contains(findings, `did you mean "every"`) || strings.Contains(findings, "state.") {
		t.Errorf("the findings are\n%s", findings)
	}
}

func TestAnAimThatReturnsNoAttackIsNamed(t *testing.T) {
	t.Parallel()
	for returned, want := range map[string]string{
		"640":                  "bosses.owl.phases[1].aim must return a table",
		"{ x = state.basket }": "the x that bosses.owl.phases[1].aim returns must be a number, and not a table",
	} {
		source := entriesPreamble + `tuning.practice = { boss = "owl" }
			bosses.owl.phases[1].aim = function() return ` + returned + ` end`
		findings := gametest.FindingsIn(t, "season", gametest.Sources(gametest.WriteMod(t, source)), 200)
		if !strings.Contains(strings.Join(findings, "\n"), want) {
			t.Errorf("for %s the findings are %q", returned, findings)
		}
	}
}
