package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"windfall/host/internal/tilemap"
)

// The four highest bits of a tile's number in a file are flags. The lowest of them is only for hexagonal maps.
const (
	flipXBit        = 1 << 31
	flipYBit        = 1 << 30
	flipDiagonalBit = 1 << 29
	frameBits       = 1<<28 - 1
)

// MaxCells is how many a map's tile layers may state together. It bounds what compressed data unpacks to.
const MaxCells = 2 * tilemap.MaxTiles

// cellsField is where a tile layer's node keeps its decodedCells. No file can have a value of that type.
const cellsField = "data"

type decodedCells struct {
	tiles tilemap.Frozen
	// frames has each one that is used, in order.
	frames []int
}

// decodeTileLayers replaces the data of each tile layer with a tile map. All of those have the same size.
func (d *Document) decodeTileLayers() error {
	layers := tileLayersIn(d.root)
	d.cells = image.Rect(0, 0, d.root.whole("width"), d.root.whole("height"))
	var spanned image.Rectangle
	stated := 0.0
	for _, layer := range layers {
		for _, part := range partsOf(layer) {
			stated += math.Abs(float64(part.number("width") * part.number("height")))
		}
		for _, chunk := range layer.children("chunks") {
			spanned = spanned.Union(areaOf(chunk))
		}
	}
	if !spanned.Empty() {
		d.cells = spanned.Union(image.Rect(0, 0, 1, 1))
	}
	columns, rows := d.cells.Dx(), d.cells.Dy()
	switch {
	case min(d.root.whole("width"), d.root.whole("height"), d.root.whole("tilewidth"), d.root.whole("tileheight")) < 1:
		return errors.New("the map has no width, height, tilewidth or tileheight; export it again")
	case max(columns, rows) > tilemap.MaxSide || columns*rows > tilemap.MaxTiles:
		return fmt.Errorf("the map spans %d×%d tiles, and the limit is %d a side and %d in all", columns, rows, tilemap.MaxSide, tilemap.MaxTiles)
	case stated > MaxCells:
		return fmt.Errorf("the tile layers have more than %d cells together", MaxCells)
	}
	for _, layer := range layers {
		cells, err := d.decodeLayer(layer)
		if err != nil {
			return fmt.Errorf("the layer %.60q %w", layer.text("name"), err)
		}
		delete(layer, "chunks")
		layer[cellsField] = cells
	}
	return nil
}

func tileLayersIn(group node) (layers []node) {
	for _, layer := range group.children("layers") {
		if layer.text("type") == "tilelayer" {
			layers = append(layers, layer)
		}
		layers = append(layers, tileLayersIn(layer)...)
	}
	return layers
}

// partsOf returns the nodes that have a layer's data: its chunks, or else itself.
func partsOf(layer node) []node {
	if layer.has("data") {
		return []node{layer}
	}
	return layer.children("chunks")
}

func areaOf(part node) image.Rectangle {
	corner := image.Pt(part.whole("x"), part.whole("y"))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(max(part.whole("width"), 0), max(part.whole("height"), 0)))}
}

// decodeLayer's errors read as the rest of a sentence about the layer.
func (d *Document) decodeLayer(layer node) (decodedCells, error) {
	tiles := tilemap.Thaw(tilemap.Frozen{Columns: d.cells.Dx(), Rows: d.cells.Dy()})
	isUsed := map[int]bool{}
	for _, part := range partsOf(layer) {
		area := areaOf(part)
		numbers, err := decodeNumbers(part["data"], layer.text("compression"), area.Dx()*area.Dy())
		if err != nil {
			return decodedCells{}, err
		}
		for i, number := range numbers {
			cell := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
			frame := int(number & frameBits)
			if frame > tilemap.MaxFrame {
				return decodedCells{}, fmt.Errorf("has tile number %d, and the limit is %d; remove unused tilesets from the map", frame, tilemap.MaxFrame)
			}
			if frame != 0 && cell.In(d.cells) {
				isUsed[frame] = true
				tiles.Set(cell.X-d.cells.Min.X, cell.Y-d.cells.Min.Y, tileOf(number))
			}
		}
	}
	return decodedCells{tiles.Freeze(), slices.Sorted(maps.Keys(isUsed))}, nil
}

func tileOf(number uint32) tilemap.Tile {
	tile := tilemap.Tile(number & frameBits)
	if number&flipXBit != 0 {
		tile |= tilemap.FlipX
	}
	if number&flipYBit != 0 {
		tile |= tilemap.FlipY
	}
	if number&flipDiagonalBit != 0 {
		tile |= tilemap.FlipDiagonal
	}
	return tile
}

// decodeNumbers takes a list, or four bytes for each number in base64.
func decodeNumbers(data any, compression string, count int) (numbers []uint32, err error) {
	list, _ := data.([]any)
	for _, entry := range list {
		number, isNumber := entry.(float64)
		if !isNumber || number < 0 || number > math.MaxUint32 || number != math.Trunc(number) {
			return nil, fmt.Errorf("has %.40v in place of a tile's number", entry)
		}
		numbers = append(numbers, uint32(number))
	}
	if encoded, ok := data.(string); ok {
		packed, err := unpack(encoded, compression, 4*count)
		if err != nil {
			return nil, err
		}
		for ; len(packed) >= 4; packed = packed[4:] {
			numbers = append(numbers, binary.LittleEndian.Uint32(packed))
		}
	}
	if len(numbers) != count {
		return nil, fmt.Errorf("should have %d tiles, but its data has another number; export the map again", count)
	}
	return numbers, nil
}

// unpack reads a little more than the size, so that data which is too long shows.
func unpack(encoded, compression string, size int) ([]byte, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.TrimSpace(encoded))
	var reader io.Reader = bytes.NewReader(packed)
	switch {
	case err != nil, compression == "":
	case compression == "zlib":
		reader, err = zlib.NewReader(reader)
	case compression == "gzip":
		reader, err = gzip.NewReader(reader)
	default:
		return nil, fmt.Errorf("is compressed with %.20s, which is not read; in Tiled, set Tile Layer Format under Map > Map Properties to CSV or zlib", compression)
	}
	if err == nil {
		packed, err = io.ReadAll(io.LimitReader(reader, int64(size)+4))
	}
	if err != nil {
		return nil, errors.New("has damaged data; export the map again")
	}
	return packed, nil
}
