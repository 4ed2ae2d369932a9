package tilemap

import (
	"image"
	"iter"

	"windfall/host/internal/block"
)

// The chunks are numbered row by row, and are the leaves of a tree in which each block has this many children.
const (
	branchBits = 4
	branches   = 1 << branchBits
)

// Frozen is a map as it stood at one moment. It never changes, is cheap to copy, and may be read on any goroutine.
// Columns and rows are counted from 0.
type Frozen struct {
	Columns, Rows int
	// Tree is nil if every tile is empty.
	Tree *block.Block
}

// Bounds returns the cells that the map has.
func (f Frozen) Bounds() image.Rectangle { return image.Rect(0, 0, f.Columns, f.Rows) }

func chunksAlong(tiles int) int { return (tiles + chunkSide - 1) / chunkSide }

// locate returns the number of a cell's chunk, and the cell's index in that.
func (f Frozen) locate(column, row int) (number, index int) {
	number = row/chunkSide*chunksAlong(f.Columns) + column/chunkSide
	return number, row%chunkSide*chunkSide + column%chunkSide
}

// depth returns how many levels the tree has above its leaves.
func (f Frozen) depth() (levels int) {
	for last := chunksAlong(f.Columns)*chunksAlong(f.Rows) - 1; last > 0; last /= branches {
		levels++
	}
	return levels
}

// branchTo returns which child leads to a chunk, in a block that is so many levels above the leaves.
func branchTo(number, level int) int { return number >> (branchBits * (level - 1)) % branches }

func (f Frozen) chunkData(number int) []byte {
	b := f.Tree
	for level := f.depth(); level > 0; level-- {
		b = b.Child(branchTo(number, level))
	}
	return b.Data()
}

// At returns the tile in a cell, which must be within the map.
func (f Frozen) At(column, row int) Tile {
	number, index := f.locate(column, row)
	return tileIn(f.chunkData(number), index)
}

// Within yields, row by row, the tiles in an area that are not empty. The area may reach beyond the map.
func (f Frozen) Within(area image.Rectangle) iter.Seq2[image.Point, Tile] {
	area = area.Intersect(f.Bounds())
	return func(yield func(image.Point, Tile) bool) {
		for row := area.Min.Y; row < area.Max.Y; row++ {
			for column := area.Min.X; column < area.Max.X; {
				number, index := f.locate(column, row)
				data := f.chunkData(number)
				end := min(area.Max.X, column-column%chunkSide+chunkSide)
				for i := range end - column {
					tile := tileIn(data, index+i)
					if tile != 0 && !yield(image.Pt(column+i, row), tile) {
						return
					}
				}
				column = end
			}
		}
	}
}

// ChangedSince yields the cells that hold another tile than in an earlier map, chunk by chunk. It takes time only for the
// chunks that differ. A map of another size, such as the zero value, counts as empty.
func (f Frozen) ChangedSince(earlier Frozen) iter.Seq2[image.Point, Tile] {
	if earlier.Bounds() != f.Bounds() {
		earlier.Tree = nil
	}
	return func(yield func(image.Point, Tile) bool) {
		f.yieldChanges(earlier.Tree, f.Tree, f.depth(), 0, yield)
	}
}

// yieldChanges compares two blocks in the same place. First is the number of the first chunk below them.
func (f Frozen) yieldChanges(before, now *block.Block, level, first int, yield func(image.Point, Tile) bool) (goOn bool) {
	if before.ID() == now.ID() {
		return true
	}
	if level == 0 {
		return f.yieldChunkChanges(before.Data(), now.Data(), first, yield)
	}
	for i := range branches {
		if !f.yieldChanges(before.Child(i), now.Child(i), level-1, first+i<<(branchBits*(level-1)), yield) {
			return false
		}
	}
	return true
}

func (f Frozen) yieldChunkChanges(before, now []byte, number int, yield func(image.Point, Tile) bool) (goOn bool) {
	across := chunksAlong(f.Columns)
	corner := image.Pt(number%across, number/across).Mul(chunkSide)
	for index := range chunkTiles {
		cell := corner.Add(image.Pt(index%chunkSide, index/chunkSide))
		tile := tileIn(now, index)
		if tile != tileIn(before, index) && cell.In(f.Bounds()) && !yield(cell, tile) {
			return false
		}
	}
	return true
}
