package scene

import (
	"windfall/host/internal/sheet"
	"windfall/host/internal/tilemap"
)

// Tiling is a tile map, and how it is drawn. The item's origin is the map's top left corner.
type Tiling struct {
	Map tilemap.Frozen
	// Sheet has every frame that the map uses, unless it is missing.
	Sheet *sheet.Sheet
	// TileWidth and TileHeight are those of a cell. A frame of another size stands on the cell's bottom left corner.
	TileWidth, TileHeight float64
}
