package panel

import (
	"unicode/utf8"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/trace"
)

const (
	whyLinesShown = 6
	// whyLabelColumns is the room for the word before each line.
	whyLabelColumns = 5
)

// Inquiry is a search for the writes that changed a value.
type Inquiry interface {
	// Title names the value, and Status says how the search stands, if that needs saying.
	Title() string
	Status() (words string, ink ui.Color)
	// Write is the one on show, or nil.
	Write() *timeline.Write
	// Buttons go to the write before, and to the one after.
	Buttons() (earlier, later ui.PaneButton)
}

// Why shows a write, with its line and its callers.
type Why struct {
	inquiry Inquiry
	editor  Editor

	write *timeline.Write
	lines []whyLine
	// marked and first are indices of lines. First is the top one in view.
	marked, first int
}

// whyLine has a place if it is a line of a script.
type whyLine struct {
	label, words string
	place        script.Place
	ink          ui.Color
}

// NewWhy returns a panel that shows how an inquiry stands.
func NewWhy(inquiry Inquiry) *Why { return &Why{inquiry: inquiry} }

// Needs implements Panel.
func (w *Why) Needs() Needs {
	return Needs{Side: Bottom, Height: ui.PaneHeight(whyLinesShown) + ui.PaneButtonHeight}
}

// WantsKeyboard implements Typist.
func (w *Why) WantsKeyboard(ui.Gesture, ui.Rect) bool { return true }

// MarkedPlace implements Placer.
func (w *Why) MarkedPlace() (script.Place, bool) {
	if w.marked >= len(w.lines) {
		return script.Place{}, false
	}
	place := w.lines[w.marked].place
	return place, place.File != ""
}

// Handle implements Panel.
func (w *Why) Handle(g ui.Gesture, area ui.Rect) {
	pane := ui.Pane{Rect: area}.Above(1)
	earlier, later := w.inquiry.Buttons()
	switch {
	case g.Action == ui.Left:
		press(earlier)
	case g.Action == ui.Right:
		press(later)
	case g.Action == ui.Up:
		w.moveMark(-1)
	case g.Action == ui.Down:
		w.moveMark(1)
	case g.Action == ui.Click:
		if line, isOnLine := pane.LineAt(g.Y); isOnLine && w.first+line < len(w.lines) && w.lines[w.first+line].place.File != "" {
			w.marked = w.first + line
		}
	case g.Key == input.KeyEnter, g.Key == input.KeyNumEnter:
		if place, isMarked := w.MarkedPlace(); isMarked {
			w.editor.Open(place)
		}
	default:
		w.first = max(min(w.first+linesScrolled(g, pane), len(w.lines)-whyLinesShown), 0)
	}
}

// moveMark goes to the next line that has a place.
func (w *Why) moveMark(down int) {
	for line := w.marked + down; line >= 0 && line < len(w.lines); line += down {
		if w.lines[line].place.File != "" {
			w.marked = line
			break
		}
	}
	// The line above stays in view too, since the first one says what has changed.
	w.first = ui.ScrollTo(min(w.first, w.marked-1), w.marked, whyLinesShown, len(w.lines))
}

func (w *Why) show(write *timeline.Write) {
	*w = Why{inquiry: w.inquiry, editor: w.editor, write: write, marked: 1}
	if write == nil {
		return
	}
	w.lines = []whyLine{{words: write.Closest().Describe(), ink: ui.Gold}}
	if len(write.Stack) == 0 {
		w.lines = append(w.lines, whyLine{words: write.WhyNoLine(), ink: ui.Cream})
		return
	}
	code := func(label string, line trace.Line) whyLine { return whyLine{label, line.Source, line.Place, ui.Cream} }
	w.lines = append(w.lines, code("at", write.Stack[0]))
	if len(write.Locals) > 0 {
		w.lines = append(w.lines, whyLine{label: "with", words: script.JoinLocals(write.Locals), ink: ui.Muted})
	}
	for _, caller := range write.Stack[1:] {
		w.lines = append(w.lines, code("from", caller))
	}
}

// Draw implements Panel.
func (w *Why) Draw(v View) {
	w.editor = v.Editor
	if write := w.inquiry.Write(); write != w.write {
		w.show(write)
	}
	pane := v.pane(w.inquiry.Title())
	if _, isMarked := w.MarkedPlace(); isMarked && v.HasKeyboard {
		pane.Hint = "Enter opens the line"
	}
	pane.DrawAround(v.Canvas, whyLinesShown, w.first, len(w.lines))
	for i, line := range w.lines[w.first:min(w.first+whyLinesShown, len(w.lines))] {
		if w.first+i == w.marked && v.HasKeyboard && line.place.File != "" {
			pane.Mark(v.Canvas, i)
		}
		line.draw(v, pane, i)
	}
	w.drawFoot(v.Canvas, pane.Foot(0))
}

func (l whyLine) draw(v View, pane ui.Pane, line int) {
	column := 0
	if l.label != "" {
		pane.Write(v.Canvas, line, 0, l.label, ui.Muted)
		column = whyLabelColumns
	}
	if l.place.File != "" {
		place := l.place.String()
		pane.Write(v.Canvas, line, column, place, ui.Mint)
		pane.Link(v.Canvas, line, column, place, ui.Mint, linkTo(v.Editor, l.place))
		column += utf8.RuneCountInString(place) + 2
	}
	pane.Write(v.Canvas, line, column, l.words, l.ink)
}

func (w *Why) drawFoot(c *ui.Canvas, foot ui.Rect) {
	const buttonsWidth, gap = 224, 12
	earlier, later := w.inquiry.Buttons()
	c.Buttons(ui.Rect{Left: foot.Left, Top: foot.Top, Width: buttonsWidth}, earlier, later)
	status, ink := w.inquiry.Status()
	style := ui.Style{Size: 17, Font: scene.Regular, Align: scene.Left, Ink: ink}
	c.LabelWithin(foot.Width-buttonsWidth-gap, status, foot.Left+buttonsWidth+gap, foot.Top+foot.Height/2, style)
}
