package game

import (
	"strings"
	"testing"

	"windfall/host/internal/check"
	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

func TestAShortCheckCallsTheAimAndTheStrikeOfEachPhase(t *testing.T) {
	t.Parallel()
	mod := gametest.WriteMod(t, `local function out_of_the_way() return { x = 5, width = 2, seconds = 30 } end
		local function second_time(fight) fight.asked = (fight.asked or 0) + 1 return fight.asked > 1 and {} or nil end
		require("season.bosses").m = { title = "", text = "", phases = {
			{ every = 20, aim = second_time, strike = function() error("first") end },
			{ every = 20, aim = out_of_the_way, strike = function() error("second") end },
			{ every = 20, aim = function() error("third") end },
		} }`)
	findings := strings.Join(gametest.FindingsIn(t, "season", gametest.Sources(mod), 300), "\n")
	for _, want := range []string{"m.lua:4: first", "m.lua:5: second", "m.lua:6: third"} {
		if !strings.Contains(findings, want) {
			t.Errorf("%q is not among\n%s", want, findings)
		}
	}
}

func TestCheckHintsAtAForgottenPractice(t *testing.T) {
	t.Parallel()
	edited := gametest.Sources()
	edited.Rules = pack.Folder{Dir: t.TempDir()}
	for name, source := range gametest.Shipped(t) {
		testkit.WriteAll(t, edited.Rules.Dir, name, strings.Replace(string(source), "practice = {},", `practice = { perks = { "wide" } },`, 1))
	}
	inMod := func(source string) pack.Sources { return gametest.Sources(gametest.WriteMod(t, source)) }
	for want, sources := range map[string]pack.Sources{
		"m.lua:2: tuning.practice.boss is set": inMod("\nrequire('tuning').practice = { boss = 'owl' }"),
		`practice = { perks = { "wide" } },`:   edited,
		"":                                     inMod(`require("perks").rehearsed = {}`),
	} {
		options := check.Options{Seeds: 1, Ticks: 1, Mode: "season", BotOnly: true, OptionFlags: []string{"open_all=off"}}
		report, err := check.Check(t.Context(), sources.Read(), options)
		testkit.Must(t, err)
		isRight := len(report.Hints) == 0
		if want != "" {
			isRight = len(report.Hints) == 1 && strings.Contains(report.Hints[0].Err.Error(), want)
		}
		if !isRight || len(report.Findings) > 0 {
			t.Errorf("want the hint %q, but got %v and the findings %v", want, report.Hints, report.Findings)
		}
	}
}
