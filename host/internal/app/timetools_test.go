package app

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/scene"
	"windfall/loop"
)

// runner moves a dot by speed in each step, and by 100 more while a direction is held. Shift finishes.
func runner(speed int) string {
	return fmt.Sprintf(`function init() state.dot = { shape = "circle", r = 9, x = 0, y = 0 } end
	function update(dt)
		assert(dt == 1 / 60)
		state.dot.prev_x, state.dot.x = state.dot.x, state.dot.x + %d + input.x * 100
		if input.pressed.primary then print("pressed") game.play("ping") end
		if input.pressed.secondary then game.finish { score = game.tick } end
	end
	function snapshot() return { state.dot } end `, speed)
}

func (r *rig) playTo(tick int) {
	r.t.Helper()
	for frames := 0; r.tick() < tick; frames++ {
		r.frame(10)
		if frames > 100_000 {
			r.t.Fatalf("stuck at tick %d", r.tick())
		}
	}
}

// hold keeps a key down for some frames of 10 ms, and returns the x that each drew.
func (r *rig) hold(key input.Key, frames int) (drawn []float32) {
	r.pending.Held = []input.Key{key}
	r.frame(0, key)
	for range frames {
		r.frame(10)
		drawn = append(drawn, r.drawnX())
	}
	r.pending.Held = nil
	r.frame(0)
	return drawn
}

func (r *rig) wait(milliseconds int) {
	for range milliseconds / 10 {
		r.frame(10)
	}
}

func (r *rig) wantX(want float32) {
	r.t.Helper()
	if got := r.shown.Game[0].Current.X; got != want {
		r.t.Errorf("at tick %d, x is %v, want %v", r.tick(), got, want)
	}
}

func wantEvenPace(t *testing.T, drawn []float32, pace float64) {
	t.Helper()
	for i := 1; i < len(drawn); i++ {
		if moved := float64(drawn[i] - drawn[i-1]); math.Abs(moved-pace) > 0.001 {
			t.Fatalf("frame %d moved by %v, want %v", i, moved, pace)
		}
	}
}

func TestHoldingBackspaceRunsSmoothlyBackwardsAndLettingGoPlaysOn(t *testing.T) {
	for _, key := range []input.Key{input.KeyBackspace, input.PadBack} {
		r := newRig(t, runner(1))
		r.playTo(200)
		wantEvenPace(t, r.hold(key, 200), -0.6)
		if r.tick() != 80 || !r.screens.isLive() {
			t.Fatalf("let go at tick %d", r.tick())
		}
		r.playTo(90)
		r.wantX(90)
		r.hold(key, 400)
		if r.tick() != 0 {
			t.Errorf("rewinding past the start ends at %d", r.tick())
		}
	}
}

func TestRewindingPastAnEditPlaysOnUnderTheRulesOnDisk(t *testing.T) {
	for name, lastSave := range map[string]string{"as they are": runner(10), "or the last that worked": "broken ("} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, runner(1))
			r.playTo(100)
			r.save(runner(10))
			r.playTo(120)
			r.save(lastSave)
			r.hold(input.KeyBackspace, 100)
			r.wantX(60)
			r.playTo(70)
			r.wantX(160)
			if (r.ShownError() != nil) != (lastSave == "broken (") {
				t.Errorf("the error on show is %v", r.ShownError())
			}
		})
	}
}

func TestAFinishedRunCanBeRewoundAndFinishesAgainAsPractice(t *testing.T) {
	r := newRig(t, runner(1), storingIn(t.TempDir()))
	finishAt := func(tick int) {
		r.playTo(tick - 1)
		r.frame(17, input.KeyLeftShift)
	}
	finishAt(100)
	r.choose("Look back")
	r.frame(0, input.KeyLeft, input.KeyEnd, input.KeyEscape)
	r.wantOverlay("A new best!")
	r.hold(input.KeyBackspace, 50)
	finishAt(150)
	r.wantOverlay("Practice: the run was rewound")

	scores := r.profile.Scores()
	if len(scores) != 2 || !scores[0].Practice || scores[1].Practice {
		t.Fatalf("the scores are %+v", scores)
	}
	for _, score := range scores {
		if h, err := replay.Load(r.profile.ReplayOf(score), ""); err != nil || h.End().Tick != score.Ticks || !h.Finished {
			t.Errorf("the replay of %v: %v, %+v", score.Points, err, h)
		}
	}
}

