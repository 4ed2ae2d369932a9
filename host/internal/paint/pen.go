package paint

import (
	"math"

	"golang.org/x/image/math/fixed"

	"windfall/host/internal/scene"
	"windfall/host/internal/typeface"
)

// pen is what the glyphs of one item share.
type pen struct {
	// The scale of origin is in pixels to a font size.
	origin   Quad
	sin, cos float32
	// standIn is for the glyphs that a font's file does not give.
	standIn                  scene.Font
	ownSize, stockSize       float32
	isResizing, snapToPixels bool
	isPixelFont              bool
}

// newPen goes by the item's size alone, so animating its scale or angle makes no new glyphs.
// A pixel font goes by its scale too, since magnifying would blur it.
func (p *Painter) newPen(item *scene.Item, family *scene.Family, quad Quad, scale float32) (_ pen, isLegible bool) {
	isPixelFont := family.Members[0].Pixels
	if isPixelFont {
		scale = max(quad.ScaleX, -quad.ScaleX, quad.ScaleY, -quad.ScaleY)
	}
	size := item.H * scale
	if size < 1 {
		return pen{}, false
	}
	sin, cos := math.Sincos(float64(quad.Angle))
	isStill := item.Previous == item.Current && p.layer.isStill
	isUnscaled := quad.ScaleX == scale && quad.ScaleY == scale && size <= maxGlyphSize
	if isPixelFont && size > maxGlyphSize {
		quad.Style |= Framed | Sharp
	}
	quad.ScaleX *= item.H
	quad.ScaleY *= item.H
	return pen{
		origin: quad, sin: float32(sin), cos: float32(cos), standIn: typeface.FirstBundled(family).Bundled,
		// Rounding to half a pixel lets similar sizes share their glyphs.
		ownSize:    min(float32(math.Round(float64(size)*2))/2, maxGlyphSize),
		stockSize:  stockSizeFor(size),
		isResizing: p.sizes.isResizing(item, size),
		// Still, upright text sits on the pixel grid. Moving text would judder there, which is better than a blur only for a pixel font.
		snapToPixels: (isStill || isPixelFont) && isUnscaled && quad.Angle == 0 && quad.Slant == 0,
		isPixelFont:  isPixelFont,
	}, true
}

// setLetter appends a character whose pen position is x, y in font sizes. It takes the glyph
// of a stock size if the text's size is changing, or if the glyph of its own size is not ready.
func (p *Painter) setLetter(pen *pen, shown typeface.Glyph, x, y float32) {
	key := glyphKey{char: shown.Char, font: shown.From.Bundled, pixels: shown.From.Pixels}
	var from *fontFile
	if shown.From.Metrics != nil {
		from = p.glyphs.files.find(shown.From.Name)
		key.version, key.font, key.room = from.version, pen.standIn, shown.Advance
	}
	if !pen.isResizing && p.setOwnSizeLetter(pen, key, from, x, y) {
		return
	}
	key.size = fixed.Int26_6(pen.stockSize * 64)
	if g := p.glyphs.ofStockSize(key, from); g != nil {
		p.setGlyph(pen, pen.origin, g, pen.stockSize, x, y)
	}
}

// setOwnSizeLetter reports whether the glyph was ready.
func (p *Painter) setOwnSizeLetter(pen *pen, key glyphKey, from *fontFile, x, y float32) bool {
	key.size = fixed.Int26_6(pen.ownSize * 64)
	quad := pen.origin
	if pen.snapToPixels {
		quad.X, quad.Y, key.subpixel = pen.onGrid(x, y, pen.isPixelFont || key.pixels)
		quad.ScaleX, quad.ScaleY = pen.ownSize, pen.ownSize
		x, y = 0, 0
	}
	g := p.glyphs.ofOwnSize(key, from)
	if g != nil {
		p.setGlyph(pen, quad, g, pen.ownSize, x, y)
	}
	return g != nil
}

// onGrid returns the pixel at a pen position, and the place within it.
func (pen *pen) onGrid(x, y float32, wholeOnly bool) (pixelX, pixelY float32, subpixel uint8) {
	origin := &pen.origin
	if wholeOnly {
		// Rounding the two apart keeps the gaps between letters the same while the text moves.
		return roundUpHalves(origin.X) + roundUpHalves(x*origin.ScaleX), roundUpHalves(origin.Y) + roundUpHalves(y*origin.ScaleY), 0
	}
	exact := math.Round(float64(origin.X+x*origin.ScaleX)*subpixels) / subpixels
	whole := math.Floor(exact)
	return float32(whole), wholePixels(origin.Y + y*origin.ScaleY), uint8((exact - whole) * subpixels)
}

// roundUpHalves sends all the letters of a centred line the same way, despite errors of rounding.
func roundUpHalves(pixels float32) float32 { return float32(nearestPixel(float64(pixels))) }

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
