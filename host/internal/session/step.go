package session

import (
	"windfall/host/internal/timeline"
)

func (s *Session) nextStep(dt float64) timeline.Step {
	step := timeline.Step{DT: dt}
	if s.options.Input != nil && !s.demo {
		step.Input = s.options.Input(dt)
	}
	return step
}

func (s *Session) step(step timeline.Step) {
	await := s.await
	if s.options.AwaitStep != nil {
		await = s.options.AwaitStep
	}
	var fault error
	await(func() {
		if s.botPlays() {
			step.Input, fault = s.run.Autoplay(&s.out)
		}
		if fault == nil {
			fault = s.run.Step(step, &s.out)
		}
	})
	if fault == nil {
		s.steps++
	}
	s.emitOutput(s.run.Program(), fault)
	s.setStoppedBy(fault)
}

// goOnAfterFix lets a run that a fault has stopped take the failed step again.
func (s *Session) goOnAfterFix(failedStep timeline.Step) {
	if s.stoppedBy != nil && !s.playhead.active && !s.Progress().Finished {
		s.owedStep = &failedStep
	}
	s.setStoppedBy(nil)
	s.runOwedStep()
}

func (s *Session) runOwedStep() {
	if s.owedStep != nil && s.Playing() {
		step := *s.owedStep
		s.owedStep = nil
		s.step(step)
	}
}

func (s *Session) botPlays() bool { return s.options.Bot || (s.demo && s.run.HasAutoplay()) }

// setStoppedBy makes the run wait on a fault or, with nil, lets it go on.
func (s *Session) setStoppedBy(fault error) {
	s.stoppedBy = fault
	s.syncScheduler()
}

// syncScheduler pauses the scheduler exactly when there is a reason not to step.
func (s *Session) syncScheduler() {
	isHeld := s.paused || s.playhead.active || s.stoppedBy != nil
	isOver := s.run == nil || s.Progress().Finished || s.Ended()
	if isHeld || isOver {
		s.scheduler.Pause()
		s.frame.skipDeferredSteps()
	} else {
		s.scheduler.Resume()
	}
}
