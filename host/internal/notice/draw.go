package notice

import (
	"strings"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

const (
	textSize, lineHeight = 20, 26
	// maxLines keeps a long message from hiding the game. The console has all of it.
	maxLines = 12
	gap      = 8
)

// Status adds a line that says how the game stands, from a height down. It returns where the room under it begins.
func Status(c *ui.Canvas, top float32, line string) float32 {
	return toast(c, top, line, ui.Style{Size: 19, Font: scene.Regular, Ink: ui.Cream}, nil)
}

func (n notice) draw(c *ui.Canvas, top float32, findLink ui.LinkFinder) float32 {
	return toast(c, top, n.text, ui.Style{Size: textSize, Font: scene.Mono, Ink: n.level.Color()}, findLink)
}

// toast adds a small card in the middle of the field, and returns where the next may begin.
func toast(c *ui.Canvas, top float32, words string, style ui.Style, findLink ui.LinkFinder) float32 {
	const columns, padding, maxWidth = 90, 18, scene.Width - 80
	lines := wrap(words, columns)
	var width float32
	for _, line := range lines {
		width = min(max(width, c.Width(line, style)), maxWidth)
	}
	height := float32(10 + lineHeight*len(lines))
	c.Card(ui.MiddleX-width/2-padding, top, width+2*padding, height, 18)
	for i, line := range lines {
		y := top + float32(18+lineHeight*i)
		lineWidth := c.LabelWithin(width, line, ui.MiddleX, y, style)
		c.Link(findLink, line, ui.MiddleX-lineWidth/2, y, lineWidth, style)
	}
	return top + height + gap
}

// Banner is a problem that stays across the top of the field until it is mended.
type Banner struct {
	Level Level
	// Headline says what it means for the run, and Details what is wrong and where.
	Headline, Details string
	// FindLink makes each file and line in the details open the editor. LinkHint says so, if there are any.
	FindLink ui.LinkFinder
	LinkHint string
}

// Draw adds the banner, and returns where the room under it begins.
func (b Banner) Draw(c *ui.Canvas) float32 {
	const columns, margin, textLeft = 100, 12, 42
	lines := wrap(b.Details, columns)
	height := float32(66 + lineHeight*len(lines))
	if b.LinkHint != "" {
		height += lineHeight
	}
	c.Box(margin, margin, scene.Width-2*margin, height, 14, ui.Panel.WithAlpha(0xEB))
	c.Box(22, 26, 5, height-28, 2, b.Level.Color())
	c.LabelWithin(scene.Width-2*textLeft, b.Headline, textLeft, 40, ui.Style{Size: 24, Align: scene.Left, Ink: b.Level.Color()})
	style := ui.Style{Size: textSize, Font: scene.Mono, Align: scene.Left, Ink: ui.Cream}
	for i, line := range lines {
		y := float32(76 + lineHeight*i)
		c.Label(line, textLeft, y, style)
		c.Link(b.FindLink, line, textLeft, y, scene.Width-2*textLeft, style)
	}
	c.Label(b.LinkHint, textLeft, float32(78+lineHeight*len(lines)), ui.Style{Size: 18, Font: scene.Regular, Align: scene.Left, Ink: ui.Muted})
	return margin + height + gap
}

func wrap(words string, columns int) []string {
	lines := text.Wrap(strings.ReplaceAll(text.Printable(words), "\t", " "), columns)
	return lines[:min(len(lines), maxLines)]
}
