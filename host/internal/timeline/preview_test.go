package timeline

import (
	"bytes"
	"fmt"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// box goes one unit a step, whatever dt is, and its width reaches the picture only through update.
func box(width int, more string) *script.Program {
	return vm.Compile(testkit.Main(fmt.Sprintf(`
		function init() state.box = { shape = "rect", x = 0, y = 0, w = 1, h = 1 } end
		function update()
			local box = state.box
			box.prev_x, box.x, box.w = box.x, box.x + 1 + input.x * 100, %d
		end
		function snapshot() return { state.box } end
		%s`, width, more)))
}

// previewed reloads, and works the preview out.
func previewed(t *testing.T, run *Run, program *script.Program) *Preview {
	t.Helper()
	testkit.Must(t, run.Reload(program, false, nil))
	preview := run.Preview()
	for !preview.Done() {
		preview.Work()
	}
	return preview
}

func TestAPreviewShowsThisMomentUnderTheNewRulesAndRecordsNothing(t *testing.T) {
	r := record(t, box(10, ""))
	r.playTo(50)
	x := r.Items()[0].Current.X
	testkit.Must(t, r.Reload(box(300, ""), false, nil))
	r.load()
	file, state := bytes.Clone(r.file.Bytes()), hash(t, r.Run)

	preview := r.Preview()
	for !preview.Done() {
		preview.Work()
	}
	if got := preview.Picture()[0]; got.W != 300 || got.Current.X != x {
		t.Errorf("it shows a width of %v at %v, want 300 at %v", got.W, got.Current.X, x)
	}
	r.load()
	if r.Progress().Tick != 50 || hash(t, r.Run) != state || !bytes.Equal(file, r.file.Bytes()) {
		t.Errorf("the preview changed the run, which is at %+v", r.Progress())
	}
}

func TestAPreviewWithNoStepToPlayAgainStillPassesThroughUpdate(t *testing.T) {
	atTheStart, _ := runUntil(t, box(10, ""), 0, nil)
	withNoHistory, err := Start(box(10, ""), rules.Setup{}, false, nil)
	testkit.Must(t, err)
	testkit.Must(t, withNoHistory.Step(Step{DT: 0.1}, nil))
	failingInThatStep, _ := runUntil(t, box(10, ""), 5, nil)

	for _, run := range []*Run{atTheStart, withNoHistory, failingInThatStep} {
		tick := run.Progress().Tick
		program := box(300, fmt.Sprintf("local plain = update function update() plain() assert(game.tick ~= %d) end", tick))
		if got := previewed(t, run, program).Picture()[0].W; got != 300 || run.Progress().Tick != tick {
			t.Errorf("from tick %d it shows a width of %v, at %+v", tick, got, run.Progress())
		}
	}
}

func TestAPreviewMigratesTheStateAsTheRunDid(t *testing.T) {
	withHeight := func(height int) *script.Program {
		return box(10, fmt.Sprintf(`local plain_init, plain_update = init, update
			function init() plain_init() state.height = %d end
			function update() plain_update() state.box.h = state.height end`, height))
	}
	run, _ := runUntil(t, box(10, ""), 5, nil)
	testkit.Must(t, run.Reload(withHeight(20), false, nil))

	// The first save added the field, and a second one does not set it again.
	shown := previewed(t, run, withHeight(30)).Picture()[0].H
	testkit.Must(t, run.Step(Step{DT: FixedDT}, nil))
	if played := run.Items()[0].H; shown != 20 || played != 20 {
		t.Errorf("the preview showed %v, and the run plays on with %v", shown, played)
	}
}

func TestAPreviewPlaysTheRecordedInputAndThenRests(t *testing.T) {
	run, _ := runUntil(t, box(10, ""), 40, nil)
	for range 10 {
		testkit.Must(t, run.Step(Step{input.Step{X: 10}, FixedDT}, nil))
	}
	seek(t, run, 40)
	twiceAsFast := box(10, "local plain = update function update() plain() state.box.x = state.box.x + 1 end")
	latest, old := previewed(t, run, twiceAsFast).Trails()

	const start, steered = 40, 10 * 10
	newEnd, oldEnd := latest[len(latest)-1], old[len(old)-1]
	if newEnd.Tick != start+PreviewSteps || newEnd.Current.X != start+steered+2*PreviewSteps || oldEnd.Current.X != start+steered+PreviewSteps {
		t.Errorf("at tick %d the trails end at %v, and the old ones at %v", newEnd.Tick, newEnd.Current.X, oldEnd.Current.X)
	}
	seek(t, run, 40)
	if run.Preview() != nil {
		t.Error("the preview outlasts the reload, which the seek dropped")
	}
}

func TestAPreviewFindsAFaultToCome(t *testing.T) {
	for mistake, want := range map[string]string{"error('boom')": "boom", "state.f = ('').gmatch('', '')": "state.f is a function"} {
		run, _ := runUntil(t, box(10, ""), 5, nil)
		program := box(10, "local plain = update function update() plain() if game.tick == 100 then "+mistake+" end end")
		step, fault := previewed(t, run, program).Fault()
		testkit.WantError(t, fault, want)
		if step != 95 || run.Fault() != nil || len(run.History().Faults) > 0 {
			t.Errorf("it comes in step %d, and the run has %v", step, run.History().Faults)
		}
	}
}

func TestAPreviewThatIsDoneHoldsNoVM(t *testing.T) {
	run, _ := runUntil(t, box(10, ""), 5, nil)
	preview := previewed(t, run, box(300, ""))
	for i, branch := range []*Branch{preview.present, preview.stepEarlier, preview.pictured, preview.future.branch, preview.oldFuture.branch} {
		if branch.follower.sim.game != nil {
			t.Errorf("branch %d has one, which counts against the memory of the next save", i)
		}
	}
}
