package input

import (
	"math/rand/v2"

	"windfall/host/internal/scene"
)

// RandomPlayer plays at random, for every player. It holds each control for a while, or it would never get far from the middle.
type RandomPlayer struct{ last Players }

// Next returns the input of a step. The other players join one by one, within a few seconds.
func (p *RandomPlayer) Next(random *rand.Rand, scheme Scheme) Step {
	d := dice{random}
	p.last[0].Joined = true
	for i := range scheme.PlayerCount() {
		player := &p.last[i]
		if !player.Joined {
			player.Joined = d.oneIn(60)
			break
		}
		d.move(player, scheme)
		d.press(player, scheme)
	}
	return NewStep(scheme.Layout(), p.last)
}

type dice struct{ *rand.Rand }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d dice) axis() Axis {
	if d.oneIn(4) {
		return AxisOf(2*d.Float64() - 1)
	}
	return AxisOf(float64(d.IntN(3) - 1))
}

func (d dice) move(player *Player, scheme Scheme) {
	if d.oneIn(25) {
		player.X, player.Y = d.axis(), d.axis()
		player.Pointer.Active = false
	} else if d.oneIn(120) {
		player.X, player.Y = 0, 0
		player.Pointer = PointerAt(d.Float64()*scene.Width, d.Float64()*scene.Height)
	}
	if scheme.HasAim && d.oneIn(25) {
		player.AimX, player.AimY = d.axis(), d.axis()
	}
}

func (d dice) press(player *Player, scheme Scheme) {
	end := FirstDeclared + Control(len(scheme.Buttons))
	player.Pressed = 0
	for c := Primary; c < end; c++ {
		if !player.Held.Has(c.bit()) && d.oneIn(60) {
			player.Pressed |= c.bit()
		}
	}
	for c := Primary; c < end; c++ {
		// Only primary is taken to be a button that is tapped.
		meanSteps := 30
		if c == Primary {
			meanSteps = 8
		}
		if player.Held.Has(c.bit()) && d.oneIn(meanSteps) {
			player.Held &^= c.bit()
		}
	}
	player.Held |= player.Pressed
}
