package tilemap

import "encoding/binary"

// Tile is what one cell holds: a frame of a sheet, and how that is turned over. The zero tile is empty.
type Tile uint32

// MaxFrame is the highest frame that a tile can show.
const MaxFrame = 1<<16 - 1

// These mean what they mean in the Tiled editor. FlipDiagonal swaps the picture's two axes, and is applied first.
const (
	FlipX Tile = 1 << (16 + iota)
	FlipY
	FlipDiagonal
)

// Frame is counted from 1, and is 0 for an empty tile.
func (t Tile) Frame() int { return int(t & MaxFrame) }

// A map is stored in square chunks, and each is one block.
const (
	chunkSide  = 16
	chunkTiles = chunkSide * chunkSide
)

// chunk holds its tiles row by row.
type chunk [chunkTiles]Tile

// encode gives each tile as few bytes as the highest needs: 1, 2 or 4. An empty chunk has none.
func (c *chunk) encode() []byte {
	var all Tile
	for _, tile := range c {
		all |= tile
	}
	width := 4
	switch {
	case all == 0:
		return nil
	case all < 1<<8:
		width = 1
	case all < 1<<16:
		width = 2
	}
	data := make([]byte, 0, width*chunkTiles)
	for _, tile := range c {
		for i := range width {
			data = append(data, byte(tile>>(8*i)))
		}
	}
	return data
}

// tileIn reads one tile of an encoded chunk. Data of any other length is an empty chunk, so a damaged file can do no harm.
func tileIn(data []byte, index int) Tile {
	switch len(data) {
	case chunkTiles:
		return Tile(data[index])
	case 2 * chunkTiles:
		return Tile(binary.LittleEndian.Uint16(data[2*index:]))
	case 4 * chunkTiles:
		return Tile(binary.LittleEndian.Uint32(data[4*index:]))
	}
	return 0
}
