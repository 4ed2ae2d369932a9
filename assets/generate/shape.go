package main

import "math"

// shape is a signed distance: negative inside. The box around it only saves work when it is painted.
type shape struct {
	distance                 func(x, y float64) float64
	left, top, right, bottom float64
}

func centred(halfW, halfH float64, distance func(x, y float64) float64) shape {
	return shape{distance, -halfW, -halfH, halfW, halfH}
}

func circle(r float64) shape {
	return centred(r, r, func(x, y float64) float64 { return math.Hypot(x, y) - r })
}

// ellipse divides the implicit function by its gradient, which is close to the
// true distance near the edge.
func ellipse(a, b float64) shape {
	return centred(a, b, func(x, y float64) float64 {
		k := math.Hypot(x/a, y/b)
		gradient := math.Hypot(x/a/a, y/b/b)
		if gradient == 0 {
			return -min(a, b)
		}
		return k * (k - 1) / gradient
	})
}

func box(halfW, halfH, corner float64) shape {
	return centred(halfW, halfH, func(x, y float64) float64 {
		dx, dy := math.Abs(x)-halfW+corner, math.Abs(y)-halfH+corner
		return math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - corner
	})
}

// taperedLine is a stroke whose radius goes from r1 to r2.
func taperedLine(x1, y1, r1, x2, y2, r2 float64) shape {
	dx, dy := x2-x1, y2-y1
	r := max(r1, r2)
	return shape{func(x, y float64) float64 {
		t := clamp(((x-x1)*dx + (y-y1)*dy) / (dx*dx + dy*dy))
		return math.Hypot(x-x1-t*dx, y-y1-t*dy) - r1 - (r2-r1)*t
	}, min(x1, x2) - r, min(y1, y2) - r, max(x1, x2) + r, max(y1, y2) + r}
}

// leafShape is a leaf that grows from the origin along x: the overlap of two circles.
func leafShape(length, width float64) shape {
	r := (length*length + width*width) / (4 * width)
	overlap := circle(r).at(length/2, r-width/2).intersect(circle(r).at(length/2, width/2-r))
	return shape{overlap.distance, 0, -width / 2, length, width / 2}
}

// below is everything under a curve.
func below(curve func(x float64) float64) shape {
	return centred(1e4, 1e4, func(x, y float64) float64 {
		return (curve(x) - y) / math.Hypot(1, curve(x+0.5)-curve(x-0.5))
	})
}

func (s shape) at(dx, dy float64) shape {
	return shape{func(x, y float64) float64 { return s.distance(x-dx, y-dy) }, s.left + dx, s.top + dy, s.right + dx, s.bottom + dy}
}

func (s shape) rotated(angle float64) shape {
	sin, cos := math.Sincos(angle)
	reach := math.Hypot(max(-s.left, s.right), max(-s.top, s.bottom))
	return centred(reach, reach, func(x, y float64) float64 { return s.distance(x*cos+y*sin, y*cos-x*sin) })
}

func (s shape) grown(by float64) shape {
	return shape{func(x, y float64) float64 { return s.distance(x, y) - by }, s.left - by, s.top - by, s.right + by, s.bottom + by}
}

// union joins two shapes. The higher the softness, the more it fills the crease between them.
func (s shape) union(other shape, softness float64) shape {
	return shape{func(x, y float64) float64 {
		a, b := s.distance(x, y), other.distance(x, y)
		h := max(softness-math.Abs(a-b), 0) / softness
		return min(a, b) - h*h*softness/4
	}, min(s.left, other.left), min(s.top, other.top), max(s.right, other.right), max(s.bottom, other.bottom)}
}

func (s shape) intersect(other shape) shape {
	inner := s.distance
	s.distance = func(x, y float64) float64 { return max(inner(x, y), other.distance(x, y)) }
	return s
}

func (s shape) subtract(other shape) shape {
	return s.intersect(shape{distance: func(x, y float64) float64 { return -other.distance(x, y) }})
}

func clamp(t float64) float64 { return min(max(t, 0), 1) }

// line is a stroke of even width through points, given as x, y, x, y and so on.
func line(r float64, points ...float64) shape {
	s := taperedLine(points[0], points[1], r, points[2], points[3], r)
	for i := 2; i+3 < len(points); i += 2 {
		s = s.union(taperedLine(points[i], points[i+1], r, points[i+2], points[i+3], r), 0.01)
	}
	return s
}

// arc is a stroke along a circle, clockwise between two angles.
func arc(r, radius, from, to float64) shape {
	const pieces = 24
	var points []float64
	for i := range pieces + 1 {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/pieces)
		points = append(points, radius*cos, radius*sin)
	}
	return line(r, points...)
}

// star has tapering arms, one of them straight up.
func star(arms int, length, base, tip, softness float64) shape {
	s := circle(base)
	for i := range arms {
		s = s.union(taperedLine(0, 0, base, 0, -length, tip).rotated(float64(i)*2*math.Pi/float64(arms)), softness)
	}
	return s
}
