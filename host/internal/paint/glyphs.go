package paint

import (
	"image"

	"golang.org/x/image/math/fixed"

	"windfall/host/internal/scene"
)

// subpixels is how many horizontal positions within a pixel a glyph can have.
const subpixels = 4

// glyphKey names a character at the size and the position within a pixel that it has on screen.
type glyphKey struct {
	char     rune
	size     fixed.Int26_6
	font     scene.Font
	subpixel uint8
}

// glyph is a rasterised character. The origin of its mask is the pen's position.
type glyph struct {
	mask *image.Alpha
	slot slot
}

// findGlyph rasterises a glyph when it is first needed.
func (p *Painter) findGlyph(key glyphKey) *glyph {
	if g := p.glyphs[key]; g != nil {
		return g
	}
	pen := fixed.Point26_6{X: fixed.Int26_6(key.subpixel) * 64 / subpixels}
	bounds, mask, _, _, _ := p.fonts.Face(key.font, key.size).Glyph(pen, key.char)
	g := &glyph{mask: &image.Alpha{}}
	if alpha, ok := mask.(*image.Alpha); ok {
		g.mask = &image.Alpha{Pix: alpha.Pix, Stride: alpha.Stride, Rect: bounds}
	}
	p.glyphs[key] = g
	return g
}
