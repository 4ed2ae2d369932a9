package rules

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"windfall/host/internal/scene"
	"windfall/host/internal/swarm"
)

var errSwarmWithoutSprite = errors.New(`a swarm needs a sprite or a shape, as in { swarm = state.drops, shape = "circle", r = 2 }`)

// appendBodies copies a swarm that is not empty, for drawing. Bodies fade out over the last seconds of their lives, unless fade is 0.
func appendBodies(bodies []scene.Body, s *swarm.Swarm, fade float64) ([]scene.Body, error) {
	start := len(bodies)
	bodies = slices.Grow(bodies, s.Len())[:start+s.Len()]
	added := bodies[start:]
	angles := s.Column(swarm.Angle)
	scales := s.Column(swarm.Scale)
	colors := s.Column(swarm.Color)
	lives := s.Column(swarm.Life)
	setLook := func(b *scene.Body, i int) {
		b.Angle = float32(angles.At(i))
		b.Scale = float32(scales.At(i))
		b.Color = scene.Color(uint32(colors.At(i)))
		if life := lives.At(i); fade > 0 && life < fade {
			b.Color.A = toByte(life / fade * float64(b.Color.A) / 0xFF)
		}
	}
	setLook(&added[0], 0)
	if placed := setPositions(added, s); placed < len(added) {
		return nil, fmt.Errorf("body %d of the swarm has gone beyond all numbers", placed+1)
	}
	// A column of length 1 has one value for all the bodies.
	looksDiffer := max(len(angles), len(scales), len(colors)) > 1 || fade > 0 && len(lives) > 1
	if looksDiffer {
		for i := range added {
			setLook(&added[i], i)
		}
	}
	return bodies, nil
}

// setPositions gives bodies their positions and the look of the first. It stops at a position that is too far to draw, or NaN.
func setPositions(bodies []scene.Body, s *swarm.Swarm) (placed int) {
	n := len(bodies)
	xs := s.FullColumn(swarm.X)[:n]
	ys := s.FullColumn(swarm.Y)[:n]
	prevXs := s.FullColumn(swarm.PrevX)[:n]
	prevYs := s.FullColumn(swarm.PrevY)[:n]
	angle, scale, color := bodies[0].Angle, bodies[0].Scale, bodies[0].Color
	for i := range bodies {
		if !(math.Abs(xs[i])+math.Abs(ys[i]) <= math.MaxFloat32) {
			return i
		}
		b := &bodies[i]
		b.PrevX, b.PrevY = float32(prevXs[i]), float32(prevYs[i])
		b.X, b.Y = float32(xs[i]), float32(ys[i])
		b.Angle = angle
		b.Scale = scale
		b.Color = color
	}
	return n
}
