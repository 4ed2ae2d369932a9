package input

import (
	"math/rand/v2"

	"windfall/host/internal/scene"
)

// Hands play at random. They hold each thing for a while, or they would never get far from the middle.
type Hands struct{ held Step }

// Next returns the input of a step.
func (h *Hands) Next(chance *rand.Rand) Step {
	oneIn := func(n int) bool { return chance.IntN(n) == 0 }
	axis := func() Axis {
		if oneIn(4) {
			return AxisOf(2*chance.Float64() - 1)
		}
		return AxisOf(float64(chance.IntN(3) - 1))
	}
	in := &h.held
	switch {
	case oneIn(25):
		in.X, in.Y, in.Pointer.Active = axis(), axis(), false
	case oneIn(120):
		in.X, in.Y, in.Pointer = 0, 0, PointerAt(chance.Float64()*scene.Width, chance.Float64()*scene.Height)
	}
	in.Pressed = Buttons{Primary: !in.Held.Primary && oneIn(60), Secondary: !in.Held.Secondary && oneIn(60)}
	in.Held = Buttons{
		Primary:   in.Pressed.Primary || in.Held.Primary && !oneIn(8),
		Secondary: in.Pressed.Secondary || in.Held.Secondary && !oneIn(30),
	}
	return *in
}
