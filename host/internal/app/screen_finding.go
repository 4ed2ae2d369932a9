package app

import (
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// findingScreen holds the picture still while the player chooses a thing in it, with any device.
type findingScreen struct {
	screenDefaults
	app *App
	// x and y are the point from which an arrow key looks for the next thing.
	x, y float64
}

func openFinding(a *App) {
	if !a.finder.look() {
		return
	}
	s := &findingScreen{app: a, x: scene.Width / 2, y: scene.Height / 2}
	if outlined := a.finder.outlined; outlined != nil {
		s.x, s.y = outlined.Middle()
	}
	a.screens.push(s)
}

func (s *findingScreen) traits() traits { return traits{floats: true} }

func (s *findingScreen) handle(g ui.Gesture) bool {
	a, f := s.app, &s.app.finder
	switch {
	case g.Action == ui.Point:
		s.pointAt(float64(g.X), float64(g.Y))
	case g.Action.IsDirection():
		s.move(g.Action)
	case g.Action == ui.Click:
		f.click(g.X, g.Y)
		a.screens.pop()
	case g.Action == ui.Confirm && f.outlined != nil:
		f.find(*f.outlined)
		a.screens.pop()
		a.keyboard.giveTo(a.panels.dock.SlotOf(a.panels.tree))
	case g.Action == ui.Back:
		f.outlined = nil
		a.screens.pop()
	default:
		return false
	}
	return true
}

func (s *findingScreen) pointAt(x, y float64) {
	f := &s.app.finder
	s.x, s.y = x, y
	f.outlined = nil
	if things := f.picture.At(x, y); len(things) > 0 {
		f.outlined = &things[0]
	}
}

func (s *findingScreen) move(direction ui.Action) {
	f := &s.app.finder
	towards := map[ui.Action][2]float64{ui.Left: {-1, 0}, ui.Right: {1, 0}, ui.Up: {0, -1}, ui.Down: {0, 1}}[direction]
	if thing, found := f.picture.Beside(s.x, s.y, towards[0], towards[1]); found {
		f.outlined = &thing
		s.x, s.y = thing.Middle()
	}
}

// update closes the screen once the picture has changed, as after a save.
func (s *findingScreen) update() {
	s.app.finder.update()
	if s.app.finder.picture == nil {
		s.app.screens.pop()
	}
}

func (s *findingScreen) status() string {
	keys := s.app.keys
	return joinHints("Click a thing, or choose it with the arrows and "+keys.ofAction(ui.Confirm), keys.ofAction(ui.Back)+" goes back")
}
