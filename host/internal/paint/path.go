package paint

import (
	"math"

	"windfall/host/internal/scene"
)

// A line or a polygon is cut into pieces: upright rectangles of whole pixels that never overlap. Each piece is a quad that
// lists the edges near it, and from those the shader works out how much of each pixel is covered. So every pixel is
// painted once, and a translucent shape has no seams and no darker joins, even where it crosses itself.

const (
	// A piece is cut in two while its pixels times its edges are more than maxPieceWork, down to minPieceSide.
	maxPieceWork = 4096
	minPieceSide = 8
)

// path is the line or polygon that is being laid out.
type path struct {
	// template has the colours and the style of its pieces.
	template Quad
	// edges has all of them, followed by those of each piece that is being cut.
	edges []edge
	// radius is half the stroke in the item's units, or 0 for a filled polygon.
	radius float64
	// reach is the farthest that the stroke can show from an edge, in pixels.
	reach float64
	// toItem leads from pixels to the item's units.
	toItem scene.Transform
	// top and height say where the gradient lies, in those units.
	top, height float64
	// entries is kept from one piece to the next, to save allocating it.
	entries []Entry
}

// piece is a part of the screen, with all that can touch it.
type piece struct {
	scene.Bounds
	edges []edge
	// winding is how many times the edges that are not listed go round the whole piece.
	winding int
}

// addPaths lays out a line or a polygon, or a swarm of them. The quad is the one that it would have as any other item.
func (p *Painter) addPaths(item *scene.Item, quad *Quad, alpha float32) {
	if item.Bodies == nil {
		p.addPath(item, quad, alpha)
	}
	for i := range item.Bodies.Len() {
		member := item.Member(i)
		p.addItem(&member, alpha)
	}
}

func (p *Painter) addPath(item *scene.Item, quad *Quad, alpha float32) {
	if item.Kind == scene.Line && item.Stroke == 0 || !p.geometry.spend(len(item.Detail.Path.Points)) {
		return
	}
	toScreen := p.layer.itemToScreen(item, alpha)
	path := &p.path
	var isDrawable bool
	path.toItem, isDrawable = toScreen.Inverse()
	if !isDrawable || len(item.Detail.Path.Points) == 0 {
		return
	}
	path.template = Quad{ScaleX: 1, ScaleY: 1, Style: quad.Style | FilledPiece, Top: quad.Top, Bottom: quad.Bottom}
	path.radius = float64(item.Stroke) / 2
	path.reach = 0
	if path.radius > 0 {
		path.template.Style = quad.Style | StrokedPiece
		// The stroke's round ends are ellipses on screen. Its soft edge takes up to a pixel more.
		path.reach = 1 + path.radius*math.Sqrt(max(toScreen.XX*toScreen.XX+toScreen.YX*toScreen.YX, toScreen.XY*toScreen.XY+toScreen.YY*toScreen.YY))
	}
	bounds := path.setEdges(&item.Detail.Path, toScreen, alpha).Grown(path.reach).Intersect(p.layer.visible)
	if !bounds.IsEmpty() {
		p.addPiece(piece{Bounds: wholePixelsAround(bounds), edges: path.edges})
	}
}

// setEdges returns their bounds.
func (path *path) setEdges(shape *scene.Path, toScreen scene.Transform, alpha float32) scene.Bounds {
	path.edges = path.edges[:0]
	bounds := scene.NoBounds()
	top, bottom := math.Inf(1), math.Inf(-1)
	last := len(shape.Points) - 1
	fromX, fromY := toScreen.Apply(shape.PointAt(last, alpha))
	for i := range shape.Points {
		x, y := shape.PointAt(i, alpha)
		top, bottom = min(top, y), max(bottom, y)
		x, y = toScreen.Apply(x, y)
		bounds = bounds.With(x, y)
		// A single point is an edge of no length, which makes a dot.
		if i > 0 || shape.IsClosed || last == 0 {
			path.edges = append(path.edges, edge{fromX, fromY, x, y})
		}
		fromX, fromY = x, y
	}
	path.top = top - path.radius
	path.height = bottom - top + 2*path.radius
	return bounds
}

func wholePixelsAround(b scene.Bounds) scene.Bounds {
	return scene.Bounds{Left: math.Floor(b.Left), Top: math.Floor(b.Top), Right: math.Ceil(b.Right), Bottom: math.Ceil(b.Bottom)}
}

// addPiece takes a piece with the edges of the one that it was cut from.
func (p *Painter) addPiece(c piece) {
	if !p.geometry.spend(len(c.edges)) {
		return
	}
	path := &p.path
	start := len(path.edges)
	if path.radius > 0 {
		path.narrowStroked(&c)
	} else {
		path.narrowFilled(&c)
	}
	width, height := c.Right-c.Left, c.Bottom-c.Top
	first, second := c, c
	switch {
	case c.IsEmpty() || len(c.edges) == 0 && c.winding == 0:
	case width*height*float64(len(c.edges)) <= maxPieceWork || max(width, height) <= minPieceSide:
		p.addPieceQuad(&c)
	case width > height:
		first.Right = c.Left + math.Floor(width/2)
		second.Left = first.Right
		p.addPiece(first)
		p.addPiece(second)
	default:
		first.Bottom = c.Top + math.Floor(height/2)
		second.Top = first.Bottom
		p.addPiece(first)
		p.addPiece(second)
	}
	path.edges = path.edges[:start]
}

// addPieceQuad stores two entries about a piece, and one for each of its edges. geometry.frag reads them.
// All are relative to the piece's centre, so that 32 bits are plenty.
func (p *Painter) addPieceQuad(c *piece) {
	path, back := &p.path, &p.path.toItem
	x, y := (c.Left+c.Right)/2, (c.Top+c.Bottom)/2
	_, itemY := back.Apply(x, y)
	// Scaling the item's units to about a pixel keeps the shader's numbers in range.
	unit := 1 / back.LargestScale()
	amount := float64(c.winding)
	if path.radius > 0 {
		amount = path.radius * unit
	}
	head := [...]Entry{
		{float32(back.XX * unit), float32(back.XY * unit), float32(back.YX * unit), float32(back.YY * unit)},
		{float32(back.XY / path.height), float32(back.YY / path.height), float32((itemY - path.top) / path.height), float32(amount)},
	}
	path.entries = path.entries[:0]
	for _, e := range c.edges {
		path.entries = append(path.entries, Entry{float32(e.x0 - x), float32(e.y0 - y), float32(e.x1 - x), float32(e.y1 - y)})
	}
	span, hasRoom := p.geometry.add(head[:], path.entries)
	if !hasRoom {
		return
	}
	quad := path.template
	quad.X, quad.Y = float32(x), float32(y)
	quad.HalfW, quad.HalfH = float32(c.Right-x), float32(c.Bottom-y)
	quad.Source = [4]uint16{uint16(span.First % GeometrySide), uint16(span.First / GeometrySide), uint16(span.Count)}
	p.quads = append(p.quads, quad)
	p.batches[len(p.batches)-1].HasPieces = true
}
