package rules

import (
	"cmp"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
	"windfall/host/internal/sheet"
	"windfall/host/internal/text"
	"windfall/host/internal/tilemap"
)

// maxTileItems is how many times a snapshot may draw a tile map.
const maxTileItems = 10_000

var errSwarmOfTiles = errors.New("a swarm cannot be drawn as tiles")

// readFrame reads the fields that only a declared sprite has. The item's stretch and colours must have been read.
func readFrame(f *itemFields, item *scene.Item, s *sheet.Sheet) {
	frame, err := findFrame(s, f.get("frame"))
	if err != nil {
		f.fail("%w", err)
	}
	item.Frame = frame
	if f.flag("flip_x") {
		item.StretchX = -item.StretchX
	}
	if f.flag("flip_y") {
		item.StretchY = -item.StretchY
		// A gradient stays the right way up.
		item.Top, item.Bottom = item.Bottom, item.Top
	}
}

// findFrame takes a frame's number or name, or nil for the first.
func findFrame(s *sheet.Sheet, value lua.LValue) (*sheet.Frame, error) {
	count := frameLimit(s)
	switch given := value.(type) {
	case *lua.LNilType:
		return &s.Frames[0], nil
	case lua.LNumber:
		if number, isFrame := wholeWithin(value, 1, count); isFrame {
			return &s.Frames[min(number, len(s.Frames))-1], nil
		}
	case lua.LString:
		index, exists := s.Atlas.FrameNamed(string(given))
		if exists || s.IsMissing {
			return &s.Frames[index], nil
		}
		if len(s.Atlas.Frames) > 0 {
			return nil, fmt.Errorf("the sprite %.60q has no frame called %.60q%s", s.Name, string(given), suggestFrame(s.Atlas, string(given)))
		}
	}
	return nil, fmt.Errorf("frame must be a whole number from 1 to %d for the sprite %.60q, but it is %s", count, s.Name, describe(value))
}

// frameLimit lets a script ask for any frame of a missing picture, since that is no fault.
func frameLimit(s *sheet.Sheet) int {
	if s.IsMissing {
		return sheet.MaxFrames
	}
	return len(s.Frames)
}

func suggestFrame(atlas *sheet.Atlas, name string) string {
	if atlas.TagNamed(name) != nil {
		return fmt.Sprintf("; that is a tag, so write frame = sheet:frame(%.60q, seconds)", name)
	}
	return text.Suggest(name, atlas.FrameNames())
}

func readTiles(f *itemFields, item *scene.Item) {
	item.Kind = scene.Tiles
	item.Detail = &scene.Detail{}
	tiles := tileMapOf(f.get("map"))
	if tiles == nil {
		f.reject("map", f.get("map"), "a tile map, from game.tilemap")
	}
	s := readTileSheet(f)
	if f.err != nil {
		return
	}
	first, last := f.wholeOrZero("first_frame", 1, tilemap.MaxFrame), f.wholeOrZero("last_frame", 1, tilemap.MaxFrame)
	if first == 0 && last == 0 {
		checkFrames(f, tiles, s)
	}
	skipped := max(first-1, 0)
	item.Detail.Tiling = scene.Tiling{
		Map: tiles.Freeze(), Sheet: s, SkippedFrames: skipped, LastFrame: min(cmp.Or(last, tilemap.MaxFrame), skipped+frameLimit(s)),
		TileWidth: f.tileSide("tile_width", s.Width), TileHeight: f.tileSide("tile_height", s.Height),
	}
}

func checkFrames(f *itemFields, tiles *tilemap.Map, s *sheet.Sheet) {
	if cell, isFound := tiles.FindFrameAbove(frameLimit(s)); isFound {
		f.fail("the tile in column %d, row %d has frame %d, but the sprite %.60q has the frames 1 to %d",
			cell.X+1, cell.Y+1, tiles.At(cell.X, cell.Y).Frame(), s.Name, len(s.Frames))
	}
}

func readTileSheet(f *itemFields) *sheet.Sheet {
	value := f.get("sheet")
	if description, ok := value.(*lua.LTable); ok {
		return f.describedSheet("sheet", description)
	}
	name, isName := value.(lua.LString)
	if !isName || len(name) > maxNameLength {
		f.reject("sheet", value, "the name of a declared sprite")
		return nil
	}
	s := f.sheets.find(string(name))
	if s == nil {
		f.fail("the sheet %.60q has not been declared with game.sprite%s", string(name), text.Suggest(string(name), f.sheets.names()))
	}
	return s
}

func (f *fieldReader) tileSide(name string, fallback float64) float64 {
	value := f.get(name)
	side := f.finiteOr(name, value, fallback)
	if value != lua.LNil && (side < 1 || side > sheet.MaxSide) {
		f.reject(name, value, fmt.Sprintf("from 1 to %d", sheet.MaxSide))
	}
	return side
}

func (r *snapshotReader) tiles(item scene.Item, source *lua.LTable, isSwarm bool) error {
	r.size.tileItems++
	switch {
	case isSwarm:
		return errSwarmOfTiles
	case r.size.tileItems > maxTileItems:
		return fmt.Errorf("more than %d items have the shape \"tiles\"", maxTileItems)
	}
	r.add(&item, source)
	return nil
}
