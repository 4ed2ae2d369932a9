package testkit

import (
	"encoding/binary"
	"image"
	"maps"
	"slices"
)

// Font describes a tiny font whose glyphs are rectangles. It follows the OpenType specification, and Adobe's for CFF.
type Font struct {
	UnitsPerEm int
	// Glyphs get their numbers in the order of their characters, from 1.
	Glyphs map[rune]Glyph
	// Tables are added, or replace those of the same tag. One that is nil is left out.
	Tables map[string][]byte
	// Subroutines are the global ones of an OTF.
	Subroutines [][]byte
}

// Glyph is in the font's units, with y upwards from the baseline.
type Glyph struct {
	Advance int
	Boxes   []image.Rectangle
	// Raw, if it is set, takes the place of the boxes in the file.
	Raw []byte
}

// BlockFont has 1000 units. Each character is a block that fills its advance and is 700 high, apart from the space.
func BlockFont(advance int, chars string) Font {
	font := Font{UnitsPerEm: 1000, Glyphs: map[rune]Glyph{}}
	for _, char := range chars {
		glyph := Glyph{Advance: advance}
		if char != ' ' {
			glyph.Boxes = []image.Rectangle{image.Rect(0, 0, advance, 700)}
		}
		font.Glyphs[char] = glyph
	}
	return font
}

// Words returns numbers as a font has most of them: in two bytes each, the higher first.
func Words(numbers ...int) (packed []byte) {
	for _, n := range numbers {
		packed = binary.BigEndian.AppendUint16(packed, uint16(n))
	}
	return packed
}

func longs(numbers ...int) (packed []byte) {
	for _, n := range numbers {
		packed = binary.BigEndian.AppendUint32(packed, uint32(n))
	}
	return packed
}

// TTF returns the font's file, with TrueType outlines.
func (f Font) TTF() string { return f.ttfAt(0) }

// TTC returns a collection of fonts.
func TTC(fonts ...Font) string {
	header := slices.Concat([]byte("ttcf"), Words(1, 0), longs(len(fonts)))
	start := len(header) + 4*len(fonts)
	files := ""
	for _, font := range fonts {
		header = append(header, longs(start+len(files))...)
		files += font.ttfAt(start + len(files))
	}
	return string(header) + files
}

func (f Font) ttfAt(start int) string {
	glyf := []byte{}
	loca := longs(0)
	for _, glyph := range f.inOrder() {
		glyf = append(glyf, glyph.trueType()...)
		loca = append(loca, longs(len(glyf))...)
	}
	maxp := append(Words(1, 0, len(f.Glyphs)+1), make([]byte, 26)...)
	return f.file("\x00\x01\x00\x00", start, map[string][]byte{"glyf": glyf, "loca": loca, "maxp": maxp})
}

func (g Glyph) trueType() []byte {
	if g.Raw != nil || len(g.Boxes) == 0 {
		return g.Raw
	}
	const onCurve = 1
	var ends, flags, xs, ys []byte
	var pen image.Point
	var bounds image.Rectangle
	for i, box := range g.Boxes {
		bounds = bounds.Union(box)
		ends = append(ends, Words(4*i+3)...)
		for _, corner := range []image.Point{box.Min, {box.Min.X, box.Max.Y}, box.Max, {box.Max.X, box.Min.Y}} {
			flags = append(flags, onCurve)
			xs = append(xs, Words(corner.X-pen.X)...)
			ys = append(ys, Words(corner.Y-pen.Y)...)
			pen = corner
		}
	}
	return slices.Concat(Words(len(g.Boxes), bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y), ends, Words(0), flags, xs, ys)
}

// OTF returns the font's file, with CFF outlines.
func (f Font) OTF() string {
	const int32Follows, charStringsOperator = 29, 17
	var charStrings [][]byte
	for _, glyph := range f.inOrder() {
		charStrings = append(charStrings, glyph.charString())
	}
	before := func(charStringsAt int) []byte {
		top := slices.Concat([]byte{int32Follows}, longs(charStringsAt), []byte{charStringsOperator})
		return slices.Concat([]byte{1, 0, 4, 4}, cffIndex([]byte("Test")), cffIndex(top), cffIndex(), cffIndex(f.Subroutines...))
	}
	cff := append(before(len(before(0))), cffIndex(charStrings...)...)
	return f.file("OTTO", 0, map[string][]byte{"CFF ": cff, "maxp": Words(0, 0x5000, len(charStrings))})
}

func cffIndex(entries ...[]byte) []byte {
	if len(entries) == 0 {
		return Words(0)
	}
	offsets := []int{1}
	for i, entry := range entries {
		offsets = append(offsets, offsets[i]+len(entry))
	}
	return slices.Concat(Words(len(entries)), []byte{4}, longs(offsets...), slices.Concat(entries...))
}

func (g Glyph) charString() (code []byte) {
	if g.Raw != nil {
		return g.Raw
	}
	const lineTo, endChar, moveTo, int16Follows = 5, 14, 21, 28
	add := func(operator byte, numbers ...int) {
		for _, n := range numbers {
			code = append(append(code, int16Follows), Words(n)...)
		}
		code = append(code, operator)
	}
	var pen image.Point
	for _, box := range g.Boxes {
		add(moveTo, box.Min.X-pen.X, box.Min.Y-pen.Y)
		add(lineTo, box.Dx(), 0, 0, box.Dy(), -box.Dx(), 0, 0, -box.Dy())
		pen = box.Min
	}
	add(endChar)
	return code
}

// inOrder begins with the glyph for missing characters, which is empty.
func (f Font) inOrder() []Glyph {
	glyphs := []Glyph{{}}
	for _, char := range slices.Sorted(maps.Keys(f.Glyphs)) {
		glyphs = append(glyphs, f.Glyphs[char])
	}
	return glyphs
}

// file adds the tables that both kinds of font have. Start is where the font lies in a collection.
func (f Font) file(mark string, start int, tables map[string][]byte) string {
	tables["head"] = slices.Concat(Words(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, f.UnitsPerEm), make([]byte, 30), Words(1, 0))
	tables["hhea"] = slices.Concat(Words(1, 0, f.UnitsPerEm), make([]byte, 28), Words(len(f.Glyphs)+1))
	for _, glyph := range f.inOrder() {
		tables["hmtx"] = append(tables["hmtx"], Words(glyph.Advance, 0)...)
	}
	tables["cmap"] = f.cmap()
	maps.Copy(tables, f.Tables)
	maps.DeleteFunc(tables, func(_ string, table []byte) bool { return table == nil })

	header := append([]byte(mark), Words(len(tables), 0, 0, 0)...)
	start += len(header) + 16*len(tables)
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		header = slices.Concat(header, []byte(tag), longs(0, start+len(body), len(tables[tag])))
		body = append(body, tables[tag]...)
		body = append(body, make([]byte, -len(body)&3)...)
	}
	return string(header) + string(body)
}

// cmap has one subtable, of format 12.
func (f Font) cmap() []byte {
	const windows, allOfUnicode, groupBytes = 3, 10, 12
	var groups []byte
	for i, char := range slices.Sorted(maps.Keys(f.Glyphs)) {
		groups = append(groups, longs(int(char), int(char), i+1)...)
	}
	return slices.Concat(Words(0, 1, windows, allOfUnicode), longs(12), Words(12, 0), longs(16+len(groups), 0, len(groups)/groupBytes), groups)
}
