package app

import (
	"windfall/host/internal/ui"
)

// menu is a page of rows that a screen shows, and the player's place on it.
type menu struct {
	app *App
	// build makes the page afresh, so that it never shows a stale value.
	build  func() ui.Page
	cursor ui.Cursor
}

func newMenu(a *App, build func() ui.Page) *menu {
	a.input.navigator.StopRepeating()
	return &menu{app: a, build: build}
}

// handle reports whether the page took a gesture.
func (m *menu) handle(g ui.Gesture) bool {
	a := m.app
	if g.Key != 0 && !isMouseButton(g.Key) {
		// Otherwise the game would follow a mouse that was only nudged.
		a.input.party.DropPointer()
	}
	shownBefore := a.screens.top()
	response := m.build().Handle(&m.cursor, g)
	switch response {
	case ui.Moved:
		a.display.playInMenu("tick")
	case ui.Chose:
		a.display.playInMenu("select")
	}
	if g.Action == ui.Click && a.screens.top() != shownBefore {
		a.input.ignoreSecondClick()
	}
	return response != ui.Ignored
}

func (m *menu) draw(c *ui.Canvas) { m.build().Draw(c, m.cursor) }
