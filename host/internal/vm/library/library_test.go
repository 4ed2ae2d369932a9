package library_test

import (
	"maps"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/vmtest"
)

// withTimers returns rules whose init() has some lines. Their say prints the tick before its words.
func withTimers(lines string) *script.Program {
	return vm.Compile(testkit.Main(`local timer = require "windfall.timer"
		local function say(word) return function() print(game.tick .. word) end end
		function update(dt) timer.update(dt) timer.update(dt) end
		function init() ` + lines + ` end`))
}

// play returns what is printed. The game goes on in a fresh VM after every tenth step.
func play(t *testing.T, game *rules.Game, steps int) string {
	t.Helper()
	var out rules.Output
	for step := range steps {
		testkit.Must(t, game.Step(input.Step{}, 1.0/60, &out))
		if step%10 == 0 {
			saved, err := game.Save()
			testkit.Must(t, err)
			game, err = game.Rules().Restore(saved)
			testkit.Must(t, err)
		}
	}
	return strings.ReplaceAll(strings.Join(out.Lines, " "), "\t", ",")
}

func TestTasksRunAtTheirTicks(t *testing.T) {
	for lines, want := range map[string]string{
		`timer.after(2, say "b") timer.after(0, say "a") timer.after(2, say "c")`: "1a 120b 120c",
		`timer.every(0.7, say "")`:                                                            "42 84 126",
		`timer.every(0.025, say "", 4)`:                                                       "2 3 5 6",
		`timer.every(0.005, say "", 7)`:                                                       "1 1 1 2 2 2 3",
		`timer.every(0, say "", 3)`:                                                           "1 2 3",
		`timer.every(0.5, function() say "" () return game.tick < 60 end)`:                    "30 60",
		`timer.after(1, function() timer.after(0, say "a") timer.after(1, say "b") end)`:      "61a 120b",
		`local task = timer.after(1, error) timer.after(0.5, function() task:cancel() end)`:   "",
		`timer.after(1, timer.clear) timer.after(1, error) timer.after(0.5, say "")`:          "30",
		`timer.sequence({ say "a", 0.5, say "b", 0.25 }, 2)`:                                  "1a 30b 45a 75b",
		`timer.sequence { function() return false end, error }`:                               "",
		`timer.sequence({}, math.huge)`:                                                       "",
		`timer.sequence { { wait_until = function() return game.tick >= 7 end }, 1, say "" }`: "67",

		`local task = timer.after(1, say "a")
		timer.sequence { { wait_until = function() return task:is_done() end }, say "b" }`: "60a 60b",

		`local door = { x = 10, 0 }
		timer.tween(1, door, { x = 0.3, 8 }, "in_quad", function() print(game.tick, door.x == 0.3) end)
		timer.after(0.5, function() print(door[1]) end)`: "2 60,true",

		`local door = { x = 0 }
		timer.sequence { 0.5, function() door.x = 100 end, { tween = door, to = { x = 200 }, seconds = 1, ease = math.sqrt } }
		timer.after(0.75, function() print(math.floor(door.x + 0.5)) end)`: "150",

		`local slow = timer.group() slow:after(1, say "")
		timer.every(0, function() slow:update(1 / 120) end)`: "120",
	} {
		game, _, err := rules.Start(withTimers(lines), rules.Setup{}, nil)
		testkit.Must(t, err)
		if got := play(t, game, 130); got != want {
			t.Errorf("%s\nprinted %q, want %q", lines, got, want)
		}
	}
}

func TestAMistakeIsNamedAtTheScriptsOwnLine(t *testing.T) {
	for lines, want := range map[string]string{
		`timer.after(say "", 2)`:                         "the time must be a number of seconds, from 0 up, but is a function",
		`timer.after(-1, print)`:                         "but is -1",
		`timer.every(1, say "" ())`:                      "the action must be a function, but is nil",
		`timer.tween(1, {}, { x = "far" })`:              "the goal for 'x' is not a number",
		`timer.tween(1, state.door, { x = 1 })`:          "a tween needs a table to move",
		`timer.tween(1, { x = 0 }, { x = 1 }, "in_qad")`: `did you mean "in_quad"?`,
		`timer.sequence { 1, nil, print }`:               "a step must be a number, a function or a table, but is nil",
		`timer.tween(1, {}, { x = 1 }) timer.update(0)`:  "the field 'x' is not a number",
	} {
		_, _, err := rules.Start(withTimers(lines), rules.Setup{}, nil)
		testkit.WantError(t, err, "main.lua:4: windfall.timer: ", want)
	}
}

