package rules

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/tiled"
	"windfall/host/internal/tilemap"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// tableFields become a table, by vm.FromData.
type tableFields = map[string]any

// levelBuilder makes the tables of one call of game.read_tiled.
type levelBuilder struct {
	game    *Game
	level   *tiled.Level
	file    *script.Attachment
	options tiledOptions

	pictures map[pictureKey]picture
	// byName has the first layer of each name, and inOrder all but the groups.
	byName  tableFields
	inOrder []any
}

func (b *levelBuilder) build() lua.LValue {
	level := b.level
	b.byName = tableFields{}
	tilesets := b.tilesets()
	items := b.layers(level.Layers, "")
	for _, name := range b.options.hide {
		if b.byName[name] == nil {
			b.fail("the option hide names the layer %.60q, which the map does not have%s", name, text.Suggest(name, slices.Collect(maps.Keys(b.byName))))
		}
	}
	return b.game.vm.FromData(tableFields{
		"width": level.Columns, "height": level.Rows, "tile_width": level.TileWidth, "tile_height": level.TileHeight,
		"origin_x": level.Origin.X, "origin_y": level.Origin.Y,
		"parallax_origin_x": level.ParallaxOrigin.X, "parallax_origin_y": level.ParallaxOrigin.Y,
		"class": level.Class, "background": nilIfEmpty(level.Background), "properties": level.Properties,
		"layers": b.byName, "layer_list": b.inOrder, "tilesets": tilesets, "tiles": b.tiles(), "items": items,
	})
}

func (b *levelBuilder) fail(format string, args ...any) {
	b.game.vm.Fail("game.read_tiled: %s: "+format, append([]any{b.file.Name}, args...)...)
}

func nilIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

func (b *levelBuilder) tilesets() tableFields {
	byName := tableFields{}
	for _, tileset := range slices.Backward(b.level.Tilesets) {
		fields := tableFields{"first_frame": tileset.FirstFrame, "last_frame": tileset.LastFrame, "properties": tileset.Properties}
		if tileset.Picture != "" {
			fields["sheet"] = b.pictureOfTileset(tileset).description
		}
		byName[tileset.Name] = fields
	}
	return byName
}

// tiles is keyed by frames, and has only those of which a tileset says anything.
func (b *levelBuilder) tiles() lua.LValue {
	m := b.game.vm
	tiles := m.NewTable()
	for _, tileset := range b.level.Tilesets {
		for _, frame := range slices.Sorted(maps.Keys(tileset.Tiles)) {
			if b.level.TilesetOf(frame) == tileset {
				m.Tables.Set(table.Of(tiles), lua.LNumber(frame), m.FromData(tileFields(tileset.Tiles[frame])))
			}
		}
	}
	return tiles
}

func tileFields(tile *tiled.Tile) tableFields {
	var objects, animation []any
	for _, shape := range tile.Shapes {
		objects = append(objects, objectFields(shape))
	}
	fields := tableFields{"type": tile.Class, "properties": tile.Properties, "objects": objects}
	for _, step := range tile.Animation {
		animation = append(animation, tableFields{"frame": step.Frame, "seconds": step.Seconds})
		fields["animation"] = animation
	}
	return fields
}

func objectFields(o tiled.Object) tableFields {
	fields := tableFields{
		"id": o.ID, "name": o.Name, "type": o.Class, "shape": o.Shape, "visible": o.IsVisible, "properties": o.Properties,
		"x": o.Position.X, "y": o.Position.Y, "width": o.Width, "height": o.Height, "angle": o.Angle,
	}
	var points []any
	for _, point := range o.Points {
		points = append(points, point.X, point.Y)
		fields["points"] = points
	}
	if o.Shape == "text" {
		fields["text"] = o.Text
	}
	if o.Frame != 0 {
		fields["frame"], fields["flip_x"], fields["flip_y"] = o.Frame, o.FlipX, o.FlipY
	}
	return fields
}

// layers returns a list of the items of each layer that is shown.
func (b *levelBuilder) layers(layers []*tiled.Layer, group string) (shown []any) {
	for _, layer := range layers {
		items := b.layer(layer, group)
		if layer.IsShown && !slices.Contains(b.options.hide, layer.Name) {
			shown = append(shown, items)
		}
	}
	return shown
}

// layer adds a layer to the level, and returns its items.
func (b *levelBuilder) layer(layer *tiled.Layer, group string) lua.LValue {
	m := b.game.vm
	m.Spend(len(b.options.hide))
	fields := tableFields{
		"name": layer.Name, "kind": string(layer.Kind), "class": layer.Class, "group": nilIfEmpty(group), "properties": layer.Properties,
		"visible": layer.IsVisible, "opacity": layer.Opacity, "color": nilIfEmpty(layer.Tint()),
		"x": layer.Offset.X, "y": layer.Offset.Y, "parallax_x": layer.Parallax.X, "parallax_y": layer.Parallax.Y,
	}
	var items []any
	switch layer.Kind {
	case tiled.TileLayer:
		tiles := m.NewObject(m.KindWithID(tileMapKindID), tileMapObject{tilemap.ThawWithin(layer.Tiles, layer.HighestFrame())})
		fields["map"] = tiles
		items = b.tileItems(layer, tiles)
	case tiled.ObjectLayer:
		fields["objects"], items = b.objects(layer)
	case tiled.ImageLayer:
		fields["repeat_x"], fields["repeat_y"] = layer.RepeatX, layer.RepeatY
		items = b.imageItems(layer)
	case tiled.GroupLayer:
		items = b.layers(layer.Layers, layer.Name)
	}
	list := m.FromData(items)
	fields["items"] = list
	made := m.FromData(fields)
	if b.byName[layer.Name] == nil {
		b.byName[layer.Name] = made
	}
	if layer.Kind != tiled.GroupLayer {
		b.inOrder = append(b.inOrder, made)
	}
	return list
}
