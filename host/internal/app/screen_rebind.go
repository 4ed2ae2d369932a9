package app

import (
	"fmt"
	"math"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/ui"
)

// rebindTime ends the wait by itself, because every button of a mouse is a possible answer.
const rebindTime = 5 * time.Second

// rebindScreen is the controls page while one control waits for its new key.
type rebindScreen struct {
	screenDefaults
	app     *App
	control input.Control
	until   time.Time
	// refused is the last key that was tried and belongs to a command, or 0.
	refused input.Key
}

func openRebind(a *App, control input.Control) {
	a.screens.push(&rebindScreen{app: a, control: control, until: a.platform.Now().Add(rebindTime)})
}

func (s *rebindScreen) traits() traits { return traits{floats: true} }

func (s *rebindScreen) handle(g ui.Gesture) bool {
	a := s.app
	if !g.IsPress() {
		return true
	}
	if !a.commands.Reserves(g.Key) {
		control := s.control
		a.profile.ChangeSettings(func(settings *profile.Settings) { settings.Bindings.Bind(control, g.Key) })
		a.screens.pop()
	} else if g.Action == ui.Back {
		a.screens.pop()
	} else {
		s.refused = g.Key
	}
	return true
}

func (s *rebindScreen) update() {
	if !s.app.platform.Now().Before(s.until) {
		s.app.screens.pop()
	}
}

// close keeps the key that is still down from running through the page below.
func (s *rebindScreen) close() { s.app.input.navigator.StopRepeating() }

func (s *rebindScreen) draw(c *ui.Canvas) {
	a := s.app
	page := controlsPage(a)
	row := &page.Rows[s.control]
	row.Value = fmt.Sprintf("Press a key or a button… %.0f", math.Ceil(s.until.Sub(a.platform.Now()).Seconds()))
	row.Note = "To cancel, wait, or press " + a.keys.ofCommand(pauseCommand)
	if s.refused != 0 {
		row.Note = a.keys.of(s.refused) + " has a job already. Press another"
	}
	c.Dim()
	page.Draw(c, ui.Cursor{Row: int(s.control)})
}
