package timeline

import (
	"testing"
	"time"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
)

func playedFor(t *testing.T, steps int, source string) *Run {
	run, err := Start(vm.Compile(testkit.Main(source)), rules.Setup{}, true, nil)
	testkit.Must(t, err)
	for range steps {
		testkit.Must(t, run.Step(Step{DT: FixedDT}, nil))
	}
	return run
}

func finishedWatch(t *testing.T, run *Run, source string) *Watch {
	expression, err := rules.ParseExpression(source)
	testkit.Must(t, err)
	watch := NewWatch(expression)
	finish(watch, run)
	return watch
}

func finish(watch *Watch, run *Run) {
	for watch.Follow(run); watch.IsBusy(); watch.Follow(run) {
		time.Sleep(time.Millisecond)
	}
}

func TestAWatchSeesWhatASnapshotChangesAndWhatAReloadDoes(t *testing.T) {
	const counter = "function init() state.n = 0 end function snapshot() state.n = state.n + 1 return {} end "
	run := playedFor(t, 700, counter+"scale = 1")
	testkit.Must(t, run.Reload(vm.Compile(testkit.Main(counter+"scale = -1")), false, nil))
	watch := finishedWatch(t, run, "state.n * scale")
	testkit.Must(t, watch.Err())
	for tick, want := range map[int]float64{0: 1, 1: 2, 299: 300, 300: 301, 699: 700, 700: -701} {
		if got := watch.At(tick); got.Number != want {
			t.Errorf("at tick %d it has %+v, want %v", tick, got, want)
		}
	}
}

func TestAWatchFindsAChangeDeepInALargeTable(t *testing.T) {
	run := playedFor(t, 90, `
		function init() state.all = {} for i = 1, 300 do state.all[i] = { i } end end
		function update() if game.tick == 77 then state.all[299][1] = 0 end end`)
	if tick, found, _ := finishedWatch(t, run, "state.all").Find(Search{Last: 90}); !found || tick != 77 {
		t.Errorf("it changes at tick %d (%v)", tick, found)
	}
}

func TestAWatchStopsAtALimitAndAtADivergence(t *testing.T) {
	run := playedFor(t, 100, "local hidden = 0 function update() hidden = hidden + 1 state.n = hidden end")
	testkit.WantError(t, finishedWatch(t, playedFor(t, 30, ""), "game.tick == 5 and ('x'):rep(1e9)").Err(), "at tick 5", "longer than")
	watch := finishedWatch(t, run, "state.n")
	testkit.Must(t, watch.Err())
	// To read on, the watch must restore a keyframe, and that loses the hidden variable.
	for range 600 {
		testkit.Must(t, run.Step(Step{DT: FixedDT}, nil))
	}
	finish(watch, run)
	testkit.WantError(t, watch.Err(), "diverges after tick")
	for tick := 1; tick <= 700; tick++ {
		if got := watch.At(tick); got.Kind != rules.Unread && got.Number != float64(tick) {
			t.Fatalf("at tick %d it has the wrong value %+v", tick, got)
		}
	}
}

func TestAPrintoutCountsWhatItLeavesOut(t *testing.T) {
	var printed Printout
	printed.output().Lines = make([]string, maxPrintoutLines+7)
	printed.take(1)
	if len(printed.Lines) != maxPrintoutLines || printed.LeftOut != 7 {
		t.Errorf("it has %d lines, and left out %d", len(printed.Lines), printed.LeftOut)
	}
	manual.WantLimit(t, "loop-printed-lines", maxPrintoutLines)
	manual.WantLimit(t, "loop-printed-mib", maxPrintoutBytes>>20)
	manual.WantLimit(t, "ask-mib", maxAskedBytes>>20)
	manual.WantLimit(t, "verify-differences", MaxMismatches)
}
