package session

import (
	"windfall/host/internal/rules"
)

// These methods inspect the tick on show, and never change the run. The session must have a run.

// StandsStill reports whether the tick on show is the one that the run is at, and will stay.
func (s *Session) StandsStill() bool {
	return !s.Playing() && s.playhead.velocity == 0 && !s.playhead.seeking && s.playhead.cachedFrame == nil
}

// ProfileStep counts where the instructions of the step on show went. The run must have a history and a step.
func (s *Session) ProfileStep() (breakdown rules.Breakdown, err error) {
	s.UpdateHistory()
	s.await(func() { breakdown, err = s.run.ProfileStep(s.Progress().Tick) })
	return breakdown, err
}

// Draw makes the picture on show again, so that its things can be found in state.
func (s *Session) Draw() (drawing *rules.Drawing, err error) {
	s.playhead.FinishSeek()
	s.await(func() { drawing, err = s.run.Draw() })
	return drawing, err
}
