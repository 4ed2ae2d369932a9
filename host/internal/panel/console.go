package panel

import (
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/session"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

// docs/mods.md states these limits on the console.
const (
	maxConsoleLines   = 1000
	maxConsoleMessage = 2000
)

const (
	consoleLinesShown = 8
	// promptMargin is the room under the prompt.
	promptMargin = 3
	// tickColumns is the room before each message.
	tickColumns = 7
	// messageColumns is what fits when there are panels on the right too.
	messageColumns = 79
)

// Console shows what was printed and what went wrong. It keeps that while it is closed, too.
type Console struct {
	lines []consoleLine
	// lastMessage has come that many times in a row.
	lastMessage string
	repeats     int
	// scrolledBack is how many lines there are below those in view.
	scrolledBack int
	field        ui.TextField
}

// NewConsole returns an empty console, which pastes from a clipboard.
func NewConsole(clipboard func() string) *Console {
	return &Console{field: ui.TextField{Clipboard: clipboard}}
}

// SetLine replaces what is on the prompt.
func (c *Console) SetLine(line string) { c.field.SetText(line) }

// WantsKeyboard implements Typist.
func (c *Console) WantsKeyboard(ui.Gesture, ui.Rect) bool { return true }

type consoleLine struct {
	// tick is empty except on a message's first line.
	tick, text string
	ink        ui.Color
}

// Needs implements Panel.
func (c *Console) Needs() Needs {
	return Needs{Side: Bottom, Height: ui.PaneHeight(consoleLinesShown+1) + promptMargin}
}

// OnEvent implements Listener.
func (c *Console) OnEvent(event session.Event) {
	if printed, ok := event.(session.Printed); ok {
		c.Add(printed.Tick, printed.Line, ui.Cream)
	}
}

// Add appends a message that came at a tick. One that comes again and again is only counted.
func (c *Console) Add(tick int, message string, ink ui.Color) {
	message = text.Printable(text.Shorten(message, maxConsoleMessage))
	message = strings.ReplaceAll(message, "\t", "  ")
	linesBefore := len(c.lines)

	if message != c.lastMessage || linesBefore == 0 {
		c.lastMessage = message
		c.repeats = 1
		c.addLines(tick, message, ink)
	} else {
		if c.repeats > 1 {
			// The last line is the count so far.
			c.lines = c.lines[:linesBefore-1]
		}
		c.repeats++
		c.addLines(tick, fmt.Sprintf("(%d times)", c.repeats), ui.Muted)
	}

	// Whoever has scrolled back is reading, so the view stays on the same lines.
	if c.scrolledBack > 0 {
		c.scrolledBack += len(c.lines) - linesBefore
	}
	if len(c.lines) >= 2*maxConsoleLines {
		c.lines = slices.Delete(c.lines, 0, len(c.lines)-maxConsoleLines)
	}
}

func (c *Console) addLines(tick int, message string, ink ui.Color) {
	margin := fmt.Sprintf("%*d", tickColumns-1, tick)
	for _, line := range text.Wrap(message, messageColumns) {
		c.lines = append(c.lines, consoleLine{margin, line, ink})
		margin = ""
	}
}

// Handle implements Panel.
func (c *Console) Handle(g ui.Gesture, area ui.Rect) {
	if c.field.Handle(g) {
		return
	}
	switch g.Action {
	case ui.Up:
		c.scroll(-1)
	case ui.Down:
		c.scroll(1)
	default:
		area.Height = ui.PaneHeight(consoleLinesShown)
		c.scroll(linesScrolled(g, ui.Pane{Rect: area}))
	}
}

func (c *Console) scroll(down int) {
	c.scrolledBack = max(min(c.scrolledBack-down, len(c.lines)-consoleLinesShown), 0)
}

// Draw implements Panel.
func (c *Console) Draw(v View) {
	c.scroll(0)
	end := len(c.lines) - c.scrolledBack
	first := max(end-consoleLinesShown, 0)
	pane := v.pane("Console")
	pane.Draw(v.Canvas, first, len(c.lines))
	pane.DrawField(v.Canvas, consoleLinesShown, tickColumns, &c.field)
	if len(c.lines) == 0 {
		pane.Write(v.Canvas, 0, 0, "What the scripts print shows here, and so do their errors.", ui.Muted)
	}
	for i, line := range c.lines[first:end] {
		pane.Write(v.Canvas, i, 0, line.tick, ui.Muted)
		pane.Write(v.Canvas, i, tickColumns, line.text, line.ink)
	}
}
