package rules

import (
	"errors"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/vmtest"
)

const threeOptions = `game.declare { options = {
	{ name = "pace", default = 1, min = 0.1, max = 3, step = 0.2 },
	{ name = "hard", default = false },
	{ name = "color", choices = { "red", "Deep blue", 7 } },
} } `

func TestAnOptionHasTheChosenValueOrTheNearestThatFits(t *testing.T) {
	program := vm.Compile(testkit.Main(threeOptions + `print(game.option "pace", game.option "hard", game.option "color")`))
	for chosen, want := range map[string][2]string{
		`{}`:                                  {"1\tfalse\tred", ""},
		`{"pace":1.6,"hard":true,"color":7}`:  {"1.6\ttrue\t7", `{"color":7,"hard":true,"pace":1.6}`},
		`{"pace":1e300,"hard":1,"color":"7"}`: {"3\tfalse\tred", `{"pace":3}`},
		`{"pace":1.05,"color":"gone","x":1}`:  {"1\tfalse\tred", ""},
		`{"pace":"2","hard":{},"color":[7]}`:  {"1\tfalse\tred", ""},
		`{"pace":0.12}`:                       {"0.1\tfalse\tred", `{"pace":0.1}`},
	} {
		var out Output
		g := startWith(t, program, Setup{Options: `{"game":` + chosen + `}`}, &out)
		wantLines(t, out, want[0])
		if got := g.Rules().ChangedOptions(); string(got) != want[1] {
			t.Errorf("%s changes %s, want %s", chosen, got, want[1])
		}
	}
}

func TestANumberStepsFromItsDefaultToItsEnds(t *testing.T) {
	for declaration, want := range map[string]string{
		"default = 5, min = 1, max = 12, step = 5":        "1 5 10 12",
		"default = 1, min = 1, max = 3":                   "1 2 3",
		"default = 0.1, min = -0.2, max = 0.3":            "-0.2 -0.1 0 0.1 0.2 0.3",
		"default = 1 / 3, min = 0, max = 1, step = 1 / 3": "0 0.3333333333333333 0.666667 1",
		"default = 2, min = 2, max = 2":                   "2",
	} {
		option := start(t, `game.declare { options = { { name = "a", `+declaration+` } } }`, nil).Rules().Declared().Options[0]
		value := option.Nearest(option.Max)
		values := string(value)
		for next := option.Next(value, -1); next != value; next = option.Next(value, -1) {
			if back := option.Next(next, 1); back != value || option.Nearest(NumberOf(next)) != next {
				t.Errorf("%s: %s leads up to %s, and not to %s", declaration, next, back, value)
			}
			value = next
			values = string(value) + " " + values
		}
		if values != want {
			t.Errorf("%s has the values %s, want %s", declaration, values, want)
		}
	}
}

func TestEachModHasItsOwnOptionsAndSeesTheGames(t *testing.T) {
	speed := `game.declare { options = { { name = "speed", default = 1, min = 1, max = 9 } } } `
	var out Output
	g := startWith(t, vmtest.Program(threeOptions+`function init() print((pcall(game.option, "speed"))) end`,
		"[A] main.lua", speed+`print(game.option "speed", game.option "hard")`,
		"[b] main.lua", speed+speed+`print(game.option "speed")`,
	), Setup{Options: `{"game":{"hard":true},"mods":{"a":{"speed":4},"off":{"speed":5}}}`}, &out)
	wantLines(t, out, "4\ttrue", "1", "false")
	if got := g.Rules().ChangedOptions(); got != `{"a:speed":4,"hard":true}` || len(g.Rules().Declared().Options) != 5 {
		t.Errorf("got %s of %v", got, g.Rules().Declared().Options)
	}
}

