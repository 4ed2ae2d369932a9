package panel

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/trace"
)

// TreeButtons are what can be done from the tree. All but Find work on the marked value.
type TreeButtons struct{ Why, Edit, Watch, Find ui.PaneButton }

// StateTree shows the state of the tick on show.
// It knows its rows by their paths, so what is open stays open over reloads and seeks.
type StateTree struct {
	buttons func() TreeButtons

	rows   []inspect.Row
	open   map[string]bool
	marked string
	// markedPath is nil if no Lua can name the marked value. It may be that of a value which has no row, such as one tile.
	markedPath trace.Path
	// lines is how many rows are in view, from first on. While isRevealing is set, the view follows the mark.
	lines, first int
	isRevealing  bool
	// origin says where the thing that was last found in the picture comes from, or is nil.
	origin *rules.Origin

	tick int
	// earlierValues are those of the tick that was shown before this one. A value that differs is lit.
	earlierValues map[string]string
}

// NewStateTree returns a tree with every table closed.
func NewStateTree(buttons func() TreeButtons) *StateTree {
	return &StateTree{buttons: buttons, open: map[string]bool{}}
}

// Needs implements Panel.
func (t *StateTree) Needs() Needs { return Needs{Side: Right, State: true} }

// Marked returns the path of the marked value, or nil.
func (t *StateTree) Marked() trace.Path { return t.markedPath }

// MarkedPlace implements Placer.
func (t *StateTree) MarkedPlace() (script.Place, bool) {
	if t.origin == nil {
		return script.Place{}, false
	}
	return t.origin.MadeAt, t.origin.MadeAt.File != ""
}

// Reveal opens the way to a value, marks it and brings it into view.
func (t *StateTree) Reveal(path trace.Path) {
	for depth := range path {
		t.open[path[:depth].RowPath()] = true
	}
	t.marked = path.RowPath()
	t.markedPath = path
	t.isRevealing = true
	t.origin = nil
}

// ShowOrigin marks and opens what a thing in the picture comes from, and lights the other values that bear on it.
func (t *StateTree) ShowOrigin(origin rules.Origin) {
	t.marked, t.markedPath = "", nil
	if len(origin.Paths) > 0 {
		t.Reveal(origin.Paths[0])
		t.open[t.marked] = true
	}
	t.origin = &origin
}

// ForgetOrigin is for when the picture has changed. The mark stays.
func (t *StateTree) ForgetOrigin() { t.origin = nil }

// Handle implements Panel.
func (t *StateTree) Handle(g ui.Gesture, area ui.Rect) {
	pane := ui.Pane{Rect: area}
	lines := rowsOfTree(pane)
	switch {
	case g.Action == ui.Click:
		t.click(g.Y, pane, lines)
	case g.Action.IsDirection() && len(t.rows) > 0:
		row := t.move(g.Action)
		t.mark(t.rows[row])
		t.first = ui.ScrollTo(t.first, row, lines, len(t.rows))
	case g.Key == input.KeyEnter, g.Key == input.KeyNumEnter:
		press(t.buttons().Edit)
	default:
		t.scroll(linesScrolled(g, ui.Pane{Rect: ui.Rect{Height: ui.PaneHeight(lines)}}), lines)
	}
}

// buttonRowsOfTree returns how many rows of buttons fit. Two rows have room for the names of the keys too.
func buttonRowsOfTree(pane ui.Pane) int {
	switch {
	case pane.Lines() >= 10:
		return 2
	case pane.Lines() >= 4:
		return 1
	}
	return 0
}

// rowsOfTree leaves room for the buttons, and for a note over them.
func rowsOfTree(pane ui.Pane) int { return max(pane.Above(buttonRowsOfTree(pane)).Lines()-1, 1) }

func (t *StateTree) scroll(down, lines int) {
	t.first = max(min(t.first+down, len(t.rows)-lines), 0)
}

func (t *StateTree) mark(row inspect.Row) {
	t.marked = row.Path
	t.markedPath = nil
	if path, isPlain := trace.PathOf(row.Keys); isPlain {
		t.markedPath = path
	}
}

func (t *StateTree) click(y float32, pane ui.Pane, lines int) {
	if line, ok := pane.LineAt(y); ok && line < lines && t.first+line < len(t.rows) {
		t.mark(t.rows[t.first+line])
		t.open[t.marked] = !t.open[t.marked]
	}
}

func (t *StateTree) rowOf(path string) int {
	return slices.IndexFunc(t.rows, func(row inspect.Row) bool { return row.Path == path })
}

