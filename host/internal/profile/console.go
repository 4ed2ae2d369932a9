package profile

import (
	"slices"
	"strings"
)

// maxConsoleLines is how many are kept. docs/reference/console.md states it.
const maxConsoleLines = 500

// consoleHistory has the lines that were typed into the console, oldest first.
type consoleHistory struct {
	Version int      `json:"version"`
	Lines   []string `json:"lines"`
}

func noConsoleHistory() consoleHistory { return consoleHistory{Version: 1} }

func (h consoleHistory) version() int { return h.Version }

func (h consoleHistory) normalized() consoleHistory {
	// A wrong value in the list is read as an empty line.
	h.Lines = slices.DeleteFunc(h.Lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	h.Lines = h.Lines[max(len(h.Lines)-maxConsoleLines, 0):]
	return h
}

// ConsoleLines returns the lines that were typed, oldest first.
func (p *Profile) ConsoleLines() []string { return p.console.get().Lines }

// AddConsoleLine stores a line. One that was typed before moves to the end, so that the history has each line once.
func (p *Profile) AddConsoleLine(line string) {
	apply := func(history *consoleHistory) {
		others := slices.DeleteFunc(slices.Clone(history.Lines), func(other string) bool { return other == line })
		history.Lines = append(others, line)
		*history = history.normalized()
	}
	p.console.change(change[consoleHistory]{apply: apply, source: line})
	p.requestSave()
}
