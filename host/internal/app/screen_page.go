package app

import "windfall/host/internal/ui"

// pageScreen is a menu over another screen, such as the settings. Each page is built in a file called page_*.go.
type pageScreen struct {
	screenDefaults
	menu *menu
}

func openPage(a *App, build func() ui.Page) *menu {
	a.runs.pause()
	screen := &pageScreen{menu: newMenu(a, build)}
	a.screens.push(screen)
	return screen.menu
}

func (s *pageScreen) traits() traits { return traits{floats: true} }

func (s *pageScreen) handle(g ui.Gesture) bool { return s.menu.handle(g) }

func (s *pageScreen) draw(c *ui.Canvas) {
	c.Dim()
	s.menu.draw(c)
}
