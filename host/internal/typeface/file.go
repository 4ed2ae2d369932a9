package typeface

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// ErrNotAFont is the error for a file that does not begin as a font does.
var ErrNotAFont = errors.New("is not a font")

// The specification allows a font these units per em.
const minUnitsPerEm, maxUnitsPerEm = 16, 16384

// File is a font that can be drawn from. Only one goroutine may use it at a time.
type File struct {
	font *sfnt.Font
	// source is nil for a bundled font, which is trusted.
	source   *meteredSource
	isSymbol bool

	buffer     sfnt.Buffer
	rasteriser vector.Rasterizer
}

// Open reads a TrueType or OpenType font, or the first of a collection. Its errors go on from the file's name.
func Open(content []byte) (f *File, err error) {
	defer survivePanic(&err)
	all, err := readTables(content)
	if err != nil {
		return nil, err
	}
	kept, err := all.essentials()
	if err != nil {
		return nil, err
	}
	// Tables that overlap could make the copy far larger than the file.
	if kept.bytes() > 2*len(content) {
		return nil, errors.New("is damaged: its tables overlap")
	}
	source := newMeteredSource(kept)
	parsed, err := sfnt.ParseReaderAt(source)
	if err != nil {
		return nil, damaged(err)
	}
	if units := parsed.UnitsPerEm(); units < minUnitsPerEm || units > maxUnitsPerEm {
		return nil, fmt.Errorf("is damaged: it has %d units per em", units)
	}
	return &File{font: parsed, source: source, isSymbol: kept.isSymbolFont()}, nil
}

// survivePanic is for calls of package sfnt, which says that it is not hardened against bad fonts.
func survivePanic(err *error) {
	if recover() != nil {
		*err = errors.New("is damaged")
	}
}

func damaged(err error) error {
	return fmt.Errorf("is damaged, or of a kind that is not read (%s)", strings.TrimPrefix(err.Error(), "sfnt: "))
}

// Bytes returns about how much memory a font that was opened takes.
func (f *File) Bytes() int64 { return f.source.content.Size() }

func (f *File) unitsPerEm() int32 { return int32(f.font.UnitsPerEm()) }

// inFontUnits is the size at which sfnt's lengths are the font's own whole numbers.
func (f *File) inFontUnits() fixed.Int26_6 { return fixed.Int26_6(f.font.UnitsPerEm()) }

// glyphIndex returns 0 for a character that the font lacks.
func (f *File) glyphIndex(char rune) sfnt.GlyphIndex {
	const symbolsStart = 0xF000
	f.source.allow(maxGlyphWork)
	index, err := f.font.GlyphIndex(&f.buffer, char)
	switch {
	case err != nil, int(index) >= f.font.NumGlyphs():
		return 0
	case index == 0 && f.isSymbol && char <= 0xFF:
		return f.glyphIndex(symbolsStart + char)
	}
	return index
}

// advanceOfGlyph is in the font's units. Open has seen that the table of advances is whole.
func (f *File) advanceOfGlyph(index sfnt.GlyphIndex) int32 {
	advance, _ := f.font.GlyphAdvance(&f.buffer, index, f.inFontUnits(), font.HintingNone)
	return int32(advance)
}
