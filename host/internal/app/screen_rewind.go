package app

import (
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// rewindScreen runs a playhead backwards while a key is held.
type rewindScreen struct {
	screenDefaults
	app       *App
	transport *transport
	// key is held for as long as the rewind lasts. If it is 0, the rewind goes on until any key is pressed.
	key input.Key
	// below is the timeline or the replay to go back to. If it is nil, letting go plays on.
	below screen
	// directionBefore is how the playhead was moving.
	directionBefore int
}

// startRewind plays on afterwards, unless the player had paused.
func startRewind(a *App, key input.Key) {
	s := &rewindScreen{app: a, key: key}
	top := a.screens.top()
	switch {
	case is[*replayScreen](top):
		s.below = top
	case !a.runs.checkHistory():
		return
	case key == 0 || is[*pausedScreen](top) || is[*standbyScreen](top) || is[*timelineScreen](top):
		s.below = openTimeline(a)
	}

	if s.below != nil {
		s.transport = s.below.traits().transport
		a.screens.push(s)
	} else {
		s.transport = newRunTransport(a)
		a.screens.setAboveRoot(s)
	}
	s.directionBefore = s.transport.direction
	s.transport.direction = backwards
	s.transport.drive()
}

// traits has no bar for a rewind during play, because the field must not change its size just as the game goes on.
func (s *rewindScreen) traits() traits {
	return traits{session: s.transport.session, transport: s.transport, hasTimebar: s.below != nil}
}

// handle keeps the directions from seeking, since a player may be holding one, ready to play on.
func (s *rewindScreen) handle(g ui.Gesture) bool {
	if s.key == 0 && g.IsPress() {
		s.stop()
		return true
	}
	return !s.app.commands.Reserves(g.Key)
}

func (s *rewindScreen) update() {
	if s.key == 0 || slices.Contains(s.app.input.held, s.key) {
		return
	}
	if s.below == nil {
		s.app.runs.playOn()
	} else {
		s.stop()
	}
}

// beforeCovered ends the rewind in a pause. The key will be up by the time the other screen closes, and that must not play on.
func (s *rewindScreen) beforeCovered() { s.stop() }

func (s *rewindScreen) stop() {
	if s.below == nil {
		openTimeline(s.app)
	} else {
		s.app.screens.pop()
	}
}

func (s *rewindScreen) close() {
	s.transport.direction = s.directionBefore
	s.transport.drive()
}

// draw stands in for the bar with a line along the very edge.
func (s *rewindScreen) draw(c *ui.Canvas) {
	if s.below != nil {
		return
	}
	const height = 4
	_, end := s.transport.playhead.Span()
	fraction := float32(s.transport.playhead.Position()) / float32(max(end, 1))
	c.Box(0, scene.Height-height, scene.Width*fraction, height, 0, ui.Gold)
}

func (s *rewindScreen) status() string {
	switch {
	case s.key == 0:
		return joinHints("◄◄ Rewind", "Any key stops")
	case s.below == nil:
		return joinHints("◄◄ Rewind "+clock(s.transport.playhead.Tick()), "Let go to play on")
	}
	return "◄◄ Rewind"
}

func (s *rewindScreen) timebar() ui.Timebar { return s.below.timebar() }
