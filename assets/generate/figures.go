package main

import "math"

// facets is the polygon with these corners, given as x, y, x, y and so on.
func facets(points ...float64) shape {
	s := line(0, append(points[:len(points):len(points)], points[0], points[1])...)
	toEdge := s.distance
	s.distance = func(x, y float64) float64 {
		sign := 1.0
		for i := 0; i < len(points); i += 2 {
			next := (i + 2) % len(points)
			x1, y1, x2, y2 := points[i], points[i+1], points[next], points[next+1]
			if (y1 > y) != (y2 > y) && x < x1+(y-y1)*(x2-x1)/(y2-y1) {
				sign = -sign
			}
		}
		return sign * toEdge(x, y)
	}
	return s
}

// bentLine is a tapered line that bends towards a point between its ends.
func bentLine(x1, y1, r1, towardsX, towardsY, x2, y2, r2 float64) shape {
	const pieces = 12
	var parts []shape
	x, y, r := x1, y1, r1
	for i := 1.0; i <= pieces; i++ {
		t := i / pieces
		a, b, c := (1-t)*(1-t), 2*t*(1-t), t*t
		nextX, nextY, nextR := a*x1+b*towardsX+c*x2, a*y1+b*towardsY+c*y2, r1+(r2-r1)*t
		parts = append(parts, taperedLine(x, y, r, nextX, nextY, nextR))
		x, y, r = nextX, nextY, nextR
	}
	return merged(parts...)
}

// merged joins shapes, and leaves the creases between them sharp.
func merged(parts ...shape) shape {
	s := parts[0]
	for _, part := range parts[1:] {
		s = s.union(part, 0.01)
	}
	return s
}

// spots are circles of one radius, at x, y, x, y and so on.
func spots(r float64, points ...float64) shape {
	var parts []shape
	for i := 0; i < len(points); i += 2 {
		parts = append(parts, circle(r).at(points[i], points[i+1]))
	}
	return merged(parts...)
}

// glint is a sparkle with four points.
func glint(size float64) shape { return star(4, size, size/5, 0.3, size/4) }

// edge is a stroke along a shape's outline.
func (s shape) edge(r float64) shape {
	inner := s.distance
	s.distance = func(x, y float64) float64 { return math.Abs(inner(x, y)) }
	return s.grown(r)
}

func (s shape) resized(by float64) shape {
	return shape{func(x, y float64) float64 { return s.distance(x/by, y/by) * by }, s.left * by, s.top * by, s.right * by, s.bottom * by}
}

// paired is a shape together with its reflection, left to right.
func (s shape) paired() shape {
	return merged(s, shape{func(x, y float64) float64 { return s.distance(-x, y) }, -s.right, s.top, -s.left, s.bottom})
}

// between is the part of a shape between two heights.
func (s shape) between(top, bottom float64) shape {
	return s.intersect(box(1e3, (bottom-top)/2, 0).at(0, (top+bottom)/2))
}
