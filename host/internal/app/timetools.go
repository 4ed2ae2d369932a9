package app

import (
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// loopSteps is the length of the loop.
const loopSteps = 5 * session.StepsPerSecond

func isRewindKey(key input.Key) bool { return key == input.KeyBackspace || key == input.PadBack }

// shownDeck is a replay's while one is being watched.
func (a *App) shownDeck() *deck {
	if a.viewer != nil {
		return &a.viewer.deck
	}
	return &a.deck
}

// canTravel is false behind the title, and under a page that was opened from another.
func (a *App) canTravel() bool { return !a.onTitle && a.session.Started() && len(a.menus.stack) <= 1 }

// mayTravel is canTravel for a player who has asked to, and so is told why not.
func (a *App) mayTravel() bool {
	if a.canTravel() && !a.session.HasHistory() {
		a.announce("Going back in time needs a fixed step")
	}
	return a.canTravel() && a.session.HasHistory()
}

// showsBarInPause lets the pause page share the keys with the timeline.
func (a *App) showsBarInPause() bool {
	return a.canTravel() && a.inMenu() && a.session.HasHistory() && !a.session.Progress().Finished
}

// startRewind plays on afterwards, unless the player had paused.
func (a *App) startRewind() {
	if a.viewer != nil {
		a.viewer.rewinding = true
	} else if a.mayTravel() {
		staysPaused := a.showsBarInPause() || a.deck.open && !a.deck.looping
		a.openTimeline()
		a.deck.open, a.deck.rewinding = staysPaused, true
	}
}

func (a *App) followRewindKey(held []input.Key) {
	if d := a.shownDeck(); d.rewinding && !slices.ContainsFunc(held, isRewindKey) {
		if d.rewinding = false; !d.open {
			a.playOn()
		}
	}
}

// openTimeline stands the playhead still, with nothing over the game.
func (a *App) openTimeline() {
	a.stopDeck()
	a.closeMenus()
	a.deck.open = true
	a.deck.drive()
}

func (a *App) stopDeck() {
	d := &a.deck
	if d.looping {
		a.session.EndLoop()
	}
	d.open, d.rolling, d.rewinding, d.looping = false, false, false, false
}

// leaveTimeline goes to the pause page or, at the end of a finished run, lets the results open.
func (a *App) leaveTimeline() {
	if a.deck.looping {
		_, end := a.session.Span()
		a.session.Seek(end)
	}
	a.stopDeck()
	a.session.Roll(0)
	a.catchUpRules()
	if !a.session.Progress().Finished {
		a.pause()
	}
}

// playOn gives the run back to the player, wherever in its history it stands.
func (a *App) playOn() {
	a.stopDeck()
	a.closeMenus()
	if a.session.InHistory() {
		a.session.PlayOn()
		a.catchUpRules()
	}
}

func (a *App) toggleLoop() {
	switch d := &a.deck; {
	case d.looping && !d.rolling:
		d.rolling = true
	case d.looping:
		a.leaveTimeline()
	case a.mayTravel() && a.session.Position() > 0:
		a.openTimeline()
		if d.looping = a.session.Loop(loopSteps); d.looping {
			d.rolling = true
			a.menus.navigator.StopRepeating() // or a direction that is still held would take over
			a.retake()
		}
	}
}

func (a *App) stepTick(direction int) {
	d := a.shownDeck()
	if direction > 0 && d == &a.deck && !d.looping && d.atEnd() {
		a.catchUpRules()
		a.session.StepOnce()
	} else {
		d.step(direction)
	}
}

// scrub applies the gestures that move any playhead, and reports whether this was one.
func (a *App) scrub(g ui.Gesture) bool {
	d := a.shownDeck()
	switch g.Action {
	case ui.StepBack:
		a.stepTick(-1)
	case ui.StepOn:
		a.stepTick(1)
	default:
		return d.seekBy(g, a.polled) || a.timebar().Handle(&d.grip, g)
	}
	return true
}

// scrubInPause takes the page away once the playhead has moved, to show the game.
func (a *App) scrubInPause(g ui.Gesture) bool {
	before := a.deck.tick()
	scrubbed := a.showsBarInPause() && a.scrub(g)
	if scrubbed && a.inMenu() && a.deck.tick() != before {
		a.openTimeline()
	}
	return scrubbed
}

func (a *App) workTimeline(g ui.Gesture) {
	switch d := &a.deck; {
	case d.rewinding:
	case g.Action == ui.Click && a.scrub(g):
	case d.looping && a.isGameControl(g):
		a.playOn()
		a.tookOver = true
	case a.scrub(g):
	case g.Action == ui.Confirm:
		a.playOn()
	case g.Action == ui.Back:
		a.leaveTimeline()
	case g.Key == input.PadY:
		a.toggleLoop()
	default:
		d.steerSpeed(g.Action)
	}
}

func (a *App) isGameControl(g ui.Gesture) bool {
	isStick := g.Key == 0 && g.Action >= ui.Left && g.Action <= ui.Down
	bindings := a.profile.Settings().Bindings
	return isStick || slices.ContainsFunc(bindings[:], func(keys []input.Key) bool { return slices.Contains(keys, g.Key) })
}
