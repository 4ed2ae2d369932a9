// Package tiled reads the maps of the Tiled editor, exported as JSON or as Lua. It knows no Lua VM and no game.
//
// Parse does the slow work on one file, and its result may be shared. Load then joins a map with its tilesets and templates.
package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"image"

	"windfall/host/internal/datafile"
)

// Document is a map, a tileset or a template, in the shape of Tiled's JSON or Lua. It never changes.
type Document struct {
	root node
	// cells are those that the tile layers span. In an infinite map they may begin before column and row 0.
	cells image.Rectangle
	// values counts all that it holds, but for the cells of tile layers.
	values int
}

// These say what to do about a file of the wrong kind.
var (
	ErrTMX    = errors.New("a .tmx map is not read; in Tiled, choose File > Export As, and save it as JSON (.tmj) or Lua")
	ErrNotMap = errors.New("this is not a map from Tiled; in Tiled, choose File > Export As, and save the map as JSON (.tmj) or Lua")
)

// Parse tells the format from the content, since a file's extension is whatever its author typed.
func Parse(content []byte) (*Document, error) {
	parse := datafile.ParseJSON
	switch start := bytes.TrimSpace(content); {
	case bytes.HasPrefix(start, []byte("<")):
		parse = parseXML
	case bytes.HasPrefix(start, []byte("return")), bytes.HasPrefix(start, []byte("--")):
		parse = datafile.ParseLua
	}
	value, err := parse(content)
	if err != nil {
		return nil, err
	}
	d := &Document{root: nodeOf(value)}
	if d.isMap() {
		err = d.prepareMap()
	}
	d.values = countValues(value)
	return d, err
}

func (d *Document) prepareMap() error {
	if orientation := d.root.text("orientation"); orientation != "orthogonal" {
		return fmt.Errorf("the map is %.40s, and only orthogonal maps are read; in Tiled, set Orientation under Map > Map Properties", orientation)
	}
	return d.decodeTileLayers()
}

func countValues(value any) int {
	count := 1
	list, _ := value.([]any)
	for _, entry := range list {
		count += countValues(entry)
	}
	for _, field := range nodeOf(value) {
		count += countValues(field)
	}
	return count
}

func (d *Document) isMap() bool { return d.root.has("layers") && d.root.has("orientation") }
