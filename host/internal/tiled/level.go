package tiled

import (
	"fmt"
	"image/color"

	"windfall/host/internal/tilemap"
)

// Level is a map with all that it refers to. Positions are in the map's pixels, from the corner of its first cell.
type Level struct {
	Columns, Rows         int
	TileWidth, TileHeight int
	// Origin is where Tiled has 0, 0. It is not zero only in an infinite map that reaches left of that or above it.
	Origin         Point
	ParallaxOrigin Point
	Class          string
	// Background is a colour, or is empty.
	Background string
	Properties Properties
	Tilesets   []*Tileset
	// Layers are those at the top, from back to front.
	Layers []*Layer
	// Values counts those that were read to make it, as a measure of the work.
	Values int
}

// Point is a position, or a pair of factors.
type Point struct{ X, Y float64 }

func (n node) point(x, y string, fallback float64) Point {
	return Point{n.numberOr(x, fallback), n.numberOr(y, fallback)}
}

func (p Point) add(other Point) Point { return Point{p.X + other.X, p.Y + other.Y} }

// LayerKind says what a layer holds.
type LayerKind string

const (
	TileLayer   LayerKind = "tiles"
	ObjectLayer LayerKind = "objects"
	ImageLayer  LayerKind = "image"
	GroupLayer  LayerKind = "group"
)

// Layer has the offset, opacity, tint and parallax that come of its own and those of the groups around it.
type Layer struct {
	Kind             LayerKind
	Name, Class      string
	Offset, Parallax Point
	Opacity          float64
	// IsVisible is false if a group around it is hidden, too. IsShown is its own switch.
	IsVisible, IsShown bool
	Properties         Properties
	tint               color.NRGBA

	// Tiles hold Tiled's global numbers as their frames. Frames has each one that is used, in order.
	Tiles  tilemap.Frozen
	Frames []int

	Objects []Object
	// DrawsInOrder is set if objects are drawn in their order, and not from the top of the map down.
	DrawsInOrder bool

	// Picture is as the file spells it, and may be empty.
	Picture          string
	RepeatX, RepeatY bool

	Layers []*Layer
}

func white() color.NRGBA { return color.NRGBA{255, 255, 255, 255} }

// Tint returns a colour, or "" if there is none.
func (l *Layer) Tint() string {
	if l.tint == white() {
		return ""
	}
	return spellColor(l.tint)
}

// HighestFrame is 0 for a layer with no tiles.
func (l *Layer) HighestFrame() int {
	if len(l.Frames) == 0 {
		return 0
	}
	return l.Frames[len(l.Frames)-1]
}

// File is a document, and the path that its references start from.
type File struct {
	Path string
	*Document
}

// Finder returns the file that another names.
type Finder func(reference string, from File) (File, error)

type loader struct {
	*Level
	file File
	find Finder
	// copied counts the values that objects and tilesets have taken from elsewhere.
	copied int
}

// MaxCopied bounds the work of a small map that names a large template, tile or tileset over and over.
const MaxCopied = 10_000_000

func (l *loader) noteCopy(values int) error {
	l.copied += values
	if l.copied > MaxCopied {
		return fmt.Errorf("it takes more than %d values from its tilesets and templates", MaxCopied)
	}
	return nil
}

// open returns the file that another names.
func (l *loader) open(reference string, from File) (File, error) {
	file, err := l.find(reference, from)
	if err != nil {
		return file, err
	}
	return file, l.noteCopy(file.values)
}

// Load takes time for the tilesets and the objects, and none for the cells.
func Load(file File, find Finder) (*Level, error) {
	if !file.isMap() {
		return nil, ErrNotMap
	}
	root := file.root
	l := loader{file: file, find: find, Level: &Level{
		Columns:    file.cells.Dx(),
		Rows:       file.cells.Dy(),
		TileWidth:  root.whole("tilewidth"),
		TileHeight: root.whole("tileheight"),
		Class:      root.text("class"),
		Properties: root.properties(),
	}}
	l.Origin = Point{float64(-file.cells.Min.X * l.TileWidth), float64(-file.cells.Min.Y * l.TileHeight)}
	l.ParallaxOrigin = parallaxOrigin(root).add(l.Origin)
	if background, found := root.color("backgroundcolor"); found {
		l.Background = spellColor(background)
	}
	if err := l.loadTilesets(); err != nil {
		return nil, err
	}
	var err error
	l.Layers, err = l.layersIn(root, &Layer{Parallax: Point{1, 1}, Opacity: 1, IsVisible: true, tint: white()})
	l.Values = file.values + l.copied
	return l.Level, err
}

// parallaxOrigin is two fields in JSON, and a table in Lua.
func parallaxOrigin(root node) Point {
	return root.point("parallaxoriginx", "parallaxoriginy", 0).add(root.child("parallaxorigin").point("x", "y", 0))
}

func (l *loader) layersIn(group node, parent *Layer) (layers []*Layer, err error) {
	for _, n := range group.children("layers") {
		layer := layerWithin(parent, n)
		if err := l.fill(layer, n); err != nil {
			return nil, err
		}
		layers = append(layers, layer)
	}
	return layers, nil
}

func layerWithin(parent *Layer, n node) *Layer {
	parallax := n.point("parallaxx", "parallaxy", 1)
	layer := &Layer{
		Name:       n.text("name"),
		Class:      n.text("class"),
		Offset:     parent.Offset.add(n.point("offsetx", "offsety", 0)),
		Parallax:   Point{parent.Parallax.X * parallax.X, parent.Parallax.Y * parallax.Y},
		Opacity:    parent.Opacity * min(max(n.numberOr("opacity", 1), 0), 1),
		IsVisible:  parent.IsVisible && n.isVisible(),
		IsShown:    n.isVisible(),
		Properties: n.properties(),
		tint:       parent.tint,
	}
	if tint, found := n.color("tintcolor"); found {
		times := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
		layer.tint = color.NRGBA{times(tint.R, parent.tint.R), times(tint.G, parent.tint.G), times(tint.B, parent.tint.B), times(tint.A, parent.tint.A)}
	}
	return layer
}

func (l *loader) fill(layer *Layer, n node) (err error) {
	switch kind := n.text("type"); kind {
	case "tilelayer":
		cells := n[cellsField].(decodedCells)
		layer.Kind = TileLayer
		layer.Tiles = cells.tiles
		layer.Frames = cells.frames
		for _, frame := range cells.frames {
			if l.TilesetOf(frame) == nil {
				return fmt.Errorf("the layer %.60q has tile number %d, which is in none of the tilesets", layer.Name, frame)
			}
		}
	case "objectgroup":
		layer.Kind = ObjectLayer
		layer.DrawsInOrder = n.text("draworder") == "index"
		layer.Objects, err = l.objectsIn(n, layer.Offset.add(l.Origin))
	case "imagelayer":
		layer.Kind = ImageLayer
		layer.Offset = layer.Offset.add(l.Origin)
		layer.Picture = n.text("image")
		layer.RepeatX, layer.RepeatY = n.flag("repeatx"), n.flag("repeaty")
	case "group":
		layer.Kind = GroupLayer
		layer.Layers, err = l.layersIn(n, layer)
	default:
		err = fmt.Errorf("the layer %.60q is of the unknown type %.40q", layer.Name, kind)
	}
	return err
}
