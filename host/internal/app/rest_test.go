package app

import (
	"testing"
	"time"

	"windfall/host/internal/input"
)

const movingDot = `function init() state.x = 0 end
	function update() state.x = state.x + SPEED end
	function snapshot() return { { shape = "circle", r = 5, x = state.x, prev_x = state.x - SPEED, y = 9 } } end
	SPEED = `

func TestOnlyAGameThatStandsStillRests(t *testing.T) {
	r := newRig(t, movingDot+"1")
	for range 10 {
		r.frame(17)
	}
	if r.framesAtRest != 0 {
		t.Fatalf("%d frames of play were at rest", r.framesAtRest)
	}
	r.frame(17, input.KeyEscape)
	r.frame(17)
	if r.framesAtRest == 0 {
		t.Fatal("a paused game does not rest")
	}

	r.framesAtRest = 0
	r.save(movingDot + "2")
	for frames := 0; r.framesAtRest == 0; frames++ {
		if frames > 100 {
			t.Fatal("the game does not rest again after a save")
		}
		r.frame(17)
	}
	if !r.session.Preview().Done() {
		t.Error("the game rests while the trails of a save are still being worked out")
	}
}

func TestASleepIsNotPlayedAfterThePause(t *testing.T) {
	r := newRig(t, movingDot+"1")
	r.frame(17)
	r.frame(0, input.KeyEscape)
	r.sleep = 100 * time.Millisecond
	for range 30 {
		r.frame(0)
	}
	pausedAt := r.tick()
	r.frame(0, input.KeyEscape)
	if !r.session.Playing() || r.tick() != pausedAt {
		t.Errorf("the run went from tick %d to %d at once; it is playing: %v", pausedAt, r.tick(), r.session.Playing())
	}
}
