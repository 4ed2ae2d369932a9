package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"windfall/host/internal/tilemap"
)

// Tileset is a picture that is cut into tiles, or a collection of tiles that each have a picture.
type Tileset struct {
	Name string
	// Its tiles are the frames from FirstFrame to LastFrame.
	FirstFrame, LastFrame int
	// Picture is as the file spells it. It is empty for a collection.
	Picture               string
	TileWidth, TileHeight int
	Margin, Spacing       int
	// Offset moves the tiles where they are drawn.
	Offset Point
	// FillsCells is set if its tiles are drawn at the size of the map's cells.
	FillsCells bool
	Properties Properties
	// Tiles has those of which the file says anything, by their frames.
	Tiles map[int]*Tile

	// path is that of its own file, if it has one.
	path string
	// anchor is where a tile object's position lies within it, from 0, 0 at the top left to 1, 1.
	anchor Point
}

// Tile is what a tileset says of one.
type Tile struct {
	Class      string
	Properties Properties
	// Shapes are for collisions. They are measured from the tile's top left corner.
	Shapes    []Object
	Animation []AnimationStep
	// Picture is for a tile of a collection.
	Picture       string
	Width, Height int
}

// AnimationStep shows a frame for a time.
type AnimationStep struct {
	Frame   int
	Seconds float64
}

// TilesetOf returns the tileset that has a frame, or nil.
func (l *Level) TilesetOf(frame int) *Tileset {
	after, _ := slices.BinarySearchFunc(l.Tilesets, frame+1, func(t *Tileset, first int) int { return cmp.Compare(t.FirstFrame, first) })
	if after == 0 {
		return nil
	}
	tileset := l.Tilesets[after-1]
	isInCollection := tileset.Tiles[frame] != nil && tileset.Tiles[frame].Picture != ""
	if frame > tileset.LastFrame || tileset.Picture == "" && !isInCollection {
		return nil
	}
	return tileset
}

// MaxTilesets bounds the work of a map that names one large tileset over and over.
const MaxTilesets = 256

func (l *loader) loadTilesets() error {
	entries := l.file.root.children("tilesets")
	if len(entries) > MaxTilesets {
		return fmt.Errorf("the map has %d tilesets, and the limit is %d", len(entries), MaxTilesets)
	}
	for _, entry := range entries {
		n, path := entry, ""
		if source := sourceOf(entry); source != "" {
			file, err := l.open(source, l.file)
			// A Lua export also says where the tileset itself was exported to.
			if exported := entry.text("exportfilename"); err != nil && file.Path == "" && exported != "" {
				file, err = l.open(exported, l.file)
			}
			if err != nil {
				return err
			}
			n, path = file.root, file.Path
		}
		tileset, err := newTileset(n, entry.whole("firstgid"))
		if err != nil {
			return fmt.Errorf("the tileset %.60q %w", cmp.Or(path, n.text("name")), err)
		}
		tileset.path = path
		l.Tilesets = append(l.Tilesets, tileset)
	}
	slices.SortStableFunc(l.Tilesets, func(a, b *Tileset) int { return cmp.Compare(a.FirstFrame, b.FirstFrame) })
	// A tileset may have grown since the map was saved. The numbers of the next one stay that one's.
	for i := 1; i < len(l.Tilesets); i++ {
		l.Tilesets[i-1].LastFrame = min(l.Tilesets[i-1].LastFrame, l.Tilesets[i].FirstFrame-1)
	}
	return nil
}

// sourceOf returns the file of a tileset that is not embedded, or "". Old Lua exports name the file and embed it too.
func sourceOf(entry node) string {
	if entry.has("tilewidth") {
		return ""
	}
	return cmp.Or(entry.text("source"), entry.text("filename"))
}

// newTileset's errors read as the rest of a sentence about the tileset.
func newTileset(n node, firstFrame int) (*Tileset, error) {
	t := &Tileset{
		Name:       n.text("name"),
		FirstFrame: firstFrame,
		Picture:    n.text("image"),
		TileWidth:  n.whole("tilewidth"),
		TileHeight: n.whole("tileheight"),
		Margin:     n.whole("margin"),
		Spacing:    n.whole("spacing"),
		Offset:     n.child("tileoffset").point("x", "y", 0),
		FillsCells: n.text("tilerendersize") == "grid",
		Properties: n.properties(),
		Tiles:      map[int]*Tile{},
		anchor:     anchorOf(n.text("objectalignment")),
	}
	switch {
	case firstFrame < 1 || !n.has("tilewidth") || min(t.Margin, t.Spacing) < 0 || t.Picture != "" && min(t.TileWidth, t.TileHeight) < 1:
		return nil, errors.New("is damaged, or is no tileset; save it again in Tiled")
	case t.Picture != "":
		across := func(size, tile int) int { return (size - t.Margin + t.Spacing) / (tile + t.Spacing) }
		fitting := min(across(n.whole("imagewidth"), t.TileWidth), tilemap.MaxFrame) * across(n.whole("imageheight"), t.TileHeight)
		t.LastFrame = firstFrame + cmp.Or(n.whole("tilecount"), fitting) - 1
	}
	for _, entry := range n.children("tiles") {
		frame := firstFrame + entry.whole("id")
		tile, err := newTile(entry, firstFrame)
		if err != nil {
			return nil, err
		}
		t.Tiles[frame] = tile
		if tile.Picture != "" {
			t.LastFrame = max(t.LastFrame, frame)
		}
	}
	if t.LastFrame > tilemap.MaxFrame {
		return nil, fmt.Errorf("reaches tile number %d, and the limit is %d; remove unused tilesets from the map", t.LastFrame, tilemap.MaxFrame)
	}
	return t, nil
}

func newTile(n node, firstFrame int) (tile *Tile, err error) {
	tile = &Tile{
		Class:      n.class(),
		Properties: n.properties(),
		Picture:    n.text("image"),
		Width:      cmp.Or(n.whole("imagewidth"), n.whole("width")),
		Height:     cmp.Or(n.whole("imageheight"), n.whole("height")),
	}
	isPart := n.whole("x") != 0 || n.whole("y") != 0 || n.has("width") && (n.whole("width") != tile.Width || n.whole("height") != tile.Height)
	if tile.Picture != "" && isPart {
		return nil, fmt.Errorf("has a tile that is only a part of %.100q, which is not drawn; give that tile a picture of its own", tile.Picture)
	}
	for _, step := range n.children("animation") {
		const millisecondsPerSecond = 1000
		tile.Animation = append(tile.Animation, AnimationStep{firstFrame + step.whole("tileid"), step.number("duration") / millisecondsPerSecond})
	}
	// JSON and Lua spell this in two ways.
	for _, name := range []string{"objectgroup", "objectGroup"} {
		for _, shape := range n.child(name).children("objects") {
			tile.Shapes = append(tile.Shapes, shapeOf(shape))
		}
	}
	return tile, nil
}

// anchorOf takes an alignment such as "topright". In an orthogonal map, the default is the bottom left.
func anchorOf(alignment string) Point {
	names := []string{"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}
	index := slices.Index(names, alignment)
	if index < 0 {
		return Point{0, 1}
	}
	return Point{float64(index%3) / 2, float64(index/3) / 2}
}

// SizeOf returns the size of a frame's picture.
func (t *Tileset) SizeOf(frame int) (width, height int) {
	if tile := t.Tiles[frame]; t.Picture == "" && tile != nil {
		return cmp.Or(tile.Width, t.TileWidth, 1), cmp.Or(tile.Height, t.TileHeight, 1)
	}
	return t.TileWidth, t.TileHeight
}
