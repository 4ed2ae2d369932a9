package scene

import (
	"windfall/host/internal/sheet"
	"windfall/host/internal/tilemap"
)

// Tiling is a tile map, and how it is drawn. The item's origin is the map's top left corner.
type Tiling struct {
	Map tilemap.Frozen
	// Sheet has every frame that is drawn, unless it is missing.
	Sheet *sheet.Sheet
	// Only the tiles above SkippedFrames are drawn, up to LastFrame unless that is 0. The lowest shows the sheet's first frame.
	SkippedFrames, LastFrame int
	// TileWidth and TileHeight are those of a cell. A frame of another size stands on the cell's bottom left corner.
	TileWidth, TileHeight float64
}

// Draws reports whether a tile is one of those that are drawn.
func (t *Tiling) Draws(tile tilemap.Tile) bool {
	return tile.Frame() > t.SkippedFrames && (tile.Frame() <= t.LastFrame || t.LastFrame == 0)
}
