package app

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/loop"
)

// heavy is a runner whose state is too large for the run's file, and whose steps take a slice for every dozen.
var heavy = runner(1) + `
	local plain_init, plain_update = init, update
	function init() plain_init() state.ballast = ("x"):rep(2e5) end
	function update(dt) plain_update(dt) for _ = 1, 1e5 do end end`

// crash returns a player's folder with the run's files as a kill would leave them now, and the run's path there.
func (r *rig) crash() (dir, run string) {
	r.recording.stored.Sync()
	r.tryToRecord()
	dir = r.t.TempDir()
	testkit.Must(r.t, os.CopyFS(dir, os.DirFS(r.options.ProfileDir)))
	return dir, filepath.Join(dir, "runs", "000001-game.replay")
}

func TestContinueAfterACrashPlaysNothingAgain(t *testing.T) {
	for name, beforeCrash := range map[string]func(*rig){
		"played":   func(*rig) {},
		"reloaded": func(r *rig) { r.save(heavy + " -- edited") },
		"rewound":  func(r *rig) { r.hold(input.KeyBackspace, 10); r.frame(0); r.playTo(r.tick() + 1) },
	} {
		r := newRig(t, heavy, storingIn(t.TempDir()))
		r.playTo(90)
		beforeCrash(r)
		dir, run := r.crash()

		again := newRig(t, heavy, storingIn(dir), onTitle)
		again.wantOverlay("At 0:01")
		again.choose("Continue")
		if !is[*pausedScreen](again.screens.top()) || again.tick() != r.history().End().Tick || again.tick() < 80 {
			t.Errorf("%s: at tick %d it shows\n%s", name, again.tick(), again.overlayText())
		}
		again.choose("Resume")
		again.playTo(100)
		again.wantVerified(run)
	}
}

func TestContinueWithNoResumePointShowsProgressAndCanBeCancelled(t *testing.T) {
	r := newRig(t, heavy, storingIn(t.TempDir()))
	r.playTo(120)
	dir, run := r.crash()
	testkit.Write(t, profile.ResumePointOf(run), "damaged")

	r = newRig(t, heavy, storingIn(dir), onTitle)
	r.choose("Continue")
	r.wantOverlay("Continuing the run", "%", "Esc cancels")
	r.frame(17, input.KeyEscape)
	r.choose("Continue")
	r.save(heavy + " -- edited")
	for is[*continuingScreen](r.screens.top()) {
		before := r.tick()
		r.frame(17)
		if steps := r.tick() - before; steps > 15 {
			t.Fatalf("one frame ran %d steps", steps)
		}
	}
	r.wantOverlay("Paused", "Reloaded")
	r.wantX(120)
	r.wantVerified(run)
}

// watchedPlatform tells of each drawing.
type watchedPlatform struct {
	Platform
	drawn chan scene.Scene
}

func (p watchedPlatform) Draw(s scene.Scene) {
	select {
	case p.drawn <- s:
	default:
	}
}

func TestTheWindowIsDrawnDuringLongWorkAndTheFrameLogSaysSo(t *testing.T) {
	var frames []loop.Frame
	r := newRig(t, runner(1), func(o *Options) { o.AfterFrame = func(f loop.Frame) { frames = append(frames, f) } })
	r.playTo(10)
	x := r.shown.Game[0].Current.X
	frames = nil

	drawn := make(chan scene.Scene)
	r.platform, r.waiter.patience = watchedPlatform{r, drawn}, time.Nanosecond
	var last scene.Scene
	r.waiter.await(func() {
		r.shown.Game[0].Current.X = -1 // Work may change the items of the last picture.
		for range redrawsBeforeStatus {
			last = <-drawn
		}
	})
	r.platform, r.waiter.patience = r, time.Hour
	saysSo := slices.ContainsFunc(last.OverField, func(item scene.Item) bool { return item.Content == "Working…" })
	if !saysSo || last.Game[0].Current.X != x {
		t.Errorf("it drew %+v", last)
	}

	r.frame(3_600_000)
	var total time.Duration
	for _, frame := range frames {
		total += frame.Measured
	}
	if len(frames) <= redrawsBeforeStatus || total != time.Hour {
		t.Errorf("the frames are %+v", frames)
	}
}

func TestAPictureThatIsDrawnAgainAsksNothingOfThePlayers(t *testing.T) {
	r := newRig(t, `function snapshot() return { { text = game.binding("primary"), x = 0, y = 0 } } end`)
	r.waiter.redraw()
	if text := r.shown.Game[0].Content; text != "Space" || r.shown.Bindings != nil {
		t.Errorf("it drew %q, or left the names of keys to be looked up", text)
	}
}

func TestASwarmThatIsDrawnAgainStaysAsItWas(t *testing.T) {
	r := newRig(t, `
		function init() state.s = game.swarm() state.s:add { vx = 60 } end
		function update(dt) state.s:move(dt) end
		function snapshot() return { { swarm = state.s, shape = "circle", r = 1 } } end`)
	step := func() { testkit.Must(t, r.session.Run().Step(timeline.Step{DT: timeline.FixedDT}, nil)) }
	for name, work := range map[string]func(){
		"one step":   func() { r.waiter.awaitStep(step) },
		"two steps":  func() { r.waiter.awaitStep(step); r.waiter.awaitStep(step) },
		"other work": func() { r.waiter.await(func() { step(); step() }) },
	} {
		r.playTo(r.session.Progress().Tick + 3)
		want := r.shown.Game[0].Bodies.At(0)
		work()
		r.waiter.redraw()
		if got := r.shown.Game[0].Bodies.At(0); got != want {
			t.Errorf("after %s it drew %+v, want %+v", name, got, want)
		}
	}
}
