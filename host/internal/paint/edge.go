package paint

import "windfall/host/internal/scene"

// edge leads from one point of a line or a polygon to the next, in the viewport's pixels.
type edge struct{ x0, y0, x1, y1 float64 }

// flipped swaps x and y.
func (e edge) flipped() edge { return edge{e.y0, e.x0, e.y1, e.x1} }

// between returns the part of an edge from one height to another, if it has any.
func (e edge) between(top, bottom float64) (part edge, exists bool) {
	if e.y0 < top && e.y1 < top || e.y0 > bottom && e.y1 > bottom {
		return e, false
	}
	part = e
	part.y0, part.y1 = within(e.y0, top, bottom), within(e.y1, top, bottom)
	if part.y0 != e.y0 {
		part.x0 = e.xAt(part.y0)
	}
	if part.y1 != e.y1 {
		part.x1 = e.xAt(part.y1)
	}
	return part, true
}

func (e edge) xAt(y float64) float64 { return e.x0 + (e.x1-e.x0)*(y-e.y0)/(e.y1-e.y0) }

// inside returns the part of an edge that lies in a rectangle, if any does.
func (e edge) inside(area scene.Bounds) (part edge, exists bool) {
	part, exists = e.between(area.Top, area.Bottom)
	if exists {
		part, exists = part.flipped().between(area.Left, area.Right)
	}
	return part.flipped(), exists
}

// within is quicker than min and max, which take care of NaN.
func within(n, least, most float64) float64 {
	switch {
	case n < least:
		return least
	case n > most:
		return most
	}
	return n
}

// squaredDistanceTo returns the square of the distance from a point to the nearest point of the edge.
func (e edge) squaredDistanceTo(x, y float64) float64 {
	alongX, alongY := e.x1-e.x0, e.y1-e.y0
	x, y = x-e.x0, y-e.y0
	if squaredLength := alongX*alongX + alongY*alongY; squaredLength > 0 {
		share := within((x*alongX+y*alongY)/squaredLength, 0, 1)
		x, y = x-share*alongX, y-share*alongY
	}
	return x*x + y*y
}
