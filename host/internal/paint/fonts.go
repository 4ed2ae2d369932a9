package paint

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"windfall/host/internal/scene"
)

// subpixels is how many horizontal positions within a pixel a glyph can have.
const subpixels = 4

// fonts rasterises the bundled typefaces at the size that they have on screen.
type fonts struct {
	parsed   [scene.Fonts]*sfnt.Font
	advances [scene.Fonts]map[rune]float32
	glyphs   map[glyphKey]*glyph
}

type glyphKey struct {
	char     rune
	size     fixed.Int26_6
	font     scene.Font
	subpixel uint8
}

// glyph has its pen position at the origin of its mask.
type glyph struct {
	mask *image.Alpha
	slot slot
}

func (f *fonts) typeface(which scene.Font) *sfnt.Font {
	if f.parsed[which] == nil {
		files := [scene.Fonts][]byte{scene.Bold: gobold.TTF, scene.Regular: goregular.TTF, scene.Mono: gomono.TTF}
		f.parsed[which] = must(opentype.Parse(files[which]))
		f.advances[which] = map[rune]float32{}
	}
	return f.parsed[which]
}

// advance returns a character's width, in font sizes.
func (f *fonts) advance(which scene.Font, char rune) float32 {
	if char == '\t' {
		return 2 * f.advance(which, ' ')
	}
	advance, known := f.advances[which][char]
	if !known {
		const size = 1024
		width, _ := f.face(which, fixed.I(size)).GlyphAdvance(char)
		advance = float32(width) / 64 / size
		f.advances[which][char] = advance
	}
	return advance
}

func (f *fonts) glyph(key glyphKey) *glyph {
	if g := f.glyphs[key]; g != nil {
		return g
	}
	pen := fixed.Point26_6{X: fixed.Int26_6(key.subpixel) * 64 / subpixels}
	bounds, mask, _, _, _ := f.face(key.font, key.size).Glyph(pen, key.char)
	g := &glyph{mask: &image.Alpha{}}
	if alpha, ok := mask.(*image.Alpha); ok {
		g.mask = &image.Alpha{Pix: alpha.Pix, Stride: alpha.Stride, Rect: bounds}
	}
	if f.glyphs == nil {
		f.glyphs = map[glyphKey]*glyph{}
	}
	f.glyphs[key] = g
	return g
}

func (f *fonts) face(which scene.Font, size fixed.Int26_6) font.Face {
	return must(opentype.NewFace(f.typeface(which), &opentype.FaceOptions{Size: float64(size) / 64, DPI: 72}))
}

// must is for the bundled fonts, which are known to be sound.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
