package timeline

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

func withClass(inUpdate string) *script.Program {
	return vm.Compile(testkit.Main(`local Crow = game.class("Crow", {}) function Crow.caw() end
		function init() state.crow = setmetatable({ x = 0 }, Crow) state.a, state.b = {}, {} state.dust = game.swarm() state.dust:add {} end
		function reloaded() state.reloads = 1 end
		function update() state.crow.x = state.crow.x + math.random() ` + inUpdate + ` end`))
}

func TestOtherRulesAreComparedAtEveryTick(t *testing.T) {
	r := playedTo(t, withClass(""), 50)
	testkit.Must(t, r.Reload(withClass("-- a comment\n"), false, nil))
	branch, err := r.Fork()
	testkit.Must(t, err)
	testkit.Must(t, branch.Execute("state.crow.x = 0"))
	testkit.Must(t, branch.Commit())
	r.stepTo(100)
	history := r.load()

	for change, want := range map[string]string{
		"local unused = 1":                     "",
		"state.flash = game.tick == 71 or nil": "71: state.flash nil true",
		"if game.tick == 71 then state.crow.hurt, state['a b'] = 1, 2 end":        `71: state["a b"] nil 2, state.crow.hurt nil 1`,
		"if game.tick == 71 then state.dust:set(1, { r = 4 }) end":                "71: state.dust[1].r 0 4",
		"if game.tick == 71 then math.random() end":                               "71: math.random",
		"if game.tick == 71 then game.save('best', 1) end":                        "71: game.save",
		"if game.tick == 71 then game.finish { score = 9 } end":                   "71: game.finish nil 9",
		"if game.tick == 71 then state.a = state.b end":                           "71: state",
		"if game.tick == 71 then error('boom') end":                               "71: fault",
		"if game.tick == 71 then for i = 1, 150 do state.a['k' .. i] = i end end": "71: 100 values",
	} {
		run, err := VerifyUnder(history, withClass(change), func(int) error { return nil })
		if got := describeDeparture(err); got != want {
			t.Errorf("%s: got %q, want %q", change, got, want)
		}
		if want == "" && hash(t, run) != hash(t, r.Run) {
			t.Errorf("%s: the run has not been played to its end", change)
		}
	}
}

func describeDeparture(err error) string {
	departure, departs := errors.AsType[*Departure](err)
	switch {
	case err == nil:
		return ""
	case !departs:
		return err.Error()
	case departure.Fault != nil:
		return fmt.Sprint(departure.Tick, ": fault")
	case len(departure.Mismatches) == MaxMismatches:
		return fmt.Sprint(departure.Tick, ": ", MaxMismatches, " values")
	}
	var described []string
	for _, mismatch := range departure.Mismatches {
		if mismatch.Ours == nil {
			described = append(described, mismatch.Path)
		} else {
			described = append(described, mismatch.Path+" "+mismatch.Ours.Text+" "+mismatch.Theirs.Text)
		}
	}
	return fmt.Sprint(departure.Tick, ": ", strings.Join(described, ", "))
}

func TestACleanUpVerifiesWhileClosuresArePending(t *testing.T) {
	const source = `local timer = require "windfall.timer"
		local Crow = { notes = { pitch = 1 } } Crow.__index = Crow function Crow.caw() end
		local Owl = {} Owl.__index = Owl function Owl.hoot() end
		local function rest() end
		local function fly() return 1 end
		local function start()
			local count = 0
			timer.every(0.5, function() count = count + 1 state.total = count end)
		end
		function init() state.bird, state.kind, state.mode = setmetatable({}, Crow), Crow, rest start() end
		function update(dt) timer.update(dt) state.modes = { fly, Owl } Crow.notes.last = game.tick end`
	history := playedTo(t, vm.Compile(testkit.Main(source)), 100).load()
	const renamed = "start(), begin(), "
	for changes, want := range map[string]string{
		renamed + "count, n, rest, idle, Crow, Raven":                                    "",
		renamed + "function Crow.caw, function Crow.hop() end function Crow.caw":         "",
		renamed + "pitch = 1, pitch = 2":                                                 "",
		"local count = 0, local count = 0 if false then timer.every(function() end) end": "",

		"count + 1, count + 2":           `30: state.total 1 2, state.windfall_timers.tasks[1].steps[2]["(upvalue count)"] 1 2`,
		"count + 1, count + 2, count, n": "30: state.total 1 2",
		"rest start, fly start":          "0: state.mode function main.lua:4 function main.lua:5",
		renamed + "game.tick end, 1 end": "2: state.kind.notes.last 2 1",
		"Crow), Owl)":                    `0: state.bird["(metatable)"]`,
	} {
		edited := source
		for pair := range slices.Chunk(strings.Split(changes, ", "), 2) {
			edited = strings.ReplaceAll(edited, pair[0], pair[1])
		}
		_, err := VerifyUnder(history, vm.Compile(testkit.Main(edited)), func(int) error { return nil })
		if got := describeDeparture(err); got != want {
			t.Errorf("%s: got %q, want %q", changes, got, want)
		}
	}
}
