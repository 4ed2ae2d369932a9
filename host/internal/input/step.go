// Package input turns what the player does between steps into one small,
// exact value for each step.
package input

import (
	"math"
	"unique"
)

// Step is all that the rules learn about the players in one step. It holds no
// fractions, so a step that is run again gets the very same values.
//
// Its fields are those of player 1 that all rules have. NewStep and Players deal with the whole of it.
type Step struct {
	X, Y          Axis
	Pointer       Pointer
	Held, Pressed Buttons
	// declared is zero for rules that declare no input. As a handle, it keeps a step small and comparable.
	declared unique.Handle[declaredInput]
}

// Buttons has a flag for each button that all rules have.
type Buttons struct{ Primary, Secondary bool }

// Pointer is a position in whole units of the field. It is active from the
// time it moves until a direction is pressed.
type Pointer struct {
	X, Y   int16
	Active bool
}

// Axis is a direction in hundredths, from -100 to 100.
type Axis int8

const fullTilt = 100

// AxisOf clamps a number to [-1, 1] and quantises it.
func AxisOf(value float64) Axis {
	return Axis(math.Round(min(max(value, -1), 1) * fullTilt))
}

// Float returns the direction in [-1, 1].
func (a Axis) Float() float64 { return float64(a) / fullTilt }

// PointerAt quantises an active pointer.
func PointerAt(x, y float64) Pointer {
	whole := func(v float64) int16 { return int16(math.Round(min(max(v, math.MinInt16), math.MaxInt16))) }
	return Pointer{X: whole(x), Y: whole(y), Active: true}
}
