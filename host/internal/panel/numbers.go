package panel

import (
	"slices"
	"strings"

	"windfall/host/internal/input"
	"windfall/host/internal/literal"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
)

// Tuner is what the numbers ask of the app.
type Tuner interface {
	// Scripts returns the scripts to list, or nil if there are none.
	Scripts() *script.Program
	// Try shows what a change would do, in place of the one before. The app makes it once the key or the button is let go.
	Try(change literal.Change, by input.Key)
	// Trying returns the change that has not been let go yet, if there is one.
	Trying() (literal.Change, bool)
	// Set makes a change at once.
	Set(literal.Change)
	// TakeKeyboard sends the keys to the numbers.
	TakeKeyboard()
	// History has what can be undone and redone now.
	History() []ui.PaneButton
	// Offer is about the changes that are in no file. Its words are empty if there are none.
	Offer() (words string, buttons []ui.PaneButton)
}

// Numbers lists the values that are written in the scripts, and lets the user drag, step or type them.
type Numbers struct {
	tuner  Tuner
	list   numberList
	search ui.TextField
	marked rowID
	// first is the top row in view. followsMark is set until the mark has been scrolled to.
	first       int
	followsMark bool
	// rowsInView is how many there was room for in the last frame.
	rowsInView int

	adjustment adjustment
	// entry takes the place of the search while a value is typed, and refusal says why that was not taken.
	entry   *ui.TextField
	refusal string
}

// NewNumbers returns the panel, which pastes from a clipboard.
func NewNumbers(tuner Tuner, clipboard func() string) *Numbers {
	return &Numbers{tuner: tuner, list: newNumberList(), search: ui.TextField{Clipboard: clipboard, Placeholder: "Search"}}
}

// Needs implements Panel.
func (n *Numbers) Needs() Needs { return Needs{Side: Right} }

// WantsKeyboard implements Typist. A drag leaves the keys with the game, so that the next one plays on.
func (n *Numbers) WantsKeyboard(click ui.Gesture, area ui.Rect) bool {
	line, isOnLine := ui.Pane{Rect: area}.LineAt(click.Y)
	return isOnLine && line < searchLines
}

// Mark goes to a field, whose path begins with the name of a module or of a variable, and reports whether there is one.
// For a table, it goes to the first value.
func (n *Numbers) Mark(field string) bool {
	n.list.follow(n.tuner.Scripts())
	id, found := n.list.reveal(field)
	if found {
		n.search.SetText("")
		n.list.setQuery("")
		n.entry = nil
		n.mark(id)
	}
	return found
}

// MarkedPlace implements Placer.
func (n *Numbers) MarkedPlace() (script.Place, bool) {
	row, isMarked := n.markedRow()
	return row.place(), isMarked
}

func (n *Numbers) mark(id rowID) {
	n.marked = id
	n.followsMark = true
}

func (n *Numbers) markedIndex() int {
	return slices.IndexFunc(n.list.rows, func(row numberRow) bool { return row.canBeMarked() && row.id() == n.marked })
}

func (n *Numbers) markedRow() (numberRow, bool) {
	if index := n.markedIndex(); index >= 0 {
		return n.list.rows[index], true
	}
	return numberRow{}, false
}

// Handle implements Panel.
func (n *Numbers) Handle(g ui.Gesture, area ui.Rect) {
	n.list.follow(n.tuner.Scripts())
	pane := ui.Pane{Rect: area}
	// A letter that is bound to a control is still a letter here.
	if g.Key.Types() {
		g.Action = ui.None
	}
	switch {
	case g.Action == ui.Click:
		n.click(g, pane)
	case g.Action == ui.Drag:
		n.drag(g)
	case g.Action.UsesPointer():
		n.first += linesScrolled(g, pane)
	case n.entry != nil:
		n.typeValue(g)
	default:
		n.pressKey(g, pane)
	}
}

func (n *Numbers) click(g ui.Gesture, pane ui.Pane) {
	line, isOnLine := pane.LineAt(g.Y)
	line -= searchLines
	if !isOnLine || line < 0 || line >= n.rowsShown(pane) || n.first+line >= len(n.list.rows) {
		return
	}
	row := n.list.rows[n.first+line]
	if !row.canBeMarked() {
		return
	}
	n.marked = row.id()
	n.entry = nil
	isOnControl := g.X < pane.Left+controlRight
	switch {
	case row.kind == fileRow, row.isColor() && !isOnControl:
		n.list.toggle(row)
	case row.value.Kind != literal.Switch:
		n.grab(row, g)
	case isOnControl:
		n.flip(row)
	}
}

func (n *Numbers) pressKey(g ui.Gesture, pane ui.Pane) {
	row, isMarked := n.markedRow()
	switch {
	case g.Action == ui.Up:
		n.moveMark(-1)
	case g.Action == ui.Down:
		n.moveMark(1)
	case g.Key == input.KeyPageUp:
		n.moveMark(-n.rowsShown(pane))
	case g.Key == input.KeyPageDown:
		n.moveMark(n.rowsShown(pane))
	case isMarked && (g.Action == ui.Left || g.Action == ui.Right || g.Action == ui.Confirm):
		n.workRow(row, g)
	case isMarked && g.Key == input.KeyTab && !g.Repeat && row.value.Kind == literal.Color:
		n.list.toggle(row)
		n.mark(rowID{row.file.Path, row.value.Path, literal.Hue})
	case n.search.Handle(g) && n.list.setQuery(n.search.Text()):
		n.first = 0
		n.mark(n.list.bestMatch())
	}
}

// workRow applies left, right or the confirming key.
func (n *Numbers) workRow(row numberRow, g ui.Gesture) {
	isOnOrOff := row.kind == fileRow || row.value.Kind == literal.Switch
	switch {
	case isOnOrOff && g.Repeat:
	case row.kind == fileRow:
		if g.Action == ui.Confirm || n.list.isOpen(row) == (g.Action == ui.Left) {
			n.list.toggle(row)
		}
	case isOnOrOff:
		n.flip(row)
	case g.Action == ui.Confirm:
		n.beginTyping(row)
	default:
		n.step(row, g)
	}
}

// moveMark goes about that many rows down, to one that can be marked.
func (n *Numbers) moveMark(down int) {
	rows := n.list.rows
	at, direction := n.markedIndex(), min(max(down, -1), 1)
	if at < 0 {
		at, down, direction = n.first-1, 1, 1
	}
	for i := at + direction; i >= 0 && i < len(rows); i += direction {
		if !rows[i].canBeMarked() {
			continue
		}
		n.mark(rows[i].id())
		if (i-at)*direction >= down*direction {
			return
		}
	}
}

func (n *Numbers) flip(row numberRow) { n.tuner.Set(row.changeTo(row.value.Toggled())) }

func (n *Numbers) beginTyping(row numberRow) {
	n.entry = &ui.TextField{Clipboard: n.search.Clipboard, Placeholder: "A value in place of " + row.value.Text}
	n.refusal = ""
	n.tuner.TakeKeyboard()
}

func (n *Numbers) typeValue(g ui.Gesture) {
	if g.Action != ui.Confirm {
		n.entry.Handle(g)
		return
	}
	typed := strings.TrimSpace(n.entry.Text())
	if row, isMarked := n.markedRow(); isMarked && typed != "" {
		if err := row.value.Check(typed); err != nil {
			n.refusal = "No: " + err.Error()
			return
		}
		n.tuner.Set(row.changeTo(typed))
	}
	n.entry = nil
}
