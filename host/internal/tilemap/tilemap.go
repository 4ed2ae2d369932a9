// Package tilemap holds a grid of tiles. It knows no Lua.
//
// A map is a tree of blocks, so drawing or saving it takes time only for what has changed.
package tilemap

import (
	"maps"
	"slices"

	"windfall/host/internal/block"
)

// These limit one map. docs/reference/tiles.md states them.
const (
	MaxSide  = 1 << 16
	MaxTiles = 1 << 24
)

// Map is a grid that can be changed. Columns and rows are counted from 0, and must be within it.
type Map struct {
	frozen Frozen
	// changed has the chunks that have been written to since the map was last frozen, by their numbers.
	changed map[int]*chunk
	// No frame in the tree bounded is above frameBound.
	bounded    *block.Block
	frameBound int
}

// Thaw returns a map that begins as a frozen one. For an empty map, give only the size.
func Thaw(from Frozen) *Map { return &Map{frozen: from, changed: map[int]*chunk{}} }

// Size returns the numbers of columns and rows.
func (m *Map) Size() (columns, rows int) { return m.frozen.Columns, m.frozen.Rows }

// At returns the tile in a cell.
func (m *Map) At(column, row int) Tile {
	number, index := m.frozen.locate(column, row)
	if c := m.changed[number]; c != nil {
		return c[index]
	}
	return tileIn(m.frozen.chunkData(number), index)
}

// Set puts a tile in a cell.
func (m *Map) Set(column, row int, tile Tile) {
	number, index := m.frozen.locate(column, row)
	c := m.changed[number]
	if c == nil {
		data := m.frozen.chunkData(number)
		if tileIn(data, index) == tile {
			return
		}
		c = new(chunk)
		for i := range c {
			c[i] = tileIn(data, i)
		}
		m.changed[number] = c
	}
	c[index] = tile
}

// Freeze returns the map as it stands. Maps with the same tiles get trees with the same ID.
func (m *Map) Freeze() Frozen {
	if len(m.changed) > 0 {
		numbers := slices.Sorted(maps.Keys(m.changed))
		m.frozen.Tree = m.rebuild(m.frozen.Tree, m.frozen.depth(), numbers)
		clear(m.changed)
	}
	return m.frozen
}

// rebuild returns a block with some changed chunks put in. Their numbers are in order, and all lie below it.
func (m *Map) rebuild(old *block.Block, level int, numbers []int) *block.Block {
	if level == 0 {
		return blockOf(m.changed[numbers[0]].encode(), nil)
	}
	children := make([]*block.Block, branches)
	copy(children, old.Children())
	for len(numbers) > 0 {
		branch := branchTo(numbers[0], level)
		count := 1
		for count < len(numbers) && branchTo(numbers[count], level) == branch {
			count++
		}
		children[branch] = m.rebuild(children[branch], level-1, numbers[:count])
		numbers = numbers[count:]
	}
	return blockOf(nil, children)
}

// blockOf returns nil for a block that would hold nothing, so that an emptied part equals one that was never filled.
func blockOf(data []byte, children []*block.Block) *block.Block {
	hasChild := slices.ContainsFunc(children, func(child *block.Block) bool { return child != nil })
	if data == nil && !hasChild {
		return nil
	}
	return block.New(data, children)
}
