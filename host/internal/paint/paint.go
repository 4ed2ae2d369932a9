// Package paint turns a scene into quads over a few textures, so that a window can
// draw any scene, in order, with a few calls. It needs no window itself.
package paint

import (
	"image"
	"math"

	"windfall/host/internal/scene"
	"windfall/host/internal/sheet"
	"windfall/host/internal/typeface"
)

// Batch is a run of quads that one call can draw.
type Batch struct {
	// First and End are indices of the frame's quads.
	First, End int
	// Texture is nil if the quads are all shapes.
	Texture *Texture
	Clip    Clip
	// HasPieces is set if any of the quads is a piece of a line or a polygon.
	HasPieces bool
	Frames    FrameNeeds
	// Places, unless it is empty, is a run of the frame's places. The batch then has one quad, which is drawn at each of them.
	Places Span
}

// isAlone reports whether no other quad may join the batch.
func (b *Batch) isAlone() bool { return b.Places.Count > 0 || b.Frames&IsCanvas != 0 }

// Place is the centre of a copy of a quad. Its layout is the vertex format.
type Place struct{ X, Y float32 }

// Upload is premultiplied pixels to copy into a texture. The first one for a texture creates it.
type Upload struct {
	Texture *Texture
	At      image.Point
	Pixels  *image.RGBA
}

// Frame is valid until the next Paint. Apply its uploads and redraws, free the dropped textures, and draw its batches in order.
type Frame struct {
	Uploads []Upload
	Redraws []Redraw
	Dropped []*Texture
	Quads   []Quad
	Places  []Place
	Batches []Batch
	// Geometry is what the clips and the pieces refer to.
	Geometry []Entry
	// Unfinished is set if a sprite or a glyph is not ready, so that painting again will show more.
	Unfinished bool
}

// Painter turns scenes into frames. It remembers what is in the textures, so that each picture is uploaded once.
type Painter struct {
	textures *textures
	sprites  *sprites
	glyphs   *glyphs
	canvases *canvases
	sizes    textSizes
	fonts    typeface.Set

	layer    layer
	quads    []Quad
	places   []Place
	batches  []Batch
	geometry geometry
	path     path
	// cellsLeft is how many more cells of tile maps the frame may show.
	cellsLeft int
	// spareBatches is room for rearranging them.
	spareBatches []Batch
	// hideFlags are those of the scene while its game is laid out.
	hideFlags scene.HideFlags
	// letters is kept from one text to the next, to save allocating it.
	letters []letter
}

// New returns a painter whose textures have at most maxSide pixels a side. It calls warn
// once for each sprite that it cannot show. UseAssets must come next.
func New(maxSide int, warn func(error)) *Painter {
	p := &Painter{textures: newTextures(maxSide), geometry: geometry{warn: warn}}
	p.sprites = newSprites(p.textures, warn)
	p.canvases = newCanvases(p.textures, warn)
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
	hasNewFonts := p.glyphs.files.collect()
	if p.sprites.collect() || hasNewFonts {
		p.layOut(s, scale)
	}
	redraws := p.canvases.endFrame()
	uploads, dropped := p.textures.endFrame()
	if len(dropped) > 0 {
		p.glyphs.forgetDropped()
	}
	return Frame{
		Uploads: uploads, Redraws: redraws, Dropped: dropped,
		Quads: p.quads, Places: p.places, Batches: p.batches, Geometry: p.geometry.entries,
		Unfinished: p.sprites.unfinished || p.glyphs.isUnfinished(),
	}
}

func (p *Painter) layOut(s scene.Scene, scale float32) {
	p.quads = p.quads[:0]
	p.places = p.places[:0]
	p.batches = append(p.batches[:0], Batch{})
	p.sprites.unfinished = false
	p.sizes.beginLayout()
	p.geometry.beginLayout()
	p.canvases.beginLayout()
	p.cellsLeft = maxCellsInSight

	// Moving by whole pixels keeps still text on the pixel grid.
	field := fieldLayer(wholePixels(s.Field.Left*scale), wholePixels(s.Field.Top*scale), scale*s.Field.Scale())
	p.hideFlags = s.HideFlags
	p.layer = field
	p.layer.shake(s.ShakeX, s.ShakeY)
	p.addItems(s.Game, s.Alpha, &s.Bindings)

	p.hideFlags = 0
	p.layer = field
	p.addItems(s.OverField, 1, nil)
	p.layer = fieldLayer(0, 0, scale)
	p.addItems(s.Overlay, 1, nil)
	p.batches[len(p.batches)-1].End = len(p.quads)
	p.separateLargeRuns()
}

