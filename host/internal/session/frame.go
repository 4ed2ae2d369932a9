package session

import (
	"time"

	"windfall/loop"
)

// Deadline reports whether the time for running steps is up. A nil one never passes.
//
// A frame always runs its first step. If the deadline passes before its last, the call
// returns with MidFrame true, so that the driver can read its input. FinishFrame then goes on.
type Deadline func() bool

// frame is the frame under way, or else the latest.
type frame struct {
	// scheduled is the frame as the scheduler made it, and isOpen is set until FrameEnded is emitted.
	scheduled loop.Frame
	isOpen    bool

	deadline Deadline
	stepsRun int
	// deferred has the length of each step that is due, and that the deadline has put off.
	deferred []float64

	// These count, over all frames, the deferred steps that a pause or a stop has cancelled.
	skippedSteps int
	skippedTime  time.Duration
}

func (f *frame) deadlineHasPassed() bool { return f.deadline != nil && f.deadline() }

func (f *frame) skipDeferredSteps() {
	for _, dt := range f.deferred {
		f.skippedSteps++
		f.skippedTime += loop.Seconds(dt)
	}
	f.deferred = nil
}

// Advance runs a frame that took elapsed, and returns what happened.
func (s *Session) Advance(elapsed time.Duration, deadline Deadline) []Event {
	s.beginFrame(deadline)
	s.scheduler.Advance(elapsed)
	return s.endFrameIfDone()
}

// AdvanceTo is Advance for the frame that begins at a time.
func (s *Session) AdvanceTo(now time.Time, deadline Deadline) []Event {
	s.beginFrame(deadline)
	s.scheduler.Tick(now)
	return s.endFrameIfDone()
}

// MidFrame reports whether a deadline has cut the frame short.
func (s *Session) MidFrame() bool { return s.frame.isOpen }

// FinishFrame goes on with a frame that was cut short, until another deadline.
func (s *Session) FinishFrame(deadline Deadline) []Event {
	s.frame.deadline = deadline
	for len(s.frame.deferred) > 0 {
		dt := s.frame.deferred[0]
		s.frame.deferred = s.frame.deferred[1:]
		s.runScheduledStep(dt)
		if s.frame.deadlineHasPassed() {
			break
		}
	}
	return s.endFrameIfDone()
}

// Stats returns the scheduler's totals. A step that was cancelled in mid-frame counts as dropped time.
func (s *Session) Stats() loop.Stats {
	stats := s.scheduler.Stats()
	stats.Steps -= s.frame.skippedSteps
	stats.Simulated -= s.frame.skippedTime
	stats.Dropped += s.frame.skippedTime
	return stats
}

func (s *Session) beginFrame(deadline Deadline) {
	s.frame.skipDeferredSteps()
	s.frame.deadline = deadline
	s.frame.stepsRun = 0
	s.runOwedStep()
}

func (s *Session) runScheduledStep(dt float64) {
	s.frame.stepsRun++
	s.step(s.nextStep(dt))
}

func (s *Session) endFrameIfDone() []Event {
	if s.frame.isOpen && len(s.frame.deferred) == 0 {
		s.frame.isOpen = false
		s.frame.scheduled.Steps = s.frame.stepsRun
		s.playhead.advance(s.frame.scheduled.Elapsed)
		if preview := s.Preview(); preview != nil && !preview.Done() {
			s.await(preview.Work)
		}
		s.emitProofreading(nil)
		s.emit(FrameEnded{s.frame.scheduled})
	}
	return s.TakeEvents()
}

// scheduled is the session as its scheduler sees it. It keeps Update and Render out of Session's own methods.
type scheduled struct{ session *Session }

func (s scheduled) Update(dt float64) {
	frame := &s.session.frame
	if len(frame.deferred) > 0 || (frame.stepsRun > 0 && frame.deadlineHasPassed()) {
		frame.deferred = append(frame.deferred, dt)
		return
	}
	s.session.runScheduledStep(dt)
}

func (s scheduled) Render(frame loop.Frame) {
	s.session.frame.scheduled = frame
	s.session.frame.isOpen = true
}
