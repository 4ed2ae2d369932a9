// Package swarm holds many similar bodies in columns, and works on all of them at once.
// It decides nothing: scripts say what happens, and when.
//
// Each product is converted before it is added. That keeps Go from fusing the
// two on some CPUs, so every CPU gives the same bits.
package swarm

import (
	"math"
	"slices"
)

// MaxBodies is for one swarm, and for all those of a state together.
const MaxBodies = 250_000

// Field is one of the numbers that every body has. Saved states have them in this order.
type Field int

const (
	X Field = iota
	Y
	PrevX
	PrevY
	VX
	VY
	Life
	R
	Angle
	Scale
	Color // 0xRRGGBBAA
	Tag
	// Fields is how many there are.
	Fields
)

// Name is what scripts call the field.
func (f Field) Name() string {
	return [Fields]string{"x", "y", "prev_x", "prev_y", "vx", "vy", "life", "r", "angle", "scale", "color", "tag"}[f]
}

// Body is a row of a swarm: a circle of radius R.
type Body [Fields]float64

// DefaultBody returns a white point that stands still and lives for ever.
func DefaultBody() Body { return Body{Life: math.Inf(1), Scale: 1, Color: 0xFFFFFFFF} }

// Column is one field of a swarm's bodies: a value for each, or one for them all.
// Most fields are alike in most swarms, and then cost next to nothing.
type Column []float64

// At returns a body's value.
func (c Column) At(i int) float64 {
	if len(c) == 1 {
		return c[0]
	}
	return c[i]
}

// Swarm is a list of bodies, counted from 0. The zero value is an empty one.
type Swarm struct {
	count   int
	columns [Fields]Column

	stillX, stillY stillness
}

// Len returns the number of bodies.
func (s *Swarm) Len() int { return s.count }

// Column returns a field for reading.
func (s *Swarm) Column(f Field) Column { return s.columns[f] }

// FullColumn returns a field with a value for each body. It expands a column that has one value for all.
func (s *Swarm) FullColumn(f Field) []float64 {
	if len(s.columns[f]) < s.count {
		s.columns[f] = slices.Repeat(s.columns[f], s.count)
	}
	return s.columns[f]
}

func (s *Swarm) allHave(f Field, value float64) bool {
	return len(s.columns[f]) == 1 && bitsOf(s.columns[f][0]) == bitsOf(value)
}

// Add puts a body at the end.
func (s *Swarm) Add(body Body) {
	for f := range Fields {
		if !s.allHave(f, body[f]) {
			s.columns[f] = append(s.FullColumn(f), body[f])
		}
	}
	s.count++
	s.stillX.noteChange(s.count-1, s.count)
	s.stillY.noteChange(s.count-1, s.count)
}

// At returns a body.
func (s *Swarm) At(i int) (body Body) {
	for f := range body {
		body[f] = s.columns[f].At(i)
	}
	return body
}

// Set changes one field of a body.
func (s *Swarm) Set(i int, f Field, value float64) {
	if !s.allHave(f, value) {
		s.FullColumn(f)[i] = value
	}
	switch f {
	case X, PrevX:
		s.stillX.noteChange(i, s.count)
	case Y, PrevY:
		s.stillY.noteChange(i, s.count)
	}
}

// Age takes dt off each life.
func (s *Swarm) Age(dt float64) { s.addToAll(Life, -dt) }

func (s *Swarm) addToAll(f Field, gain float64) {
	if column := s.columns[f]; gain != 0 {
		for i := range column {
			column[i] += gain
		}
	}
}

// Cull removes the bodies that have no life left and, if there are bounds, those that do
// not overlap them. The rest keep their order. It returns how many it removed.
func (s *Swarm) Cull(bounds *Area) (removed int) {
	xs, ys, radii, lives := s.columns[X], s.columns[Y], s.columns[R], s.columns[Life]
	// The bodies that stay are moved down a block at a time.
	kept := 0
	blockStart := 0
	keepBlock := func(end int) {
		for _, column := range s.columns {
			if len(column) > 1 && blockStart > kept {
				copy(column[kept:], column[blockStart:end])
			}
		}
		kept += end - blockStart
		blockStart = end + 1
	}
	for i := range s.count {
		isAlive := lives.At(i) > 0
		if !isAlive || bounds != nil && !bounds.touches(xs.At(i), ys.At(i), radii.At(i)) {
			keepBlock(i)
		}
	}
	keepBlock(s.count)
	for f, column := range s.columns {
		s.columns[f] = column[:min(kept, len(column))]
	}
	removed = s.count - kept
	s.count = kept
	if removed > 0 {
		s.stillX.isKnown, s.stillY.isKnown = false, false
	}
	return removed
}

// FirstMismatch returns the first body, and its first field, that two swarms of one length do not agree on.
func (s *Swarm) FirstMismatch(other *Swarm) (i int, f Field, found bool) {
	for i := range s.Len() {
		for f := range Fields {
			if bitsOf(s.columns[f].At(i)) != bitsOf(other.columns[f].At(i)) {
				return i, f, true
			}
		}
	}
	return 0, 0, false
}
