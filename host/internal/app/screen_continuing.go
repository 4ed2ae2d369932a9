package app

import (
	"fmt"

	"windfall/host/internal/profile"
	"windfall/host/internal/ui"
)

// continuingScreen shows how far a stored run has been played again, on its way to its end.
// That takes more than a frame or two only for a run that has no resume point.
type continuingScreen struct {
	screenDefaults
	app *App
	// claim is nil once the recording has taken it over.
	claim *profile.Claim
	// from is the tick at which the seek began.
	from int
}

func (s *continuingScreen) handle(g ui.Gesture) bool {
	if g.Action != ui.Back {
		return false
	}
	s.app.runs.showTitle()
	return true
}

// update hands the run to the player once it has arrived, paused, and goes on recording into the same file.
func (s *continuingScreen) update() {
	a := s.app
	if a.session.Playhead().Seeking() {
		return
	}
	claim := s.claim
	s.claim = nil
	a.runs.showNewRun(false)
	a.runs.mode = a.session.Run().History().Setup.Mode
	a.recording.start(claim)
	a.saving.start()
	a.runs.showMenu()
}

// takeScripts leaves a save for the run's end, where the pause menu takes up the scripts on disk.
func (s *continuingScreen) takeScripts() bool { return true }

func (s *continuingScreen) close() { s.claim.Release() }

func (s *continuingScreen) draw(c *ui.Canvas) {
	const width, height, top = 480, 12, 372
	a := s.app
	tick, end := a.session.Progress().Tick, a.session.Playhead().Tick()
	fraction := float32(max(tick-s.from, 0)) / float32(max(end-s.from, 1))

	c.Dim()
	c.Label("Continuing the run", ui.MiddleX, top-44, ui.Style{Size: 36, Ink: ui.Cream})
	c.Box(ui.MiddleX-width/2, top, width, height, height/2, ui.Cream.WithAlpha(60))
	c.Box(ui.MiddleX-width/2, top, width*fraction, height, height/2, ui.Gold)
	hint := joinHints(fmt.Sprintf("%.0f%%", 100*fraction), a.keys.ofAction(ui.Back)+" cancels")
	c.Label(hint, ui.MiddleX, top+48, ui.Style{Size: 22, Ink: ui.Cream})
}
