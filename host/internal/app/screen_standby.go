package app

import (
	"windfall/host/internal/input"
	"windfall/host/internal/ui"
)

// standbyScreen is a pause with no menu, for a modder who is in the editor.
// The field shows each save's preview, and the first control plays on.
type standbyScreen struct {
	screenDefaults
	app       *App
	transport *transport
}

func openStandby(a *App) {
	a.screens.setAboveRoot(&standbyScreen{app: a, transport: newPausedTransport(a)})
}

func (s *standbyScreen) traits() traits { return traits{transport: s.transport} }

func (s *standbyScreen) handle(g ui.Gesture) bool {
	a := s.app
	switch {
	case clicksPauseButton(g):
		a.runs.showMenu()
	case g.Action == ui.Click:
		// A click is how a mouse says "go on", so the game does not get it as a button.
		a.runs.playOn()
	case g.IsControl && !g.Repeat:
		a.runs.playOnByControl()
	case g.Action == ui.Confirm:
		a.runs.playOn()
	case g.Action == ui.Back:
		a.runs.showMenu()
	default:
		return false
	}
	return true
}

func (s *standbyScreen) draw(c *ui.Canvas) { drawPauseButton(s.app, c) }

func (s *standbyScreen) status() string {
	a := s.app
	switch {
	case a.session.Fault() != nil:
		// The banner says that the run is paused, and why.
		return ""
	case a.session.Progress().Finished:
		return joinHints("The run is over", a.keys.ofAction(ui.Back)+" shows the results")
	case a.input.devices.away:
		return joinHints("Paused", trailsLegend(a.session.Preview()))
	case a.input.deviceInUse() == input.Mouse:
		return joinHints("Paused", "Click to play on", a.keys.ofAction(ui.Back)+" menu")
	}
	return joinHints("Paused", "Move to play on", a.keys.ofAction(ui.Back)+" menu")
}
