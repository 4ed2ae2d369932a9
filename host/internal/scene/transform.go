package scene

import "math"

// Transform takes a point from one set of coordinates to another. It has 64 bits to a number,
// so that a camera and a thing far out in its level cancel out without a tremble.
type Transform struct {
	// XX and XY are where a step along x leads, and YX and YY a step along y.
	XX, XY, YX, YY float64
	// X and Y are where the origin goes.
	X, Y float64
}

// Identity returns the transform that changes nothing.
func Identity() Transform { return Transform{XX: 1, YY: 1} }

// TransformAt returns the way from an item's own coordinates to those around it, at alpha from 0 (previous) to 1 (current).
// It stretches and scales, then turns, then moves.
func (item *Item) TransformAt(alpha float32) Transform {
	from, to := &item.Previous, &item.Current
	scale := Between(from.Scale, to.Scale, alpha)
	scaleX, scaleY := scale*float64(item.StretchX), scale*float64(item.StretchY)
	sin, cos := math.Sincos(Between(from.Angle, to.Angle, alpha))
	return Transform{
		XX: cos * scaleX, XY: sin * scaleX, YX: -sin * scaleY, YY: cos * scaleY,
		X: Between(from.X, to.X, alpha), Y: Between(from.Y, to.Y, alpha),
	}
}

// Between returns the number that is alpha of the way from one to another.
func Between(from, to, alpha float32) float64 {
	return float64(from) + (float64(to)-float64(from))*float64(alpha)
}

// Apply returns where a point goes.
func (t Transform) Apply(x, y float64) (float64, float64) {
	return t.X + t.XX*x + t.YX*y, t.Y + t.XY*x + t.YY*y
}

// Then returns the transform that does t first and outer second.
func (t Transform) Then(outer Transform) Transform {
	x, y := outer.Apply(t.X, t.Y)
	return Transform{
		XX: outer.XX*t.XX + outer.YX*t.XY, XY: outer.XY*t.XX + outer.YY*t.XY,
		YX: outer.XX*t.YX + outer.YX*t.YY, YY: outer.XY*t.YX + outer.YY*t.YY,
		X: x, Y: y,
	}
}

// Determinant returns the factor by which areas grow. It is negative for a mirror image.
func (t Transform) Determinant() float64 { return t.XX*t.YY - t.YX*t.XY }

// Inverse returns the way back. There is none from a transform that flattens everything.
func (t Transform) Inverse() (inverse Transform, exists bool) {
	d := t.Determinant()
	if d == 0 {
		return Transform{}, false
	}
	inverse = Transform{XX: t.YY / d, XY: -t.XY / d, YX: -t.YX / d, YY: t.XX / d}
	inverse.X, inverse.Y = inverse.Apply(-t.X, -t.Y)
	return inverse, true
}

// LargestScale returns the length of the longer of the two steps.
func (t Transform) LargestScale() float64 {
	return math.Sqrt(max(t.XX*t.XX+t.XY*t.XY, t.YX*t.YX+t.YY*t.YY))
}

// Bounds is an upright rectangle.
type Bounds struct{ Left, Top, Right, Bottom float64 }

// NoBounds returns bounds that hold no point yet.
func NoBounds() Bounds { return Bounds{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)} }

// IsEmpty reports whether the bounds have no area.
func (b Bounds) IsEmpty() bool { return !(b.Left < b.Right && b.Top < b.Bottom) }

// With returns the bounds that also hold a point.
func (b Bounds) With(x, y float64) Bounds {
	return Bounds{min(b.Left, x), min(b.Top, y), max(b.Right, x), max(b.Bottom, y)}
}

// Grown returns the bounds with a margin on every side.
func (b Bounds) Grown(margin float64) Bounds {
	return Bounds{b.Left - margin, b.Top - margin, b.Right + margin, b.Bottom + margin}
}

// Intersect returns the part that lies in both.
func (b Bounds) Intersect(other Bounds) Bounds {
	return Bounds{max(b.Left, other.Left), max(b.Top, other.Top), min(b.Right, other.Right), min(b.Bottom, other.Bottom)}
}

// Transformed returns the bounds of the four corners after a transform.
func (b Bounds) Transformed(t Transform) Bounds {
	return NoBounds().With(t.Apply(b.Left, b.Top)).With(t.Apply(b.Right, b.Top)).
		With(t.Apply(b.Right, b.Bottom)).With(t.Apply(b.Left, b.Bottom))
}
