package app

import (
	"cmp"

	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// loopSteps is the length of the loop.
const loopSteps = 5 * session.StepsPerSecond

// loopScreen goes round the last seconds of the run, and plays them again under each save.
type loopScreen struct {
	screenDefaults
	app       *App
	loop      *session.Loop
	transport *transport
}

// openLoop does nothing if the run has no steps to go back to.
func openLoop(a *App) {
	loop := a.session.Playhead().StartLoop(loopSteps)
	if loop == nil {
		return
	}
	s := &loopScreen{app: a, loop: loop, transport: newTransport(a, a.session, &a.runs.speed)}
	a.screens.setAboveRoot(s)
	a.saving.hold()
	s.transport.direction = forwards
	s.takeScripts()
}

// toggleLoop starts the loop, sets one going that was stopped by a step, or leaves it.
func toggleLoop(a *App) {
	s, isLooping := a.screens.top().(*loopScreen)
	switch {
	case isLooping && s.transport.direction == still:
		s.transport.direction = forwards
	case isLooping:
		s.leave()
	case a.runs.checkHistory():
		openLoop(a)
	}
}

func (s *loopScreen) traits() traits {
	return traits{transport: s.transport, hasTimebar: true, loop: s.loop}
}

func (s *loopScreen) handle(g ui.Gesture) bool {
	switch {
	case g.IsControl && g.Repeat:
		// A direction that was already held when the loop began neither takes over nor seeks.
	case g.IsControl:
		s.app.runs.playOnByControl()
	case g.Action == ui.Confirm:
		s.app.runs.playOn()
	case g.Action == ui.Back:
		s.leave()
	default:
		return false
	}
	return true
}

// leave pauses at the loop's end, which is where the player was.
func (s *loopScreen) leave() {
	_, end := s.transport.playhead.Span()
	s.transport.seek(end)
	s.app.runs.showMenu()
}

func (s *loopScreen) close() {
	s.loop.End()
	s.app.saving.stopHolding()
}

func (s *loopScreen) takeScripts() bool {
	s.loop.Resimulate(s.app.edits.scriptsOfRun().preferred())
	return true
}

func (s *loopScreen) onEvent(event session.Event) {
	result, ok := event.(session.Resimulated)
	if !ok {
		return
	}
	edits := &s.app.edits
	if result.Refusal == nil {
		edits.announce(result.Program, edits.scriptsOfRun().lastGood)
		s.transport.direction = forwards
	}
	if fallback := edits.scriptsOfRun().noteResult(result.Program, result.Refusal); fallback != nil {
		s.loop.Resimulate(fallback)
	}
}

func (s *loopScreen) timebar() ui.Timebar {
	bar := runTimebar(s.app, s.transport)
	bar.Close.Press = s.leave
	bar.Hint = cmp.Or(bar.Hint, s.hint())
	if s.loop.IsTryingEdit() {
		bar.Hint = "Playing the loop again under the new rules…"
	}
	return bar
}

func (s *loopScreen) hint() string {
	keys := s.app.keys
	leaving := joinHints("Move to take over", keys.ofAction(ui.Back)+" leaves")
	if s.transport.direction == still {
		return joinHints(keys.ofCommand(loopCommand)+" goes on looping", keys.ofCommands(stepBackCommand, stepOnCommand)+" step", leaving)
	}
	return joinHints("Save a script to replay this under the new rules", keys.ofCommands(slowerCommand, fasterCommand)+" speed", leaving)
}
