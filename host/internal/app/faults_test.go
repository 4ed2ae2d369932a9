package app

import (
	"strings"
	"testing"

	"windfall/host/internal/input"
)

const faultsPlace = "main.lua:9: boom"

func atAFault(t *testing.T) *rig {
	r := newRig(t, runner(1))
	r.playTo(50)
	r.save(failingAt(400, runner(1)))
	r.playTo(399)
	r.wait(100)
	r.wantOverlay("last good step", faultsPlace)
	return r
}

func TestAFaultKeepsItsFileAndLineUntilItIsFixed(t *testing.T) {
	for name, keys := range map[string][]input.Key{
		"Esc, End":                   {input.KeyEscape, input.KeyEnd},
		"Esc, a seek, End":           {input.KeyEscape, input.KeyLeft, input.KeyEnd},
		"Esc, a seek, End, Esc":      {input.KeyEscape, input.KeyLeft, input.KeyEnd, input.KeyEscape},
		"Esc, a seek, End, Enter":    {input.KeyEscape, input.KeyLeft, input.KeyEnd, input.KeyEnter},
		"Esc, Home, Esc":             {input.KeyEscape, input.KeyHome, input.KeyEscape},
		"Esc, a step on":             {input.KeyEscape, '.'},
		"the loop":                   {input.KeyF2},
		"the loop, and out of it":    {input.KeyF2, input.KeyF2},
		"the list of keys, and back": {input.KeyF1, 'X'},
	} {
		t.Run(name, func(t *testing.T) {
			r := atAFault(t)
			for _, key := range keys {
				r.frame(0, key)
				r.wait(200)
				r.wantOverlay(faultsPlace)
			}
			r.save("oops")
			r.wait(200)
			r.wantOverlay(faultsPlace, "main.lua:1: syntax error", "not applied")
			r.wantHidden("old rules play on")

			r.save(failingAt(400, runner(1)) + "-- no fix")
			r.wait(200)
			r.wantOverlay(faultsPlace)

			r.save(runner(1))
			r.wait(200)
			if r.ShownError() != nil || strings.Contains(r.overlayText(), "last good step") {
				t.Errorf("after the fix it shows:\n%s", r.overlayText())
			}
		})
	}
}

func TestPlayingOnFromBeforeAFaultLeavesItBehind(t *testing.T) {
	r := atAFault(t)
	r.frame(0, input.KeyEscape, input.KeyLeft)
	r.wantOverlay("goes on to a fault", faultsPlace)
	r.frame(0, input.KeyEnter)
	r.frame(20)
	r.wantHidden("boom")
}

func TestTheLoopFallsBackToTheLastScriptsThatWorked(t *testing.T) {
	for name, lastSave := range map[string]string{"does not compile": "oops", "fails within the loop": failingAt(200, runner(5))} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, runner(1))
			r.playTo(390)
			r.save(runner(2))
			r.playTo(400)
			r.save(lastSave + " function reloaded() assert(game.tick < 400) end")
			r.frame(0, input.KeyF2)
			r.wait(100)
			r.wantOverlay("not applied")
			if end := r.trailEnd(false); end != 100+2*300 {
				t.Errorf("the trails end at %v, so the loop does not play the last good save", end)
			}
		})
	}
}

func TestARewindEndsInAPauseIfAnythingOpensOverIt(t *testing.T) {
	_, path := played(t)
	for name, open := range map[string]func(*rig){
		"a replay":         func(r *rig) { r.drop(path) },
		"the list of keys": func(r *rig) { r.frame(0, input.KeyF1) },
		"the palette":      func(r *rig) { r.frame(0, input.KeyLeftCtrl, 'P') },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, runner(1))
			r.playTo(200)
			r.pending.Held = []input.Key{input.KeyBackspace}
			r.frame(0, input.KeyBackspace)
			r.wait(500)
			open(r)
			r.wait(500)
			r.pending.Held = nil
			r.wait(100)
			r.frame(0, input.KeyEscape)
			r.wait(500)
			r.wantX(170)
			r.wantOverlay("plays on from here")
			if end := r.history().End().Tick; end != 200 {
				t.Errorf("the run was cut at tick %d", end)
			}
		})
	}
}
