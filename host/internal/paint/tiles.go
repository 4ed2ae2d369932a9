package paint

import (
	"image"
	"image/color"
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/tilemap"
)

// The part of a map that is in sight is drawn to a canvas, with each tile on whole texels. The canvas is then shown
// as one quad. So no scale, turn or scroll can open a gap between two tiles, and a frame that only scrolls costs one quad.

// These bound the cells of a frame. A map may show a quarter of what those before it have left. docs/tiles.md states them.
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
	inSight := grid.cellsIn(view)
	c := p.canvases.find(content, inSight)
	if c == nil {
		c = p.canvases.add(content, areaAround(inSight, roomy, grid.bounds))
		if c == nil {
			return
		}
		p.canvases.redraw(c, func(quads []Quad) []Quad { return appendTiles(quads, t, c) })
	}
	p.showCanvas(c, quad, t, toScreen)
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
	quad.Style |= styleOf(t.Sheet) | Tiled
	// A gradient runs down the whole map.
	rows := float64(t.Map.Rows) / float64(g.step)
	quad.Top, quad.Bottom = mix(quad.Top, quad.Bottom, area.Top/rows), mix(quad.Top, quad.Bottom, area.Bottom/rows)
	p.useFrames(c.texture)
	p.quads = append(p.quads, *quad)
}

func mix(from, to color.NRGBA, share float64) color.NRGBA {
	share = min(max(share, 0), 1)
	between := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{R: between(from.R, to.R), G: between(from.G, to.G), B: between(from.B, to.B), A: between(from.A, to.A)}
}

// appendTiles adds a quad for each tile that reaches a canvas, row by row as the Tiled editor draws them.
func appendTiles(quads []Quad, t *scene.Tiling, c *canvas) []Quad {
	g := &c.content.grid
	reach := c.area
	reach.Min.X -= g.overhang.X
	reach.Max.Y += g.overhang.Y
	reach = reach.Intersect(g.bounds)
	for row := max(reach.Min.Y, 0); row < reach.Max.Y; row++ {
		line := image.Rect(reach.Min.X*g.step, row*g.step, reach.Max.X*g.step, row*g.step+1)
		for cell, tile := range t.Map.Within(line) {
			if cell.X%g.step == 0 && t.Draws(tile) {
				quads = append(quads, tileQuad(t, c, tile, image.Pt(cell.X/g.step, row).Sub(c.area.Min)))
			}
		}
	}
	return quads
}

// tileQuad takes a cell that is counted from the canvas's corner.
func tileQuad(t *scene.Tiling, c *canvas, tile tilemap.Tile, cell image.Point) Quad {
	g := &c.content.grid
	white := scene.Color(0xFFFFFFFF)
	q := Quad{Top: white, Bottom: white, Style: Sharp}
	frame := &t.Sheet.Frames[min(max(tile.Frame()-t.SkippedFrames, 1), len(t.Sheet.Frames))-1]
	q.setFrame(frame, c.content.level)

	isDiagonal := tile&tilemap.FlipDiagonal != 0
	width, height := frame.Units()
	if isDiagonal {
		width, height = height, width
	}
	// From far away, a frame grows to cover the tiles that it stands for.
	across := float32((width + g.cellWidth - t.TileWidth) / g.cellWidth * float64(g.texels.X))
	down := float32((height + g.cellHeight - t.TileHeight) / g.cellHeight * float64(g.texels.Y))
	q.X = float32(cell.X*g.texels.X) + across/2
	q.Y = float32((cell.Y+1)*g.texels.Y) - down/2
	if tile&tilemap.FlipX != 0 {
		across = -across
	}
	if tile&tilemap.FlipY != 0 {
		down = -down
	}
	// OpenGL draws to a texture from its last row up, so all is drawn upside down.
	q.Y = float32(c.texture.Size.Y) - q.Y
	down = -down

	q.ScaleX, q.ScaleY = across/(2*q.HalfW), down/(2*q.HalfH)
	if isDiagonal {
		// A quarter turn leads the frame's x down, and its y to the left.
		q.Angle = math.Pi / 2
		q.ScaleX, q.ScaleY = down/(2*q.HalfW), -across/(2*q.HalfH)
	}
	return q
}
