package app

import (
	"cmp"
	"slices"

	"windfall/host/internal/command"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// paletteScreen finds a command by its name, and runs it.
type paletteScreen struct {
	screenDefaults
	app   *App
	query ui.TextField
	// available says which commands could run on the screen below, which is where they will.
	available map[string]bool
	found     command.Table
	list      ui.List
}

func togglePalette(a *App) {
	if is[*paletteScreen](a.screens.top()) {
		a.screens.pop()
		return
	}
	s := &paletteScreen{app: a, available: map[string]bool{}}
	s.query = ui.TextField{Clipboard: a.platform.Clipboard, Placeholder: "Type a command"}
	s.list.Area = ui.Rect{Left: paletteLeft + palettePadding, Top: paletteTop + 78, Width: paletteWidth - 2*palettePadding, Height: 400}
	for _, c := range a.commands {
		s.available[c.Name] = c.Available()
	}
	s.search()
	a.input.navigator.StopRepeating()
	a.screens.push(s)
}

const paletteLeft, paletteTop, paletteWidth, palettePadding = 270, 150, 740, 16

// search lists the commands that cannot run now too, last, so that none seems to be missing.
func (s *paletteScreen) search() {
	var now, notNow command.Table
	for _, c := range s.app.commands.Search(s.query.Text()) {
		if c.Name == paletteCommand {
			continue
		}
		if s.available[c.Name] {
			now = append(now, c)
		} else if !c.OnlyIfAvailable {
			notNow = append(notNow, c)
		}
	}
	s.found = slices.Concat(now, notNow)

	entries := make([]ui.ListEntry, len(s.found))
	for i, c := range s.found {
		entries[i] = ui.ListEntry{Label: c.Name, Detail: s.app.keys.allOf(c), Disabled: !s.available[c.Name]}
	}
	s.list.SetEntries(entries)
}

func (s *paletteScreen) traits() traits { return traits{floats: true} }

func (s *paletteScreen) handle(g ui.Gesture) bool {
	before := s.query.Text()
	if s.query.Handle(g) {
		if s.query.Text() != before {
			s.search()
		}
		return true
	}
	clickedOutside := g.Action == ui.Click && !s.card().Contains(g.X, g.Y)
	if g.Action == ui.Back || clickedOutside {
		s.app.screens.pop()
		return true
	}
	if index, chosen := s.list.Handle(g); chosen {
		s.run(s.found[index])
	}
	// Other commands wait until the palette is closed, so that the list of available ones stays true.
	return true
}

func (s *paletteScreen) run(c command.Command) {
	a := s.app
	a.screens.pop()
	a.input.ignoreSecondClick()
	if c.Available() {
		c.Run()
	}
}

// card is only as high as its list needs, so that it hides little.
func (s *paletteScreen) card() ui.Rect {
	const footerHeight = 44
	return ui.Rect{Left: paletteLeft, Top: paletteTop, Width: paletteWidth, Height: s.list.Bottom() + footerHeight - paletteTop}
}

func (s *paletteScreen) draw(c *ui.Canvas) {
	card := s.card()
	c.Dim()
	c.Card(card.Left, card.Top, card.Width, card.Height, 26)
	s.query.Draw(c, ui.Rect{Left: s.list.Area.Left, Top: card.Top + palettePadding, Width: s.list.Area.Width, Height: 52})
	s.list.Draw(c)
	style := ui.Style{Size: 19, Font: scene.Regular, Ink: ui.Muted}
	c.LabelWithin(s.list.Area.Width, cmp.Or(s.query.Problem(), s.footer()), ui.MiddleX, card.Bottom()-23, style)
}

func (s *paletteScreen) footer() string {
	keys := s.app.keys
	closing := keys.ofAction(ui.Back) + " closes"
	switch {
	case len(s.found) == 0:
		return joinHints("No command has those words", closing)
	case !s.available[s.found[s.list.Marked()].Name]:
		return joinHints("That cannot be done from here", closing)
	}
	return joinHints(keys.ofAction(ui.Up)+" "+keys.ofAction(ui.Down)+" choose", keys.ofAction(ui.Confirm)+" runs it", closing)
}
