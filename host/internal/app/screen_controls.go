package app

import (
	"cmp"
	"fmt"
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

const (
	controlsWidth = 920
	// The tabs of the players lie between the title and the rows.
	tabsWidth, tabsHeight, tabGap = controlsWidth - 36, 76, 10
)

// controlsScreen lists the keys of one player at a time.
type controlsScreen struct {
	screenDefaults
	app  *App
	menu *menu
	// chosenPlayer is counted from 0.
	chosenPlayer int
	// news says what the last rebinding did to other controls, until the next press.
	news string
}

func openControls(a *App) {
	a.runs.pause()
	s := &controlsScreen{app: a}
	s.menu = newMenu(a, s.build)
	a.screens.push(s)
}

func (s *controlsScreen) traits() traits { return traits{floats: true} }

func (s *controlsScreen) playerCount() int { return s.app.input.controls.declared.Input.PlayerCount() }

// player returns the player on show, even if a save has taken the chosen one away.
func (s *controlsScreen) player() int { return min(s.chosenPlayer, s.playerCount()-1) }

// build begins with a row for each control, in their order.
func (s *controlsScreen) build() ui.Page {
	a := s.app
	page := ui.Page{Title: "Controls", Width: controlsWidth, MaxRows: 11, Back: a.screens.pop}
	note := "Choose it, then press its new key or button"
	if s.playerCount() > 1 {
		page.Body, page.BodyHeight, page.PointAtBody, page.MaxRows = s.drawTabs, tabsHeight, s.pointAtTabs, 9
		note = joinHints(note, "Left and right show the other players")
	}
	declared, bindings := a.input.controls.declared, a.input.party.BindingsOf(s.player())
	for _, control := range declared.Input.Controls() {
		page.Rows = append(page.Rows, ui.Row{
			Label: controlLabel(declared, control),
			Value: s.keysOf(&bindings, control),
			Note:  cmp.Or(s.news, note),
			Press: func() { openRebind(s, declared.Input.Name(control)) },
		})
	}
	deadZone := func(s *profile.Settings) *profile.Percent { return &s.DeadZone }
	page.Rows = append(page.Rows,
		sliderRow(a, "Stick dead zone", 0, profile.MaxDeadZone, deadZone).WithNote("Raise it if things drift while you leave the stick alone"),
		ui.Button("Reset the controls", func() { a.profile.ChangeSettings(resetControls) }),
		ui.Button("Back", a.screens.pop),
	)
	return page
}

func (s *controlsScreen) keysOf(bindings *input.Bindings, control input.Control) string {
	byDevice := func(a, b input.Key) int { return cmp.Compare(a.Device(), b.Device()) }
	keys := s.app.keys.list(slices.SortedStableFunc(slices.Values(bindings[control]), byDevice))
	switch {
	case !control.IsAim():
		return cmp.Or(keys, "None")
	case keys == "":
		return "Right stick"
	}
	return keys + ",  Right stick"
}

func resetControls(s *profile.Settings) {
	s.Choices = input.Choices{Bindings: input.DefaultBindings()}
	s.DeadZone = profile.DefaultDeadZone
}

func (s *controlsScreen) handle(g ui.Gesture) bool {
	if g.IsPress() || g.Action.IsDirection() {
		s.news = ""
	}
	if s.menu.handle(g) {
		return true
	}
	turn := map[ui.Action]int{ui.Left: -1, ui.Right: 1}[g.Action]
	count := s.playerCount()
	if turn == 0 || count == 1 {
		return false
	}
	s.chosenPlayer = (s.player() + turn + count) % count
	s.app.display.playInMenu("tick")
	return true
}

func (s *controlsScreen) draw(c *ui.Canvas) {
	c.Dim()
	s.menu.draw(c)
}

// tab returns where a player's tab lies, measured from the top of the page's body.
func (s *controlsScreen) tab(player int) ui.Rect {
	spacing := float32(tabsWidth+tabGap) / float32(s.playerCount())
	return ui.Rect{Left: ui.MiddleX - tabsWidth/2 + spacing*float32(player), Width: spacing - tabGap, Height: tabsHeight - tabGap}
}

func (s *controlsScreen) pointAtTabs(g ui.Gesture, down float32) ui.Response {
	for player := range s.playerCount() {
		if g.Action == ui.Click && s.tab(player).Contains(g.X, down) {
			s.chosenPlayer = player
			return ui.Moved
		}
	}
	return ui.Ignored
}

func (s *controlsScreen) drawTabs(c *ui.Canvas, top float32) {
	for player := range s.playerCount() {
		tab := s.tab(player)
		ink := ui.Muted
		if player == s.player() {
			ink = ui.Gold
			c.Box(tab.Left, top, tab.Width, tab.Height, 14, ui.Faint)
			c.Outline(tab.Left, top, tab.Width, tab.Height, 14, 3, ui.Gold)
		} else {
			c.Outline(tab.Left, top, tab.Width, tab.Height, 14, 2, ui.Faint)
		}
		middle := tab.Left + tab.Width/2
		c.Label(fmt.Sprint("Player ", player+1), middle, top+22, ui.Style{Size: 25, Ink: ink})
		c.LabelWithin(tab.Width-16, s.app.input.describeSeat(player), middle, top+48, ui.Style{Size: 18, Font: scene.Regular, Ink: ui.Muted})
	}
}
