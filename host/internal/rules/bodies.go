package rules

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"windfall/host/internal/scene"
	"windfall/host/internal/swarm"
)

var errNoLook = errors.New(`a swarm needs a sprite or a shape, as in { swarm = state.drops, shape = "circle", r = 2 }`)

// appendBodies copies a swarm that is not empty, for drawing. Bodies fade out over the last seconds of their lives, unless fade is 0.
func appendBodies(bodies []scene.Body, s *swarm.Swarm, fade float64) ([]scene.Body, error) {
	start := len(bodies)
	bodies = slices.Grow(bodies, s.Len())[:start+s.Len()]
	added := bodies[start:]
	angles, scales, colors, lives := s.Column(swarm.Angle), s.Column(swarm.Scale), s.Column(swarm.Color), s.Column(swarm.Life)
	dress := func(b *scene.Body, i int) {
		b.Angle, b.Scale, b.Color = float32(angles.At(i)), float32(scales.At(i)), scene.Color(uint32(colors.At(i)))
		if life := lives.At(i); fade > 0 && life < fade {
			b.Color.A = toByte(life / fade * float64(b.Color.A) / 0xFF)
		}
	}
	dress(&added[0], 0)
	if placed := place(added, s); placed < len(added) {
		return nil, fmt.Errorf("body %d of the swarm has gone beyond all numbers", placed+1)
	}
	if max(len(angles), len(scales), len(colors)) > 1 || fade > 0 && len(lives) > 1 {
		for i := range added {
			dress(&added[i], i)
		}
	}
	return bodies, nil
}

// place gives bodies their positions and the look of the first. It stops at a position that is too far to draw, or NaN.
func place(bodies []scene.Body, s *swarm.Swarm) (placed int) {
	n := len(bodies)
	xs, ys, prevXs, prevYs := s.Spread(swarm.X)[:n], s.Spread(swarm.Y)[:n], s.Spread(swarm.PrevX)[:n], s.Spread(swarm.PrevY)[:n]
	angle, scale, color := bodies[0].Angle, bodies[0].Scale, bodies[0].Color
	for i := range bodies {
		if !(math.Abs(xs[i])+math.Abs(ys[i]) <= math.MaxFloat32) {
			return i
		}
		b := &bodies[i]
		b.PrevX, b.PrevY, b.X, b.Y = float32(prevXs[i]), float32(prevYs[i]), float32(xs[i]), float32(ys[i])
		b.Angle, b.Scale, b.Color = angle, scale, color
	}
	return n
}
