package app

import "windfall/host/internal/session"

// awayLoopScreen loops the last seconds while the player is in another window.
// It loops a copy of the run, so that leaving the window can never rewrite the past as loopScreen does.
type awayLoopScreen struct {
	screenDefaults
	app  *App
	fork *session.Session
	loop *session.Loop
	// fault is why the copy could not play those seconds under the last save, or nil.
	fault error
}

// openAwayLoop reports whether the run has any steps to loop.
func openAwayLoop(a *App) bool {
	if !a.session.Run().HasHistory() {
		return false
	}
	fork, err := a.session.ForkWithHistory()
	if err != nil {
		return false
	}
	loop := fork.Playhead().StartLoop(loopSteps)
	if loop == nil {
		return false
	}
	fork.Playhead().SetVelocity(1)
	loop.Resimulate(a.session.Run().Program())
	a.screens.setAboveRoot(&awayLoopScreen{app: a, fork: fork, loop: loop})
	return true
}

func (s *awayLoopScreen) traits() traits {
	return traits{session: s.fork, copyFault: s.fault, loop: s.loop}
}

func (s *awayLoopScreen) update() {
	if !s.app.input.devices.away {
		openStandby(s.app)
	}
}

// takeScripts reloads the run, and plays the copy's loop again under whatever the run took.
func (s *awayLoopScreen) takeScripts() bool {
	a := s.app
	a.edits.catchUp()
	s.fault = nil
	s.loop.Resimulate(a.session.Run().Program())
	return true
}

func (s *awayLoopScreen) onEvent(event session.Event) {
	if result, ok := event.(session.Resimulated); ok {
		s.fault = result.Refusal
	}
}

func (s *awayLoopScreen) status() string {
	return "Looping a copy of the last five seconds. Your run is paused"
}
