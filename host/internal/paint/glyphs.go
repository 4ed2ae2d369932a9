package paint

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"

	"golang.org/x/image/math/fixed"

	"windfall/host/internal/scene"
	"windfall/host/internal/typeface"
)

// subpixels is how many horizontal positions within a pixel a glyph can have.
const subpixels = 4

// A frame rasterises only so much. The work is counted in pixels.
const (
	// workPerGlyph is what a glyph costs apart from its pixels.
	workPerGlyph = 1000
	// workPerBadGlyph is about the most that a glyph can take before it is refused.
	workPerBadGlyph = 1 << 18
	// Past maxOwnSizeWork, glyphs of stock sizes stand in. Past maxWork, the rest wait for the next frame.
	maxOwnSizeWork = 1 << 20
	maxWork        = 4 << 20
)

// Text may take pages beyond the limit on textures, since the warning about that limit is text too.
const (
	ownSizeExtraPages   = 1
	stockSizeExtraPages = 3
)

// stockSizeFor returns the next of a few sizes, four to each doubling. A glyph
// that is shrunk by so little stays sharp, so they can serve for all sizes between.
func stockSizeFor(size float32) float32 {
	const stepsPerDoubling = 4
	step := math.Ceil(math.Log2(float64(size)) * stepsPerDoubling)
	return float32(min(math.Ceil(math.Exp2(step/stepsPerDoubling)), maxGlyphSize))
}

// glyphKey names a character at the size and the position within a pixel that it has on screen.
type glyphKey struct {
	char rune
	size fixed.Int26_6
	// version is that of a font among the assets, or 0 for a bundled one.
	version uint32
	// font is the bundled one, which also stands in for a glyph that cannot be read.
	font     scene.Font
	subpixel uint8
	pixels   bool
	// room is the advance that the glyph of a font among the assets was laid out with.
	room typeface.Length
}

// glyph is a rasterised character.
type glyph struct {
	// The origin of bounds is the pen's position.
	bounds image.Rectangle
	// picture is nil if the bounds are empty, or if there was no room.
	picture   *picture
	lastDrawn int
}

// glyphs rasterises each glyph when it is first needed.
type glyphs struct {
	textures *textures
	fonts    *typeface.Set
	files    *fontFiles
	warn     func(error)
	known    map[glyphKey]*glyph
	warned   bool

	// These are about the frame that is being painted.
	work       int
	unfinished bool
}

func newGlyphs(textures *textures, fonts *typeface.Set, warn func(error)) *glyphs {
	return &glyphs{textures: textures, fonts: fonts, files: newFontFiles(warn), warn: warn, known: map[glyphKey]*glyph{}}
}

func (c *glyphs) beginFrame() {
	c.work = 0
	c.unfinished = false
}

// isUnfinished reports whether a later frame will show more of the same text.
func (c *glyphs) isUnfinished() bool { return c.unfinished || !c.files.queue.IsEmpty() }

// forgetDropped also lets the glyphs that found no room try again.
func (c *glyphs) forgetDropped() {
	maps.DeleteFunc(c.known, func(_ glyphKey, g *glyph) bool { return !g.picture.isPresent() })
}

// ofOwnSize returns nil if the frame has no time for the glyph, or the textures no room.
func (c *glyphs) ofOwnSize(key glyphKey, from *fontFile) *glyph {
	g := c.find(key, from, maxOwnSizeWork, ownSizeExtraPages)
	if g == nil || g.lacksRoom() {
		return nil
	}
	return g
}

// ofStockSize is the last resort, so it goes further before it returns nil.
func (c *glyphs) ofStockSize(key glyphKey, from *fontFile) *glyph {
	g := c.find(key, from, maxWork, stockSizeExtraPages)
	switch {
	case g == nil:
		c.unfinished = true
	case !g.lacksRoom():
		return g
	case !c.warned:
		c.warned = true
		c.warn(errors.New("some text is not drawn, because the sprites and the large letters on screen take too much memory together"))
	}
	return nil
}

func (g *glyph) lacksRoom() bool { return !g.bounds.Empty() && !g.picture.isPresent() }

// find takes a nil file for a bundled font.
func (c *glyphs) find(key glyphKey, from *fontFile, workLimit, extraPages int) *glyph {
	g := c.known[key]
	if (g == nil || g.picture.mustMove()) && c.work < workLimit && (from == nil || c.files.isReady(from, c.textures.frame)) {
		g = c.add(c.rasterise(key, from), extraPages)
		c.known[key] = g
	}
	if g != nil {
		g.lastDrawn = c.textures.frame
	}
	return g
}

// rasterise takes the glyph from a bundled font if the file is not the one that the text was laid out with, as in another player's replay.
func (c *glyphs) rasterise(key glyphKey, from *fontFile) *image.Alpha {
	request := typeface.Request{Char: key.char, Size: key.size, PenX: fixed.Int26_6(key.subpixel) * 64 / subpixels, Room: key.room}
	if from != nil && from.file != nil && from.file.Has(key.char) {
		own := request
		own.Pixels = key.pixels
		raster, err := from.file.Rasterise(own)
		if err == nil {
			// An intricate outline costs more than its pixels.
			c.work += raster.Segments * key.size.Ceil()
			return raster.Mask
		}
		c.work += workPerBadGlyph
		c.files.warnings.Add(from.name, fmt.Errorf("%#U cannot be drawn, because the file %w", key.char, err))
	}
	request.Pixels = key.pixels && from == nil
	raster, err := c.fonts.Bundled(key.font).Rasterise(request)
	if err != nil {
		panic(err) // The bundled fonts are known to be sound.
	}
	return raster.Mask
}

func (c *glyphs) add(mask *image.Alpha, extraPages int) *glyph {
	g := &glyph{bounds: mask.Rect}
	c.work += workPerGlyph + g.bounds.Dx()*g.bounds.Dy()
	if !g.bounds.Empty() {
		t := c.textures
		mayAdd := func(bytes int) bool { return t.bytes+bytes <= t.maxBytes+extraPages*bytesOf(t.pageSize()) }
		g.picture = t.place(t.prepare(mask), &g.lastDrawn, mayAdd)
	}
	return g
}
