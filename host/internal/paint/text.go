package paint

import (
	"math"
	"strings"

	"golang.org/x/image/math/fixed"

	"windfall/host/internal/scene"
	"windfall/host/internal/typeface"
)

const (
	// maxGlyphSize is in pixels. Larger text is magnified.
	maxGlyphSize = 384
	// capHeight is in font sizes. Text is centred on its capitals and figures.
	capHeight = 0.72
	// outlineWidth is in font sizes too.
	outlineWidth = 0.08
)

// addText lays out lines around the quad's centre. Glyphs are rasterised for the
// item's size alone, so animating its scale or angle makes no new ones.
func (p *Painter) addText(item *scene.Item, quad Quad, scale float32) {
	size := item.H * scale
	if size < 1 {
		return
	}
	sin, cos := math.Sincos(float64(quad.Angle))
	isStill := item.Previous == item.Current && p.layer.isStill
	isUnscaled := quad.ScaleX == scale && quad.ScaleY == scale && size <= maxGlyphSize
	pen := pen{
		origin: quad, sin: float32(sin), cos: float32(cos), font: item.Font,
		// Rounding to half a pixel lets similar sizes share their glyphs.
		ownSize:    min(float32(math.Round(float64(size)*2))/2, maxGlyphSize),
		stockSize:  stockSizeFor(size),
		isResizing: p.sizes.isResizing(item, size),
		// Still, upright text sits on the pixel grid. Moving text would judder there.
		snapToPixels: isStill && isUnscaled && quad.Angle == 0 && quad.Slant == 0,
	}
	pen.origin.ScaleX = quad.ScaleX * item.H
	pen.origin.ScaleY = quad.ScaleY * item.H

	p.letters = p.letters[:0]
	baseline := (capHeight - scene.LineHeight*float32(strings.Count(item.Content, "\n"))) / 2
	for line := range strings.SplitSeq(typeface.Compose(item.Content), "\n") {
		x := p.lineStart(line, item)
		for _, char := range line {
			shown := p.fonts.Glyph(item.Font, char)
			if shown.Char > ' ' {
				p.setLetter(&pen, shown.Char, x, baseline)
			}
			x += shown.Advance
		}
		baseline += scene.LineHeight
	}
	if item.Outline.A > 0 {
		p.addOutline(item, outlineWidth*item.H*quad.ScaleY)
	}
	for i := range p.letters {
		p.addLetter(&p.letters[i])
	}
}

// letter is a glyph of the text that is being laid out, in its place.
type letter struct {
	quad    Quad
	texture *Texture
}

// addLetter returns the quad that it has added.
func (p *Painter) addLetter(l *letter) *Quad {
	p.useTexture(l.texture)
	p.quads = append(p.quads, l.quad)
	return &p.quads[len(p.quads)-1]
}

// addOutline adds a ring of copies of the letters, which needs no new rasters.
func (p *Painter) addOutline(item *scene.Item, pixels float32) {
	const copies = 12
	// The copies overlap, so they must fade sooner than the letters do.
	ink := item.Outline
	opacity := float32(max(item.Top.A, item.Bottom.A)) / 0xFF * p.layer.opacity
	ink.A = uint8(float32(ink.A) * opacity * opacity * opacity)
	for i := range copies {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / copies)
		for j := range p.letters {
			behind := p.addLetter(&p.letters[j])
			behind.X += pixels * float32(cos)
			behind.Y += pixels * float32(sin)
			behind.Top, behind.Bottom = ink, ink
		}
	}
}

// lineStart returns where a line begins, in font sizes from the item's x.
func (p *Painter) lineStart(line string, item *scene.Item) float32 {
	if item.Align == scene.Left {
		return 0
	}
	width := p.fonts.Width(item.Font, line)
	if item.Align == scene.Right {
		return -width
	}
	return -width / 2
}

// pen is what the glyphs of one item share.
type pen struct {
	// The scale of origin is in pixels to a font size.
	origin                   Quad
	sin, cos                 float32
	font                     scene.Font
	ownSize, stockSize       float32
	isResizing, snapToPixels bool
}

// setLetter appends a character whose pen position is x, y in font sizes. It takes the glyph
// of a stock size if the text's size is changing, or if the glyph of its own size is not ready.
func (p *Painter) setLetter(pen *pen, char rune, x, y float32) {
	quad := pen.origin
	if !pen.isResizing {
		key := glyphKey{char: char, font: pen.font, size: fixed.Int26_6(pen.ownSize * 64)}
		exact := math.Round(float64(quad.X+x*quad.ScaleX)*subpixels) / subpixels
		whole := math.Floor(exact)
		if pen.snapToPixels {
			key.subpixel = uint8((exact - whole) * subpixels)
		}
		if g := p.glyphs.ofOwnSize(key); g != nil {
			if pen.snapToPixels {
				quad.X = float32(whole)
				quad.Y = float32(math.Round(float64(quad.Y + y*quad.ScaleY)))
				quad.ScaleX, quad.ScaleY = pen.ownSize, pen.ownSize
				x, y = 0, 0
			}
			p.setGlyph(pen, quad, g, pen.ownSize, x, y)
			return
		}
	}
	key := glyphKey{char: char, font: pen.font, size: fixed.Int26_6(pen.stockSize * 64)}
	if g := p.glyphs.ofStockSize(key); g != nil {
		p.setGlyph(pen, quad, g, pen.stockSize, x, y)
	}
}

// setGlyph appends a glyph that was rasterised at rasterSize, x and y font sizes from the quad's centre.
func (p *Painter) setGlyph(pen *pen, quad Quad, g *glyph, rasterSize, x, y float32) {
	if g.bounds.Empty() {
		return
	}
	quad.ScaleX /= rasterSize
	quad.ScaleY /= rasterSize
	quad.HalfW, quad.HalfH = float32(g.bounds.Dx())/2, float32(g.bounds.Dy())/2
	quad.Source = g.picture.source
	dx := (x*rasterSize + float32(g.bounds.Min.X) + quad.HalfW) * quad.ScaleX
	dy := (y*rasterSize + float32(g.bounds.Min.Y) + quad.HalfH) * quad.ScaleY
	dx += dy * quad.lean()
	quad.X += dx*pen.cos - dy*pen.sin
	quad.Y += dx*pen.sin + dy*pen.cos
	p.letters = append(p.letters, letter{quad, g.picture.texture})
}
