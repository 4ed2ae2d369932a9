package paint

import (
	"cmp"
	"image"
	"image/draw"
	"slices"
)

const (
	// maxTextureBytes bounds the textures together, at four bytes to a pixel.
	maxTextureBytes = 1536 << 20
	// maxPageSide is that of a page, unless the graphics driver allows less. A page is
	// made within one frame, and with a software renderer a larger one holds that frame up.
	maxPageSide = 2048
	// idleFrames is how long a picture must go unused before its room on a page counts as wasted.
	idleFrames = 300
)

// Texture is a page that small pictures share, one large picture, or a canvas.
type Texture struct {
	Size image.Point

	isPage   bool
	free     shelves
	pictures []*picture
	// isRetired marks a page that is mostly wasted. What is still drawn from it moves, and it is then dropped.
	isRetired bool
}

func bytesOf(size image.Point) int { return 4 * size.X * size.Y }

// lastDrawn returns the last frame that needed the texture.
func (t *Texture) lastDrawn() int {
	last := 0
	for _, p := range t.pictures {
		if p.texture != nil {
			last = max(last, *p.lastDrawn)
		}
	}
	return last
}

// isMostlyWasted reports whether most of what a page holds has been released, or not drawn since a frame.
// The page's own size is no measure, since pictures of many shapes may not fill even half of it.
func (t *Texture) isMostlyWasted(since int) bool {
	wasted, held := 0, 0
	for _, p := range t.pictures {
		held += p.bytes
		if p.texture == nil || *p.lastDrawn < since {
			wasted += p.bytes
		}
	}
	return wasted > held/2
}

// picture is a place in a texture.
type picture struct {
	// texture is nil once the picture is released, or its texture dropped.
	texture *Texture
	source  [4]uint16
	// frames is nil unless it is a sheet. They are measured from the corner of source.
	frames [][4]uint16
	bytes  int
	// lastDrawn points to a number of a frame, which the sprite or the glyph keeps up to date.
	lastDrawn *int
}

func sourceOf(area image.Rectangle) [4]uint16 {
	return [4]uint16{uint16(area.Min.X), uint16(area.Min.Y), uint16(area.Max.X), uint16(area.Max.Y)}
}

// isPresent reports whether there is a picture to draw.
func (p *picture) isPresent() bool { return p != nil && p.texture != nil }

func (p *picture) mustMove() bool { return p.isPresent() && p.texture.isRetired }

// sizeLimits never change, so any goroutine may use them.
type sizeLimits struct{ maxSide, pageSide int }

// isLarge reports whether a picture gets a texture of its own, and not a place on a page.
func (l sizeLimits) isLarge(size image.Point) bool {
	return max(size.X, size.Y) > l.pageSide || size.X*size.Y > l.pageSide*l.pageSide/16
}

// prepare returns pixels for place. If they will be on a page, it adds a transparent border,
// which keeps neighbours from bleeding in when a quad is filtered. The border is at -1.
func (l sizeLimits) prepare(pixels image.Image) *image.RGBA {
	bounds := image.Rectangle{Max: pixels.Bounds().Size()}
	area := bounds.Inset(-1)
	if l.isLarge(area.Size()) {
		if ready, ok := pixels.(*image.RGBA); ok {
			return ready
		}
		area = bounds
	}
	prepared := image.NewRGBA(area)
	draw.Draw(prepared, bounds, pixels, pixels.Bounds().Min, draw.Src)
	return prepared
}

// textures decides where pictures go, and which give way. It keeps no pixels,
// because the scripts' limit on memory would count them.
type textures struct {
	sizeLimits
	maxBytes, bytes int
	all             []*Texture
	// frame counts from 1.
	frame int
	// reviewAt is the frame in which the pages are next looked over, unless one is added before.
	reviewAt int

	// These are about the frame that is being painted.
	uploads   []Upload
	dropped   []*Texture
	addedPage bool
}

func newTextures(maxSide int) *textures {
	return &textures{sizeLimits: sizeLimits{maxSide, min(maxSide, maxPageSide)}, maxBytes: maxTextureBytes}
}

func (t *textures) pageSize() image.Point { return image.Pt(t.pageSide, t.pageSide) }