// nearestRow returns the marked value's row or, if it has none, the row of the nearest table around it. It may be -1.
func (t *StateTree) nearestRow() int {
	row := t.rowOf(t.marked)
	for depth := len(t.markedPath) - 1; row < 0 && depth > 0; depth-- {
		row = t.rowOf(t.markedPath[:depth].RowPath())
	}
	return row
}

// move returns the row to mark. As in a file manager, right opens, and left closes or goes to the parent.
func (t *StateTree) move(direction ui.Action) int {
	at := t.nearestRow()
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

// reveal shows what is around the mark too: the table that it is in or, if it is an open one, its entries.
func (t *StateTree) reveal(lines int) {
	row := t.nearestRow()
	if row < 0 {
		return
	}
	top := row
	for !t.isOpen(t.rows[row]) && top > 0 && t.rows[top].Depth >= max(t.rows[row].Depth, 1) {
		top--
	}
	t.first = ui.ScrollTo(max(top-1, 0), min(row+1, len(t.rows)-1), lines, len(t.rows))
	t.first = min(t.first, row)
}

// Draw implements Panel.
func (t *StateTree) Draw(v View) {
	t.read(v.Session)
	pane := v.pane(fmt.Sprint("state at tick ", t.tick))
	lines := rowsOfTree(pane)
	if row := t.nearestRow(); lines < t.lines && row >= t.first && row < t.first+t.lines {
		// Another panel has taken some of the room, and the mark stays in view.
		t.first = ui.ScrollTo(t.first, row, lines, len(t.rows))
	}
	t.lines = lines
	if t.isRevealing {
		t.reveal(lines)
		t.isRevealing = v.Session.Playhead().Seeking()
	}
	t.scroll(0, lines)
	pane.DrawAround(v.Canvas, lines, t.first, len(t.rows))
	for line, row := range t.rows[t.first:min(t.first+lines, len(t.rows))] {
		if row.Path == t.marked {
			pane.Mark(v.Canvas, line)
		}
		key := t.keyOf(row)
		pane.Write(v.Canvas, line, 0, key, t.inkOfKey(row))
		pane.Write(v.Canvas, line, utf8.RuneCountInString(key)+1, row.Value, t.inkOfValue(row))
	}
	if pane.Lines() > 1 {
		t.drawNote(v, pane, lines)
	}
	switch buttons := t.buttons(); buttonRowsOfTree(pane) {
	case 1:
		v.Canvas.Buttons(pane.Foot(0), buttons.Why, buttons.Edit, buttons.Watch, buttons.Find)
	case 2:
		v.Canvas.Buttons(pane.Foot(1), buttons.Why, buttons.Edit)
		v.Canvas.Buttons(pane.Foot(0), buttons.Watch, buttons.Find)
	}
}

// drawNote says where the thing that was found is made, or else what the buttons would work on.
func (t *StateTree) drawNote(v View, pane ui.Pane, line int) {
	c := v.Canvas
	area := pane.LineArea(line)
	c.Box(area.Left+14, area.Top, area.Width-28, 1, 0, ui.Faint)
	pane.Top += 2
	columns := pane.Columns(c)
	place, hasPlace := t.MarkedPlace()
	switch {
	case hasPlace:
		const label = "drawn at "
		words := keepEnd(place.String(), columns-len(label))
		pane.Write(c, line, 0, label, ui.Muted)
		pane.Write(c, line, len(label), words, ui.Mint)
		pane.Link(c, line, len(label), words, ui.Mint, linkTo(v.Editor, place))
	case t.markedPath != nil:
		pane.Write(c, line, 0, keepEnd(t.markedPath.String(), columns), ui.Cream)
	case t.origin != nil:
		pane.Write(c, line, 0, "Nothing is drawn there", ui.Muted)
	case t.marked != "":
		pane.Write(c, line, 0, "No path can name that", ui.Muted)
	default:
		pane.Write(c, line, 0, "Mark a value, or find a thing", ui.Muted)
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

func (t *StateTree) inkOfKey(row inspect.Row) ui.Color {
	if t.origin != nil && slices.ContainsFunc(t.origin.Paths, func(path trace.Path) bool { return path.Equal(row.Keys) }) {
		return ui.Mint
	}
	return ui.Muted
}

func (t *StateTree) inkOfValue(row inspect.Row) ui.Color {
	if earlier, wasShown := t.earlierValues[row.Path]; wasShown && earlier != row.Value {
		return ui.Gold
	}
	return ui.Cream
}
