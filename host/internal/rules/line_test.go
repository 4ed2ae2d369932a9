package rules

import (
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
)

func TestInspectWritesTablesAsLuaDoes(t *testing.T) {
	for expression, want := range map[string]string{
		`nil`:                                 `nil`,
		`"a\n\"\27é"`:                         `"a\n\"\027é"`,
		`{}`:                                  `{}`,
		`{ 1, 2, x = 0.5, [5] = true }`:       `{ 1, 2, [5] = true, x = 0.5 }`,
		`{ ["a b"] = print }`:                 `{ ["a b"] = function }`,
		`setmetatable({ x = 1 }, Vec)`:        `Vec { x = 1 }`,
		`ring`:                                `{ next = { next = <cycle> } }`,
		`{ { { 1, 2 } }, {} }, 2`:             `{ { {…2} }, {} }`,
		`game.swarm()`:                        `swarm {}`,
		`{ a = ("x"):rep(70), b = 1, c = 2 }`: "{\n  a = \"" + strings.Repeat("x", 70) + "\",\n  b = 1, c = 2,\n}",
	} {
		var out Output
		start(t, `
			local Vec = game.class("Vec", {})
			local ring = { next = {} }
			ring.next.next = ring
			print(game.inspect(`+expression+`))`, &out)
		wantLines(t, out, want)
	}
}

func TestTheManualsExampleOfInspectPrintsWhatItShows(t *testing.T) {
	var out Output
	start(t, manual.Example(t, "console-inspect"), &out)
	if got := strings.Join(out.Lines, "\n") + "\n"; got != manual.Example(t, "console-inspect-output") {
		t.Errorf("printed %q", got)
	}
}

func TestInspectEndsSoonOnAHugeValue(t *testing.T) {
	var out Output
	start(t, `
		local shared, long = { 1 }, {}
		for _ = 1, 40 do shared = { shared, shared, shared } end
		for i = 1, 10000 do long[i] = i end
		print(#game.inspect(shared) < 200000, game.inspect(long):match("%d+,%s+… and more"):match("%d+"))
		print(select(2, pcall(game.inspect, {}, -1)))`, &out)
	if out.Lines[0] != "true\t200" || !strings.Contains(out.Lines[1], "from 0 to 20, but it is -1") {
		t.Errorf("printed %q", out.Lines)
	}
	manual.WantLimit(t, "console-answer-values", maxAnswerValues)
}

// withModules has a module of the rules, and a mod with one of its own. It guards its globals, as some rules do.
func withModules(t *testing.T) (*Game, Checkpoint) {
	files := testkit.Main(`
		local tuning = require "tuning"
		local Crow = game.class("Crow", {})
		Crow.__index = Crow
		function Crow:caw() end
		local cache = {}
		function double(n) cache[n] = 2 * n return cache[n] end
		function init() state.crows, state.count = { setmetatable({ calls = 1 }, Crow) }, game.swarm() end
		setmetatable(_G, { __index = function(_, name) error("undeclared " .. name, 2) end })`)
	files["tuning.lua"] = []byte("return { lives = 3 }")
	g, first, err := Start(vm.Compile(files), Setup{}, nil)
	testkit.Must(t, err)
	return g, first
}

func TestTryTellsWhatALineWouldChange(t *testing.T) {
	g, first := withModules(t)
	for source, want := range map[string]Answer{
		"tuning.lives, nil":              {Values: []string{"3", "nil"}},
		"double(4)":                      {Values: []string{"8"}},
		"math.random(1)":                 {Values: []string{"1"}},
		"local n = 2 return n":           {Values: []string{"2"}},
		"state.crows[1].calls = 1":       {},
		"state.crows[1].calls = 2":       {ChangesRun: true},
		"game.finish { score = 1 }":      {ChangesRun: true},
		"tuning.lives = 4":               {Forgotten: []string{"tuning.lives"}},
		"rawset(tuning, 'lives', 4) x=1": {Forgotten: []string{"x", "tuning.lives"}},
	} {
		line, err := ParseLine(source)
		testkit.Must(t, err)
		got, err := g.Rules().Try(line, first, nil)
		testkit.Must(t, err)
		if got.ChangesRun != want.ChangesRun || !slices.Equal(got.Values, want.Values) || !slices.Equal(got.Forgotten, want.Forgotten) {
			t.Errorf("%s gives %+v, want %+v", source, got, want)
		}
	}
	line, err := ParseLine("lives")
	testkit.Must(t, err)
	_, err = g.Rules().Try(line, first, nil)
	testkit.WantError(t, err, "undeclared lives")
}

func TestOnlyAStatementMayChangeTheRun(t *testing.T) {
	for source, want := range map[string]bool{
		"state.x": false, "f()": true, "(f())": false, "(f)()": true, "= f()": false, "return f()": false, "returned()": true, "state.x = 1": true, "x == 1 -- why": false,
	} {
		line, err := ParseLine(source)
		testkit.Must(t, err)
		if line.MayChangeRun != want {
			t.Errorf("%s may change the run: %v", source, line.MayChangeRun)
		}
	}
}

func TestCompletionKnowsFieldsMethodsAndModules(t *testing.T) {
	g, _ := withModules(t)
	for line, want := range map[string]string{
		"tu":                     "tuning",
		"x = 1 + tuning.":        "lives",
		"watch state.c":          "count crows",
		"'a'..state.cr":          "crows",
		"state.crows[1]:ca":      "calls caw",
		`state["crows"][1].cal`:  "calls",
		"state.count:ad":         "add",
		"state.missing.deeper.x": "",
		"f().st":                 "",
		"1.":                     "",
		"":                       "",
	} {
		if _, names := g.Complete(line); strings.Join(names, " ") != want {
			t.Errorf("%q completes to %q, want %q", line, names, want)
		}
	}
}
