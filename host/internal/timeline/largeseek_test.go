package timeline

import (
	"slices"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

// A state of 200 KB costs more to save than all the steps of this run cost to play.
func TestASeekSavesALargeStateSeldomAndStillNoticesASnapshotThatChangesIt(t *testing.T) {
	const end, goal = 600, 590
	for _, c := range []struct {
		inSnapshot    string
		wantKeyframes []int
	}{
		{"", []int{300, 450, 540, 570}},
		{"if game.tick == 40 then state.n = 0 end", nil},
	} {
		r := record(t, vm.Compile(testkit.Main(`
			function init() state.n, state.text = 0, ("x"):rep(200000) end
			function update() state.n = state.n + 1 end
			function snapshot() `+c.inSnapshot+` return { { text = state.n, x = 0, y = 0 } } end`)))
		for range goal {
			testkit.Must(t, r.Step(Step{DT: FixedDT}, nil))
		}
		want := hash(t, r.Run)
		for range end - goal {
			testkit.Must(t, r.Step(Step{DT: FixedDT}, nil))
		}

		history := r.load()
		opened, err := Open(history, 0)
		testkit.Must(t, err)
		seek(t, opened, goal)
		if got := hash(t, opened); got != want {
			t.Errorf("with %q the seek gives %v, want %v", c.inSnapshot, got, want)
		}
		var keyframes []int
		for tick := replay.StepsPerHash; tick < goal; tick += replay.StepsPerHash {
			if frame, _ := history.KeyframeFor(history.At(tick)); frame.Tick == tick {
				keyframes = append(keyframes, tick)
			}
		}
		if c.wantKeyframes != nil && !slices.Equal(keyframes, c.wantKeyframes) {
			t.Errorf("the seek left keyframes at %v", keyframes)
		}
	}
}
