package app

import (
	"fmt"
	"time"

	"windfall/host/internal/notice"
	"windfall/host/internal/session"
	"windfall/host/internal/text"
	"windfall/loop"
)

// stallTime is longer than any scheduler's clamp, so each has to give time up.
const stallTime = 500 * time.Millisecond

// stall holds up a frame on purpose, so that the scheduler's policy can be felt.
type stall struct {
	app   *App
	asked bool
	// before is the scheduler's totals, from the stall until the frame that has to make up for it.
	before *loop.Stats
}

func (s *stall) ask() { s.asked = true }

// afterSteps reports on a stall in the last frame, and makes one that was asked for in this.
func (s *stall) afterSteps(shown *session.Session) {
	a := s.app
	totals := shown.Stats()
	if s.before != nil && totals.Steps > s.before.Steps {
		a.notices.Add(notice.News, describeStall(*s.before, totals))
	}
	s.before = nil
	if !s.asked {
		return
	}
	s.asked = false
	if !shown.Playing() {
		a.notices.Add(notice.News, "Only a game that is being played can be stalled")
		return
	}
	s.before = &totals
	a.platform.Wait(stallTime)
}

func describeStall(before, after loop.Stats) string {
	return fmt.Sprintf("Stalled for %d ms: %s, %.0f ms dropped, %s",
		stallTime.Milliseconds(),
		text.Count(after.Steps-before.Steps, "step"),
		(after.Dropped-before.Dropped).Seconds()*1000,
		text.Count(after.Panics-before.Panics, "panic"))
}