func TestAnEditReachesASequenceThatIsUnderWay(t *testing.T) {
	const lines = `local n = 5 timer.sequence { 0.1, function() n = n + 1 end, 0.1, function() print(n) end }`
	game, _, err := rules.Start(withTimers(lines), rules.Setup{}, nil)
	testkit.Must(t, err)
	for range 8 {
		testkit.Must(t, game.Step(input.Step{}, 1.0/60, nil))
	}
	saved, err := game.Save()
	testkit.Must(t, err)
	game, _, err = game.Rules().Reload(withTimers(strings.Replace(lines, "print(n)", "print(n, game.tick)", 1)), saved, nil)
	testkit.Must(t, err)
	if got := play(t, game, 10); got != "6,12" {
		t.Errorf("printed %q", got)
	}
}

func TestEachEasingGoesSmoothlyFromZeroToOne(t *testing.T) {
	got := vmtest.Run(1, "main.lua", `
		local easing, count = require "windfall.easing", 0
		for name, ease in pairs(easing) do
			assert(math.abs(ease(0)) < 1e-12 and math.abs(ease(1) - 1) < 1e-12, name)
			for i = 1, 1000 do assert(math.abs(ease(i / 1000) - ease((i - 1) / 1000)) < 0.05, name) end
			count = count + 1
		end
		print(count, easing.in_quad(0.5), easing.out_cubic(0.5), easing.in_out_quad(0.25), easing.out_bounce(2.5 / 2.75), easing.out_back(0.6) > 1.09)`).Output(t)
	if got != "31\t0.25\t0.875\t0.125\t1\ttrue" {
		t.Errorf("got %q", got)
	}
}

func TestTheLibraryShadowsNoModule(t *testing.T) {
	const main = `print(require "windfall.timer", type(require "windfall.easing"), (pcall(require, "timer")))`
	if got := vmtest.Run(1, "main.lua", main, "windfall/timer.lua", `return "own"`).Output(t); got != "own\ttable\tfalse" {
		t.Errorf("got %q", got)
	}
	ofMod := vmtest.Run(1, "main.lua", "", script.ModList, "[windfall] main.lua\n[user] main.lua\n",
		"[windfall] main.lua", "", "[windfall] timer.lua", `return "mod's"`, "[user] main.lua", main)
	if got := ofMod.Output(t); got != "mod's\ttable\tfalse" {
		t.Errorf("got %q", got)
	}
	testkit.WantError(t, vmtest.Run(1, "main.lua", `require("wind" .. "fall.timer")`).Err, "spells out its name")
	testkit.WantError(t, vmtest.Run(1, "main.lua", main, script.EditionFile, script.FirstEditionMark).Err, "module 'windfall.timer' not found")
}

func TestTheLibraryIsNoEditAndHasNoSlips(t *testing.T) {
	plain := testkit.Main("local name = ... require(name .. '.x')")
	commented := maps.Clone(plain)
	commented["main.lua"] = append([]byte("-- See windfall.timer.\n"), plain["main.lua"]...)
	before, after := vm.Compile(plain), vm.Compile(commented)
	if changes := after.Changes(before); before.CodeFingerprint() != after.CodeFingerprint() || len(changes) != 1 || len(before.Changes(after)) != 1 {
		t.Errorf("a comment changed %v", changes)
	}
	program := withTimers(`state.door = { x = 0 } timer.tween(1, state.door, { x = 1 }, "in_quad") timer.every(1, print):cancel()`)
	if slips := rules.Proofread(program, rules.Declaration{}); slips != nil {
		t.Errorf("got %v", slips)
	}
}

func TestATimerCannotStartWhileTheScriptsLoad(t *testing.T) {
	const source = "local timer = require 'windfall.timer' timer.group():after(1, print)\ntimer.after(1, print)"
	_, _, err := rules.Start(vm.Compile(testkit.Main(source)), rules.Setup{}, nil)
	testkit.WantError(t, err, "main.lua:2: ", "start it from init() or update()")
}

func TestTheScriptsCanStopUsingTimersAndStartAgain(t *testing.T) {
	const lines = `local door = { x = 0 } state.door = door timer.tween(0.1, door, { x = 1 })`
	game, _, err := rules.Start(withTimers(lines), rules.Setup{}, nil)
	testkit.Must(t, err)
	reload := func(program *script.Program) {
		t.Helper()
		saved, err := game.Save()
		testkit.Must(t, err)
		game, _, err = game.Rules().Reload(program, saved, nil)
		testkit.Must(t, err)
	}
	reload(vm.Compile(testkit.Main("")))
	reload(vm.Compile(testkit.Main("local edited")))
	reload(withTimers(lines + ` end function reloaded() timer.after(0.2, function() print(state.door.x) end)`))
	if got := play(t, game, 20); got != "1" {
		t.Errorf("printed %q", got)
	}
}
