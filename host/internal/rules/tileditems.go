package rules

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/tiled"
)

// This file makes the items that draw a level as Tiled does.

// maxRepeats is how many times an image layer may be drawn.
const maxRepeats = 10_000

// itemIn makes an item with a layer's tint and opacity.
func (b *levelBuilder) itemIn(layer *tiled.Layer, fields tableFields) lua.LValue {
	fields["color"] = nilIfEmpty(layer.Tint())
	if layer.Opacity < 1 {
		fields["opacity"] = layer.Opacity
	}
	for _, name := range []string{"stretch_x", "stretch_y"} {
		if fields[name] == 1.0 {
			delete(fields, name)
		}
	}
	return b.game.vm.FromData(fields)
}

// tileItems draws one map once for each picture that it uses, so a change to the map shows whichever tileset it is of.
func (b *levelBuilder) tileItems(layer *tiled.Layer, tiles lua.LValue) (items []any) {
	frames := layer.Frames
	// A game may fill a layer that is empty in the file.
	if len(frames) == 0 && b.level.TilesetOf(1) != nil {
		frames = []int{1}
	}
	b.game.vm.Spend(len(frames))
	var last *tiled.Tileset
	for _, frame := range frames {
		tileset := b.level.TilesetOf(frame)
		p, first := b.pictureOfFrame(tileset, frame)
		if tileset == last && tileset.Picture != "" {
			continue
		}
		last = tileset
		width, height := tileset.SizeOf(frame)
		cellWidth, cellHeight := float64(b.level.TileWidth), float64(b.level.TileHeight)
		stretchX, stretchY := float64(width)/p.sheet.Width, float64(height)/p.sheet.Height
		if tileset.FillsCells {
			stretchX, stretchY = cellWidth/p.sheet.Width, cellHeight/p.sheet.Height
		}
		fields := tableFields{
			"shape": "tiles", "map": tiles, "sheet": p.description,
			"x": layer.Offset.X + tileset.Offset.X, "y": layer.Offset.Y + tileset.Offset.Y,
			"tile_width": cellWidth / stretchX, "tile_height": cellHeight / stretchY, "stretch_x": stretchX, "stretch_y": stretchY,
		}
		if len(b.level.Tilesets) > 1 || tileset.Picture == "" || first != 1 {
			fields["first_frame"] = first
			fields["last_frame"] = frame
			if tileset.Picture != "" {
				fields["last_frame"] = tileset.LastFrame
			}
		}
		items = append(items, b.itemIn(layer, fields))
	}
	return items
}

// objects returns the tables of a layer's objects, and the items of those that are tiles.
func (b *levelBuilder) objects(layer *tiled.Layer) (objects, items []any) {
	type drawn struct {
		depth float64
		item  lua.LValue
	}
	var shown []drawn
	for _, o := range layer.Objects {
		fields := objectFields(o)
		if o.Frame != 0 {
			item := b.objectItem(layer, o)
			fields["item"] = item
			if o.IsVisible {
				shown = append(shown, drawn{o.Depth, item})
			}
		}
		objects = append(objects, b.game.vm.FromData(fields))
	}
	if !layer.DrawsInOrder {
		slices.SortStableFunc(shown, func(a, b drawn) int { return cmp.Compare(a.depth, b.depth) })
	}
	for _, d := range shown {
		items = append(items, d.item)
	}
	return objects, items
}

func (b *levelBuilder) objectItem(layer *tiled.Layer, o tiled.Object) lua.LValue {
	tileset := b.level.TilesetOf(o.Frame)
	p, first := b.pictureOfFrame(tileset, o.Frame)
	width, height := tileset.SizeOf(o.Frame)
	// The tileset's offset grows with the object. The conversions keep the compiler from fusing a product and a sum.
	centre := o.Within(tiled.Point{
		X: float64(o.Width * (0.5 + tileset.Offset.X/float64(width))),
		Y: float64(o.Height * (0.5 + tileset.Offset.Y/float64(height))),
	})
	return b.itemIn(layer, tableFields{
		"sprite": p.description, "frame": o.Frame - first + 1, "flip_x": o.FlipX, "flip_y": o.FlipY,
		"x": centre.X, "y": centre.Y, "angle": o.Angle, "stretch_x": o.Width / p.sheet.Width, "stretch_y": o.Height / p.sheet.Height,
	})
}

// imageItems repeats a picture, if it does, until it covers the map.
func (b *levelBuilder) imageItems(layer *tiled.Layer) (items []any) {
	if layer.Picture == "" {
		return nil
	}
	p := b.wholePicture(layer.Picture)
	width, height := p.sheet.Width*p.density, p.sheet.Height*p.density
	firstColumn, columns := repeatsOf(layer.RepeatX, layer.Offset.X, width, b.level.Columns*b.level.TileWidth)
	firstRow, rows := repeatsOf(layer.RepeatY, layer.Offset.Y, height, b.level.Rows*b.level.TileHeight)
	if columns*rows > maxRepeats {
		b.fail("the picture of the layer %.60q would be repeated more than %d times; make it larger", layer.Name, maxRepeats)
	}
	for i := range int(columns * rows) {
		column, row := firstColumn+float64(i%int(columns)), firstRow+float64(i/int(columns))
		items = append(items, b.itemIn(layer, tableFields{
			"sprite": p.description, "stretch_x": p.density, "stretch_y": p.density,
			"x": layer.Offset.X + float64((column+0.5)*width), "y": layer.Offset.Y + float64((row+0.5)*height),
		}))
	}
	return items
}

// repeatsOf counts the copies along one axis. Copy 0 lies at the offset.
func repeatsOf(repeats bool, offset, size float64, extent int) (first, count float64) {
	if !repeats {
		return 0, 1
	}
	first = math.Floor(-offset / size)
	return first, math.Ceil((float64(extent)-offset)/size) - first
}