func TestAWrongOptionIsAFaultThatNamesIt(t *testing.T) {
	for fields, want := range map[string]string{
		`default = 1`:                                                "options[1].name must be a name",
		`name = "a=b", default = true`:                               `but it is "a=b"`,
		`name = "a"`:                                                 `in the option "a", default must be a number, true or false, unless there are choices, but it is missing`,
		`name = "a", defualt = true`:                                 `no field called "defualt"; did you mean "default"?`,
		`name = "a", default = 1, max = 3`:                           "min must be a finite number, but it is missing",
		`name = "a", default = 0 / 0, min = 0, max = 1`:              "default must be a finite number, but it is NaN",
		`name = "a", default = 4, min = 1, max = 3`:                  "default must be from 1 to 3, but it is 4",
		`name = "a", default = 1, min = 3, max = 1`:                  "max must be at least min",
		`name = "a", default = 1, min = 1, max = 1e300`:              "max must be between",
		`name = "a", default = 1, min = 1, max = 2, step=0`:          "step must be from 0.000001",
		`name = "a", default = true, min = 1`:                        "min must be left out",
		`name = "a", choices = {}`:                                   "choices must be a list of 1 to 100",
		`name = "a", choices = "x"`:                                  "choices must be a table",
		`name = "a", choices = { "x", {} }`:                          "choices[2] must be",
		`name = "a", choices = { "1", 1 }`:                           "choices[2] must be",
		`name = "a", choices = { "easy" }, default = "esy"`:          `did you mean "easy"?`,
		`name = "a", default = true, title = {}`:                     "title must be a string",
		`name = "a", default = true }, { name = "a", default = true`: `two options are called "a"`,
	} {
		_, _, err := Start(vm.Compile(testkit.Main(`game.declare { options = { { `+fields+` } } }`)), Setup{}, nil)
		testkit.WantError(t, err, "main.lua:1: game.declare: ", want)
	}
	for source, want := range map[string]string{
		`game.declare { options = { pace = 1 } }`: "options must be a list of tables",
		threeOptions + `game.option("paec")`:      `there is no option called "paec"; did you mean "pace"?`,
		`game.option("pace")`:                     "declare it first",
		`game.option()`:                           "takes a name",
		`for i = 1, 101 do game.declare { options = { { name = "o" .. i, default = true } } } end`: "more than 100 options",
	} {
		_, _, err := Start(vm.Compile(testkit.Main(source)), Setup{}, nil)
		testkit.WantError(t, err, want)
	}
	manual.WantLimit(t, "saving-options", maxOptions)
	manual.WantLimit(t, "saving-choices", maxChoices)
	manual.WantLimit(t, "saving-option-name-bytes", maxOptionNameLength)
}

func TestFlagsNameOptionsAndValuesAsPeopleTypeThem(t *testing.T) {
	speed := `game.declare { options = { { name = "speed", default = 1, min = 1, max = 9 } } } `
	program := vmtest.Program(threeOptions+`if game.option "hard" then game.declare { options = { { name = "cruel", default = true } } } end`,
		"[A.1] main.lua", speed, "[b] main.lua", speed+`game.declare { options = { { name = "only", default = true } } }`)
	for flags, want := range map[string]string{
		"pace=1.20|color=deep BLUE|HARD=on": `{"game":{"color":"Deep blue","hard":true,"pace":1.2}}`,
		"hard=true|cruel=0|color=7.0":       `{"game":{"color":7,"cruel":false,"hard":true}}`,
		"A.1:speed=2|only=no|pace=3|pace=1": `{"game":{"pace":1},"mods":{"a.1":{"speed":2},"b":{"only":false}}}`,
		"paec=1":                            `there is no option called "paec" (did you mean "pace"?); the options are pace, hard, color, a.1:speed, b:speed, b:only`,
		"speed=1":                           "that may be any of a.1:speed, b:speed",
		"pace=4":                            "pace takes a number from 0.1 to 3, in steps of 0.2 from 1",
		"pace=1.1":                          "pace takes a number",
		"pace=nan":                          "pace takes a number",
		"hard=maybe":                        "hard takes true or false",
		"hard":                              "write it as NAME=VALUE",
		"color=":                            "color takes one of red, Deep blue, 7",
	} {
		parsed, err := ParseOptions(program, Setup{}, strings.Split(flags, "|"))
		if strings.HasPrefix(want, "{") && (err != nil || parsed.String() != want) {
			t.Errorf("%s gives %s and %v", flags, parsed, err)
		} else if !strings.HasPrefix(want, "{") && (!errors.Is(err, ErrWrongOption) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s gives the error %v", flags, err)
		}
	}
}

func TestAMisspeltOptionIsFoundInALineThatNeverRuns(t *testing.T) {
	g := start(t, threeOptions+`
		if game.mode == "other" then game.declare { options = { { name = "paces", default = true } } } end
		function never() return game.option("pace"), game.option("paces"), pcall(game.option, "harder"), game.option("colr") end`, nil)
	slips := Proofread(g.Rules().Program(), g.Rules().Declared())
	if len(slips) != 1 || slips[0].Message != `there is no option called "colr"; did you mean "color"?` || slips[0].Place.Line != 7 {
		t.Errorf("got %v", slips)
	}
}
