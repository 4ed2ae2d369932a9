package ui

import (
	"strings"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
)

// Pane is a titled box of lines in the mono face, over a game that plays on.
type Pane struct {
	Left, Top, Width float32
	// Lines is how many show at once.
	Lines       int
	Title, Hint string
}

const (
	paneHead, paneFoot, panePadding = 36, 8, 14
	paneTextSize, paneLineHeight    = 17, 21
	// MonoAdvance is a character's width in the mono face, in font sizes.
	MonoAdvance = 0.6
)

// Bottom returns where the pane ends.
func (p Pane) Bottom() float32 { return p.Top + paneHead + paneLineHeight*float32(p.Lines) + paneFoot }

// DownTo returns the pane with the lines that fit above a height, and at least one.
func (p Pane) DownTo(bottom float32) Pane {
	p.Lines = max(int(bottom-p.Top-paneHead-paneFoot)/paneLineHeight, 1)
	return p
}

// Columns returns how many characters a line holds.
func (p Pane) Columns() int { return int((p.Width - 2*panePadding) / (paneTextSize * MonoAdvance)) }

// Contains reports whether a point is on the pane.
func (p Pane) Contains(x, y float32) bool {
	return x >= p.Left && x <= p.Left+p.Width && y >= p.Top && y <= p.Bottom()
}

// LineAt returns the line at a height, from 0, and whether there is one.
func (p Pane) LineAt(y float32) (int, bool) {
	line := int((y - p.Top - paneHead) / paneLineHeight)
	return line, y >= p.Top+paneHead && line < p.Lines
}

// Draw adds the empty pane, scrolled to the first of so many lines.
func (p Pane) Draw(c *Canvas, first, total int) {
	c.Box(p.Left, p.Top, p.Width, p.Bottom()-p.Top, 14, Panel)
	c.Label(p.Title, p.Left+panePadding, p.Top+18, 19, scene.Bold, scene.Left, Gold)
	c.Label(p.Hint, p.Left+p.Width-panePadding, p.Top+18, 16, scene.Regular, scene.Right, Muted)
	c.scrollbar(p.Left+p.Width-9, p.Top+paneHead, paneLineHeight*float32(p.Lines), first, p.Lines, total)
}

// Mark puts a bar behind a line.
func (p Pane) Mark(c *Canvas, line int) {
	c.Box(p.Left+6, p.Top+paneHead+paneLineHeight*float32(line), p.Width-18, paneLineHeight, 6, Faint)
}

// Write adds words from outside at a line and a column, as far as they fit.
func (p Pane) Write(c *Canvas, line, column int, words string, ink Color) {
	if room := p.Columns() - column; room > 0 {
		x, y := p.Left+panePadding+float32(column)*paneTextSize*MonoAdvance, p.Top+paneHead+paneLineHeight*(float32(line)+0.5)
		c.Label(text.Shorten(strings.ReplaceAll(text.Printable(words), "\n", " "), room), x, y, paneTextSize, scene.Mono, scene.Left, ink)
	}
}

// scrollbar adds nothing if all the lines show.
func (c *Canvas) scrollbar(left, top, height float32, first, shown, total int) {
	if total > shown {
		length := max(height*float32(shown)/float32(total), 16)
		c.Box(left, top, 4, height, 2, Faint)
		c.Box(left, top+(height-length)*float32(first)/float32(total-shown), 4, length, 2, Muted)
	}
}

// ScrollTo returns the first line to show, as near to first as keeps the marked one in view.
func ScrollTo(first, marked, shown, total int) int {
	return max(min(max(first, marked-shown+1), marked, total-shown), 0)
}
