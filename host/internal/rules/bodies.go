package rules

import (
	"errors"
	"fmt"
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/swarm"
)

var errSwarmWithoutSprite = errors.New(`a swarm needs a sprite or a shape, as in { swarm = state.drops, shape = "circle", r = 2 }`)

// copyBodies copies a swarm that is not empty, for drawing. Bodies fade out over the last seconds of their lives, unless fade is 0.
func copyBodies(buffer *scene.BodyBuffer, s *swarm.Swarm, fade float64) (*scene.Bodies, error) {
	angles := s.Column(swarm.Angle)
	scales := s.Column(swarm.Scale)
	colors := s.Column(swarm.Color)
	lives := s.Column(swarm.Life)
	// A column of length 1 has one value for all the bodies.
	looks := max(len(angles), len(scales), len(colors))
	if fade > 0 {
		looks = max(looks, len(lives))
	}
	bodies := buffer.Make(s.Len(), looks)
	if placed := setMotions(bodies.Motions, s); placed < s.Len() {
		return nil, fmt.Errorf("body %d of the swarm has gone beyond all numbers", placed+1)
	}
	for i := range bodies.Looks {
		look := &bodies.Looks[i]
		look.Angle = float32(angles.At(i))
		look.Scale = float32(scales.At(i))
		look.Color = scene.Color(uint32(colors.At(i)))
		if life := lives.At(i); fade > 0 && life < fade {
			look.Color.A = toByte(life / fade * float64(look.Color.A) / 0xFF)
		}
	}
	return bodies, nil
}

// setMotions stops at a position that is too far to draw, or NaN.
func setMotions(motions []scene.Motion, s *swarm.Swarm) (placed int) {
	n := len(motions)
	xs := s.FullColumn(swarm.X)[:n]
	ys := s.FullColumn(swarm.Y)[:n]
	prevXs := s.FullColumn(swarm.PrevX)[:n]
	prevYs := s.FullColumn(swarm.PrevY)[:n]
	for i := range motions {
		x, y := xs[i], ys[i]
		// The first test is the quicker one, and nearly every body passes it.
		if !(x*x+y*y < math.MaxFloat32 || math.Abs(x)+math.Abs(y) <= math.MaxFloat32) {
			return i
		}
		m := &motions[i]
		m.PrevX, m.PrevY = float32(prevXs[i]), float32(prevYs[i])
		m.X, m.Y = float32(x), float32(y)
	}
	return n
}