// useTexture makes the quads that come next draw from a texture. Shapes need none, so they join any batch.
func (p *Painter) useTexture(texture *Texture) {
	last := &p.batches[len(p.batches)-1]
	if last.Texture == nil {
		last.Texture = texture
	} else if last.Texture != texture {
		last.End = len(p.quads)
		p.batches = append(p.batches, Batch{First: len(p.quads), Texture: texture, Clip: last.Clip})
	}
}

// addAlone gives a quad a batch to itself, under the present clip.
func (p *Painter) addAlone(quad *Quad, own Batch) {
	last := &p.batches[len(p.batches)-1]
	last.End = len(p.quads)
	p.quads = append(p.quads, *quad)
	own.First, own.End = last.End, len(p.quads)
	own.Clip = last.Clip
	p.batches = append(p.batches, own, Batch{First: own.End, Clip: own.Clip})
}

func wholePixels(distance float32) float32 { return float32(math.Round(float64(distance))) }

// addItems lays out a list in the present layer. Bindings is nil for the host's own texts.
func (p *Painter) addItems(items []scene.Item, alpha float32, bindings *scene.BindingNames) {
	for i := 0; i < len(items); i++ {
		item := &items[i]
		members := scene.Members(items, i)
		i += len(members)
		switch {
		case item.HiddenIn&p.hideFlags != 0:
		case item.Kind == scene.Group:
			p.addGroup(item, members, alpha, bindings)
		case item.Kind == scene.Text && bindings != nil:
			spelled := *item
			spelled.Content = bindings.Spell(item.Content)
			p.addItem(&spelled, alpha)
		default:
			p.addItem(item, alpha)
		}
	}
}

func (p *Painter) addItem(item *scene.Item, alpha float32) {
	var quad Quad
	p.layer.place(&quad, item, alpha)
	if !quad.isVisible() {
		return
	}
	switch {
	case item.Kind == scene.Line || item.Kind == scene.Polygon:
		p.addPaths(item, &quad, alpha)
	case item.Kind == scene.Tiles:
		p.addTiles(item, &quad, alpha)
	case item.Bodies != nil:
		p.addSwarm(item, quad, alpha)
	case item.Kind == scene.Text:
		// No byte takes a text farther than two font sizes, across or down.
		if reach := item.W + 2*item.H*float32(len(item.Content)+1); !p.layer.hides(&quad, reach, reach) {
			p.addText(item, quad, p.layer.pixelsPerUnit)
		}
	case item.Kind == scene.Sprite:
		if p.setSprite(&quad, p.sprites.findFor(item), item.Frame) {
			p.addQuad(&quad)
		}
	default:
		if quad.setShape(item) {
			p.addQuad(&quad)
		}
	}
}

// addQuad leaves out a quad that is out of sight.
func (p *Painter) addQuad(q *Quad) {
	if !p.layer.hides(q, q.HalfW, q.HalfH) {
		p.quads = append(p.quads, *q)
	}
}

// setSprite gives the next quad a sprite, and reports whether that is ready to be drawn. The frame may be nil.
func (p *Painter) setSprite(quad *Quad, s *sprite, frame *sheet.Frame) bool {
	// The scale of a mirrored quad is negative.
	pixelsPerUnit := max(quad.ScaleX, -quad.ScaleX, quad.ScaleY, -quad.ScaleY)
	s, level := p.sprites.pictureOf(s, pixelsPerUnit)
	if level == nil {
		return false
	}
	if frame != nil {
		quad.setFrame(frame, level)
		p.useFrames(level.texture, quad)
		return true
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
