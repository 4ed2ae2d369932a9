package panel

import (
	"fmt"
	"math"
	"path"
	"slices"

	"windfall/host/internal/literal"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

const (
	// The search's line lies over the rows. The foot's lines and the offer's lie under them.
	searchLines, footLines, offerLines = 1, 2, 2

	// A value's box is at the left of its row, so that there is room to drag it either way. These count from the panel's edge.
	controlLeft, controlRight = 14, 112
	nameLeft                  = controlRight + 8
	rightMargin               = 16
)

func smallText(ink ui.Color) ui.Style {
	return ui.Style{Size: 16, Font: scene.Regular, Align: scene.Left, Ink: ink}
}

func commentText() ui.Style {
	return ui.Style{Size: 15, Font: scene.Regular, Align: scene.Left, Ink: ui.Muted.WithAlpha(0xD0)}
}

func codeText(ink ui.Color) ui.Style {
	return ui.Style{Size: 17, Font: scene.Mono, Align: scene.Left, Ink: ink}
}

// numbersPen draws on one line of the panel.
type numbersPen struct {
	*ui.Canvas
	line ui.Rect
}

func (p numbersPen) middle() float32 { return p.line.Top + p.line.Height/2 }

// write adds words from some way into the line, and returns how far into it they end.
func (p numbersPen) write(indent float32, words string, style ui.Style) float32 {
	return indent + p.LabelWithin(p.line.Width-rightMargin-indent, words, p.line.Left+indent, p.middle(), style)
}

// buttons draws buttons at the right end of the line, and returns a pen for the room that is left.
func (p numbersPen) buttons(buttons []ui.PaneButton) numbersPen {
	const gap = 12
	style := smallText(ui.Gold)
	for _, button := range slices.Backward(buttons) {
		width := p.Width(button.Label, style)
		left := p.line.Right() - rightMargin - width
		p.Label(button.Label, left, p.middle(), style)
		p.Link(wholeLink(button.Press), button.Label, left, p.middle(), width, style)
		p.line.Width -= width + gap
	}
	return p
}

func (n *Numbers) rowsShown(pane ui.Pane) int {
	// The foot has some padding of its own.
	pane.Height -= 8
	lines := pane.Lines() - searchLines - footLines
	if words, _ := n.tuner.Offer(); words != "" {
		lines -= offerLines
	}
	return max(lines, 1)
}

// Draw implements Panel.
func (n *Numbers) Draw(v View) {
	n.list.follow(n.tuner.Scripts())
	if !v.HasKeyboard {
		n.entry = nil
	}
	pane := v.pane("Numbers")
	penAt := func(line int) numbersPen { return numbersPen{v.Canvas, pane.LineArea(line)} }
	rows, shown := n.list.rows, n.rowsShown(pane)
	n.scroll(shown)

	pane.Draw(v.Canvas, 0, 0)
	if n.entry != nil {
		pane.DrawField(v.Canvas, 0, 0, n.entry)
	} else {
		pane.DrawField(v.Canvas, 0, 0, &n.search)
	}
	top, foot := pane.LineArea(searchLines).Top, pane.LineArea(searchLines+shown).Top
	v.Canvas.Scrollbar(pane.Right()-10, top+4, foot-top-4, n.first, shown, len(rows))
	if len(rows) == 0 {
		penAt(searchLines).write(controlLeft, "No value in the scripts matches.", smallText(ui.Muted))
	}
	marked := n.markedIndex()
	for i, row := range rows[n.first:min(n.first+shown, len(rows))] {
		isMarked := n.first+i == marked
		if isMarked {
			pane.Mark(v.Canvas, searchLines+i)
		}
		n.drawRow(penAt(searchLines+i), row, isMarked)
	}

	// Among many other panels, there may be room for no more than one row.
	if shown > 1 {
		n.drawFoot(v, foot)
	}
}

// drawFoot adds all that is under the rows.
func (n *Numbers) drawFoot(v View, top float32) {
	const inset, padding = 6, 3
	line := ui.Pane{Rect: v.Area}.LineArea(0)
	line.Top = top + inset - line.Height
	nextLine := func() numbersPen {
		line.Top += line.Height
		return numbersPen{v.Canvas, line}
	}
	v.Canvas.Box(v.Area.Left+inset, top+padding, v.Area.Width-2*inset, v.Area.Bottom()-top-padding-inset, 7, ui.Backdrop)
	nextLine().write(controlLeft, n.advice(v.HasKeyboard), smallText(ui.Muted))
	n.drawPlace(nextLine(), v.Editor)
	if words, buttons := n.tuner.Offer(); words != "" {
		nextLine().write(controlLeft, words, smallText(ui.Alarm))
		nextLine().buttons(buttons)
	}
}

func (n *Numbers) scroll(shown int) {
	// The heading over a value and the comment under it should show too.
	const context = 2
	rows := len(n.list.rows)
	marked := n.markedIndex()
	// If another panel has taken some of the room, the mark stays in view.
	isPushedOut := marked >= n.first+shown && marked < n.first+n.rowsInView && shown < n.rowsInView
	n.rowsInView = shown
	if (n.followsMark || isPushedOut) && marked >= 0 {
		for _, row := range []int{min(marked+context, rows-1), max(marked-context, 0), marked} {
			n.first = ui.ScrollTo(n.first, row, shown, rows)
		}
	}
	n.followsMark = false
	n.first = max(min(n.first, rows-shown), 0)
}

func (n *Numbers) drawRow(pen numbersPen, row numberRow, isMarked bool) {
	switch row.kind {
	case fileRow:
		pen.write(controlLeft, n.arrow(row)+row.file.Path, codeText(ui.Gold))
	case tableRow:
		end := pen.write(controlLeft, row.words, ui.Style{Size: 17, Font: scene.Bold, Align: scene.Left, Ink: ui.Mint})
		pen.Box(pen.line.Left+end+6, pen.middle()+1, max(pen.line.Width-end-6-rightMargin, 0), 1, 0, ui.Faint)
	case commentRow:
		pen.write(controlLeft, row.words, commentText())
	case valueRow:
		n.drawValue(pen, row, isMarked)
	}
}

func (n *Numbers) arrow(row numberRow) string {
	if n.list.isOpen(row) {
		return "▼ "
	}
	return "► "
}

func (n *Numbers) drawValue(pen numbersPen, row numberRow, isMarked bool) {
	value := row.value
	change, isTrying := n.tuner.Trying()
	if isTrying && change.File == row.file.Path && change.Old.Path == value.Path {
		value = change.Result()
	}
	name, shown, fill, ink := value.Name, value.Text, ui.Backdrop, ui.Cream
	switch {
	case row.isColor():
		name = n.arrow(row) + name
		fill, ink = swatchOf(value)
	case value.Kind == literal.Color:
		name = "    " + row.channel.String()
		shown = fmt.Sprint(value.Level(row.channel))
	case isTrying && isMarked:
		fill, ink = ui.Gold, ui.Ink
	case value.Text == "true":
		fill, ink = ui.Mint, ui.Ink
	}

	box := ui.Rect{Left: pen.line.Left + controlLeft, Top: pen.line.Top + 1, Width: controlRight - controlLeft, Height: pen.line.Height - 2}
	pen.Box(box.Left, box.Top, box.Width, box.Height, 5, fill)
	if isMarked {
		pen.Outline(box.Left, box.Top, box.Width, box.Height, 5, 1.5, ui.Gold)
	}
	style := codeText(ink)
	style.Align = scene.Center
	// A long value gets smaller letters before it loses any.
	const leastSize, padding = 12, 4
	style.Size = min(style.Size, max(float32(math.Floor(float64(style.Size*(box.Width-padding)/pen.Width(shown, style)))), leastSize))
	pen.LabelWithin(box.Width-padding, shown, box.Left+box.Width/2, pen.middle(), style)

	end := pen.write(nameLeft, name, codeText(ui.Cream))
	if value.InExpression && row.channel == literal.Hue {
		pen.write(end+8, surroundings(row), commentText())
	}
}

// swatchOf returns a colour, and an ink that can be read on it.
func swatchOf(value literal.Literal) (fill, ink ui.Color) {
	c := value.Color()
	fill = ui.Color(c.R)<<24 | ui.Color(c.G)<<16 | ui.Color(c.B)<<8 | ui.Color(c.A)
	if brightness := (3*int(c.R) + 6*int(c.G) + int(c.B)) / 10 * int(c.A) / 255; brightness > 128 {
		return fill, ui.Ink
	}
	return fill, ui.Cream
}

// surroundings returns the code around a value that is only a part of an expression.
func surroundings(row numberRow) string {
	const reach = 14
	line, column := row.value.LineIn(row.file.Source)
	before := []rune(line[:column])
	return "…" + string(before[max(len(before)-reach, 0):]) + line[column:min(column+len(row.value.Text)+reach, len(line))]
}

// advice says what can be done with the marked row.
func (n *Numbers) advice(hasKeyboard bool) string {
	row, isMarked := n.markedRow()
	change, isTrying := n.tuner.Trying()
	switch {
	case n.entry != nil && n.refusal != "":
		return n.refusal
	case n.entry != nil:
		return "Enter takes the value that you type"
	case isTrying:
		return "It was " + change.Old.Text + "  ·  Shift ×10  ·  Ctrl ÷10"
	case !hasKeyboard:
		return "Drag a value sideways, or click a switch"
	case !isMarked || row.kind == fileRow:
		return "Type to search  ·  ↑ ↓ choose  ·  Enter opens"
	case row.value.Kind == literal.Color:
		return "← → step  ·  Enter types  ·  Tab: channels"
	case row.value.Kind == literal.Switch:
		return "Enter switches"
	}
	return "← → step  ·  Enter types"
}

// drawPlace adds the marked row's file and line, and the buttons.
func (n *Numbers) drawPlace(pen numbersPen, editor Editor) {
	row, isMarked := n.markedRow()
	buttons := n.tuner.History()
	if isMarked && row.kind == valueRow && row.value.Kind != literal.Switch {
		buttons = slices.Insert(buttons, 0, ui.PaneButton{Label: "Type", Press: func() { n.beginTyping(row) }})
	}
	pen = pen.buttons(buttons)
	if !isMarked {
		return
	}
	place := row.place()
	words := path.Base(place.String())
	end := pen.write(controlLeft, words, smallText(ui.Cream))
	pen.Link(linkTo(editor, place), words, pen.line.Left+controlLeft, pen.middle(), end-controlLeft, smallText(ui.Cream))
}