// place uploads pixels that prepare gave. If they need a new texture, it
// asks mayAdd for so many bytes, and returns nil if that is refused.
func (t *textures) place(pixels *image.RGBA, lastDrawn *int, mayAdd func(bytes int) bool) *picture {
	size := pixels.Rect.Size()
	border := -pixels.Rect.Min.X
	var texture *Texture
	area := image.Rectangle{Max: size}
	if border > 0 {
		texture, area = t.reserveOnPage(size, mayAdd)
	} else if mayAdd(bytesOf(size)) {
		texture = t.add(&Texture{Size: size})
	}
	if texture == nil {
		return nil
	}
	inner := image.Rectangle{area.Min, area.Min.Add(size)}.Inset(border)
	placed := &picture{
		texture: texture, bytes: bytesOf(area.Size()), lastDrawn: lastDrawn,
		source: sourceOf(inner),
	}
	texture.pictures = append(texture.pictures, placed)
	t.uploads = append(t.uploads, Upload{texture, area.Min, pixels})
	return placed
}

// reserveOnPage tries the newest page first, so that pictures that come together are drawn in one batch.
func (t *textures) reserveOnPage(size image.Point, mayAdd func(bytes int) bool) (*Texture, image.Rectangle) {
	for _, page := range slices.Backward(t.all) {
		if page.isRetired {
			continue
		}
		if area, ok := page.free.reserve(size); ok {
			return page, area
		}
	}
	if !mayAdd(bytesOf(t.pageSize())) {
		return nil, image.Rectangle{}
	}
	page := t.add(&Texture{Size: t.pageSize(), isPage: true, free: shelves{{Max: t.pageSize()}}})
	t.addedPage = true
	area, _ := page.free.reserve(size)
	return page, area
}

func (t *textures) add(texture *Texture) *Texture {
	t.all = append(t.all, texture)
	t.bytes += bytesOf(texture.Size)
	return texture
}

// release gives up a picture, which may be absent already.
func (t *textures) release(p *picture) {
	if !p.isPresent() {
		return
	}
	if !p.texture.isPage {
		t.drop(p.texture)
	}
	p.texture = nil
}

func (t *textures) drop(texture *Texture) {
	for _, p := range texture.pictures {
		p.texture = nil
	}
	t.all = slices.DeleteFunc(t.all, func(other *Texture) bool { return other == texture })
	t.bytes -= bytesOf(texture.Size)
	t.dropped = append(t.dropped, texture)
}

// unneeded returns the textures that this frame does not draw from, with the longest unused first.
// Call it only once the frame is laid out.
func (t *textures) unneeded() (unneeded []*Texture) {
	lastDrawn := map[*Texture]int{}
	for _, texture := range t.all {
		lastDrawn[texture] = texture.lastDrawn()
		if lastDrawn[texture] < t.frame {
			unneeded = append(unneeded, texture)
		}
	}
	slices.SortStableFunc(unneeded, func(a, b *Texture) int { return cmp.Compare(lastDrawn[a], lastDrawn[b]) })
	return unneeded
}

// spareBytes returns the most that makeRoom could find.
func (t *textures) spareBytes() int {
	spare := t.maxBytes - t.bytes
	for _, texture := range t.unneeded() {
		spare += bytesOf(texture.Size)
	}
	return spare
}

// makeRoom drops unneeded textures until so many bytes more are within the limit, and reports whether they are.
func (t *textures) makeRoom(bytes int) bool {
	fits := func() bool { return t.bytes+bytes <= t.maxBytes }
	if fits() {
		return true
	}
	for _, texture := range t.unneeded() {
		t.drop(texture)
		if fits() {
			return true
		}
	}
	return false
}

// retireWastedPages spares an only page, since another would take its place.
func (t *textures) retireWastedPages() {
	pages := slices.DeleteFunc(slices.Clone(t.all), func(texture *Texture) bool { return !texture.isPage })
	for _, page := range pages {
		if len(pages) > 1 && page.isMostlyWasted(t.frame-idleFrames) {
			page.isRetired = true
		}
	}
}

// endFrame returns what the window must do to its textures. Old sprites and sizes of
// text would fill page after page, so each new page is the time to retire those.
func (t *textures) endFrame() (uploads []Upload, dropped []*Texture) {
	if t.addedPage {
		t.makeRoom(0) // Text may have gone past the limit.
		t.retireWastedPages()
		// A burst of pages, as from resizing the window, shows as waste only once it has been idle.
		t.reviewAt = t.frame + 2*idleFrames
	} else if t.frame == t.reviewAt {
		t.retireWastedPages()
	}
	// Going backwards, a drop moves only the textures that have been looked at.
	for _, texture := range slices.Backward(t.all) {
		if texture.isRetired && texture.lastDrawn() < t.frame {
			t.drop(texture)
		}
	}
	uploads, dropped = t.uploads, t.dropped
	t.uploads, t.dropped, t.addedPage = nil, nil, false
	return uploads, dropped
}
