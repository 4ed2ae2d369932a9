package app

import (
	"windfall/host/internal/notice"
	"windfall/host/internal/session"
)

// botScreen lets the bot play a copy of the run while the player is in another window.
// The run itself is paused, and the copy is thrown away.
type botScreen struct {
	screenDefaults
	app  *App
	fork *session.Session
	rest restTimer
}

// openBot reports whether there is a bot, and a run that it can play on.
func openBot(a *App) bool {
	if !a.session.Run().HasAutoplay() {
		a.notices.Add(notice.News, "These rules have no bot, so the game is paused")
		return false
	}
	if a.session.Fault() != nil {
		return false
	}
	fork, err := a.session.ForkForBot()
	if err != nil {
		return false
	}
	a.screens.setAboveRoot(&botScreen{app: a, fork: fork})
	return true
}

func (s *botScreen) traits() traits { return traits{session: s.fork, copyFault: s.fork.Fault()} }

// update starts a copy that has finished again. One that has failed stays on screen until a save.
func (s *botScreen) update() {
	a := s.app
	if !a.input.devices.away {
		openStandby(a)
	} else if s.fork.Progress().Finished && s.rest.isOver(a.platform.Now()) {
		s.startAgain()
	}
}

func (s *botScreen) startAgain() {
	if !openBot(s.app) {
		openStandby(s.app)
	}
}

// takeScripts reloads the run, and then the copy, so that the bot plays on under whatever the run took.
func (s *botScreen) takeScripts() bool {
	a := s.app
	before := a.session.Run().Program()
	a.edits.catchUp()
	if program := a.session.Run().Program(); program != before && s.fork.Reload(program) != nil {
		s.startAgain()
	}
	return true
}

func (s *botScreen) status() string { return "The bot is playing a copy. Your run is paused" }