func TestTheTimelineScrubsByKeysAndMouseAndMarksReloadsAndFaults(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(100)
	r.save(runner(1) + "local plain = update function update(dt) plain(dt) assert(game.tick <= 200, 'boom') end")
	r.playTo(200)
	r.frame(20)
	r.save(runner(1))
	r.playTo(400)
	r.frame(0, input.KeyEscape)
	r.wantOverlay("Paused", "▼", "×\n", "0:06.66 / 0:06.66")

	for _, move := range []struct {
		key  input.Key
		tick int
		hint string
	}{
		{input.KeyLeft, 340, "plays on from here"}, {',', 339, ""}, {input.PadLB, 338, ""}, {'.', 339, ""}, {input.KeyRight, 399, ""},
		{input.KeyPageUp, 200, "boom"}, {input.KeyPageUp, 100, "Reloaded main.lua"}, {input.KeyPageDown, 200, ""},
		{input.KeyHome, 0, ""}, {',', 0, ""}, {input.KeyEnd, 400, ""},
	} {
		r.frame(200, move.key)
		r.wantOverlay(move.hint)
		if r.drawnX() != float32(move.tick) || r.inMenu() {
			t.Fatalf("%v shows %v, want %d", move.key, r.drawnX(), move.tick)
		}
	}

	r.click("▼")
	r.wantX(100)
	r.pending.Held = []input.Key{input.MouseLeft}
	r.pending.Pointer = input.PointerAt(5000, 0)
	r.frame(10)
	r.wantX(400)
	r.pending.Held = nil
	r.click("−1")
	r.wantX(399)
	r.click("+1")
	r.click("Play")
	r.playTo(401)
	if r.history().Cuts != 0 {
		t.Error("looking back cut the run")
	}
}

func TestAHeldDirectionCrossesALongRun(t *testing.T) {
	r := newRig(t, runner(1))
	for r.tick() < 10_000 {
		r.frame(100)
	}
	r.frame(0, input.KeyEscape)
	r.hold(input.KeyLeft, 500)
	r.wantX(0)
}

func TestSteppingOnFromTheEndPlaysOneNewStep(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(10)
	r.frame(0, input.KeyEscape, '.', '.')
	r.wait(100)
	if r.drawnX() != 12 || r.history().End().Tick != 12 || r.history().Notes != replay.Slowed {
		t.Errorf("it shows %v, with the history %+v", r.drawnX(), r.history().End())
	}
}

func TestASaveInThePastShowsAtOnceAndKeepsTheFuture(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(100)
	r.frame(0, input.KeyEscape, input.KeyLeft)
	r.save(runner(2) + "function reloaded() state.dot.r = 50 end")
	if r.shown.Game[0].W != 100 {
		t.Errorf("it shows %+v", r.shown.Game[0])
	}
	r.frame(0, input.KeyEnd, input.KeyEnter)
	r.playTo(110)
	r.wantX(120)
}

func TestSlowMotionKeepsTheStepAndStaysSmooth(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(10)
	r.frame(0, input.KeyF6, input.KeyF6, input.KeyF6, input.KeyF6)
	wantEvenPace(t, r.hold('X', 200), 0.6/8)
	r.wantOverlay("Slow motion ×1/8")
	wantEvenPace(t, r.hold(input.KeyBackspace, 50), -0.6/8)
	r.frame(0, input.KeyF7, input.KeyF7, input.KeyF7, input.KeyF7)
	wantEvenPace(t, r.hold('X', 20), 0.6)
	if r.ShownError() != nil || r.history().Notes&replay.Slowed == 0 {
		t.Errorf("%v, with the notes %b", r.ShownError(), r.history().Notes)
	}
}

// trailEnd returns the furthest x of the dots, or of the rings.
func (r *rig) trailEnd(rings bool) (x float32) {
	for _, item := range r.shown.OverField {
		isTrailPoint := item.Kind == scene.Rect && item.Current.Y == 0 && item.W < 10
		isRing := item.Stroke > 0
		if isTrailPoint && isRing == rings {
			x = max(x, item.Current.X)
		}
	}
	return x
}

