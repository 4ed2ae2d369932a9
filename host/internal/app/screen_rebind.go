package app

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/ui"
)

// rebindTime ends the wait by itself, because every button of a mouse is a possible answer.
const rebindTime = 5 * time.Second

// rebindScreen is the controls page while one control waits for its new key.
type rebindScreen struct {
	screenDefaults
	app *App
	// page is the screen below, and name is the control's name. A save may move or remove the control meanwhile.
	page  *controlsScreen
	name  string
	until time.Time
	// refusal says why the last key that was tried could not be bound.
	refusal string
}

func openRebind(page *controlsScreen, name string) {
	a := page.app
	a.screens.push(&rebindScreen{app: a, page: page, name: name, until: a.platform.Now().Add(rebindTime)})
}

// control returns the control that waits for a key, and its row, which is -1 if the rules no longer have it.
func (s *rebindScreen) control() (control input.Control, row int) {
	scheme := s.app.input.controls.declared.Input
	for row, control := range scheme.Controls() {
		if scheme.Name(control) == s.name {
			return control, row
		}
	}
	return 0, -1
}

func (s *rebindScreen) traits() traits { return traits{floats: true} }

func (s *rebindScreen) handle(g ui.Gesture) bool {
	a := s.app
	control, row := s.control()
	if !g.IsPress() || row < 0 {
		return true
	}
	slot := a.input.slotOf(s.page.player(), control, g.Key.Device())
	keymap := a.input.party.Keymap()
	owner, needed := keymap.NeededBy(slot, g.Key)
	switch {
	case g.Key.IsReserved() && g.Action == ui.Back:
		a.screens.pop()
	case g.Key.IsReserved():
		s.refusal = a.keys.of(g.Key) + " has a job already. Press another"
	case needed:
		s.refusal = fmt.Sprintf("%s cannot do without %s. Press another", a.input.slotLabel(owner, slot, g.Key.Device()), a.keys.of(g.Key))
	default:
		s.page.news = a.input.bind(slot, g.Key)
		a.screens.pop()
	}
	return true
}

func (s *rebindScreen) update() {
	if _, row := s.control(); row < 0 || !s.app.platform.Now().Before(s.until) {
		s.app.screens.pop()
	}
}

// close keeps the key that is still down from running through the page below.
func (s *rebindScreen) close() { s.app.input.navigator.StopRepeating() }

func (s *rebindScreen) draw(c *ui.Canvas) {
	a := s.app
	page, cursor := s.page.build(), s.page.menu.cursor
	if _, index := s.control(); index >= 0 {
		cursor.Row = index
		row := &page.Rows[index]
		row.Value = fmt.Sprintf("Press a key or a button… %.0f", math.Ceil(s.until.Sub(a.platform.Now()).Seconds()))
		row.Note = cmp.Or(s.refusal, "To cancel, wait, or press "+a.keys.ofCommand(pauseCommand))
	}
	c.Dim()
	page.Draw(c, cursor)
}
