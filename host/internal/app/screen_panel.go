package app

import (
	"windfall/host/internal/panel"
	"windfall/host/internal/ui"
)

// panelScreen gives the arrows to a panel, for a player who cannot use them with Ctrl.
type panelScreen struct {
	screenDefaults
	app  *App
	slot *panel.Slot
}

func focusPanel(a *App, slot *panel.Slot) {
	if is[*panelScreen](a.screens.top()) {
		a.screens.pop()
	}
	a.screens.push(&panelScreen{app: a, slot: slot})
}

func (s *panelScreen) traits() traits { return traits{floats: true} }

func (s *panelScreen) handle(g ui.Gesture) bool {
	if g.Action == ui.Back || g.Action == ui.Click {
		s.app.screens.pop()
		return true
	}
	if g.Action.UsesPointer() || s.app.commands.Reserves(g.Key) {
		return false
	}
	s.slot.Panel.Handle(g, s.slot.Area)
	return true
}

func (s *panelScreen) update() {
	if !s.slot.Open {
		s.app.screens.pop()
	}
}

func (s *panelScreen) status() string {
	return joinHints("The arrows move in the "+s.slot.Name, s.app.keys.ofAction(ui.Back)+" goes back")
}
