package app

import (
	"cmp"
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
	// refusal says why the last key that was tried could not be bound.
	refusal string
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
	reserved := a.commands.Reserves(g.Key)
	owner, needed := a.input.bindings().NeededBy(s.control, g.Key)
	switch {
	case reserved && g.Action == ui.Back:
		a.screens.pop()
	case reserved:
		s.refusal = a.keys.of(g.Key) + " has a job already. Press another"
	case needed:
		s.refusal = fmt.Sprintf("%s cannot do without %s. Press another", controlLabels(a)[owner], a.keys.of(g.Key))
	default:
		control := s.control
		a.profile.ChangeSettings(func(settings *profile.Settings) { settings.Bindings.Bind(control, g.Key) })
		a.screens.pop()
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
	row.Note = cmp.Or(s.refusal, "To cancel, wait, or press "+a.keys.ofCommand(pauseCommand))
	c.Dim()
	page.Draw(c, ui.Cursor{Row: int(s.control)})
}
