package app

import (
	"cmp"
	"slices"
	"strings"

	"windfall/host/internal/command"
	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// keyListScreen lists the player's controls, and every command that has a key. It has a page for players, and one for modders.
type keyListScreen struct {
	screenDefaults
	app          *App
	showsModding bool
}

func openKeyList(a *App) {
	a.runs.pause()
	a.screens.push(&keyListScreen{app: a})
}

func (s *keyListScreen) traits() traits { return traits{floats: true, hidesPanels: true} }

// handle closes the list at any key, except those that turn its page or take a picture of it.
func (s *keyListScreen) handle(g ui.Gesture) bool {
	c, _ := s.app.commands.ForKey(g, false)
	switch {
	case c.Name == screenshotCommand:
		return false
	case !g.IsPress() || g.Key.IsModifier():
	case s.hasModdingPage() && (c.Name == keyListCommand || g.Action == ui.Left || g.Action == ui.Right):
		s.showsModding = !s.showsModding
	default:
		s.app.screens.pop()
	}
	return true
}

// hasModdingPage is false in an exported game that has left the tools out.
func (s *keyListScreen) hasModdingPage() bool {
	return slices.ContainsFunc(s.app.commands, func(c command.Command) bool { return c.Group == firstModdingGroup && s.isListed(c) })
}

func (s *keyListScreen) isListed(c command.Command) bool {
	return s.app.keys.allOf(c) != "" && (!c.OnlyIfAvailable || c.Available())
}

// keyLine is a line of the list. One with no keys is a heading.
type keyLine struct{ keys, words string }

// groups returns the lines under each heading of the page, the heading first.
func (s *keyListScreen) groups() [][]keyLine {
	a := s.app
	groups := [][]keyLine{s.controlLines()}
	group := ""
	for _, c := range a.commands {
		if !s.isListed(c) {
			continue
		}
		if c.Group != group {
			group = c.Group
			groups = append(groups, []keyLine{{words: group}})
		}
		last := len(groups) - 1
		groups[last] = append(groups[last], keyLine{a.keys.allOf(c), c.Name})
	}
	if !s.hasModdingPage() {
		return groups
	}
	split := slices.IndexFunc(groups, func(lines []keyLine) bool { return lines[0].words == firstModdingGroup })
	if s.showsModding {
		return groups[split:]
	}
	return groups[:split]
}

// controlLines are those of player 1.
func (s *keyListScreen) controlLines() []keyLine {
	const mostLines = 16
	a := s.app
	declared, bindings, device := a.input.controls.declared, a.input.party.BindingsOf(0), a.input.deviceOf(0)
	lines := []keyLine{{words: "Play"}}
	if declared.Input.PlayerCount() > 1 {
		lines[0].words = "Player 1"
	}
	for _, control := range declared.Input.Controls() {
		keys := a.keys.list(bindings.On(control, device))
		switch {
		case control == input.AimLeft:
			aiming, _ := a.keys.ofStandIn(declared.StandIn("aim", 0))
			lines = append(lines, keyLine{asTitle(strings.TrimPrefix(aiming, "the ")), cmp.Or(declared.Aim, "Aim")})
			continue
		case control.IsAim():
			continue
		case keys == "" && device == input.Mouse && !control.IsButton() && !declared.Input.HasAim:
			keys = "Point"
		case keys == "" && device == input.Mouse:
			keys = a.keys.list(bindings.On(control, input.Keyboard))
		}
		lines = append(lines, keyLine{cmp.Or(keys, "None"), controlLabel(declared, control)})
	}
	if len(lines) > mostLines {
		return append(lines[:mostLines-1], keyLine{"…", "The rest are under Controls"})
	}
	return lines
}

func (s *keyListScreen) draw(c *ui.Canvas) {
	card := ui.Rect{Left: 70, Top: 20, Width: scene.Width - 140, Height: scene.Height - 40}
	c.Dim()
	c.Card(card.Left, card.Top, card.Width, card.Height, 26)
	closing := "Any key closes it"
	if s.hasModdingPage() {
		s.drawTab(c, "Keys for playing", false, card.Left+card.Width/4, card.Top+44)
		s.drawTab(c, "Keys for modding", true, card.Right()-card.Width/4, card.Top+44)
		keys := s.app.keys
		closing = joinHints(keys.ofAction(ui.Left)+" "+keys.ofAction(ui.Right)+" turn the page", "Any other key closes it")
	} else {
		c.Label("Keys", ui.MiddleX, card.Top+44, ui.Style{Size: 32, Ink: ui.Gold})
	}
	const maxLineHeight = 30
	columns := inTwoColumns(s.groups())
	lineHeight := min((card.Height-140)/float32(max(len(columns[0]), len(columns[1]))), maxLineHeight)
	for i, lines := range columns {
		column := ui.Rect{Left: card.Left + float32(i)*card.Width/2, Top: card.Top + 92, Width: card.Width / 2}
		drawKeyLines(c, column, lineHeight, lines)
	}
	footer := joinHints(closing, "Drop a mod or a replay on the window to play it")
	c.Label(footer, ui.MiddleX, card.Bottom()-28, ui.Style{Size: 20, Font: scene.Regular, Ink: ui.Muted})
}

func (s *keyListScreen) drawTab(c *ui.Canvas, title string, isModding bool, x, y float32) {
	const width, height = 400, 52
	area := ui.Rect{Left: x - width/2, Top: y - height/2, Width: width, Height: height}
	ink := ui.Muted
	if isModding == s.showsModding {
		c.Box(area.Left, area.Top, width, height, 14, ui.Faint)
		ink = ui.Gold
	}
	c.Label(title, x, y, ui.Style{Size: 32, Ink: ink})
	c.Clickable(area, func() { s.showsModding = isModding })
}

// inTwoColumns keeps the groups whole and in order, and splits them where the columns come out most even.
func inTwoColumns(groups [][]keyLine) (columns [2][]keyLine) {
	withGaps := func(groups [][]keyLine) (lines []keyLine) {
		for _, group := range groups {
			lines = append(append(lines, group...), keyLine{})
		}
		return lines
	}
	columns[0] = withGaps(groups)
	for split := range groups {
		left, right := withGaps(groups[:split]), withGaps(groups[split:])
		if max(len(left), len(right)) < max(len(columns[0]), len(columns[1])) {
			columns = [2][]keyLine{left, right}
		}
	}
	return columns
}

func drawKeyLines(c *ui.Canvas, column ui.Rect, lineHeight float32, lines []keyLine) {
	const keysWidth, gap, margin = 220, 20, 16
	keysRight := column.Left + margin + keysWidth
	wordsWidth := column.Right() - margin - keysRight - gap
	for i, line := range lines {
		y := column.Top + lineHeight*(float32(i)+0.5)
		style := ui.Style{Size: 20, Font: scene.Regular, Align: scene.Left, Ink: ui.Cream}
		if line.keys == "" {
			style = ui.Style{Size: 23, Align: scene.Left, Ink: ui.Mint}
		}
		c.LabelWithin(keysWidth, line.keys, keysRight, y, ui.Style{Size: 19, Align: scene.Right, Ink: ui.Gold})
		c.LabelWithin(wordsWidth, line.words, keysRight+gap, y, style)
	}
}
