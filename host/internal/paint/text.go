package paint

import (
	"math"
	"strings"

	"golang.org/x/image/math/fixed"

	"windfall/host/internal/scene"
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
	// Rounding to half a pixel lets similar sizes share their glyphs.
	rasterSize := min(float32(math.Round(float64(size)*2))/2, maxGlyphSize)
	sin, cos := math.Sincos(float64(quad.Angle))
	isStill := item.Previous == item.Current
	isUnscaled := quad.ScaleX == scale && quad.ScaleY == scale && size <= maxGlyphSize
	pen := pen{
		origin: quad, sin: float32(sin), cos: float32(cos),
		key: glyphKey{font: item.Font, size: fixed.Int26_6(rasterSize * 64)},
		// Still, upright text sits on the pixel grid. Moving text would judder there.
		snapToPixels: isStill && isUnscaled && quad.Angle == 0,
	}
	pen.origin.ScaleX = quad.ScaleX * item.H / rasterSize
	pen.origin.ScaleY = quad.ScaleY * item.H / rasterSize

	first := len(p.quads)
	baseline := rasterSize * (capHeight - scene.LineHeight*float32(strings.Count(item.Content, "\n"))) / 2
	for line := range strings.SplitSeq(item.Content, "\n") {
		x := rasterSize * p.lineStart(line, item)
		for _, char := range line {
			if char > ' ' {
				p.addGlyph(pen, char, x, baseline)
			}
			x += rasterSize * p.fonts.Advance(item.Font, char)
		}
		baseline += rasterSize * scene.LineHeight
	}
	if item.Outline.A > 0 {
		p.addOutline(first, item, outlineWidth*item.H*quad.ScaleY)
	}
}

// addOutline puts a ring of copies behind the glyphs from first on, which needs no new rasters.
func (p *Painter) addOutline(first int, item *scene.Item, pixels float32) {
	const copies = 12
	// The copies overlap, so they must fade sooner than the letters do.
	ink := item.Outline
	opacity := float32(max(item.Top.A, item.Bottom.A)) / 0xFF
	ink.A = uint8(float32(ink.A) * opacity * opacity * opacity)
	count := len(p.quads) - first
	for i := range copies {
		p.quads = append(p.quads, p.quads[len(p.quads)-count:]...)
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / copies)
		for j := range count {
			behind := &p.quads[first+i*count+j]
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
	origin       Quad
	sin, cos     float32
	key          glyphKey
	snapToPixels bool
}

// addGlyph adds a character whose pen position is x, y in the raster's pixels.
func (p *Painter) addGlyph(pen pen, char rune, x, y float32) {
	quad := pen.origin
	key := pen.key
	key.char = char
	if pen.snapToPixels {
		exact := math.Round(float64(quad.X+x*quad.ScaleX)*subpixels) / subpixels
		whole := math.Floor(exact)
		key.subpixel = uint8((exact - whole) * subpixels)
		quad.X = float32(whole)
		quad.Y = float32(math.Round(float64(quad.Y + y*quad.ScaleY)))
		quad.ScaleX, quad.ScaleY = 1, 1
		x, y = 0, 0
	}
	g := p.findGlyph(key)
	bounds := g.mask.Rect
	if bounds.Empty() || !p.atlas.place(&g.slot, g.mask) {
		return
	}
	quad.HalfW, quad.HalfH = float32(bounds.Dx())/2, float32(bounds.Dy())/2
	quad.Source = g.slot.source
	dx := (x + float32(bounds.Min.X) + quad.HalfW) * quad.ScaleX
	dy := (y + float32(bounds.Min.Y) + quad.HalfH) * quad.ScaleY
	quad.X += dx*pen.cos - dy*pen.sin
	quad.Y += dx*pen.sin + dy*pen.cos
	p.quads = append(p.quads, quad)
}
