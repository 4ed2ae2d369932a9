package app

import (
	"fmt"
	"time"

	"windfall/host/internal/session"
	"windfall/host/internal/text"
	"windfall/loop"
)

// stallSpan is longer than any scheduler's clamp, so each has to give time up.
const stallSpan = 500 * time.Millisecond

// stall holds up a frame on purpose, so that the scheduler's policy can be felt.
type stall struct {
	asked bool
	// before is set from the stall until the frame that has to make up for it.
	before *loop.Stats
}

func (a *App) followStall(shown *session.Session) {
	totals := shown.Stats()
	if before := a.stall.before; before != nil && totals.Steps > before.Steps {
		a.announce(fmt.Sprintf("Stalled for %d ms: %s, %.0f ms dropped, %s", stallSpan.Milliseconds(),
			text.Count(totals.Steps-before.Steps, "step"), (totals.Dropped-before.Dropped).Seconds()*1000,
			text.Count(totals.Panics-before.Panics, "panic")))
	}
	asked := a.stall.asked
	if a.stall = (stall{}); asked && shown.Playing() {
		a.stall.before = &totals
		a.platform.Wait(stallSpan)
	} else if asked {
		a.announce("F10 stalls only a game that is being played")
	}
}
