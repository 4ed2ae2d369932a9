package panel

import (
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

// docs/reference/mods.md states these limits on the console.
const (
	maxConsoleLines   = 1000
	maxConsoleMessage = 2000
)

const (
	consoleLinesShown = 8
	// tickColumns is the room before each message.
	tickColumns = 7
	// messageColumns is what fits when there are panels on the right too.
	messageColumns = 79
)

// consoleLog is the lines above the prompt.
type consoleLog struct {
	lines []consoleLine
	// lastMessage has come that many times in a row.
	lastMessage string
	repeats     int
	// scrolledBack is how many lines there are below those in view.
	scrolledBack int
}

type consoleLine struct {
	// tick is empty except on a message's first line.
	tick, text string
	ink        ui.Color
}

// Add appends a message that came at a tick. One that comes again and again is only counted.
func (l *consoleLog) Add(tick int, message string, ink ui.Color) {
	message = text.Shorten(message, maxConsoleMessage)
	margin := fmt.Sprintf("%*d", tickColumns-1, tick)
	linesBefore := len(l.lines)

	if message != l.lastMessage || l.repeats == 0 {
		l.lastMessage = message
		l.repeats = 1
		l.addLines(margin, message, ink)
	} else {
		if l.repeats > 1 {
			// The last line is the count so far.
			l.lines = l.lines[:linesBefore-1]
		}
		l.repeats++
		l.addLines(margin, fmt.Sprintf("(%d times)", l.repeats), ui.Muted)
	}

	// Whoever has scrolled back is reading, so the view stays on the same lines.
	if l.scrolledBack > 0 {
		l.scrolledBack += len(l.lines) - linesBefore
	}
	l.forgetOldest()
}

// Echo appends a line that was typed, and scrolls to it.
func (l *consoleLog) Echo(tick int, typed string) {
	l.repeats = 0
	l.scrolledBack = 0
	l.Add(tick, promptMark+" "+typed, ui.Gold)
}

// Reply appends an answer, whole. One that is too long for the view is shown from its start.
func (l *consoleLog) Reply(answer string, ink ui.Color) {
	linesBefore := len(l.lines)
	l.repeats = 0
	l.addLines("", answer, ink)
	added := len(l.lines) - linesBefore
	if added >= consoleLinesShown {
		l.scrolledBack = added - (consoleLinesShown - 1)
	} else {
		l.scrolledBack = 0
	}
	l.forgetOldest()
}

// Clear forgets all the lines.
func (l *consoleLog) Clear() { *l = consoleLog{} }

func (l *consoleLog) addLines(margin, message string, ink ui.Color) {
	message = strings.ReplaceAll(text.Printable(message), "\t", "  ")
	for _, line := range text.Wrap(message, messageColumns) {
		l.lines = append(l.lines, consoleLine{margin, line, ink})
		margin = ""
	}
}

func (l *consoleLog) forgetOldest() {
	if len(l.lines) >= 2*maxConsoleLines {
		l.lines = slices.Delete(l.lines, 0, len(l.lines)-maxConsoleLines)
	}
}

func (l *consoleLog) scroll(down int) {
	l.scrolledBack = max(min(l.scrolledBack-down, len(l.lines)-consoleLinesShown), 0)
}

// inView returns the lines to draw, and how many there are above them.
func (l *consoleLog) inView() (lines []consoleLine, above int) {
	l.scroll(0)
	end := len(l.lines) - l.scrolledBack
	above = max(end-consoleLinesShown, 0)
	return l.lines[above:end], above
}
