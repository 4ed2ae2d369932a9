package app

import (
	"cmp"
	"crypto/rand"

	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/savedata"
)

// saving takes what the player's run saves to the profile. Demos, replays and copies are never given to it, so they cannot write.
type saving struct {
	app *App
	// run is for the latest run that may write.
	run *profile.SavingRun
	// isHolding is set while a loop is open. Each edit rewrites the history there, and only the last counts.
	isHolding bool
	// heldBack are the writes that wait for that loop to close, or nil.
	heldBack *savedata.Set
}

// start follows the run that the session has just been given, once the run is being recorded.
func (s *saving) start() {
	a := s.app
	run := a.session.Run()
	if a.options.Session.Bot || run.History().Notes&replay.Bot != 0 {
		return
	}
	name := cmp.Or(a.recording.storedName, "unrecorded "+rand.Text())
	s.run = a.profile.SaveFor(name, run.Rules().SavedAtStart())
	run.WatchWrites(s.take)
}

// take is told of the writes at the end of the history, just before their steps are recorded.
func (s *saving) take(writes savedata.Set) {
	s.heldBack = &writes
	if !s.isHolding {
		s.release()
	}
}

func (s *saving) hold() { s.isHolding = true }

func (s *saving) stopHolding() {
	s.isHolding = false
	s.release()
}

// release hands over the writes that were held back. The run's file waits for them, so that a
// crash cannot leave a finished run, which nobody can continue, with its reward unwritten.
func (s *saving) release() {
	if s.heldBack == nil {
		return
	}
	tried := s.run.Keep(*s.heldBack)
	s.heldBack = nil
	if recorder := s.app.recording.stored; recorder != nil {
		recorder.WaitFor(tried)
	}
}

// catchUp gives the profile all that the run has saved, up to its latest step.
func (s *saving) catchUp() {
	s.app.session.UpdateHistory()
	s.release()
}

// current returns the saved data for a run that begins now.
func (s *saving) current() savedata.Set {
	s.app.waiter.await(s.app.profile.RefreshSaved)
	s.catchUp()
	return s.app.profile.Saved()
}
