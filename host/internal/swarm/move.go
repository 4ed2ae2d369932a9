package swarm

import (
	"math"
	"slices"
)

// axis names the fields of one direction.
type axis struct{ position, previous, velocity Field }

// stillness lets Move pass over an axis along which nothing moves, as across falling rain.
// It is no part of the state: a swarm gives the same numbers with it as without.
type stillness struct {
	// isKnown is set if each body's position is its previous one, but for those in changed.
	isKnown bool
	changed []int
}

// noteChange gives up once a list of the changes would save little.
func (s *stillness) noteChange(body, bodies int) {
	s.isKnown = s.isKnown && len(s.changed) < bodies/8
	if s.isKnown {
		s.changed = append(s.changed, body)
	}
}

// Move makes each position the previous one, accelerates each body, and then moves it.
func (s *Swarm) Move(dt, ax, ay float64) {
	s.moveAlong(axis{X, PrevX, VX}, &s.stillX, dt, ax)
	s.moveAlong(axis{Y, PrevY, VY}, &s.stillY, dt, ay)
}

func (s *Swarm) moveAlong(a axis, still *stillness, dt, acceleration float64) {
	s.addToAll(a.velocity, float64(acceleration*dt))
	velocities := s.columns[a.velocity]
	positions, previous := s.FullColumn(a.position), s.FullColumn(a.previous)
	if len(velocities) == 1 && bitsOf(velocities[0]*dt) == 0 {
		still.standStill(positions, previous)
		return
	}
	still.isKnown = false
	// The two columns trade places, which saves copying one into the other.
	s.columns[a.position] = previous
	s.columns[a.previous] = positions
	advance(previous, positions, velocities, dt)
}

func advance(to, from []float64, velocities Column, dt float64) {
	to = to[:len(from)]
	if len(velocities) < len(from) {
		distance := float64(velocities[0] * dt)
		for i, position := range from {
			to[i] = position + distance
		}
		return
	}
	for i, velocity := range velocities[:len(from)] {
		to[i] = from[i] + float64(velocity*dt)
	}
}

// standStill moves the bodies by 0. That changes only a position of -0, which becomes 0.
func (s *stillness) standStill(positions, previous []float64) {
	isMinusZero := func(n float64) bool { return math.Float64bits(n) == 1<<63 }
	isKnown := s.isKnown && !slices.ContainsFunc(s.changed, func(i int) bool { return isMinusZero(positions[i]) })
	if isKnown {
		for _, i := range s.changed {
			previous[i] = positions[i]
		}
	} else {
		isKnown = true
		for i, position := range positions {
			previous[i] = position
			if isMinusZero(position) {
				positions[i] = 0
				isKnown = false
			}
		}
	}
	*s = stillness{isKnown, s.changed[:0]}
}
