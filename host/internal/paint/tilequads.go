package paint

import (
	"image"
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/tilemap"
)

// changedCells returns an area that holds all the cells of a canvas which look different in another version of its map.
func changedCells(c *canvas, now tilemap.Frozen) (changed image.Rectangle) {
	// Beyond this, drawing everything is quicker than looking further.
	const maxChanges = 4096
	g := &c.content.grid
	changes := 0
	for tile := range now.ChangedSince(c.tiles) {
		changes++
		if changes > maxChanges {
			return c.area
		}
		cell := tile.Div(g.step)
		reach := image.Rect(cell.X, cell.Y-g.overhang.Y, cell.X+1+g.overhang.X, cell.Y+1)
		changed = changed.Union(reach.Intersect(c.area))
	}
	return changed
}

// appendTiles adds a quad for each tile that reaches an area of a canvas, row by row as the Tiled editor draws them.
func appendTiles(quads []Quad, t *scene.Tiling, c *canvas, area image.Rectangle) []Quad {
	g := &c.content.grid
	reach := area
	reach.Min.X -= g.overhang.X
	reach.Max.Y += g.overhang.Y
	reach = reach.Intersect(g.bounds)
	for row := max(reach.Min.Y, 0); row < reach.Max.Y; row++ {
		line := image.Rect(reach.Min.X*g.step, row*g.step, reach.Max.X*g.step, row*g.step+1)
		for cell, tile := range t.Map.Within(line) {
			if cell.X%g.step == 0 && t.Draws(tile) {
				quads = append(quads, Quad{})
				quads[len(quads)-1].setTile(t, c, tile, image.Pt(cell.X/g.step, row).Sub(c.area.Min))
			}
		}
	}
	return quads
}

// setTile takes a cell that is counted from the canvas's corner.
func (q *Quad) setTile(t *scene.Tiling, c *canvas, tile tilemap.Tile, cell image.Point) {
	g := &c.content.grid
	white := scene.Color(0xFFFFFFFF)
	q.Top, q.Bottom = white, white
	q.Style = Sharp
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
}
