// Package typeface reads the bundled fonts and measures text in them.
// Laying out and drawing use the same figures, so text that was fitted to a width does fit.
package typeface

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"windfall/host/internal/scene"
)

// Set parses each font when it is first needed. The zero value is ready to use.
type Set struct {
	parsed [scene.Fonts]*sfnt.Font
	glyphs [scene.Fonts]map[rune]Glyph
}

// Face returns a font at a size in pixels.
func (s *Set) Face(which scene.Font, size fixed.Int26_6) font.Face {
	if s.parsed[which] == nil {
		files := [scene.Fonts][]byte{scene.Bold: gobold.TTF, scene.Regular: goregular.TTF, scene.Mono: gomono.TTF}
		s.parsed[which] = must(opentype.Parse(files[which]))
		s.glyphs[which] = map[rune]Glyph{}
	}
	// At 72 dots an inch, a point is a pixel.
	return must(opentype.NewFace(s.parsed[which], &opentype.FaceOptions{Size: float64(size) / 64, DPI: 72}))
}

// Compose joins letters and the accents that follow them, as a Mac stores them apart in file names.
// Text goes through it before it is taken a character at a time.
func Compose(text string) string { return norm.NFC.String(text) }

// Glyph is how a font shows a character.
type Glyph struct {
	// Char is the character to draw, which is a space if there is nothing to see.
	Char rune
	// Advance is its width, in font sizes.
	Advance float32
}

// Glyph returns how a font shows a character of composed text.
func (s *Set) Glyph(which scene.Font, char rune) Glyph {
	glyph, known := s.glyphs[which][char]
	if !known {
		glyph = s.findGlyph(which, char)
		s.glyphs[which][char] = glyph
	}
	return glyph
}

// findGlyph keeps the font's box for a character that it lacks only if nothing else can stand for that.
func (s *Set) findGlyph(which scene.Font, char rune) Glyph {
	// Widths are rounded to 1/64 of a pixel, which is nothing at so large a size.
	const size = 1024
	face := s.Face(which, fixed.I(size))
	width, hasGlyph := face.GlyphAdvance(char)
	switch {
	case char == '\t':
		return Glyph{' ', 2 * s.Advance(which, ' ')}
	case hasGlyph:
	case unicode.In(char, unicode.Mark, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point):
		return Glyph{Char: ' '} // Variation selectors are marks, and zero-width characters are Cf.
	case unicode.Is(unicode.Zs, char):
		return s.Glyph(which, ' ')
	case unicode.IsLetter(char):
		// A letter whose accents the font lacks is still readable without them.
		bare, _ := utf8.DecodeRuneInString(norm.NFD.String(string(char)))
		if _, hasBare := face.GlyphAdvance(bare); hasBare {
			return s.Glyph(which, bare)
		}
	}
	return Glyph{char, float32(width) / 64 / size}
}

// Advance returns a character's width, in font sizes.
func (s *Set) Advance(which scene.Font, char rune) float32 { return s.Glyph(which, char).Advance }

// Width returns that of one line, in font sizes.
func (s *Set) Width(which scene.Font, line string) float32 {
	var width float32
	for _, char := range Compose(line) {
		width += s.Advance(which, char)
	}
	return width
}

// must is for the bundled fonts, which are known to be sound.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
