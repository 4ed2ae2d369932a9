package timeline

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

const counter = `function init() state.n = 0 end function update() state.n = state.n + 1 end `

func reloadAfterAStep(t *testing.T, source string, bot bool, out *rules.Output) (*Run, error) {
	t.Helper()
	run, fault := runUntil(t, vm.Compile(testkit.Main(counter)), 1, nil)
	testkit.Must(t, fault)
	return run, run.Reload(vm.Compile(testkit.Main(source)), bot, out)
}

func TestReloadMigratesOnceAndTriesInSilence(t *testing.T) {
	var out rules.Output
	run, err := reloadAfterAStep(t, `
		print("loading")
		local hidden = 0
		function init() print("init") state.n = 0 state.combo = 10 end
		function reloaded() print("reloaded", state.combo) state.n = state.n * 100 end
		function update() hidden = hidden + 1 state.n = state.n + 1 print(game.tick, state.n, hidden) game.play("ping") end`, false, &out)
	testkit.Must(t, err)
	testkit.Must(t, run.Step(Step{DT: FixedDT}, &out))
	if want := []string{"loading", "reloaded\t10", "2\t101\t1"}; !slices.Equal(out.Lines, want) {
		t.Errorf("printed %q, want %q", out.Lines, want)
	}
	if len(out.Sounds) != 1 {
		t.Errorf("played %v", out.Sounds)
	}
}

func TestReloadRefusesAFaultAtAnyStage(t *testing.T) {
	for source, want := range map[string]string{
		"boom boom":                                             "syntax error",
		"error('load')":                                         "load",
		"function init() error('init') end":                     "init",
		"function reloaded() error('migration') end":            "migration",
		"function reloaded() state.f = ('').gmatch('', '') end": "state.f is a function",
		"function update() error('step') end":                   "step",
		"function update() state.f = ('').gmatch('', '') end":   "state.f is a function",
		"function snapshot() return { game.tick > 0 } end":      "snapshot()[1]",
	} {
		_, err := reloadAfterAStep(t, counter+source, false, nil)
		if fault, ok := errors.AsType[*script.Fault](err); !ok || !strings.HasPrefix(fault.Message, want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestASnapshotMayRelyOnTheNewUpdate(t *testing.T) {
	_, err := reloadAfterAStep(t, counter+`
		function update() state.x = 5 end
		function snapshot() return { game.tick > 0 and { text = "a", x = state.x, y = 0 } } end`, false, nil)
	testkit.Must(t, err)
}

func TestALimitIsAFaultWithALineInEveryCallback(t *testing.T) {
	const runaway = "\nlocal function runaway() return pcall(string.rep, 'x', 1e10) end "
	for _, source := range []string{
		"runaway()",
		"init = runaway",
		"update = runaway",
		"reloaded = runaway",
		"autoplay = runaway",
		"function snapshot() runaway() return {} end",
		"function snapshot() return { setmetatable({}, { __index = runaway }) } end",
		"error(setmetatable({}, { __tostring = runaway }))",
		"function update() local s = ('x'):rep(1e7) state.all = { s, s, s, s } end",
	} {
		_, err := reloadAfterAStep(t, "function autoplay() end "+runaway+source, true, nil)
		testkit.WantError(t, err, "main.lua:2: ", " MiB")
	}
}
