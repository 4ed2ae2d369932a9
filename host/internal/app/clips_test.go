package app

import (
	"image/gif"
	"os"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
)

// clipLength waits for the clip that is being saved, removes it, and returns its hundredths of a second.
func (r *rig) clipLength() (length int) {
	r.t.Helper()
	r.clips.finish()
	path := r.sharedFile(".gif")
	r.frame(0)
	r.wantOverlay("Saved ")
	file, err := os.Open(path)
	testkit.Must(r.t, err)
	defer os.Remove(path)
	defer file.Close()
	decoded, err := gif.DecodeAll(file)
	testkit.Must(r.t, err)
	for _, delay := range decoded.Delay {
		length += delay
	}
	return length
}

func (r *rig) wantStretch(wantFrom, wantTo int) {
	r.t.Helper()
	if from, to := r.clips.stretch(); from != wantFrom || to != wantTo {
		r.t.Errorf("a clip would be from %d to %d, want %d to %d", from, to, wantFrom, wantTo)
	}
}

func TestAClipIsSavedWhileTheGameGoesOn(t *testing.T) {
	r := newRig(t, "", storingIn(t.TempDir()))
	r.frame(0, input.KeyLeftCtrl, 'R')
	r.wantOverlay("Nothing has happened yet")
	r.playTo(30)
	r.frame(0, input.KeyLeftCtrl, 'R')
	r.wantOverlay("Saving a clip")
	r.frame(0, input.KeyLeftCtrl, 'R')
	r.wantOverlay("still being saved")
	r.playTo(40)
	if length := r.clipLength(); length != 50 || r.history().Notes != 0 {
		t.Errorf("30 ticks last %d hundredths, and the run has the notes %b", length, r.history().Notes)
	}
}

func TestAClipIsTheLastSecondsTheLoopOrTheMarkedStretch(t *testing.T) {
	r := newRig(t, "", storingIn(t.TempDir()))
	r.playTo(400)
	r.wantStretch(100, 400)
	r.frame(0, input.KeyF2)
	r.wait(500)
	r.wantStretch(100, 400)
	r.frame(0, input.KeyEscape)

	r.frame(0, input.KeyLeftCtrl, 'M')
	r.wantOverlay("Go to the other end")
	r.frame(200, input.KeyLeft)
	r.wantStretch(340, 400)
	r.wantOverlay("saves these 1.0 s")
	r.frame(0, input.KeyLeftCtrl, 'R')
	if length := r.clipLength(); length != 100 {
		t.Errorf("the marked second lasts %d hundredths", length)
	}
	r.wantStretch(40, 340)

	// Playing on takes a mark away.
	r.frame(0, input.KeyLeftCtrl, 'M')
	r.frame(0, input.KeyEnter)
	r.playTo(350)
	r.wantStretch(50, 350)
}

func TestQuittingFinishesAClip(t *testing.T) {
	r := newRig(t, "", storingIn(t.TempDir()))
	r.playTo(6)
	r.frame(0, input.KeyLeftCtrl, 'R')
	testkit.Must(t, r.Close())
	file, err := os.Open(r.sharedFile(".gif"))
	testkit.Must(t, err)
	defer file.Close()
	_, err = gif.DecodeAll(file)
	testkit.Must(t, err)
}
