package ui

import (
	"fmt"
	"math"

	"windfall/host/internal/scene"
)

// Row is a line of a page.
type Row struct {
	Label, Value string
	// Note shows under the rows while this one is marked.
	Note string
	// Press is for a click or the confirming key, and Turn for left (-1) and right (1).
	Press func()
	Turn  func(direction int)

	// A slider is filled up to level, from 0 to 1.
	level     float32
	slide     func(level float32)
	isHeading bool
}

// Button returns a row that does one thing.
func Button(label string, press func()) Row { return Row{Label: label, Press: press} }

// Heading returns a row that names those after it, and cannot be marked. Another kind of row must follow it.
func Heading(label string) Row { return Row{Label: label, isHeading: true} }

// Choice returns a row that goes round count values, of which index is shown as value.
func Choice(label, value string, index, count int, choose func(index int)) Row {
	if count < 2 {
		return Row{Label: label, Value: value}
	}
	turn := func(direction int) { choose((index + direction + count) % count) }
	return Row{Label: label, Value: value, Turn: turn, Press: func() { turn(1) }}
}

// Toggle returns a row that is on or off.
func Toggle(label string, on bool, set func(bool)) Row {
	value := "Off"
	if on {
		value = "On"
	}
	return Choice(label, value, 0, 2, func(int) { set(!on) })
}

// Slider returns a row for a percentage from low to high, in ten steps.
func Slider[N ~int](label string, value, low, high N, set func(N)) Row {
	const steps = 10
	setWithin := func(wanted N) {
		wanted = min(max(wanted, low), high)
		if wanted != value {
			set(wanted)
		}
	}
	step := (high - low) / steps
	return Scale(label, fmt.Sprint(value, "%"), float32(value-low)/float32(high-low),
		func(direction int) { setWithin(value + N(direction)*step) },
		func(level float32) { setWithin(low + step*N(math.Round(float64(level)*steps))) },
	)
}

// Scale returns a slider of any values, filled up to a level from 0 to 1. The pointer may slide it beyond those.
func Scale(label, value string, level float32, turn func(direction int), slide func(level float32)) Row {
	return Row{Label: label, Value: value, Turn: turn, level: level, slide: slide}
}

// WithNote returns the row with a note.
func (r Row) WithNote(note string) Row {
	r.Note = note
	return r
}

const (
	rowHeight  = 48
	rowPadding = 22
	labelSize  = 27
	valueSize  = 24
	// figureWidth is the room for a slider's value.
	figureWidth = 92
)

// span is where a row lies across the field.
type span struct{ left, right float32 }

// control returns the part of the row that holds a slider or a choice.
func (s span) control() span {
	return span{s.right - rowPadding - (s.right-s.left)*0.52, s.right - rowPadding}
}

// track returns the part of the row that a slider's knob moves along.
func (s span) track() span { return span{s.control().left + 10, s.control().right - figureWidth} }

func (s span) width() float32 { return s.right - s.left }

func (s span) share(x float32) float32 { return (x - s.left) / s.width() }

// click returns whether it has taken hold of a slider.
func (r Row) click(at span, x float32) (grabbed bool) {
	share := at.control().share(x)
	onLeftArrow := share > -0.1 && share < 0.25
	onRightArrow := share > 0.9
	switch {
	case r.slide != nil:
		grabbed = share > -0.05 && x < at.track().right+20
		if grabbed {
			r.slide(at.track().share(x))
		}
	case r.Turn != nil && onLeftArrow:
		r.Turn(-1)
	case r.Turn != nil && onRightArrow:
		r.Turn(1)
	case r.Press != nil:
		r.Press()
	}
	return grabbed
}

// draw fills the marked row, so that the mark is a shape and not only a colour.
func (r Row) draw(c *Canvas, at span, y float32, marked bool) {
	ink, accent, groove := Cream, Gold, Faint
	if marked {
		ink, accent, groove = Ink, Ink, Ink.WithAlpha(0x40)
		c.Box(at.left, y-rowHeight/2+2, at.width(), rowHeight-4, 14, Gold)
	}
	room := at.width() - 2*rowPadding
	if r.isHeading {
		width := c.LabelWithin(room, r.Label, at.left+rowPadding, y+6, Style{22, scene.Bold, scene.Left, Mint})
		c.Box(at.left+rowPadding+width+14, y+6, max(room-width-14, 0), 2, 1, Faint)
		return
	}
	if r.Value == "" {
		c.LabelWithin(room, r.Label, MiddleX, y, Style{labelSize, scene.Bold, scene.Center, ink})
		return
	}
	control := at.control()
	left := at.left + rowPadding
	labelWidth := c.LabelWithin(control.left-left-10, r.Label, left, y, Style{labelSize, scene.Bold, scene.Left, ink})
	switch {
	case r.slide != nil:
		track := at.track()
		c.Box(track.left, y-4, track.width(), 8, 4, groove)
		c.Box(track.left, y-4, track.width()*r.level, 8, 4, accent)
		c.Disc(track.left+track.width()*r.level, y, 11, 0, accent)
		c.Headline(figureWidth-14, 11, r.Value, control.right, y, Style{valueSize, scene.Bold, scene.Right, ink})
	case r.Turn != nil:
		const arrowsWidth = 50
		c.Label("◄", control.left, y, Style{20, scene.Bold, scene.Left, accent})
		c.Label("►", control.right, y, Style{20, scene.Bold, scene.Right, accent})
		middle := control.left + control.width()/2
		c.LabelWithin(control.width()-arrowsWidth, r.Value, middle, y, Style{valueSize, scene.Bold, scene.Center, ink})
	default:
		c.LabelWithin(room-labelWidth-rowPadding, r.Value, control.right, y, Style{valueSize, scene.Regular, scene.Right, ink})
	}
}
