package app

import (
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

// Limits on the console. docs/mods.md states them.
const (
	maxConsoleLines   = 1000
	maxConsoleMessage = 2000
)

// tickColumns is the room before each message.
const tickColumns = 7

// console keeps what was printed and what went wrong, whether it shows or not.
type console struct {
	visible bool
	lines   []consoleLine
	// last is the latest message, which has come that many times in a row.
	last    string
	repeats int
	// back is how many lines it is scrolled up.
	back int
}

type consoleLine struct {
	// margin is the tick on a message's first line.
	margin, text string
	ink          ui.Color
}

// pane is no higher than its lines need, so that it hides little of the game.
func (c *console) pane(top float32) ui.Pane {
	return ui.Pane{
		Left: 12, Top: top, Width: 880, Lines: min(max(len(c.lines), 1), 10),
		Title: "Console", Hint: "Wheel, or Ctrl and Page Up or Down     ·     F4 closes",
	}
}

func (a *App) log(message string, ink ui.Color) { a.console.add(a.shownDeck().tick(), message, ink) }

func (c *console) add(tick int, message string, ink ui.Color) {
	message = strings.ReplaceAll(text.Printable(text.Shorten(message, maxConsoleMessage)), "\t", "  ")
	before, columns := len(c.lines), c.pane(0).Columns()-tickColumns
	if message == c.last && before > 0 {
		if c.repeats++; c.repeats > 2 {
			c.lines = c.lines[:before-1]
		}
		message, ink = fmt.Sprintf("(%d times)", c.repeats), ui.Muted
	} else {
		c.last, c.repeats = message, 1
	}
	margin := fmt.Sprintf("%*d", tickColumns-1, tick)
	for _, line := range text.Wrap(message, columns) {
		c.lines, margin = append(c.lines, consoleLine{margin, line, ink}), ""
	}
	if c.back > 0 { // whoever has scrolled up is reading
		c.back += len(c.lines) - before
	}
	if len(c.lines) >= 2*maxConsoleLines {
		c.lines = slices.Delete(c.lines, 0, len(c.lines)-maxConsoleLines)
	}
}

func (c *console) scroll(down int) {
	c.back = max(min(c.back-down, len(c.lines)-c.pane(0).Lines), 0)
}

func (c *console) draw(canvas *ui.Canvas, pane ui.Pane) {
	c.scroll(0)
	first := max(len(c.lines)-pane.Lines-c.back, 0)
	pane.Draw(canvas, first, len(c.lines))
	if len(c.lines) == 0 {
		pane.Write(canvas, 0, 0, "What the scripts print shows here, and so do their errors.", ui.Muted)
	}
	for i, line := range c.lines[first:min(first+pane.Lines, len(c.lines))] {
		pane.Write(canvas, i, 0, line.margin, ui.Muted)
		pane.Write(canvas, i, tickColumns, line.text, line.ink)
	}
}
