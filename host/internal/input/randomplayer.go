package input

import (
	"math/rand/v2"

	"windfall/host/internal/scene"
)

// RandomPlayer plays at random. It holds each control for a while, or it would never get far from the middle.
type RandomPlayer struct{ last Step }

// Next returns the input of a step.
func (p *RandomPlayer) Next(random *rand.Rand) Step {
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	axis := func() Axis {
		if oneIn(4) {
			return AxisOf(2*random.Float64() - 1)
		}
		return AxisOf(float64(random.IntN(3) - 1))
	}
	in := &p.last
	if oneIn(25) {
		in.X, in.Y = axis(), axis()
		in.Pointer.Active = false
	} else if oneIn(120) {
		in.X, in.Y = 0, 0
		in.Pointer = PointerAt(random.Float64()*scene.Width, random.Float64()*scene.Height)
	}
	in.Pressed = Buttons{
		Primary:   !in.Held.Primary && oneIn(60),
		Secondary: !in.Held.Secondary && oneIn(60),
	}
	in.Held = Buttons{
		Primary:   in.Pressed.Primary || (in.Held.Primary && !oneIn(8)),
		Secondary: in.Pressed.Secondary || (in.Held.Secondary && !oneIn(30)),
	}
	return *in
}
