package timeline

import (
	"context"
	"slices"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

func TestAScanReachesEachStretchWhileTheRunGoesOn(t *testing.T) {
	run, err := Start(vm.Compile(testkit.Main("function init() state.n = 0 end function update() state.n = state.n + 1 end")), rules.Setup{}, true, nil)
	testkit.Must(t, err)
	play := func(steps int) {
		for range steps {
			testkit.Must(t, run.Step(Step{DT: FixedDT}, nil))
		}
	}
	play(990)
	stretches := stretchesBetween(run.History(), replay.Moment{Tick: 10}, run.History().End())
	s := startScan(run, stretches, func(ctx context.Context, f *follower, part stretch, report func(float64)) {
		if f.reach(ctx, part.from) == nil {
			report(f.sim.game.ExportState().(map[string]any)["n"].(float64))
		}
	})
	play(100)
	<-s.ended
	starts, isDone := s.take()
	slices.Sort(starts)
	if want := []float64{10, 330, 630, 930}; !isDone || !slices.Equal(starts, want) {
		t.Errorf("the stretches began at %v, want %v", starts, want)
	}
}
