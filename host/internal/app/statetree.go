package app

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"windfall/host/internal/session"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/inspect"
)

// stateTree shows the state of the tick on show. What is open goes by path, so it outlasts reloads and seeks.
type stateTree struct {
	visible bool
	open    map[string]bool
	rows    []inspect.Row
	// first is the top row in view, and marked the path of the one that the keys work on.
	first  int
	marked string
	// before has the values of the last tick that was shown before this one.
	tick   int
	before map[string]string
}

func treePane(top float32, tick int) ui.Pane {
	const bottom = 570 // most games have their player below that
	return ui.Pane{Left: 904, Top: top, Width: 364, Title: fmt.Sprint("state at tick ", tick), Hint: "Ctrl, arrows"}.DownTo(bottom)
}

func (t *stateTree) read(s *session.Session) {
	if tick := s.Progress().Tick; tick != t.tick {
		t.tick, t.before = tick, make(map[string]string, len(t.rows))
		for _, row := range t.rows {
			t.before[row.Path] = row.Value
		}
	}
	t.rows = s.Outline(t.open)
}

func (t *stateTree) markedRow() int {
	return slices.IndexFunc(t.rows, func(row inspect.Row) bool { return row.Path == t.marked })
}

func (t *stateTree) scroll(down int, pane ui.Pane) {
	t.first = max(min(t.first+down, len(t.rows)-pane.Lines), 0)
}

func (t *stateTree) click(y float32, pane ui.Pane) {
	if line, ok := pane.LineAt(y); ok && t.first+line < len(t.rows) {
		t.marked = t.rows[t.first+line].Path
		t.open[t.marked] = !t.open[t.marked]
	}
}

// steer works as in a file manager: right opens, and left closes or goes to the parent.
func (t *stateTree) steer(direction ui.Action, pane ui.Pane) {
	if len(t.rows) == 0 {
		return
	}
	at := t.markedRow()
	switch row := t.rows[max(at, 0)]; {
	case at < 0:
		at = min(t.first, len(t.rows)-1)
	case direction == ui.Up:
		at = max(at-1, 0)
	case direction == ui.Down:
		at = min(at+1, len(t.rows)-1)
	case direction == ui.Right, row.HasChildren && t.open[row.Path]:
		t.open[row.Path] = direction == ui.Right
	default:
		for row.Depth > 0 && t.rows[at].Depth >= row.Depth {
			at--
		}
	}
	t.marked, t.first = t.rows[at].Path, ui.ScrollTo(t.first, at, pane.Lines, len(t.rows))
}

func (t *stateTree) draw(c *ui.Canvas, pane ui.Pane) {
	const deepestIndent = 8
	t.scroll(0, pane)
	pane.Draw(c, t.first, len(t.rows))
	for line, row := range t.rows[t.first:min(t.first+pane.Lines, len(t.rows))] {
		if row.Path == t.marked {
			pane.Mark(c, line)
		}
		handle, ink := "  ", ui.Cream
		if row.HasChildren && t.open[row.Path] {
			handle = "▼ "
		} else if row.HasChildren {
			handle = "► "
		}
		if was, shown := t.before[row.Path]; shown && was != row.Value {
			ink = ui.Gold
		}
		key := strings.Repeat("  ", min(row.Depth, deepestIndent)) + handle + row.Key
		pane.Write(c, line, 0, key, ui.Muted)
		pane.Write(c, line, utf8.RuneCountInString(key)+1, row.Value, ink)
	}
}
