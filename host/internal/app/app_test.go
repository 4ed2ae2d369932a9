package app

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
)

// mover returns rules that move an item 60 units in each step, and then run inUpdate.
func mover(inUpdate string) string {
	return `function init() state.x = 0 state.prev_x = 0 end
		function update() state.prev_x = state.x state.x = state.x + 60 ` + inUpdate + ` end
		function snapshot() return { { text = "o", x = state.x, prev_x = state.prev_x, y = 0 } } end `
}

func TestNothingEverMovesBackwards(t *testing.T) {
	r := newRig(t, mover("assert(game.tick ~= 12)"))
	last := r.drawnX()
	frames := func(count, milliseconds int, keys ...input.Key) {
		t.Helper()
		for range count {
			r.frame(milliseconds, keys...)
			if x := r.drawnX(); x < last {
				t.Fatalf("at tick %d it moved back from %v to %v", r.tick(), last, x)
			}
			last = r.drawnX()
			keys = nil
		}
	}
	for range 4 {
		frames(3, 7)
		before := last
		frames(5, 1000, input.KeyEscape)
		r.wantOverlay("Paused")
		frames(1, 1000, input.KeyEscape)
		if last != before {
			t.Fatalf("a pause moved it from %v to %v", before, last)
		}
	}
	frames(30, 7)
	r.wantOverlay("last good step")
	r.saves <- edit(mover(""))
	frames(10, 7)
	if r.tick() < 15 || r.session.Stats().Panics != 0 {
		t.Errorf("at tick %d, with %+v", r.tick(), r.session.Stats())
	}
}

func TestEditsApplyBetweenStepsAndLeaveTheSchedulerAlone(t *testing.T) {
	r := newRig(t, mover("print('a' .. game.tick)"))
	r.frame(40)
	before := r.session.Stats()
	r.save(mover("print('b' .. game.tick)"))
	r.wantOverlay("Reloaded main.lua")
	if after := r.session.Stats(); after.Owed != before.Owed || after.Steps != before.Steps {
		t.Errorf("the reload changed %+v to %+v", before, after)
	}
	r.frame(10)

	r.save(mover("\n  print(nil .. '\x1b')"))
	r.wantOverlay("not applied", "main.lua:3: attempt to concatenate", `3 | print(nil .. '\027')`)
	r.frame(17)
	r.frame(17)
	r.wantPrinted("a1 a2 b3 b4 b5")
	if len(r.errors) != 1 {
		t.Errorf("reported %v", r.errors)
	}
}

func TestUndoingABrokenEditClearsTheBannerAndReloadsNothing(t *testing.T) {
	const source = "function reloaded() print('reloaded') end"
	r := newRig(t, source)
	r.save("oops")
	r.saves <- Edit{Err: errors.New("the disk is gone")}
	r.frame(0)
	r.wantOverlay("the disk is gone")
	r.save(source)
	r.wantPrinted("")
	if text := r.overlayText(); text != "" {
		t.Errorf("the overlay has %q", text)
	}
}

func TestAFixContinuesWithTheStepThatFailed(t *testing.T) {
	r := newRig(t, mover("assert(not input.pressed.primary) print(game.tick)"))
	r.frame(40)
	r.frame(100, input.KeySpace)
	r.frame(5000, input.KeySpace)
	r.wantOverlay("last good step", "assertion failed")
	r.save(mover("print(game.tick .. (input.pressed.primary and '!' or ''))"))
	r.frame(20)
	r.wantPrinted("1 2 3! 4")
}

func TestRulesBrokenAtLaunchWaitForAFix(t *testing.T) {
	r := newRig(t, "update = nil")
	r.frame(1000, input.KeyEscape, input.KeyF5)
	r.wantOverlay("cannot start", "update()")
	r.save(mover("print(game.tick)"))
	r.frame(20)
	r.wantPrinted("1")
}

func TestRestartTakesRulesThatCouldNotTakeOver(t *testing.T) {
	r := newRig(t, "function init() state.x = 1 end")
	r.save("function init() state.x = {} end function update() print(#state.x) end")
	r.wantOverlay("not applied")
	r.frame(0, input.KeyF5)
	r.frame(20)
	r.save("oops")
	r.frame(0, input.KeyF5)
	r.frame(20)
	r.wantPrinted("0 0")
	r.wantOverlay("not applied")
}

func TestGameOverEndsTheBurstAndOffersARetry(t *testing.T) {
	r := newRig(t, "function update() print(input.pressed.primary) if game.tick == 2 then game.finish { score = 250 } end end")
	r.frame(130)
	r.frame(100, input.KeySpace)
	r.wantOverlay("Game over", "250")
	r.frame(1000, input.KeySpace)
	r.frame(20)
	r.wantPrinted("false false false")
	if r.tick() != 1 {
		t.Errorf("the new run is at tick %d", r.tick())
	}
}

func TestASlowScriptStillLetsEscapeAndCloseThrough(t *testing.T) {
	for name, events := range map[string]input.Events{"escape": {Pressed: []input.Key{input.KeyEscape}}, "close": {Close: true}} {
		r := newRig(t, "")
		r.stepTime = 200 * time.Millisecond
		r.onStep = func(tick int) {
			if tick == 10 {
				r.pending = events
			}
		}
		r.frame(200)
		r.frame(0)
		if stats := r.session.Stats(); r.tick() != 10 || r.session.Playing() || stats.Steps != 10 {
			t.Errorf("%s: at tick %d, with %+v", name, r.tick(), stats)
		}
	}
}

func TestTheStatsOverlayShowsTheSchedulersFigures(t *testing.T) {
	r := newRig(t, "")
	r.stepTime = 3 * time.Millisecond
	r.frame(1000, input.KeyF3)
	r.frame(1) // This frame lasts 25 ms, because the 8 steps before it took 24.
	want := []string{"×", "Stats", "F3 closes", "fps", "1.0", "steps a frame", "1", "alpha", "0.50", "panics", "1", "dropped", "0.867 s", "in Lua", "0.90 ms",
		"Where the time goes", "Ctrl+U"}
	if got := strings.Split(r.overlayText(), "\n"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if bars := len(r.shown.Overlay) - len(want); bars < 120 {
		t.Errorf("the graph has only %d bars", bars)
	}
}

func TestAnEditInTheSameFrameDoesNotUndoAClose(t *testing.T) {
	r := newRig(t, "oops")
	r.pending.Close = true
	r.save("")
	if !r.session.Ended() {
		t.Error("the window would stay open")
	}
}

func TestARefusedEditDoesNotHideTheFaultThatItUncovers(t *testing.T) {
	// A large state is saved rarely, so the edit makes the first save that finds state.f.
	r := newRig(t, `function init() state.ballast = ("x"):rep(1e5) end
		function update() if game.tick == 3 then state.f = ('').gmatch('', '') end end`)
	r.frame(100)
	r.save("oops")
	r.frame(100)
	testkit.WantError(t, r.session.Fault(), "state.f is a function")
	if r.tick() != 2 {
		t.Errorf("it played on to tick %d", r.tick())
	}
}

func TestTheTimeThatARunTakesToStartIsNotPlayed(t *testing.T) {
	r := newRig(t, `function init() print "slowly" end`)
	r.onPrint = func() { r.now = r.now.Add(time.Second) }
	r.frame(0, input.KeyF5)
	r.frame(20)
	if r.tick() != 1 {
		t.Errorf("20 ms into a new run, it is at tick %d", r.tick())
	}
}
