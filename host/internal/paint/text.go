package paint

import (
	"math"
	"strings"

	"windfall/host/internal/scene"
	"windfall/host/internal/typeface"
)

const (
	// maxGlyphSize is in pixels. Larger text is magnified.
	maxGlyphSize = 384
	// The widths of outlines are in font sizes. That of a pixel font is no wider than the thinnest stroke of most.
	outlineWidth      = 0.08
	pixelOutlineWidth = 1.0 / 16
)

// addText lays out lines around the quad's centre, or for a paragraph below and to the right of it.
func (p *Painter) addText(item *scene.Item, quad Quad, scale float32) {
	family := p.fonts.FamilyOf(item)
	pen, isLegible := p.newPen(item, family, quad, scale)
	if !isLegible {
		return
	}
	text := typeface.Compose(item.Content)
	lineHeight := float32(family.LineHeight)
	var anchor, baseline float32
	if item.Detail != nil && item.Detail.IsParagraph {
		anchor = shareToTheLeft(item.Align) * item.W / item.H
		baseline = (typeface.CapHeight(family) + lineHeight) / 2
	} else {
		baseline = (typeface.CapHeight(family) - lineHeight*float32(strings.Count(text, "\n"))) / 2
	}

	p.letters = p.letters[:0]
	for line := range strings.SplitSeq(text, "\n") {
		start := anchor
		if item.Align != scene.Left {
			start -= shareToTheLeft(item.Align) * float32(p.fonts.Width(family, line).At(1))
		}
		var advanced typeface.Length
		for _, char := range line {
			shown := p.fonts.Glyph(family, char)
			if shown.Char > ' ' {
				p.setLetter(&pen, shown, start+float32(advanced.At(1)), baseline)
			}
			advanced += shown.Advance
		}
		baseline += lineHeight
	}
	if item.Outline.A > 0 {
		p.addOutline(item, &pen)
	}
	for i := range p.letters {
		p.addLetter(&p.letters[i])
	}
}

// shareToTheLeft returns how much of a line lies to the left of the point that it is aligned on.
func shareToTheLeft(align scene.Align) float32 {
	return [...]float32{scene.Left: 0, scene.Center: 0.5, scene.Right: 1}[align]
}

// letter is a glyph of the text that is being laid out, in its place.
type letter struct {
	quad    Quad
	texture *Texture
}

// addLetter returns the quad that it has added.
func (p *Painter) addLetter(l *letter) *Quad {
	if l.quad.Style&Framed != 0 {
		p.useFrames(l.texture, &l.quad)
	} else {
		p.useTexture(l.texture)
	}
	p.quads = append(p.quads, l.quad)
	return &p.quads[len(p.quads)-1]
}

// addOutline adds a ring of copies of the letters, which needs no new rasters.
func (p *Painter) addOutline(item *scene.Item, pen *pen) {
	const copies = 12
	// The copies overlap, so they must fade sooner than the letters do.
	ink := item.Outline
	opacity := float32(max(item.Top.A, item.Bottom.A)) / 0xFF * p.layer.opacity
	ink.A = uint8(float32(ink.A) * opacity * opacity * opacity)
	for i := range copies {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / copies)
		dx, dy := pen.outlineOffset(float32(cos), float32(sin))
		for j := range p.letters {
			behind := p.addLetter(&p.letters[j])
			behind.X += dx
			behind.Y += dy
			behind.Top, behind.Bottom = ink, ink
		}
	}
}

// outlineOffset returns how many pixels a copy is moved in a direction. A pixel font's ring is a square on the grid.
func (pen *pen) outlineOffset(cos, sin float32) (dx, dy float32) {
	size := pen.origin.ScaleY
	if !pen.isPixelFont {
		return outlineWidth * size * cos, outlineWidth * size * sin
	}
	width := max(float32(int(pixelOutlineWidth*max(size, -size))), 1)
	// Each part of a direction is 0 or at least a half.
	return width * wholePixels(1.2*cos), width * wholePixels(1.2*sin)
}
