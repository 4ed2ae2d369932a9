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
}

// openTimeline stands the playhead still where it is. The run must have a history.
func openTimeline(a *App) *timelineScreen { return openTimelineWith(a, newRunTransport(a)) }

// openTimelineWith goes on with another screen's transport, so that a drag or a held key is not cut short.
func openTimelineWith(a *App, t *transport) *timelineScreen {
	s := &timelineScreen{app: a, transport: t}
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
