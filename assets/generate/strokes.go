package main

import "math"

// trail is a stroke along a path, which gives a place and a radius for each t from 0 to 1.
func trail(pieces int, path func(t float64) (x, y, r float64)) shape {
	var parts []shape
	for i := range pieces {
		x1, y1, r1 := path(float64(i) / float64(pieces))
		x2, y2, r2 := path(float64(i+1) / float64(pieces))
		parts = append(parts, taperedLine(x1, y1, r1, x2, y2, r2))
	}
	return merged(parts...)
}

// whorl is a stroke that winds clockwise from a radius in to its centre.
func whorl(r, radius, turns float64) shape {
	return trail(int(turns*18), func(t float64) (x, y, width float64) {
		sin, cos := math.Sincos(t * turns * 2 * math.Pi)
		return cos * radius * (1 - 0.88*t), sin * radius * (1 - 0.88*t), r
	})
}

// fused joins shapes, and fills the creases between them.
func fused(softness float64, shapes ...shape) shape {
	s := shapes[0]
	for _, other := range shapes[1:] {
		s = s.union(other, softness)
	}
	return s
}

// topEdge is the band along the upper side of a shape, where light or snow would lie.
func (s shape) topEdge(depth float64) shape { return s.subtract(s.at(0, depth)) }

// haze is a soft patch of colour, which thins out to nothing at the edge of an ellipse.
func (c *canvas) haze(x, y, a, b float64, color rgb, strength float64) {
	c.paint(box(a, b, 0).at(x, y), func(px, py float64) (rgb, float64) {
		return color, strength * math.Pow(1-clamp(math.Hypot((px-x)/a, (py-y)/b)), 1.5)
	})
}
