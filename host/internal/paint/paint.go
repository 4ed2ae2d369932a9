// Package paint turns a scene into quads over a few textures, so that a window can
// draw any scene, in order, with a few calls. It needs no window itself.
package paint

import (
	"image"
	"image/color"
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/typeface"
)

// Quad is one instance for the shader. Its layout is the vertex format.
type Quad struct {
	// X and Y are the centre in the viewport's pixels, and ScaleX and ScaleY the
	// pixels to a unit of the sizes below.
	X, Y, ScaleX, ScaleY         float32
	HalfW, HalfH, Corner, Stroke float32
	Angle                        float32
	// Source is a rectangle of its batch's texture, or all zero for a shape.
	Source      [4]uint16
	Top, Bottom color.NRGBA
}

// Batch is a run of quads that one call can draw.
type Batch struct {
	// First and End are indices of the frame's quads.
	First, End int
	// Texture is nil if the quads are all shapes.
	Texture *Texture
}

// Upload is premultiplied pixels to copy into a texture. The first one for a texture creates it.
type Upload struct {
	Texture *Texture
	At      image.Point
	Pixels  *image.RGBA
}

// Frame is valid until the next Paint. Apply its uploads, free the dropped textures, and draw its batches in order.
type Frame struct {
	Uploads []Upload
	Dropped []*Texture
	Quads   []Quad
	Batches []Batch
	// Unfinished is set if a sprite or a glyph is not ready, so that painting again will show more.
	Unfinished bool
}

// Painter turns scenes into frames. It remembers what is in the textures, so that each picture is uploaded once.
type Painter struct {
	textures *textures
	sprites  *sprites
	glyphs   *glyphs
	sizes    textSizes
	fonts    typeface.Set

	quads   []Quad
	batches []Batch
	// letters is kept from one text to the next, to save allocating it.
	letters []letter
}

// New returns a painter whose textures have at most maxSide pixels a side. It calls warn
// once for each sprite that it cannot show. UseAssets must come next.
func New(maxSide int, warn func(error)) *Painter {
	p := &Painter{textures: newTextures(maxSide)}
	p.sprites = newSprites(p.textures, warn)
	p.glyphs = newGlyphs(p.textures, &p.fonts, warn)
	return p
}

// UseAssets switches to new assets. A stale sprite is drawn as it was until it has been loaded again.
func (p *Painter) UseAssets(assets Assets, isStale func(name string) bool) {
	p.sprites.use(assets, isStale)
}

// Paint lays a scene out at a scale of pixels to a unit of the field.
func (p *Painter) Paint(s scene.Scene, scale float32) Frame {
	p.textures.frame++
	p.glyphs.beginFrame()
	p.sizes.beginFrame()
	// Laying out first shows which sprites to load, and which textures may give way to them.
	p.layOut(s, scale)
	if p.sprites.collect() {
		p.layOut(s, scale)
	}
	uploads, dropped := p.textures.endFrame()
	if len(dropped) > 0 {
		p.glyphs.forgetDropped()
	}
	return Frame{
		Uploads: uploads, Dropped: dropped, Quads: p.quads, Batches: p.batches,
		Unfinished: p.sprites.unfinished || p.glyphs.unfinished,
	}
}

func (p *Painter) layOut(s scene.Scene, scale float32) {
	p.quads = p.quads[:0]
	p.batches = append(p.batches[:0], Batch{})
	p.sprites.unfinished = false
	p.sizes.beginLayout()

	fieldScale := scale * s.Field.Scale()
	for i := range s.Game {
		item := s.Game[i]
		if item.HiddenIn&s.HideFlags != 0 {
			continue
		}
		if item.Kind == scene.Text {
			item.Content = s.Bindings.Spell(item.Content)
		}
		p.addItem(&item, s.Alpha, fieldScale)
	}
	p.moveQuads(s.ShakeX*fieldScale, s.ShakeY*fieldScale)
	for i := range s.OverField {
		p.addItem(&s.OverField[i], 1, fieldScale)
	}
	// Moving by whole pixels keeps still text on the pixel grid.
	p.moveQuads(wholePixels(s.Field.Left*scale), wholePixels(s.Field.Top*scale))

	for i := range s.Overlay {
		p.addItem(&s.Overlay[i], 1, scale)
	}
	p.batches[len(p.batches)-1].End = len(p.quads)
}

// useTexture makes the quads that come next draw from a texture. Shapes need none, so they join any batch.
func (p *Painter) useTexture(texture *Texture) {
	last := &p.batches[len(p.batches)-1]
	if last.Texture == nil {
		last.Texture = texture
	} else if last.Texture != texture {
		last.End = len(p.quads)
		p.batches = append(p.batches, Batch{First: len(p.quads), Texture: texture})
	}
}

func wholePixels(distance float32) float32 { return float32(math.Round(float64(distance))) }

// moveQuads moves all that has been laid out so far.
func (p *Painter) moveQuads(dx, dy float32) {
	if dx == 0 && dy == 0 {
		return
	}
	for i := range p.quads {
		p.quads[i].X += dx
		p.quads[i].Y += dy
	}
}

func (p *Painter) addItem(item *scene.Item, alpha, scale float32) {
	pose := item.PoseAt(alpha)
	quad := Quad{
		X: pose.X * scale, Y: pose.Y * scale, Angle: pose.Angle,
		ScaleX: pose.Scale * item.StretchX * scale, ScaleY: pose.Scale * item.StretchY * scale,
		Top: item.Top, Bottom: item.Bottom,
	}
	if !quad.isVisible() {
		return
	}
	switch {
	case item.Bodies != nil:
		p.addSwarm(item, quad, alpha, scale)
	case item.Kind == scene.Text:
		p.addText(item, quad, scale)
	case item.Kind == scene.Sprite:
		if p.setSprite(&quad, p.sprites.find(item.Content)) {
			p.quads = append(p.quads, quad)
		}
	default:
		if quad.setShape(item) {
			p.quads = append(p.quads, quad)
		}
	}
}

func (q *Quad) isVisible() bool {
	return q.ScaleX != 0 && q.ScaleY != 0 && (q.Top.A != 0 || q.Bottom.A != 0)
}

// setSprite gives the next quad a sprite, and reports whether that is ready to be drawn.
func (p *Painter) setSprite(quad *Quad, s *sprite) bool {
	// The scale of a mirrored quad is negative.
	pixelsPerUnit := max(quad.ScaleX, -quad.ScaleX, quad.ScaleY, -quad.ScaleY)
	s, level := p.sprites.pictureOf(s, pixelsPerUnit)
	if level == nil {
		return false
	}
	p.useTexture(level.texture)
	quad.HalfW, quad.HalfH = s.halfW, s.halfH
	quad.Source = level.source
	return true
}

// setShape gives the quad an item's outline, and reports whether that has any area.
func (q *Quad) setShape(item *scene.Item) bool {
	q.HalfW, q.HalfH = item.W/2, item.H/2
	q.Stroke = item.Stroke
	q.Corner = min(item.Corner, q.HalfW, q.HalfH)
	return item.W > 0 && item.H > 0
}
