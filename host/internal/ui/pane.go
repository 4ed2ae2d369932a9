package ui

import (
	"windfall/host/internal/scene"
)

// Pane is a titled box of lines in the mono font.
type Pane struct {
	Rect
	Title, Hint string
	// HasKeyboard lights the edge, and shows the caret of a field.
	HasKeyboard bool
	// Close is what the × in the corner does.
	Close func()
}

const (
	paneHeader, paneFooter, panePadding = 36, 8, 14
	paneTextSize, paneLineHeight        = 17, 21
)

// PaneHeight returns the height of a pane which shows so many lines.
func PaneHeight(lines int) float32 { return paneHeader + paneLineHeight*float32(lines) + paneFooter }

// Lines returns how many lines show at once.
func (p Pane) Lines() int { return max(int(p.Height-paneHeader-paneFooter)/paneLineHeight, 1) }

// Columns returns how many letters fit on a line.
func (p Pane) Columns(c *Canvas) int {
	return int((p.Width - 2*panePadding) / paneColumnWidth(c))
}

func paneColumnWidth(c *Canvas) float32 {
	return c.Width(" ", Style{Size: paneTextSize, Font: scene.Mono})
}

func (p Pane) columnLeft(c *Canvas, column int) float32 {
	return p.Left + panePadding + float32(column)*paneColumnWidth(c)
}

// LineAt returns the line at a height, from 0, and whether there is one.
func (p Pane) LineAt(y float32) (int, bool) {
	line := int((y - p.lineTop(0)) / paneLineHeight)
	return line, y >= p.lineTop(0) && line < p.Lines()
}

func (p Pane) lineTop(line int) float32 { return p.Top + paneHeader + paneLineHeight*float32(line) }

// LineArea returns the room of a line, from edge to edge.
func (p Pane) LineArea(line int) Rect { return Rect{p.Left, p.lineTop(line), p.Width, paneLineHeight} }

// Draw adds the empty pane, scrolled to the first of so many lines.
func (p Pane) Draw(c *Canvas, first, total int) { p.DrawAround(c, p.Lines(), first, total) }

// DrawAround is Draw for a pane in which only the top lines scroll.
func (p Pane) DrawAround(c *Canvas, shown, first, total int) {
	const gap = 2
	c.Box(p.Left+gap, p.Top+gap, p.Width-2*gap, p.Height-2*gap, 10, Panel)
	if p.HasKeyboard {
		c.Outline(p.Left+gap, p.Top+gap, p.Width-2*gap, p.Height-2*gap, 10, 1.5, Gold.WithAlpha(0x90))
	}
	p.drawHeader(c)
	c.Scrollbar(p.Right()-10, p.lineTop(0), paneLineHeight*float32(shown), first, shown, total)
}

func (p Pane) drawHeader(c *Canvas) {
	const closeWidth, leastHintWidth = 38, 48
	y := p.Top + 20
	corner := Rect{p.Right() - closeWidth, p.Top, closeWidth, paneHeader}
	c.Label("×", corner.Left+closeWidth/2, y, Style{22, scene.Bold, scene.Center, Muted})
	c.Clickable(corner, p.Close)

	room := p.Width - panePadding - closeWidth
	room -= c.LabelWithin(room, p.Title, p.Left+panePadding, y, Style{19, scene.Bold, scene.Left, Gold}) + panePadding
	if room >= leastHintWidth {
		c.LabelWithin(room, p.Hint, corner.Left, y, Style{16, scene.Regular, scene.Right, Muted})
	}
}

// Mark puts a bar behind a line.
func (p Pane) Mark(c *Canvas, line int) {
	c.Box(p.Left+6, p.lineTop(line), p.Width-18, paneLineHeight, 6, Faint)
}

// Link underlines the link, if there is one, in words that Write has put at a line and a column.
func (p Pane) Link(c *Canvas, line, column int, words string, ink Color, find LinkFinder) {
	style := Style{paneTextSize, scene.Mono, scene.Left, ink}
	x := p.columnLeft(c, column)
	c.Link(find, words, x, p.lineTop(line)+paneLineHeight/2.0, p.Right()-panePadding-x, style)
}

// Write adds any words at a line and a column, as far as they fit.
func (p Pane) Write(c *Canvas, line, column int, words string, ink Color) {
	style := Style{paneTextSize, scene.Mono, scene.Left, ink}
	x := p.columnLeft(c, column)
	if room := p.Right() - panePadding - x; room >= paneColumnWidth(c) {
		c.LabelWithin(room, words, x, p.lineTop(line)+paneLineHeight/2.0, style)
	}
}

// DrawField adds a text field that fills a line from a column on.
func (p Pane) DrawField(c *Canvas, line, column int, field *TextField) {
	style := Style{paneTextSize, scene.Mono, scene.Left, Cream}
	left := p.columnLeft(c, column)
	area := Rect{Left: left, Top: p.lineTop(line), Width: p.Right() - panePadding - left, Height: paneLineHeight}
	c.Box(area.Left-4, area.Top, area.Width+4, area.Height+1, 6, Backdrop)
	field.drawText(c, area, style, p.HasKeyboard)
}
