package replay

import (
	"math"

	"windfall/host/internal/input"
)

// These are the columns of one player. The first five of player 1 are all that most rules need.
const (
	columnX = iota
	columnY
	columnPointerX
	columnPointerY
	columnFlags
	columnAimX
	columnAimY
	columnHeld
	columnPressed
	columnSource
	columnsPerPlayer

	basicColumns = columnFlags + 1
	// columnLayout comes after those of all the players. It numbers the history's layouts from 1, and is 0 for none.
	columnLayout = columnsPerPlayer * input.MaxPlayers
	allColumns   = columnLayout + 1
)

const (
	flagPointing = 1
	// Primary and secondary have two bits each time.
	heldShift, pressedShift = 1, 3
	basicButtons            = input.PrimaryButton | input.SecondaryButton
	declaredShift           = 2
	flagJoined              = 32
	// Player 1 has always joined, so there that bit says that more than the basic columns follow.
	flagMoreColumns = flagJoined
)

// row is a step's input as numbers. Stored a column at a time, they are mostly runs of one value.
type row [allColumns]int64

func rowOf(in input.Step, layoutNumber int) (r row) {
	for i, p := range in.Players(in.Layout()) {
		flags := int64(p.Held&basicButtons<<heldShift | p.Pressed&basicButtons<<pressedShift)
		if p.Pointer.Active {
			flags |= flagPointing
		}
		if p.Joined && i > 0 {
			flags |= flagJoined
		}
		copy(r[i*columnsPerPlayer:], []int64{
			int64(p.X), int64(p.Y), int64(p.Pointer.X), int64(p.Pointer.Y), flags,
			int64(p.AimX), int64(p.AimY), int64(p.Held >> declaredShift), int64(p.Pressed >> declaredShift), int64(p.Source),
		})
	}
	r[columnLayout] = int64(layoutNumber)
	return r
}

// input is the inverse of rowOf.
func (r *row) input(layouts []input.Layout) input.Step {
	var players input.Players
	for i := range players {
		c := r[i*columnsPerPlayer:]
		flags := c[columnFlags]
		players[i] = input.Player{
			X: input.Axis(c[columnX]), Y: input.Axis(c[columnY]),
			AimX: input.Axis(c[columnAimX]), AimY: input.Axis(c[columnAimY]),
			Pointer: input.Pointer{X: int16(c[columnPointerX]), Y: int16(c[columnPointerY]), Active: flags&flagPointing != 0},
			Held:    input.ButtonSet(flags>>heldShift)&basicButtons | input.ButtonSet(c[columnHeld])<<declaredShift,
			Pressed: input.ButtonSet(flags>>pressedShift)&basicButtons | input.ButtonSet(c[columnPressed])<<declaredShift,
			Seat:    input.Seat{Joined: flags&flagJoined != 0, Source: input.Source(c[columnSource])},
		}
	}
	var layout input.Layout
	if number := r[columnLayout]; number > 0 {
		layout = layouts[number-1]
	}
	return input.NewStep(layout, players)
}

// rangeOf returns the least and the greatest value that a real step can have in a column, in a history with so many layouts.
func rangeOf(column, layouts int) (low, high int64) {
	if column == columnLayout {
		return 0, int64(layouts)
	}
	switch column % columnsPerPlayer {
	case columnPointerX, columnPointerY:
		return math.MinInt16, math.MaxInt16
	case columnFlags:
		return 0, 2*flagJoined - 1
	case columnHeld, columnPressed:
		return 0, 1<<input.MaxButtons - 1
	case columnSource:
		return 0, math.MaxUint8
	}
	return int64(input.AxisOf(-1)), int64(input.AxisOf(1))
}
