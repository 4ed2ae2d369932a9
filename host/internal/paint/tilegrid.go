package paint

import (
	"image"
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/sheet"
)

// tileGrid says how a map is laid out on a canvas.
type tileGrid struct {
	// step is 1 unless the map is seen from far away. Then one tile stands for a cell of so many by so many.
	step int
	// cellWidth and cellHeight are in the map's units, and texels is that size on the canvas.
	cellWidth, cellHeight float64
	texels                image.Point
	// overhang is how many cells a frame may reach beyond its own, to the right and upwards.
	overhang image.Point
	// bounds has all the cells that a frame can reach.
	bounds image.Rectangle
}

func newTileGrid(t *scene.Tiling, step int) tileGrid {
	// A diagonal flip swaps a frame's sides.
	side := max(t.Sheet.Width, t.Sheet.Height)
	g := tileGrid{step: step, cellWidth: t.TileWidth * float64(step), cellHeight: t.TileHeight * float64(step)}
	g.overhang = image.Pt(roundUp(max(side-t.TileWidth, 0)/g.cellWidth), roundUp(max(side-t.TileHeight, 0)/g.cellHeight))
	g.bounds = image.Rect(0, -g.overhang.Y, (t.Map.Columns+step-1)/step+g.overhang.X, (t.Map.Rows+step-1)/step)
	return g
}

// roundUp forgives the error in a quotient that should be whole.
func roundUp(n float64) int { return int(math.Ceil(n - 1e-6)) }

// span returns the most cells that a view can touch, wherever it is. So scrolling never changes the step or the texels.
func (g *tileGrid) span(view scene.Bounds) image.Point {
	return image.Pt(
		int(min(math.Ceil((view.Right-view.Left)/g.cellWidth)+1, float64(g.bounds.Dx()))),
		int(min(math.Ceil((view.Bottom-view.Top)/g.cellHeight)+1, float64(g.bounds.Dy()))),
	)
}

// cellsIn returns the cells that a view touches.
func (g *tileGrid) cellsIn(view scene.Bounds) image.Rectangle {
	cells := scene.Bounds{Left: view.Left / g.cellWidth, Top: view.Top / g.cellHeight, Right: view.Right / g.cellWidth, Bottom: view.Bottom / g.cellHeight}
	cells = cells.Intersect(boundsOf(g.bounds))
	if cells.IsEmpty() {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(cells.Left)), int(math.Floor(cells.Top)), int(math.Ceil(cells.Right)), int(math.Ceil(cells.Bottom)))
}

func boundsOf(r image.Rectangle) scene.Bounds {
	return scene.Bounds{Left: float64(r.Min.X), Top: float64(r.Min.Y), Right: float64(r.Max.X), Bottom: float64(r.Max.Y)}
}

// setTexels makes the canvas as fine as the level of the sheet that suits the screen, or else as fine as fits a texture.
func (g *tileGrid) setTexels(density, pixelsPerUnit float64, cells image.Point, maxSide int) {
	for density/2 >= pixelsPerUnit {
		density /= 2
	}
	for ; ; density /= 2 {
		g.texels = image.Pt(max(roundUp(g.cellWidth*density), 1), max(roundUp(g.cellHeight*density), 1))
		size := g.sizeOf(cells)
		if max(size.X, size.Y) <= maxSide && size.X*size.Y <= sheet.MaxPixels {
			return
		}
	}
}

func (g *tileGrid) sizeOf(cells image.Point) image.Point {
	return image.Pt(cells.X*g.texels.X, cells.Y*g.texels.Y)
}

// withSlack adds room to scroll in before the canvas has to be drawn again.
func withSlack(span image.Point) image.Point { return span.Add(span.Div(4)) }

// areaAround returns an area of a size that lies within bounds, and has some cells as near to its middle as it can.
func areaAround(cells image.Rectangle, size image.Point, bounds image.Rectangle) image.Rectangle {
	corner := cells.Min.Sub(size.Sub(cells.Size()).Div(2))
	corner.X = max(min(corner.X, bounds.Max.X-size.X), bounds.Min.X)
	corner.Y = max(min(corner.Y, bounds.Max.Y-size.Y), bounds.Min.Y)
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
