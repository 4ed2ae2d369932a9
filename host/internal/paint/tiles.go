package paint

import (
	"image"
	"image/color"

	"windfall/host/internal/scene"
)

// The part of a map that is in sight is drawn to a canvas, with each tile on whole texels. The canvas is then shown
// as one quad. So no scale, turn or scroll can open a gap between two tiles, and a frame that only scrolls costs one quad.

// These bound the cells of a frame. A map may show a quarter of what those before it have left. docs/reference/tiles.md states them.
const (
	maxCellsInSight = 1 << 20
	minCellsPerMap  = 64
)

// chooseGrid returns the finest grid that is worth drawing and is within the limits, and the cells that it has used up.
func (p *Painter) chooseGrid(t *scene.Tiling, view scene.Bounds, pixelsPerUnit float64) (g tileGrid, cells int) {
	limit := max(p.cellsLeft/4, minCellsPerMap)
	for step := 1; ; step *= 2 {
		g = newTileGrid(t, step)
		span := g.span(view)
		cells = min(span.X+g.overhang.X, g.bounds.Dx()) * min(span.Y+g.overhang.Y, g.bounds.Dy())
		roomy := withSlack(span)
		fits := cells <= limit && max(roomy.X, roomy.Y) <= p.textures.maxSide
		isTooFine := max(g.cellWidth, g.cellHeight)*pixelsPerUnit < 0.5 && step < max(t.Map.Columns, t.Map.Rows)
		if fits && !isTooFine {
			return g, cells
		}
	}
}

// addTiles takes the quad that has the item's colours and blend.
func (p *Painter) addTiles(item *scene.Item, quad *Quad, alpha float32) {
	t := &item.Detail.Tiling
	p.canvases.nextItem()
	toScreen := p.layer.itemToScreen(item, alpha)
	toMap, exists := toScreen.Inverse()
	if !exists || t.Map.Tree == nil {
		return
	}
	// The filter reads a pixel beyond those that are seen.
	view := p.layer.visible.Grown(2).Transformed(toMap)
	if finest := newTileGrid(t, 1); finest.cellsIn(view).Empty() {
		return
	}
	pixelsPerUnit := toScreen.LargestScale()
	s, level := p.sprites.pictureOf(p.sprites.findSheet(t.Sheet), float32(pixelsPerUnit))
	if level == nil {
		return
	}
	grid, cells := p.chooseGrid(t, view, pixelsPerUnit)
	p.cellsLeft -= cells
	roomy := withSlack(grid.span(view))
	roomy = image.Pt(min(roomy.X, grid.bounds.Dx()), min(roomy.Y, grid.bounds.Dy()))
	grid.setTexels(float64(s.density), pixelsPerUnit, roomy, p.textures.maxSide)

	content := canvasContent{tiles: t.Map.Tree.ID(), size: t.Map.Bounds().Max, layout: t.Sheet.Layout, level: level, grid: grid}
	content.frames = [2]int{t.SkippedFrames, t.LastFrame}
	if c := p.canvasFor(t, content, grid.cellsIn(view), roomy); c != nil {
		p.showCanvas(c, quad, t, toScreen)
	}
}

// canvasFor returns a canvas that has some cells, or nil if there is no room. A new one has so many cells to a side.
func (p *Painter) canvasFor(t *scene.Tiling, content canvasContent, inSight image.Rectangle, size image.Point) *canvas {
	if c := p.canvases.find(content, inSight); c != nil {
		return c
	}
	var stale image.Rectangle
	c := p.canvases.takeOver(content, inSight)
	if c != nil {
		stale = changedCells(c, t.Map)
	} else {
		stale = areaAround(inSight, size, content.grid.bounds)
		c = p.canvases.add(content, stale)
	}
	if c != nil {
		c.tiles = t.Map
		p.canvases.redraw(c, stale, func(quads []Quad) []Quad { return appendTiles(quads, t, c, stale) })
	}
	return c
}

func (p *Painter) showCanvas(c *canvas, quad *Quad, t *scene.Tiling, toScreen scene.Transform) {
	g, area := &c.content.grid, boundsOf(c.area)
	size := g.sizeOf(c.area.Size())
	// The quad's units are the canvas's texels.
	toMap := scene.Transform{
		XX: g.cellWidth / float64(g.texels.X), YY: g.cellHeight / float64(g.texels.Y),
		X: (area.Left + area.Right) / 2 * g.cellWidth, Y: (area.Top + area.Bottom) / 2 * g.cellHeight,
	}
	quad.setTransform(toMap.Then(toScreen))
	quad.HalfW, quad.HalfH = float32(size.X)/2, float32(size.Y)/2
	quad.Corner, quad.Stroke = float32(g.texels.X), float32(g.texels.Y)
	quad.Source = sourceOf(image.Rectangle{Max: size})
	quad.Style |= styleOf(t.Sheet)
	// A gradient runs down the whole map.
	rows := float64(t.Map.Rows) / float64(g.step)
	quad.Top, quad.Bottom = mix(quad.Top, quad.Bottom, area.Top/rows), mix(quad.Top, quad.Bottom, area.Bottom/rows)

	// The shader for a canvas draws nothing else, so it gets a batch to itself.
	p.addAlone(quad, Batch{Texture: c.texture, Frames: quad.frameNeeds() | IsCanvas})
}

func mix(from, to color.NRGBA, share float64) color.NRGBA {
	share = min(max(share, 0), 1)
	between := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{R: between(from.R, to.R), G: between(from.G, to.G), B: between(from.B, to.B), A: between(from.A, to.A)}
}
