package panel

import (
	"math"

	"windfall/host/internal/literal"
	"windfall/host/internal/ui"
)

const (
	// slack is how far the pointer may slip in a click that is meant as no drag.
	slack = 4
	// A drag of about this far takes a number to zero, or doubles it.
	distanceToZero = 200
	// These bound the distance of one step.
	shortestStep, longestStep = 1, 24
)

// adjustment is a value that is being dragged or stepped.
type adjustment struct {
	row numberRow
	// sum is the total of the steps so far.
	sum float64

	// The pointer has gone at one pace since anchorX, where the sum was anchorSum.
	pace           literal.Pace
	anchorX, lastX float32
	anchorSum      float64
	hasMoved       bool
}

func paceOf(g ui.Gesture) literal.Pace {
	switch {
	case g.Shift:
		return literal.Coarse
	case g.CtrlOrAlt:
		return literal.Fine
	}
	return literal.Normal
}

func (a *adjustment) step(pace literal.Pace) float64 {
	if a.row.value.Kind == literal.Color {
		return math.Pow10(int(pace))
	}
	return a.row.value.Step(pace)
}

func (a *adjustment) stepDistance() float64 {
	if a.row.value.Kind == literal.Color {
		return shortestStep
	}
	return min(max(distanceToZero/a.row.value.StepsToZero(), shortestStep), longestStep)
}

func (a *adjustment) change() literal.Change {
	if a.row.value.Kind == literal.Color {
		return a.row.changeTo(a.row.value.Shifted(a.row.channel, a.sum))
	}
	return a.row.changeTo(a.row.value.Plus(a.sum))
}

func (a *adjustment) moveTo(x float32, pace literal.Pace) {
	a.hasMoved = a.hasMoved || math.Abs(float64(x-a.anchorX)) >= slack
	if !a.hasMoved {
		return
	}
	if pace != a.pace {
		a.pace = pace
		a.anchorX = a.lastX
		a.anchorSum = a.sum
	}
	a.lastX = x
	a.sum = a.anchorSum + math.Round(float64(x-a.anchorX)/a.stepDistance())*a.step(pace)
}

func (n *Numbers) grab(row numberRow, click ui.Gesture) {
	n.adjustment = adjustment{row: row, anchorX: click.X, lastX: click.X}
	n.tuner.Try(n.adjustment.change(), click.Key)
}

func (n *Numbers) drag(g ui.Gesture) {
	if _, isHeld := n.tuner.Trying(); isHeld {
		n.adjustment.moveTo(g.X, paceOf(g))
		n.tuner.Try(n.adjustment.change(), ui.Click.Keys()[0])
	}
}

// step goes on from the last one if that has not been let go, so a few taps are one change.
func (n *Numbers) step(row numberRow, g ui.Gesture) {
	if _, isHeld := n.tuner.Trying(); !isHeld {
		n.adjustment = adjustment{row: row}
	}
	if g.Action == ui.Left {
		n.adjustment.sum -= n.adjustment.step(paceOf(g))
	} else {
		n.adjustment.sum += n.adjustment.step(paceOf(g))
	}
	n.followsMark = true
	n.tuner.Try(n.adjustment.change(), g.Key)
}
