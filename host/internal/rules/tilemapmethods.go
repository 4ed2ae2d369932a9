package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/tilemap"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
)

// tilesPerInstruction is how many tiles fill sets in the time of one instruction.
const tilesPerInstruction = 2

// tileMapMethods are what scripts can do with a tile map. docs/reference/tiles.md describes them.
type tileMapMethods struct {
	*vm.VM
	kind *vm.ObjectKind
}

func (m *tileMapMethods) newTileMap() int {
	columns := m.wholeNumber("game.tilemap", 1, "columns", 1, tilemap.MaxSide)
	rows := m.wholeNumber("game.tilemap", 2, "rows", 1, tilemap.MaxSide)
	if columns*rows > tilemap.MaxTiles {
		m.Fail("game.tilemap: %d by %d is more than the limit of %d tiles", columns, rows, tilemap.MaxTiles)
	}
	return m.pushThawed(tilemap.Frozen{Columns: columns, Rows: rows})
}

func (m *tileMapMethods) pushThawed(frozen tilemap.Frozen) int {
	return m.Push(m.NewObject(m.kind, tileMapObject{tilemap.Thaw(frozen)}))
}

func (m *tileMapMethods) get() int {
	tiles := m.self("get")
	return m.Push(lua.LNumber(tiles.At(m.cell("get", tiles)).Frame()))
}

func (m *tileMapMethods) flips() int {
	tiles := m.self("flips")
	tile := tiles.At(m.cell("flips", tiles))
	has := func(flip tilemap.Tile) lua.LValue { return lua.LBool(tile&flip != 0) }
	return m.Push(has(tilemap.FlipX), has(tilemap.FlipY), has(tilemap.FlipDiagonal))
}

func (m *tileMapMethods) set() int {
	tiles := m.self("set")
	column, row := m.cell("set", tiles)
	defer m.Writing(m.L.Get(1), nil)()
	tiles.Set(column, row, m.tile("set", 4))
	return 0
}

func (m *tileMapMethods) fill() int {
	tiles := m.self("fill")
	left, top := m.cell("fill", tiles)
	columns, rows := tiles.Size()
	width := m.wholeNumber("fill", 4, "the width", 0, columns-left)
	height := m.wholeNumber("fill", 5, "the height", 0, rows-top)
	tile := m.tile("fill", 6)
	defer m.Writing(m.L.Get(1), nil)()
	for row := top; row < top+height; row++ {
		m.Spend(1 + width/tilesPerInstruction)
		for column := left; column < left+width; column++ {
			tiles.Set(column, row, tile)
		}
	}
	return 0
}

func (m *tileMapMethods) size() int {
	columns, rows := m.self("size").Size()
	return m.Push(lua.LNumber(columns), lua.LNumber(rows))
}

func (m *tileMapMethods) contains() int {
	columns, rows := m.self("contains").Size()
	var arguments fieldReader
	arguments.finite("the column", m.L.Get(2))
	arguments.finite("the row", m.L.Get(3))
	if arguments.err != nil {
		m.Fail("contains: %v", arguments.err)
	}
	_, hasColumn := wholeWithin(m.L.Get(2), 1, columns)
	_, hasRow := wholeWithin(m.L.Get(3), 1, rows)
	return m.Push(lua.LBool(hasColumn && hasRow))
}

func (m *tileMapMethods) copy() int { return m.pushThawed(m.self("copy").Freeze()) }

func (m *tileMapMethods) self(method string) *tilemap.Map {
	tiles := tileMapOf(m.L.Get(1))
	if tiles == nil {
		m.Fail("call %s with a colon, as in map:%[1]s(...)", method)
	}
	return tiles
}

// cell reads the two arguments after the map, and counts them from 0.
func (m *tileMapMethods) cell(method string, tiles *tilemap.Map) (column, row int) {
	columns, rows := tiles.Size()
	column = m.wholeNumber(method, 2, "the column", 1, columns)
	row = m.wholeNumber(method, 3, "the row", 1, rows)
	return column - 1, row - 1
}

// tile reads a frame, and the table of flips that may follow it.
func (m *tileMapMethods) tile(method string, position int) tilemap.Tile {
	tile := tilemap.Tile(m.wholeNumber(method, position, "the frame", 0, tilemap.MaxFrame))
	if tile == 0 || m.L.Get(position+1) == lua.LNil {
		return tile
	}
	options := fieldReader{vm: m.VM, table: m.TableArg(position + 1).Lua()}
	for i, name := range flipNames() {
		if options.flag(name) {
			tile |= tilemap.FlipX << i
		}
	}
	return tile
}

// flipNames are in the order of their bits in a tile.
func flipNames() []string { return []string{"flip_x", "flip_y", "flip_diagonal"} }

func (m *tileMapMethods) wholeNumber(function string, position int, name string, least, most int) int {
	value := m.L.Get(position)
	n, isWhole := wholeWithin(value, least, most)
	if !isWhole {
		m.Fail("%s: %s must be a whole number from %d to %d, but it is %s", function, name, least, most, describe(value))
	}
	return n
}

// tileMapPath stands for any tile map.
const tileMapPath = "game.tilemap()"

func tileMapOptions() []proofread.Options {
	return []proofread.Options{
		{Function: tileMapPath + ".set", Argument: 4, What: "option of a tile", Fields: flipNames()},
		{Function: tileMapPath + ".fill", Argument: 6, What: "option of a tile", Fields: flipNames()},
	}
}
