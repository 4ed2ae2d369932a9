package rules

import (
	"encoding/binary"
	"fmt"
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/block"
	"windfall/host/internal/tilemap"
	"windfall/host/internal/vm"
)

const (
	// maxTileMaps is how many tile maps one state may hold.
	maxTileMaps = 1000
	// tileMapKindID stands for tile maps in saved states, so it must never change.
	tileMapKindID = 1
	// maxShownTiles is the size of the largest map whose tiles the JSON of a state lists.
	maxShownTiles = 10_000
)

// defineTileMaps registers tile maps as a kind of host object, and defines game.tilemap.
func (g *Game) defineTileMaps() {
	m := &tileMapMethods{VM: g.vm}
	m.kind = g.vm.RegisterKind(vm.ObjectKind{
		ID:              tileMapKindID,
		Name:            "tile map",
		Plural:          "tile maps",
		EntriesName:     "tiles",
		MaxObjects:      maxTileMaps,
		MaxEntries:      tilemap.MaxTiles,
		RestoreWithTree: restoreTileMap,
		Methods: vm.Functions{
			"get": m.get, "set": m.set, "fill": m.fill, "flips": m.flips,
			"size": m.size, "contains": m.contains, "copy": m.copy,
		},
		ReadAdvice:  func(index string) string { return "read a tile with map:get(column, row)" },
		WriteAdvice: "change a tile with map:set(column, row, frame)",
	})
	g.vm.DefinePure(g.globals.game, vm.Functions{"tilemap": m.newTileMap})
}

// tileMapObject makes a tile map a vm.TreeObject.
type tileMapObject struct{ *tilemap.Map }

// tileMapOf returns nil for any value but a tile map.
func tileMapOf(value lua.LValue) *tilemap.Map {
	object, _ := vm.ObjectOf(value).(tileMapObject)
	return object.Map
}

// Len returns the number of cells.
func (m tileMapObject) Len() int {
	columns, rows := m.Size()
	return columns * rows
}

// AppendTo saves the size. The tiles are in the tree.
func (m tileMapObject) AppendTo(out []byte) []byte {
	columns, rows := m.Size()
	out = binary.LittleEndian.AppendUint16(out, uint16(columns-1))
	return binary.LittleEndian.AppendUint16(out, uint16(rows-1))
}

// Tree returns the tiles.
func (m tileMapObject) Tree() *block.Block { return m.Freeze().Tree }

func restoreTileMap(saved []byte, maxTiles int, tree *block.Block) (vm.Object, []byte) {
	if len(saved) < 4 {
		return nil, nil
	}
	columns := int(binary.LittleEndian.Uint16(saved)) + 1
	rows := int(binary.LittleEndian.Uint16(saved[2:])) + 1
	if columns*rows > maxTiles {
		return nil, nil
	}
	return tileMapObject{tilemap.Thaw(tilemap.Frozen{Columns: columns, Rows: rows, Tree: tree})}, saved[4:]
}

// Entries yields each row as a line of its first frames.
func (m tileMapObject) Entries(*vm.VM) iter.Seq2[lua.LValue, lua.LValue] {
	const maxShownColumns = 40
	columns, rows := m.Size()
	return func(yield func(key, value lua.LValue) bool) {
		for row := range rows {
			frames := make([]string, min(columns, maxShownColumns))
			for column := range frames {
				frames[column] = fmt.Sprint(m.At(column, row).Frame())
			}
			if !yield(lua.LNumber(row+1), lua.LString(strings.Join(frames, " "))) {
				return
			}
		}
	}
}

// Part returns the frames of a row, or the one in a column of that row.
func (m tileMapObject) Part(machine *vm.VM, keys []lua.LValue) lua.LValue {
	columns, rows := m.Size()
	row, hasRow := wholeWithin(keys[0], 1, rows)
	if !hasRow || len(keys) > 2 {
		return lua.LNil
	}
	if len(keys) == 1 {
		frames := make([]lua.LValue, columns)
		for column := range frames {
			frames[column] = lua.LNumber(m.At(column, row-1).Frame())
		}
		return machine.Tables.New(frames, 0).Lua()
	}
	if column, hasColumn := wholeWithin(keys[1], 1, columns); hasColumn {
		return lua.LNumber(m.At(column-1, row-1).Frame())
	}
	return lua.LNil
}

// Export returns the size and, unless the map is large, a list of frames for each row.
func (m tileMapObject) Export(func(lua.LValue) any) any {
	columns, rows := m.Size()
	exported := map[string]any{"columns": float64(columns), "rows": float64(rows)}
	if m.Len() > maxShownTiles {
		return exported
	}
	allFrames := make([]any, rows)
	for row := range allFrames {
		frames := make([]any, columns)
		for column := range frames {
			frames[column] = float64(m.At(column, row).Frame())
		}
		allFrames[row] = frames
	}
	exported["frames"] = allFrames
	return exported
}

// ExportSize counts the frames that Export lists.
func (m tileMapObject) ExportSize() int { return min(m.Len(), maxShownTiles) }

// FirstDifference returns the row and the column of a tile.
func (m tileMapObject) FirstDifference(other vm.Object) (keys []lua.LValue, value lua.LValue, differs bool) {
	ours, theirs := m.Freeze(), other.(tileMapObject).Freeze()
	if ours.Columns != theirs.Columns {
		return []lua.LValue{lua.LString("columns")}, lua.LNumber(ours.Columns), true
	}
	for cell, tile := range ours.ChangedSince(theirs) {
		return []lua.LValue{lua.LNumber(cell.Y + 1), lua.LNumber(cell.X + 1)}, lua.LNumber(tile.Frame()), true
	}
	return nil, nil, false
}
