package ui

import (
	"fmt"
	"math"

	"windfall/host/internal/scene"
)

// Plot is a value over the ticks of a timeline's bar. It lies above the bar, along the same track.
type Plot struct {
	// Name and Value stand before the track, and Buttons after it.
	Name, Value string
	HasFailed   bool
	Buttons     []BarButton
	IsChosen    bool
	Choose      func()
	At          func(tick int) Sample
}

// Sample is what a plot has at one tick.
type Sample struct {
	Kind  SampleKind
	Level float64
	// IsNew is set where a band's value has changed.
	IsNew bool
}

// SampleKind says how a sample is drawn.
type SampleKind int

const (
	// Unknown is still to come, and Gap has no value.
	Unknown SampleKind = iota
	Gap
	// Level is a number, and Switch is 0 or 1.
	Level
	Switch
	// Band is a value with no size, such as a name.
	Band
)

// PlotHeight is the room that each plot takes.
const PlotHeight = 44

const (
	// These are the least room before the track, and after it.
	plotNameWidth, plotButtonsWidth = 332, 268

	plotPadding = 5
	columnWidth = 1.5
	curveWidth  = 1.5
)

// column sums up the samples that are drawn at one place along the track.
type column struct {
	isUnknown bool
	// The levels lie from low to high, if there are any. A switch that is on anywhere in the column fills it.
	hasLevel, isOn, hasSwitch bool
	low, high                 float64
	hasBand, hasNewBand       bool
}

func (c *column) add(sample Sample) {
	switch sample.Kind {
	case Unknown:
		c.isUnknown = true
	case Level:
		c.addLevel(sample.Level)
	case Switch:
		c.hasSwitch = true
		c.isOn = c.isOn || sample.Level != 0
	case Band:
		c.hasBand = true
		c.hasNewBand = c.hasNewBand || sample.IsNew
	}
}

func (c *column) addLevel(level float64) {
	if !c.hasLevel {
		c.hasLevel, c.low, c.high = true, level, level
	}
	c.low = min(c.low, level)
	c.high = max(c.high, level)
}

// columns reads every tick, so that a spike of one tick shows in a run of any length. All is the sum of them.
func (p Plot) columns(from, to, count int) (columns []column, all column) {
	columns = make([]column, count)
	for i := range columns {
		// Neighbours share a tick, which joins their levels up.
		first, last := from+i*(to-from)/count, from+(i+1)*(to-from)/count
		for tick := first; tick <= last; tick++ {
			sample := p.At(tick)
			if tick == first && sample.Kind != Level && first < last {
				continue
			}
			// A tick that is wider than a column has its change marked once.
			sample.IsNew = sample.IsNew && tick > first
			columns[i].add(sample)
			all.add(sample)
		}
	}
	return columns, all
}

// layOutButtons calls place for each button, from the right edge of the picture towards the track.
func (p Plot) layOutButtons(place func(BarButton, span)) {
	right := float32(scene.Width - barMargin)
	for i := len(p.Buttons) - 1; i >= 0; i-- {
		place(p.Buttons[i], span{right - p.Buttons[i].Width, right})
		right -= p.Buttons[i].Width + buttonGap
	}
}

func (p Plot) draw(c *Canvas, top float32, track span, from, to int) {
	c.Box(0, top, scene.Width, PlotHeight, 0, Panel)
	c.Box(0, top, scene.Width, 1.5, 0, Faint)
	if p.IsChosen {
		c.Box(0, top+plotPadding, 4, PlotHeight-2*plotPadding, 2, Gold)
	}
	area := Rect{Left: track.left, Top: top + plotPadding, Width: track.width(), Height: PlotHeight - 2*plotPadding + 1}
	c.Box(area.Left, area.Top-2, area.Width, area.Height+4, 3, Backdrop)
	columns, all := p.columns(from, to, int(area.Width/columnWidth))
	drawColumns(c, area, columns, all)
	p.drawLabels(c, top, track.left-barMargin, all)
	p.layOutButtons(func(button BarButton, at span) { button.draw(c, at, top+PlotHeight/2+1) })
}

// drawLabels puts the name over the value and, if there is room, the range of the levels beside the value.
func (p Plot) drawLabels(c *Canvas, top, right float32, all column) {
	const left = barMargin + 4
	c.LabelWithin(right-left, p.Name, left, top+13, Style{16, scene.Mono, scene.Left, Cream})
	style := Style{16, scene.Mono, scene.Left, Mint}
	if p.HasFailed {
		style.Ink = Alarm
	}
	room := right - left - c.LabelWithin(right-left, p.Value, left, top+32, style)
	extent, style := fmt.Sprintf("%.6g to %.6g", all.low, all.high), Style{15, scene.Regular, scene.Right, Muted}
	if all.hasLevel && c.Width(extent, style)+barMargin <= room {
		c.Label(extent, right, top+32, style)
	}
}

// drawColumns draws neighbours that are alike as one.
func drawColumns(c *Canvas, area Rect, columns []column, all column) {
	width := area.Width / float32(len(columns))
	for first, end := 0, 0; first < len(columns); first = end {
		for end < len(columns) && columns[end] == columns[first] {
			end++
		}
		columns[first].draw(c, Rect{area.Left + width*float32(first), area.Top, width * float32(end-first), area.Height}, all)
	}
}

func (col column) draw(c *Canvas, area Rect, all column) {
	fill := func(top, bottom float32, ink Color) { c.Box(area.Left, top, area.Width, bottom-top, 0, ink) }
	y := func(level float64) float32 {
		// Halving first keeps the largest numbers from overflowing.
		share := (level/2 - all.low/2) / (all.high/2 - all.low/2)
		if math.IsNaN(share) {
			share = 0.5
		}
		return area.Bottom() - curveWidth - float32(share)*(area.Height-curveWidth)
	}
	const bandInset = 9
	switch {
	case col.hasLevel:
		fill(y(col.low), area.Bottom(), Mint.WithAlpha(0x28))
		fill(y(col.high), y(col.low)+curveWidth, Mint)
	case col.isOn:
		fill(area.Top, area.Bottom(), Mint.WithAlpha(0xB0))
	case col.hasSwitch:
		fill(area.Bottom()-curveWidth, area.Bottom(), Mint)
	case col.hasNewBand:
		fill(area.Top, area.Bottom(), Mint)
	case col.hasBand:
		fill(area.Top+bandInset, area.Bottom()-bandInset, Mint.WithAlpha(0x48))
	case col.isUnknown:
		fill(area.Top, area.Bottom(), Faint)
	}
}
