package typeface

import (
	"fmt"
	"image"
	"image/draw"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	// maxGlyphSide is in font sizes.
	maxGlyphSide = 4
	// maxSegments is how many lines and curves a glyph may have.
	maxSegments = 10_000
)

// Request says how to rasterise a character.
type Request struct {
	Char rune
	// Size is in pixels, and PenX is the pen's place within a pixel.
	Size, PenX fixed.Int26_6
	// Room, unless it is 0, is the advance that the character was laid out with. A wider glyph is narrowed to that.
	Room Length
	// Pixels gives it hard edges.
	Pixels bool
}

// Raster is the picture of a glyph.
type Raster struct {
	// The origin of the mask's bounds is the pen's position.
	Mask *image.Alpha
	// Segments is how many lines and curves it took.
	Segments int
}

// Has reports whether the font has a character.
func (f *File) Has(char rune) bool { return f.glyphIndex(char) != 0 }

// Rasterise draws a character, or the font's box if it lacks that. Its errors go on from the file's name.
func (f *File) Rasterise(r Request) (raster Raster, err error) {
	defer survivePanic(&err)
	index := f.glyphIndex(r.Char)
	advance := lengthOf(f.advanceOfGlyph(index), f.unitsPerEm())
	outline, err := f.outline(index, r.Size)
	if err != nil {
		return Raster{}, err
	}
	if r.Room > 0 && r.Room < advance {
		narrow(outline, float64(r.Room)/float64(advance))
	}
	if r.Pixels && isMadeOfSquares(outline) {
		snapToPixels(outline)
	}
	exact := outline.Bounds().Add(fixed.Point26_6{X: r.PenX})
	bounds := image.Rect(exact.Min.X.Floor(), exact.Min.Y.Floor(), exact.Max.X.Ceil(), exact.Max.Y.Ceil())
	if side := maxGlyphSide*r.Size.Ceil() + 2; bounds.Dx() > side || bounds.Dy() > side {
		return Raster{}, fmt.Errorf("has a glyph that is more than %d times as large as the font", maxGlyphSide)
	}
	mask := f.fill(outline, bounds, r.PenX)
	if r.Pixels {
		harden(mask)
	}
	return Raster{mask, len(outline)}, nil
}

// outline is valid until the font is next used.
func (f *File) outline(index sfnt.GlyphIndex, size fixed.Int26_6) (sfnt.Segments, error) {
	f.source.allow(maxGlyphWork)
	outline, err := f.font.LoadGlyph(&f.buffer, index, size, nil)
	if err == nil && len(outline) > maxSegments {
		err = errTooIntricate
	}
	if err != nil {
		return nil, damaged(err)
	}
	return outline, nil
}

func (f *File) fill(outline sfnt.Segments, bounds image.Rectangle, penX fixed.Int26_6) *image.Alpha {
	mask := image.NewAlpha(bounds)
	if bounds.Empty() {
		return mask
	}
	shift := fixed.Point26_6{X: penX}.Sub(fixed.P(bounds.Min.X, bounds.Min.Y))
	r := &f.rasteriser
	r.Reset(bounds.Dx(), bounds.Dy())
	r.DrawOp = draw.Src
	for _, segment := range outline {
		var x, y [3]float32
		for i, point := range segment.Args {
			x[i], y[i] = float32(point.X+shift.X)/64, float32(point.Y+shift.Y)/64
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			r.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	r.Draw(mask, bounds, image.Opaque, image.Point{})
	return mask
}

func narrow(outline sfnt.Segments, factor float64) {
	for i := range outline {
		for j := range outline[i].Args {
			x := &outline[i].Args[j].X
			*x = fixed.Int26_6(float64(*x) * factor)
		}
	}
}

// isMadeOfSquares reports whether all of an outline's edges are level or upright, as a pixel font's are.
func isMadeOfSquares(outline sfnt.Segments) bool {
	var from fixed.Point26_6
	for _, segment := range outline {
		to := segment.Args[0]
		isStraight := segment.Op == sfnt.SegmentOpLineTo && (to.X == from.X || to.Y == from.Y)
		if !isStraight && segment.Op != sfnt.SegmentOpMoveTo {
			return false
		}
		from = to
	}
	return true
}

// snapToPixels keeps corners square. Hardening alone would drop a corner's pixel, which is covered less than an edge's.
func snapToPixels(outline sfnt.Segments) {
	for i := range outline {
		point := &outline[i].Args[0]
		*point = fixed.P(point.X.Round(), point.Y.Round())
	}
}

func harden(mask *image.Alpha) {
	for i, coverage := range mask.Pix {
		mask.Pix[i] = 0
		if coverage >= 0x80 {
			mask.Pix[i] = 0xFF
		}
	}
}
