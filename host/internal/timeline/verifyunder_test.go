package timeline

import (
	"errors"
	"fmt"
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
	testkit.Must(t, branch.Execute("state.crow.x = 0", nil))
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
