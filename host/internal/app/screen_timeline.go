package app

import (
	"cmp"

	"windfall/host/internal/ui"
)

// timelineScreen shows a tick of the player's run, with nothing over the field.
type timelineScreen struct {
	screenDefaults
	app       *App
	transport *transport
	// triedAt is the tick at which the scripts on disk were last tried, or -1 once the playhead has left that tick.
	triedAt int
}

// openTimeline stands the playhead still where it is. The run must have a history.
func openTimeline(a *App) *timelineScreen { return openTimelineWith(a, newRunTransport(a)) }

// openTimelineWith goes on with another screen's transport, so that a drag or a held key is not cut short.
func openTimelineWith(a *App, t *transport) *timelineScreen {
	s := &timelineScreen{app: a, transport: t, triedAt: -1}
	a.screens.setAboveRoot(s)
	t.onMove = nil
	t.playhead.SetVelocity(0)
	return s
}

func (s *timelineScreen) traits() traits { return traits{transport: s.transport, hasTimebar: true} }

func (s *timelineScreen) handle(g ui.Gesture) bool {
	switch g.Action {
	case ui.Confirm:
		s.app.runs.playOn()
	case ui.Back:
		s.app.runs.showMenu()
	default:
		return false
	}
	return true
}

// update takes up the scripts on disk wherever the player would expect to see them: at
// the end of the run, and at any tick while the editor has the focus. The past is otherwise shown as it was played.
func (s *timelineScreen) update() {
	playhead := s.transport.playhead
	if playhead.Tick() == s.triedAt || playhead.Seeking() {
		return
	}
	s.triedAt = -1
	if s.transport.atEnd() || s.app.input.devices.away {
		s.triedAt = playhead.Tick()
		s.app.edits.catchUp()
	}
}

func (s *timelineScreen) status() string {
	a := s.app
	if a.session.Run().Program().Fingerprint() == a.edits.scriptsOfRun().lastGood.Fingerprint() {
		return ""
	}
	return "As it was played, under older scripts"
}

func (s *timelineScreen) timebar() ui.Timebar {
	a, keys := s.app, s.app.keys
	bar := runTimebar(a, s.transport)
	if a.input.devices.away {
		bar.Hint = cmp.Or(bar.Hint, trailsLegend(a.session.Preview()), "Save a script to see this moment under the new rules")
	}
	bar.Hint = cmp.Or(bar.Hint, joinHints(
		keys.ofAction(ui.Confirm)+" plays on from here",
		transportHints(a),
		keys.ofCommand(loopCommand)+" loops",
		keys.ofAction(ui.Back)+" menu",
	))
	return bar
}
