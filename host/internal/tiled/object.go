package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"windfall/host/internal/vm/maths"
)

// Object is one thing in an object layer.
type Object struct {
	ID          int
	Name, Class string
	// Shape is "rect", "ellipse", "capsule", "point", "polygon", "line", "text" or "tile".
	Shape string
	// Position is the top left corner, even of a tile. Angle turns the object around it, in radians.
	Position      Point
	Width, Height float64
	Angle         float64
	IsVisible     bool
	Properties    Properties
	// Points are measured from the position.
	Points []Point
	Text   string

	// Frame is 0 unless it is a tile.
	Frame        int
	FlipX, FlipY bool
	// Depth is the y that Tiled sorts it by.
	Depth float64
}

// Within returns where a point that is measured from the object's corner lies, once the object is turned.
func (o Object) Within(p Point) Point {
	// Quarter turns are the usual ones, and should give whole numbers.
	sin, cos := maths.Sin(o.Angle), maths.Cos(o.Angle)
	if math.Abs(sin) == 1 || math.Abs(cos) == 1 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	// The conversions keep the compiler from fusing these, which would give other results on some CPUs.
	return o.Position.add(Point{float64(p.X*cos) - float64(p.Y*sin), float64(p.X*sin) + float64(p.Y*cos)})
}

// shapeOf reads all of an object that needs no other file.
func shapeOf(n node) Object {
	o := Object{
		ID:         n.whole("id"),
		Name:       n.text("name"),
		Class:      n.class(),
		Shape:      "rect",
		Position:   n.point("x", "y", 0),
		Width:      n.number("width"),
		Height:     n.number("height"),
		Angle:      n.number("rotation") / 180 * math.Pi,
		IsVisible:  n.isVisible(),
		Properties: n.properties(),
		Text:       cmp.Or(n.text("text"), n.child("text").text("text")),
	}
	// JSON has a field for each shape. Lua names the shape.
	for _, shape := range []string{"ellipse", "capsule", "point", "polygon", "polyline", "text"} {
		if n.has(shape) && n[shape] != false || n.text("shape") == shape {
			o.Shape = shape
		}
	}
	if o.Shape == "polyline" {
		o.Shape = "line"
	}
	for _, point := range slices.Concat(n.children("polygon"), n.children("polyline")) {
		o.Points = append(o.Points, point.point("x", "y", 0))
	}
	return o
}

func (l *loader) objectsIn(layer node, offset Point) (objects []Object, err error) {
	for _, n := range layer.children("objects") {
		if n.has("template") {
			n, err = l.withTemplate(n)
		}
		if err != nil {
			return nil, err
		}
		o := shapeOf(n)
		o.Position = o.Position.add(offset)
		o.Depth = o.Position.Y
		if number := uint32(n.whole("gid")); number != 0 {
			err = l.makeTile(&o, number)
		}
		if err != nil {
			return nil, err
		}
		objects = append(objects, o)
	}
	return objects, nil
}

// makeTile gives an object its tile's class and properties, where it has none of its own, as Tiled shows it.
func (l *loader) makeTile(o *Object, number uint32) error {
	o.Shape = "tile"
	o.Frame = int(number & frameBits)
	o.FlipX, o.FlipY = number&flipXBit != 0, number&flipYBit != 0
	tileset := l.TilesetOf(o.Frame)
	if tileset == nil {
		return fmt.Errorf("object %d has tile number %d, which is in none of the tilesets", o.ID, o.Frame)
	}
	width, height := tileset.SizeOf(o.Frame)
	o.Width, o.Height = cmp.Or(o.Width, float64(width)), cmp.Or(o.Height, float64(height))
	o.Position = o.Within(Point{-o.Width * tileset.anchor.X, -o.Height * tileset.anchor.Y})
	if tile := tileset.Tiles[o.Frame]; tile != nil {
		o.Class = cmp.Or(o.Class, tile.Class)
		o.Properties = merged(tile.Properties, o.Properties)
	}
	return l.noteCopy(len(o.Properties))
}

func merged(base, overrides map[string]any) map[string]any {
	all := make(map[string]any, len(base)+len(overrides))
	maps.Copy(all, base)
	maps.Copy(all, overrides)
	return all
}

// withTemplate fills in what an instance leaves to its template. Only JSON has such instances.
func (l *loader) withTemplate(instance node) (node, error) {
	file, err := l.open(instance.text("template"), l.file)
	if err != nil {
		return nil, err
	}
	template := file.root.child("object")
	if template == nil {
		return nil, fmt.Errorf("%s is no template; save it again in Tiled", file.Path)
	}
	whole := node(merged(template, instance))
	whole["properties"] = merged(template.rawProperties(), instance.rawProperties())
	if !template.has("gid") || instance.has("gid") {
		return whole, nil
	}
	// The template numbers its tile within a tileset of its own naming.
	entry := file.root.child("tileset")
	source, err := l.find(sourceOf(entry), file)
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(l.Tilesets, func(t *Tileset) bool { return t.path == source.Path })
	if index < 0 {
		return nil, fmt.Errorf("%s needs the tileset %s, which the map does not name; in Tiled, turn on Detach templates under Edit > Preferences, and export it again", file.Path, source.Path)
	}
	whole["gid"] = template.number("gid") - entry.number("firstgid") + float64(l.Tilesets[index].FirstFrame)
	return whole, nil
}
