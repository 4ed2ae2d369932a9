// Package paint turns a scene into quads over one atlas, so that a window can
// draw any scene, in order, with a single call. It needs no window itself.
package paint

import (
	"image"
	"image/color"
	"maps"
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
	// Source is a rectangle of the atlas, or all zero for a shape.
	Source      [4]uint16
	Top, Bottom color.NRGBA
}

// Frame is valid until the next Paint. Apply its uploads, then draw its quads.
type Frame struct {
	// Uploads are premultiplied pixels to copy into the atlas, at their own bounds.
	Uploads []*image.RGBA
	Quads   []Quad
}

// LoadSprite returns a sprite's pixels, and how many make a unit of the field.
// Several goroutines may call it at once.
type LoadSprite func(name string) (pixels *image.RGBA, density float32, err error)

// Painter turns scenes into frames. It remembers what is in the atlas, so that each picture is uploaded once.
type Painter struct {
	load      LoadSprite
	warn      func(error)
	atlas     atlas
	sprites   map[string]*sprite
	fonts     typeface.Set
	glyphs    map[glyphKey]*glyph
	quads     []Quad
	preloaded bool

	placeholder    *sprite
	missingSprites int
}

// New returns a painter that calls warn once for each sprite it cannot load.
func New(load LoadSprite, warn func(error)) *Painter {
	return &Painter{
		load:        load,
		warn:        warn,
		sprites:     map[string]*sprite{},
		glyphs:      map[glyphKey]*glyph{},
		placeholder: checkerboard(),
	}
}

// Forget drops the stale sprites, so that they are loaded again when they are next drawn.
func (p *Painter) Forget(isStale func(name string) bool) {
	maps.DeleteFunc(p.sprites, func(name string, s *sprite) bool {
		stale := isStale(name)
		if stale && s == p.placeholder {
			p.missingSprites--
		}
		return stale
	})
}

// Paint lays a scene out at a scale of pixels to a unit of the field.
func (p *Painter) Paint(s scene.Scene, scale float32) Frame {
	if !p.preloaded {
		p.preloaded = true
		p.preload(s, scale)
	}
	p.atlas.uploads = nil
	p.layOut(s, scale)
	if p.atlas.full {
		// Old sprites and sizes of text have filled the atlas, so keep only what this frame needs.
		p.atlas.clear()
		clear(p.glyphs)
		p.layOut(s, scale)
	}
	return Frame{Uploads: p.atlas.uploads, Quads: p.quads}
}

func (p *Painter) layOut(s scene.Scene, scale float32) {
	p.quads = p.quads[:0]
	p.atlas.full = false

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
		if p.setSprite(&quad, p.findSprite(item.Content)) {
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

// setShape gives the quad an item's outline, and reports whether that has any area.
func (q *Quad) setShape(item *scene.Item) bool {
	q.HalfW, q.HalfH = item.W/2, item.H/2
	q.Stroke = item.Stroke
	q.Corner = min(item.Corner, q.HalfW, q.HalfH)
	return item.W > 0 && item.H > 0
}
