package ui

import (
	"math"

	"windfall/host/internal/scene"
)

// Timebar is a strip under the field: buttons, a track, a clock and a hint, with any plots above those.
// Like a page, it is made afresh whenever it is used.
type Timebar struct {
	// The track runs From one tick To another.
	From, To  int
	Position  float64
	Marks     []Mark
	Selection *Selection
	Seek      func(tick int)
	// Buttons stand before the track, and Close at the far end.
	Buttons     []BarButton
	Close       BarButton
	Clock, Hint string

	Plots []Plot
	// OnlyPlots leaves out the strip itself.
	OnlyPlots bool
}

// Mark is something that happened at a tick.
type Mark struct {
	Tick    int
	IsFault bool
}

// Selection is the stretch between a tick and the knob.
type Selection struct{ Anchor int }

// BarButton is a word to click.
type BarButton struct {
	Label string
	Width float32
	Lit   bool
	Press func()
}

// DragState tells whether the knob is being dragged, which lasts while the bar is made afresh.
type DragState struct{ dragging bool }

// TimebarHeight is the room that a bar takes at the bottom of the picture.
const TimebarHeight = 54

const (
	barTop       = scene.Height - TimebarHeight
	barLine      = barTop + 19
	hintLine     = barTop + 43
	barMargin    = 10
	buttonGap    = 5
	buttonHeight = 26
	clockWidth   = 190
	// A click this near a mark means the mark.
	markReach = 5
)

// layOut calls place for each button, and returns what is left for the track.
func (b Timebar) layOut(place func(BarButton, span)) (track span) {
	left, right := float32(barMargin), scene.Width-barMargin-b.Close.Width
	for _, button := range b.Buttons {
		place(button, span{left, left + button.Width})
		left += button.Width + buttonGap
	}
	place(b.Close, span{right, right + b.Close.Width})
	track = span{left + 18, right - clockWidth}
	if len(b.Plots) > 0 {
		track = span{max(track.left, plotNameWidth), min(track.right, scene.Width-plotButtonsWidth)}
	}
	return track
}

// Top returns where the bar begins, with its plots.
func (b Timebar) Top() float32 {
	top := scene.Height - PlotHeight*float32(len(b.Plots))
	if b.OnlyPlots {
		return top
	}
	return top - TimebarHeight
}

func (b Timebar) x(track span, tick float64) float32 {
	return track.left + track.width()*float32(tick-float64(b.From))/float32(max(b.To-b.From, 1))
}

// Handle applies a gesture of the pointer, and reports whether it was meant for the bar.
func (b Timebar) Handle(drag *DragState, g Gesture) bool {
	clicked := g.Action == Click && g.Y >= b.Top()
	var pressed *BarButton
	tryButton := func(button BarButton, at span) {
		if g.X >= at.left && g.X <= at.right {
			pressed = &button
		}
	}
	if index := int((g.Y - b.Top()) / PlotHeight); clicked && index < len(b.Plots) {
		b.Plots[index].Choose()
		b.Plots[index].layOutButtons(tryButton)
	} else if clicked && !b.OnlyPlots {
		b.layOut(tryButton)
	}
	track := b.layOut(func(BarButton, span) {})
	if g.Action == Click || g.Action == Point {
		drag.dragging = clicked && g.X > track.left-16 && g.X < track.right+16
	}
	if drag.dragging && (clicked || g.Action == Drag) {
		b.Seek(b.tickAt(track, g))
		return true
	}
	if pressed != nil {
		pressed.Press()
	}
	return clicked
}

func (b Timebar) tickAt(track span, g Gesture) int {
	for _, mark := range b.Marks {
		if g.Action == Click && math.Abs(float64(b.x(track, float64(mark.Tick))-g.X)) <= markReach {
			return mark.Tick
		}
	}
	return b.From + int(math.Round(float64(min(max(track.share(g.X), 0), 1))*float64(b.To-b.From)))
}

// Draw adds the bar to a canvas.
func (b Timebar) Draw(c *Canvas) {
	track := b.layOut(func(BarButton, span) {})
	for i, plot := range b.Plots {
		top := b.Top() + PlotHeight*float32(i)
		plot.draw(c, top, track, b.From, b.To)
		c.Box(b.x(track, b.Position)-0.75, top+2, 1.5, PlotHeight-2, 0, Cream)
	}
	if !b.OnlyPlots {
		b.drawStrip(c)
	}
}

func (b BarButton) draw(c *Canvas, at span, y float32) {
	fill, ink := Faint, Cream
	if b.Lit {
		fill, ink = Gold, Ink
	}
	c.Box(at.left, y-buttonHeight/2, at.width(), buttonHeight, 8, fill)
	c.Label(b.Label, at.left+at.width()/2, y, Style{18, scene.Bold, scene.Center, ink})
}

func (b Timebar) drawStrip(c *Canvas) {
	c.Box(0, barTop, scene.Width, scene.Height-barTop, 0, Panel)
	c.Box(0, barTop, scene.Width, 1.5, 0, Faint)
	track := b.layOut(func(button BarButton, at span) { button.draw(c, at, barLine) })
	knob := b.x(track, b.Position)
	c.Box(track.left, barLine-3, track.width(), 6, 3, Faint)
	c.Box(track.left, barLine-3, knob-track.left, 6, 3, Gold)
	if b.Selection != nil {
		anchor := b.x(track, float64(min(max(b.Selection.Anchor, b.From), b.To)))
		c.Box(min(anchor, knob), barLine-6, max(anchor, knob)-min(anchor, knob), 12, 0, Mint)
		c.Box(anchor-2, barLine-13, 4, 26, 2, Mint)
	}
	b.drawMarks(c, track)
	c.Box(knob-3, barLine-13, 6, 26, 3, Cream)
	c.Label(b.Clock, track.right+clockWidth/2, barLine, Style{16, scene.Mono, scene.Center, Cream})
	c.LabelWithin(scene.Width-2*barMargin, b.Hint, MiddleX, hintLine, Style{17, scene.Regular, scene.Center, Muted})
}

// drawMarks gives faults and reloads a shape and a side each. Of marks that would lie on each other, it draws one.
func (b Timebar) drawMarks(c *Canvas, track span) {
	type spot struct {
		x       int
		isFault bool
	}
	drawn := map[spot]bool{}
	for _, mark := range b.Marks {
		x := b.x(track, float64(mark.Tick))
		at := spot{int(x), mark.IsFault}
		if drawn[at] {
			continue
		}
		drawn[at] = true
		if mark.IsFault {
			c.Label("×", x, barLine+8, Style{24, scene.Bold, scene.Center, Alarm})
		} else {
			c.Label("▼", x, barLine-9, Style{14, scene.Bold, scene.Center, Mint})
		}
	}
}