func TestTheLoopPlaysTheLastFiveSecondsAgainUnderEachSave(t *testing.T) {
	r := newRig(t, runner(1))
	r.playTo(200)
	r.frame(17, input.KeyRight, input.KeySpace)
	r.playTo(400)
	r.pending.Held = []input.Key{input.KeyUp}
	r.frame(0, input.KeyUp, input.KeyF2)
	r.wantX(100)
	r.wait(1000)
	r.pending.Away = true
	r.pending.Held = nil
	var ticks []int
	for range 1200 {
		r.frame(10)
		ticks = append(ticks, r.tick())
	}
	if slices.Min(ticks) != 100 || slices.Max(ticks) != 400 || r.trailEnd(false) != 500 {
		t.Errorf("it goes from %d to %d, with trails to %v", slices.Min(ticks), slices.Max(ticks), r.trailEnd(false))
	}

	r.save(runner(3))
	r.save(runner(2))
	if r.tick() != 100 || r.trailEnd(false) != 800 || r.trailEnd(true) != 1100 {
		t.Errorf("at tick %d, the trails end at %v and the earlier ones at %v", r.tick(), r.trailEnd(false), r.trailEnd(true))
	}
	r.save(runner(5) + "local plain = update function update(dt) plain(dt) assert(game.tick < 390, 'late') end")
	r.wait(1000)
	r.wantOverlay("not applied", "late")
	r.wantX(float32(2*r.tick() - 100))
	// It has printed in play and for each save that was taken, but not on its way round.
	r.wantPrinted("pressed pressed pressed")
	if r.tick() < 150 || len(r.sounds) != 1 {
		t.Errorf("at tick %d, it has played %v", r.tick(), r.sounds)
	}

	r.pending.Away = false
	r.frame(0, input.KeyEscape)
	r.wantOverlay("Paused")
	r.wantX(800)
}

func TestAnyControlTakesOverFromTheLoop(t *testing.T) {
	for key, printed := range map[input.Key]string{'D': "", input.KeyEnter: "", input.KeySpace: "pressed", input.MouseLeft: "pressed"} {
		r := newRig(t, runner(1))
		r.playTo(400)
		r.frame(0, input.KeyF2)
		r.save(runner(2))
		r.playTo(150)
		r.frame(0, key)
		r.playTo(160)
		r.frame(0, input.KeyEscape)
		r.wantPrinted(printed)
		if r.history().End() != (replay.Moment{Tick: 160, Edits: 1}) {
			t.Errorf("after %v the history ends at %+v", key, r.history().End())
		}
	}
}

func TestTheLoopCanUndoADeath(t *testing.T) {
	deadly := func(x int) string {
		return runner(1) + fmt.Sprintf("local plain = update function update(dt) plain(dt) if state.dot.x == %d then game.finish { score = 1 } end end", x)
	}
	r := newRig(t, deadly(350))
	r.playTo(350)
	r.save(deadly(1000))
	r.frame(0, input.KeyF2)
	r.wait(100)
	r.frame(0, input.KeyF2, input.KeyEscape)
	r.playTo(360)
	if len(r.profile.Scores()) != 1 {
		t.Errorf("the scores are %+v", r.profile.Scores())
	}
}

func TestTimeToolsLeaveAloneWhatHasNoHistory(t *testing.T) {
	keys := []input.Key{input.KeyF2, input.KeyBackspace, input.KeyHome, ',', '.'}
	title := newRig(t, runner(1), onTitle)
	title.playTo(50)
	title.frame(20, keys...)
	variable := newRig(t, "", func(o *Options) { o.Session.Scheduler = loop.Variable() })
	variable.playTo(50)
	variable.frame(20, keys...)
	variable.wantOverlay("needs a fixed step")
	variable.frame(0, append([]input.Key{input.KeyEscape}, keys...)...)
	for _, r := range []*rig{title, variable} {
		if r.tick() <= 50 || r.session.Playhead().Active() || strings.Contains(r.overlayText(), "Loop") {
			t.Errorf("at tick %d:\n%s", r.tick(), r.overlayText())
		}
	}
}
