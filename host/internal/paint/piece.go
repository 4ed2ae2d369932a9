package paint

import "windfall/host/internal/scene"

// narrowStroked leaves a piece only the parts of edges whose stroke can reach it, and shrinks the piece around them.
func (path *path) narrowStroked(c *piece) {
	start := len(path.edges)
	near := c.Grown(path.reach)
	bounds := scene.NoBounds()
	// Only a wide stroke can cover a whole piece.
	mayBeCovered := 2*path.reach > min(c.Right-c.Left, c.Bottom-c.Top)+4
	for _, whole := range c.edges {
		e, isNear := whole.inside(near)
		if !isNear {
			continue
		}
		if mayBeCovered && path.covers(e, c.Grown(1)) {
			c.edges = nil
			c.winding = 1
			return
		}
		path.edges = append(path.edges, e)
		bounds = bounds.With(e.x0, e.y0).With(e.x1, e.y1)
	}
	c.edges = path.edges[start:]
	c.Bounds = c.Intersect(wholePixelsAround(bounds.Grown(path.reach)))
}

// covers reports whether the stroke of one edge covers all of a rectangle. It has no dents, so the corners tell.
func (path *path) covers(e edge, area scene.Bounds) bool {
	e.x0, e.y0 = path.toItem.Apply(e.x0, e.y0)
	e.x1, e.y1 = path.toItem.Apply(e.x1, e.y1)
	has := func(x, y float64) bool {
		return e.squaredDistanceTo(path.toItem.Apply(x, y)) <= path.radius*path.radius
	}
	return has(area.Left, area.Top) && has(area.Right, area.Bottom) && has(area.Right, area.Top) && has(area.Left, area.Bottom)
}

// narrowFilled leaves a piece only the edges that decide which of its pixels are inside. A point is inside unless as many
// edges go up as go down to its left. So edges to the right do not count, and of those to the left only the heights do.
func (path *path) narrowFilled(c *piece) {
	start := len(path.edges)
	// Edges to the left that follow one another are joined into one along the piece's side.
	side := edge{x0: c.Left, x1: c.Left}
	for _, whole := range c.edges {
		e, isLevel := whole.between(c.Top, c.Bottom)
		switch {
		case !isLevel || e.y0 == e.y1 || e.x0 >= c.Right && e.x1 >= c.Right:
		case e.x0 > c.Left || e.x1 > c.Left:
			path.addCrossing(c, e)
		case e.y0 == side.y1:
			side.y1 = e.y1
		default:
			path.addSide(c, side)
			side.y0, side.y1 = e.y0, e.y1
		}
	}
	path.addSide(c, side)
	c.edges = path.edges[start:]
}

// addCrossing keeps an edge that passes through a piece. One that reaches very far is cut short, since 32 bits could not place it.
func (path *path) addCrossing(c *piece, e edge) {
	const far = 1 << 14
	part, _ := e.flipped().between(c.Left-far, c.Right+far)
	part = part.flipped()
	path.edges = append(path.edges, part)
	if e.x0 < part.x0 {
		path.addSide(c, edge{c.Left, e.y0, c.Left, part.y0})
	}
	if e.x1 < part.x1 {
		path.addSide(c, edge{c.Left, part.y1, c.Left, e.y1})
	}
}

// addSide keeps an edge along a piece's left side. One that runs the whole way is only counted.
func (path *path) addSide(c *piece, side edge) {
	switch {
	case side.y0 == side.y1:
	case side.y0 == c.Top && side.y1 == c.Bottom:
		c.winding++
	case side.y0 == c.Bottom && side.y1 == c.Top:
		c.winding--
	default:
		path.edges = append(path.edges, side)
	}
}
