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

// grip is a value that is being dragged or stepped.
type grip struct {
	row numberRow
	// sum is that of the steps so far.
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

func (g *grip) step(pace literal.Pace) float64 {
	if g.row.value.Kind == literal.Color {
		return math.Pow10(int(pace))
	}
	return g.row.value.Step(pace)
}

func (g *grip) stepDistance() float64 {
	if g.row.value.Kind == literal.Color {
		return shortestStep
	}
	return min(max(distanceToZero/g.row.value.StepsToZero(), shortestStep), longestStep)
}

func (g *grip) change() literal.Change {
	if g.row.value.Kind == literal.Color {
		return g.row.changeTo(g.row.value.Shifted(g.row.channel, g.sum))
	}
	return g.row.changeTo(g.row.value.Plus(g.sum))
}

func (g *grip) moveTo(x float32, pace literal.Pace) {
	g.hasMoved = g.hasMoved || math.Abs(float64(x-g.anchorX)) >= slack
	if !g.hasMoved {
		return
	}
	if pace != g.pace {
		g.pace = pace
		g.anchorX = g.lastX
		g.anchorSum = g.sum
	}
	g.lastX = x
	g.sum = g.anchorSum + math.Round(float64(x-g.anchorX)/g.stepDistance())*g.step(pace)
}

func (n *Numbers) grab(row numberRow, click ui.Gesture) {
	n.grip = grip{row: row, anchorX: click.X, lastX: click.X}
	n.tuner.Try(n.grip.change(), click.Key)
}

func (n *Numbers) drag(g ui.Gesture) {
	if _, isHeld := n.tuner.Trying(); isHeld {
		n.grip.moveTo(g.X, paceOf(g))
		n.tuner.Try(n.grip.change(), ui.Click.Keys()[0])
	}
}

// step goes on from the last one if that has not been let go, so a few taps are one change.
func (n *Numbers) step(row numberRow, g ui.Gesture) {
	if _, isHeld := n.tuner.Trying(); !isHeld {
		n.grip = grip{row: row}
	}
	if g.Action == ui.Left {
		n.grip.sum -= n.grip.step(paceOf(g))
	} else {
		n.grip.sum += n.grip.step(paceOf(g))
	}
	n.followsMark = true
	n.tuner.Try(n.grip.change(), g.Key)
}
