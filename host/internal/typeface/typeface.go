// Package typeface reads the bundled fonts and measures text in them.
// Laying out and drawing use the same figures, so text that was fitted to a width does fit.
package typeface

import (
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"windfall/host/internal/scene"
)

// Set parses each font when it is first needed. The zero value is ready to use.
type Set struct {
	parsed   [scene.Fonts]*sfnt.Font
	advances [scene.Fonts]map[rune]float32
}

// Face returns a font at a size in pixels.
func (s *Set) Face(which scene.Font, size fixed.Int26_6) font.Face {
	if s.parsed[which] == nil {
		files := [scene.Fonts][]byte{scene.Bold: gobold.TTF, scene.Regular: goregular.TTF, scene.Mono: gomono.TTF}
		s.parsed[which] = must(opentype.Parse(files[which]))
		s.advances[which] = map[rune]float32{}
	}
	// At 72 dots an inch, a point is a pixel.
	return must(opentype.NewFace(s.parsed[which], &opentype.FaceOptions{Size: float64(size) / 64, DPI: 72}))
}

// Advance returns a character's width, in font sizes.
func (s *Set) Advance(which scene.Font, char rune) float32 {
	if char == '\t' {
		return 2 * s.Advance(which, ' ')
	}
	advance, known := s.advances[which][char]
	if !known {
		// Widths are rounded to 1/64 of a pixel, which is nothing at so large a size.
		const size = 1024
		width, _ := s.Face(which, fixed.I(size)).GlyphAdvance(char)
		advance = float32(width) / 64 / size
		s.advances[which][char] = advance
	}
	return advance
}

// Width returns that of one line, in font sizes.
func (s *Set) Width(which scene.Font, line string) float32 {
	var width float32
	for _, char := range line {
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
