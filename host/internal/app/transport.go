package app

import (
	"slices"
	"time"

	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// These are the directions that a playhead can move in.
const backwards, still, forwards = -1, 0, 1

// transport is the controls of a playhead: play, seek, step and speed. Each screen that has the timeline owns one.
type transport struct {
	app      *App
	session  *session.Session
	playhead *session.Playhead
	speed    *speed
	// direction is how the playhead moves by itself.
	direction int

	// extendsRun is set if stepping on from the end plays a new step.
	extendsRun bool
	// onMove, if set, is called when the player has moved to another tick.
	onMove func()

	// lastJump is how many ticks the latest jump went.
	lastJump   float64
	lastJumpAt time.Time
}

func newTransport(a *App, s *session.Session, speed *speed) *transport {
	return &transport{app: a, session: s, playhead: s.Playhead(), speed: speed}
}

// newRunTransport returns a transport for the player's run.
func newRunTransport(a *App) *transport {
	t := newTransport(a, a.session, &a.runs.speed)
	t.extendsRun = true
	return t
}

// newPausedTransport returns a transport that opens the timeline as soon as it is moved, or nil if the run cannot go back.
func newPausedTransport(a *App) *transport {
	if !a.runs.canGoBack() {
		return nil
	}
	t := newRunTransport(a)
	t.onMove = func() { openTimelineWith(a, t) }
	return t
}

// drive sets the playhead's velocity. It leaves alone a run that is only paused.
func (t *transport) drive() {
	if t.direction != still || t.playhead.Active() {
		t.playhead.SetVelocity(float64(t.direction) * t.speed.rate())
	}
}

func (t *transport) stop() {
	t.direction = still
	t.drive()
}

func (t *transport) atEnd() bool {
	_, end := t.playhead.Span()
	return t.playhead.Position() >= float64(end) || (t.playhead.Tick() == end && t.direction != forwards)
}

func (t *transport) seek(tick int) {
	t.reportMove(func() { t.playhead.Seek(tick) })
}

func (t *transport) reportMove(move func()) {
	before := t.playhead.Tick()
	move()
	if t.onMove != nil && t.playhead.Tick() != before {
		t.onMove()
	}
}

// step stops the playhead, one tick on or back.
func (t *transport) step(direction int) {
	t.direction = still
	if direction == forwards && t.extendsRun && t.atEnd() {
		t.app.edits.catchUp()
		t.reportMove(t.playhead.StepOnce)
	} else {
		t.seek(t.playhead.Tick() + direction)
	}
}

// jump goes a second. It goes further while its key is held, so that any run is crossed in a few seconds.
func (t *transport) jump(direction int) {
	const heldWithin, growth, jumpsAcross = 150 * time.Millisecond, 1.3, 25
	now := t.app.platform.Now()
	if now.Sub(t.lastJumpAt) > heldWithin {
		t.lastJump = 0
	}
	_, end := t.playhead.Span()
	t.lastJump = max(min(t.lastJump*growth, float64(end)/jumpsAcross), session.StepsPerSecond)
	t.lastJumpAt = now
	t.seek(t.playhead.Tick() + direction*int(t.lastJump))
}

func (t *transport) toStart() {
	start, _ := t.playhead.Span()
	t.seek(start)
}

func (t *transport) toEnd() {
	_, end := t.playhead.Span()
	t.seek(end)
}

func (t *transport) toPreviousMark() {
	goal, _ := t.playhead.Span()
	for _, mark := range t.marks() {
		if mark.Tick < t.playhead.Tick() {
			goal = max(goal, mark.Tick)
		}
	}
	t.seek(goal)
}

func (t *transport) toNextMark() {
	_, goal := t.playhead.Span()
	for _, mark := range t.marks() {
		if mark.Tick > t.playhead.Tick() {
			goal = min(goal, mark.Tick)
		}
	}
	t.seek(goal)
}

// marks returns the faults and the reloads that the playhead can reach.
func (t *transport) marks() (marks []ui.Mark) {
	history := t.session.Run().History()
	for _, fault := range history.Faults {
		marks = append(marks, ui.Mark{Tick: fault.Tick, IsFault: true})
	}
	for _, edit := range history.Edits {
		marks = append(marks, ui.Mark{Tick: edit.Tick})
	}
	from, to := t.playhead.Span()
	return slices.DeleteFunc(marks, func(mark ui.Mark) bool { return mark.Tick < from || mark.Tick > to })
}

// standStill stops the run, the loop or the replay on the tick on show, with nothing over the field.
func standStill(a *App) {
	if top := a.screens.top(); isOnPlayersRun(a) && !is[*loopScreen](top) && !is[*timelineScreen](top) {
		if a.runs.canGoBack() {
			openTimeline(a)
		} else {
			openStandby(a)
		}
	}
	if t := a.screens.top().traits().transport; t != nil {
		t.stop()
	}
}
