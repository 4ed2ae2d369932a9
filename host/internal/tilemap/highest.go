package tilemap

import (
	"image"

	"windfall/host/internal/block"
)

// FindFrameAbove returns a cell whose frame is higher than a limit, if there is one.
// While there is none, it takes time only for the chunks that have changed since the last call.
func (m *Map) FindFrameAbove(limit int) (cell image.Point, isFound bool) {
	frozen := m.Freeze()
	m.frameBound = max(m.frameBound, highestFrame(m.bounded, frozen.Tree, frozen.depth()))
	m.bounded = frozen.Tree
	if m.frameBound <= limit {
		return image.Point{}, false
	}
	// The tile that set the bound may be gone by now.
	m.frameBound = highestFrame(nil, frozen.Tree, frozen.depth())
	if m.frameBound > limit {
		for cell, tile := range frozen.ChangedSince(Frozen{}) {
			if tile.Frame() > limit {
				return cell, true
			}
		}
	}
	return image.Point{}, false
}

// ThawWithin is Thaw for a map that is known to have no frame above a bound. It spares FindFrameAbove its first look at every tile.
func ThawWithin(from Frozen, frameBound int) *Map {
	m := Thaw(from)
	m.bounded, m.frameBound = from.Tree, frameBound
	return m
}

// highestFrame looks at the chunks that differ between two blocks, which are so many levels above the leaves.
func highestFrame(before, now *block.Block, level int) (highest int) {
	if now == nil || before.ID() == now.ID() {
		return 0
	}
	if level == 0 {
		data := now.Data()
		for index := range chunkTiles {
			highest = max(highest, tileIn(data, index).Frame())
		}
		return highest
	}
	for i := range branches {
		highest = max(highest, highestFrame(before.Child(i), now.Child(i), level-1))
	}
	return highest
}
