package replay

import (
	"math"

	"windfall/host/internal/input"
)

// row is a step's input as numbers. Stored a column at a time, they are mostly runs of one value.
type row [5]int64

// flagsOf lists the booleans of a step, in the order of their bits in a row's last column.
func flagsOf(in *input.Step) [5]*bool {
	return [...]*bool{&in.Pointer.Active, &in.Held.Primary, &in.Held.Secondary, &in.Pressed.Primary, &in.Pressed.Secondary}
}

func rowOf(in input.Step) row {
	r := row{int64(in.X), int64(in.Y), int64(in.Pointer.X), int64(in.Pointer.Y)}
	for bit, flag := range flagsOf(&in) {
		if *flag {
			r[4] |= 1 << bit
		}
	}
	return r
}

// input is the inverse of rowOf. It also reports whether a real step could have given the row.
func (r row) input() (in input.Step, ok bool) {
	in.X, in.Y = input.Axis(r[0]), input.Axis(r[1])
	in.Pointer.X, in.Pointer.Y = int16(r[2]), int16(r[3])
	for bit, flag := range flagsOf(&in) {
		*flag = r[4]&(1<<bit) != 0
	}
	return in, rowOf(in) == r && math.Abs(in.X.Float()) <= 1 && math.Abs(in.Y.Float()) <= 1
}
