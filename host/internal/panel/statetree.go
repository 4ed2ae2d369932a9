package panel

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"windfall/host/internal/session"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/inspect"
)

// StateTree shows the state of the tick on show.
// It knows its rows by their paths, so what is open stays open over reloads and seeks.
type StateTree struct {
	rows   []inspect.Row
	open   map[string]bool
	marked string
	// first is the top row in view.
	first int

	tick int
	// earlierValues are those of the tick that was shown before this one. A value that differs is lit.
	earlierValues map[string]string
}

// NewStateTree returns a tree with every table closed.
func NewStateTree() *StateTree { return &StateTree{open: map[string]bool{}} }

// Needs implements Panel.
func (t *StateTree) Needs() Needs { return Needs{Side: Right, State: true} }

// Handle implements Panel.
func (t *StateTree) Handle(g ui.Gesture, area ui.Rect) {
	pane := ui.Pane{Rect: area}
	switch {
	case g.Action == ui.Click:
		t.click(g.Y, pane)
	case g.Action.IsDirection() && len(t.rows) > 0:
		row := t.move(g.Action)
		t.marked = t.rows[row].Path
		t.first = ui.ScrollTo(t.first, row, pane.Lines(), len(t.rows))
	default:
		t.scroll(linesScrolled(g, pane), pane)
	}
}

func (t *StateTree) scroll(down int, pane ui.Pane) {
	t.first = max(min(t.first+down, len(t.rows)-pane.Lines()), 0)
}

func (t *StateTree) click(y float32, pane ui.Pane) {
	if line, ok := pane.LineAt(y); ok && t.first+line < len(t.rows) {
		t.marked = t.rows[t.first+line].Path
		t.open[t.marked] = !t.open[t.marked]
	}
}

// move returns the row to mark. As in a file manager, right opens, and left closes or goes to the parent.
func (t *StateTree) move(direction ui.Action) int {
	at := slices.IndexFunc(t.rows, func(row inspect.Row) bool { return row.Path == t.marked })
	if at < 0 {
		return min(t.first, len(t.rows)-1)
	}
	row := t.rows[at]
	switch {
	case direction == ui.Up:
		return max(at-1, 0)
	case direction == ui.Down:
		return min(at+1, len(t.rows)-1)
	case direction == ui.Right:
		t.open[row.Path] = true
	case t.isOpen(row):
		t.open[row.Path] = false
	default:
		for row.Depth > 0 && t.rows[at].Depth >= row.Depth {
			at--
		}
	}
	return at
}

func (t *StateTree) isOpen(row inspect.Row) bool { return row.HasChildren && t.open[row.Path] }

func (t *StateTree) read(s *session.Session) {
	if tick := s.Progress().Tick; tick != t.tick {
		t.tick = tick
		t.earlierValues = make(map[string]string, len(t.rows))
		for _, row := range t.rows {
			t.earlierValues[row.Path] = row.Value
		}
	}
	t.rows = nil
	if run := s.Run(); run != nil {
		t.rows = run.Outline(t.open)
	}
}

// Draw implements Panel.
func (t *StateTree) Draw(v View) {
	t.read(v.Session)
	pane := v.pane(fmt.Sprint("state at tick ", t.tick))
	t.scroll(0, pane)
	pane.Draw(v.Canvas, t.first, len(t.rows))
	for line, row := range t.rows[t.first:min(t.first+pane.Lines(), len(t.rows))] {
		if row.Path == t.marked {
			pane.Mark(v.Canvas, line)
		}
		key := t.keyOf(row)
		pane.Write(v.Canvas, line, 0, key, ui.Muted)
		pane.Write(v.Canvas, line, utf8.RuneCountInString(key)+1, row.Value, t.inkOf(row))
	}
}

func (t *StateTree) keyOf(row inspect.Row) string {
	const maxIndent = 8
	arrow := "  "
	if t.isOpen(row) {
		arrow = "▼ "
	} else if row.HasChildren {
		arrow = "► "
	}
	return strings.Repeat("  ", min(row.Depth, maxIndent)) + arrow + row.Key
}

func (t *StateTree) inkOf(row inspect.Row) ui.Color {
	if earlier, wasShown := t.earlierValues[row.Path]; wasShown && earlier != row.Value {
		return ui.Gold
	}
	return ui.Cream
}
