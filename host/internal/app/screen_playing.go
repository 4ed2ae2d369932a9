package app

import (
	"math"

	"windfall/host/internal/profile"
	"windfall/host/internal/ui"
)

// playingScreen is the player's run. It steps only while this screen is on top.
type playingScreen struct {
	screenDefaults
	app *App
}

func (s *playingScreen) handle(g ui.Gesture) bool {
	if !clicksPauseButton(g) {
		return false
	}
	s.app.runs.showMenu()
	return true
}

func (s *playingScreen) update() {
	a := s.app
	devices := a.input.devices
	switch {
	case a.session.Progress().Finished:
		a.screens.push(newResultsScreen(a))
	case a.options.Session.Bot:
		// The bot needs neither the focus nor a gamepad.
	case devices.unplugged:
		a.runs.showMenu()
	case devices.away || devices.justLeft:
		s.onFocusLost()
	}
}

// whenAway is the player's setting, which is one of the tools for modders.
func whenAway(a *App) profile.WhenAway {
	if a.options.Packaging.NoTools {
		return profile.AwayPause
	}
	return a.profile.Settings().WhenAway
}

// onFocusLost does what the player has chosen for a window that has lost the focus. If that cannot be done, it pauses.
func (s *playingScreen) onFocusLost() {
	a := s.app
	switch whenAway(a) {
	case profile.AwayPlay:
		return
	case profile.AwayLoop:
		if openAwayLoop(a) {
			return
		}
	case profile.AwayBot:
		if openBot(a) {
			return
		}
	}
	openStandby(a)
}

func (s *playingScreen) draw(c *ui.Canvas) { drawPauseButton(s.app, c) }

func (s *playingScreen) status() string {
	a := s.app
	if !a.screens.isLive() {
		return ""
	}
	if a.runs.speed.isNormal() {
		return a.input.joiningStatus()
	}
	return "Slow motion " + a.runs.speed.String() + ". " + a.keys.ofCommand(fasterCommand) + " is faster"
}

func (s *playingScreen) takeScripts() bool {
	s.app.edits.catchUp()
	return true
}

// The pause button lets a mouse play the whole game.
const pauseButtonX, pauseButtonY, pauseButtonRadius = 960, 34, 24

func clicksPauseButton(g ui.Gesture) bool {
	return g.Action == ui.Click && math.Hypot(float64(g.X-pauseButtonX), float64(g.Y-pauseButtonY)) <= pauseButtonRadius
}

// drawPauseButton draws it only for a player who is using the mouse.
func drawPauseButton(a *App, c *ui.Canvas) {
	if !a.input.party.Pointing() || a.input.devices.away {
		return
	}
	const x, y, r = pauseButtonX, pauseButtonY, pauseButtonRadius
	c.Card(x-r, y-r, 2*r, 2*r, r)
	c.Box(x-9, y-10, 6, 20, 2, ui.Cream)
	c.Box(x+3, y-10, 6, 20, 2, ui.Cream)
}
