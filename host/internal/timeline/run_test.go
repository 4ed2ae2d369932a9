package timeline

import (
	"fmt"
	"reflect"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// walker returns rules whose state is padded with ballast bytes. A larger state has its keyframes further apart.
func walker(ballast int, inUpdate string) *script.Program {
	return vm.Compile(testkit.Main(fmt.Sprintf(`
		function init() state.x = 0 state.ballast = ("x"):rep(%d) end
		function update() print(game.tick) state.x = state.x + math.random() %s end
		function snapshot() return { { text = game.tick, x = state.x, y = 0 } } end`, ballast, inUpdate)))
}

func runUntil(t *testing.T, program *script.Program, tick int, out *rules.Output) (run *Run, fault error) {
	t.Helper()
	run, err := Start(program, rules.Setup{Seed: 3}, true, out)
	testkit.Must(t, err)
	for fault == nil && run.Progress().Tick < tick {
		fault = run.Step(Step{DT: 1.0 / 60}, out)
	}
	return run, fault
}

func hash(t *testing.T, run *Run) string {
	t.Helper()
	checkpoint, err := run.Checkpoint()
	testkit.Must(t, err)
	return checkpoint.State.Hash()
}

func TestAFaultRestoresTheLastGoodStepAndAFixContinuesIt(t *testing.T) {
	for _, ballast := range []int{0, 100_000} {
		for mistake, want := range map[string]string{
			"error('boom')":                 "boom",
			"state.x = 0 / 0":               "x must be a finite number",
			"state.f = ('').gmatch('', '')": "state.f is a function",
			"while true do end":             "endless loop",

			"local s = ('x'):rep(1e7) state.all = { s, s, s, s }": "main.lua:3: state.all takes the state past its limit",
		} {
			t.Run(fmt.Sprint(ballast, " ", mistake), func(t *testing.T) {
				t.Parallel()
				run, fault := runUntil(t, walker(ballast, "if game.tick == 75 then "+mistake+" end"), 200, nil)
				testkit.WantError(t, fault, want)
				clean, _ := runUntil(t, walker(ballast, ""), 74, nil)
				if run.Progress().Tick != 74 || hash(t, run) != hash(t, clean) || !reflect.DeepEqual(run.Items()[0], clean.Items()[0]) {
					t.Fatalf("stopped at %+v, shwith the trial step %+v", run.Progress(), run.Items())
				}

				testkit.Must(t, run.Reload(walker(ballast, ""), false, nil))
				testkit.Must(t, run.Step(run.TrialStep(), nil))
				testkit.Must(t, clean.Step(run.TrialStep(), nil))
				if hash(t, run) != hash(t, clean) {
					t.Error("the fixed run differs from one that never failed")
				}
			})
		}
	}
}

func TestAFaultInSavingIsTracedToItsStep(t *testing.T) {
	for tick := 1; tick <= 61; tick++ {
		run, fault := runUntil(t, walker(100_000, fmt.Sprintf("if game.tick == %d then state.f = ('').gmatch('', '') end", tick)), 200, nil)
		testkit.WantError(t, fault, "state.f is a function")
		if run.Progress().Tick != tick-1 {
			t.Errorf("a fault in step %d stopped the run at %d", tick, run.Progress().Tick)
		}
	}
}

func TestARunThatCannotBeRestoredWaitsForNewRules(t *testing.T) {
	run, _ := runUntil(t, walker(0, ""), 5, nil)
	before := hash(t, run)
	run.follower.sim.game = nil // This happens if time or memory runs out while the scripts load again.
	_, err := run.Autoplay(nil)
	testkit.WantError(t, err, "waits for new rules")
	testkit.WantError(t, run.Step(run.TrialStep(), nil), "waits for new rules")
	if run.Progress().Tick != 5 || run.ExportState() != nil || len(run.Items()) != 1 {
		t.Errorf("at %+v, shwith the trial step %+v", run.Progress(), run.Items())
	}
	testkit.Must(t, run.Reload(walker(0, ""), false, nil))
	if hash(t, run) != before || run.Step(run.TrialStep(), nil) != nil || run.Progress().Tick != 6 {
		t.Errorf("the run did not go on from where it was: %+v", run.Progress())
	}
}

func TestStepsThatAreRunAgainAreSilent(t *testing.T) {
	var out rules.Output
	_, fault := runUntil(t, walker(100_000, "assert(game.tick < 30)"), 200, &out)
	if fault == nil || len(out.Lines) != 30 {
		t.Errorf("%d lines, and the fault %v", len(out.Lines), fault)
	}
}

func TestAFixIsTriedOnTheStepThatFailed(t *testing.T) {
	const broken = "assert(not input.pressed.primary)"
	run, _ := runUntil(t, walker(0, broken), 5, nil)
	press := Step{DT: 1.0 / 60}
	press.Input.Pressed.Primary = true
	testkit.WantError(t, run.Step(press, nil), "assertion failed")
	testkit.WantError(t, run.Reload(walker(0, broken+" --[[ no fix ]]"), false, nil), "assertion failed")
	if run.TrialStep() != press || run.Progress().Tick != 5 {
		t.Errorf("at %+v, with the trial step %+v", run.Progress(), run.TrialStep())
	}
}
