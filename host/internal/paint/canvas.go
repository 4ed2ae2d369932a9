package paint

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"windfall/host/internal/block"
	"windfall/host/internal/tilemap"
)

const (
	// maxCanvasBytes bounds the canvases together. docs/reference/tiles.md states it.
	maxCanvasBytes = 1024 << 20
	// canvasSideStep rounds the sides of a canvas up, so that it can be used again for an area of about the same size.
	canvasSideStep = 64
	// maxKeptQuads bounds the memory that is kept from one redraw for the next.
	maxKeptQuads = 1 << 16
)

// Redraw clears an area of a texture, and draws frames from another one to it. The first one for a texture creates it.
type Redraw struct {
	Target, Source *Texture
	// Area is empty for the whole texture.
	Area  image.Rectangle
	Quads []Quad
}

// canvasContent is all that a canvas's pixels depend on, apart from its area.
type canvasContent struct {
	tiles  block.ID
	size   image.Point
	layout [32]byte
	frames [2]int
	level  *picture
	grid   tileGrid
}

// canvas is a texture that holds an area of a tile map.
type canvas struct {
	texture *Texture
	content canvasContent
	tiles   tilemap.Frozen
	// area is in the cells of the content's grid.
	area      image.Rectangle
	lastDrawn int
}

// canvases keeps what the last frame showed, and the textures that it no longer needed.
type canvases struct {
	textures        *textures
	warn            func(error)
	hasWarned       bool
	shown           map[canvasContent][]*canvas
	spare           []*canvas
	maxBytes, bytes int
	// byItem has the canvas that each tiles item showed last, by the order of those items. Item is the one being laid out.
	byItem map[int]*canvas
	item   int

	// These are about the frame that is being painted.
	redraws []Redraw
	quads   []Quad
}

func newCanvases(textures *textures, warn func(error)) *canvases {
	return &canvases{textures: textures, warn: warn, shown: map[canvasContent][]*canvas{}, byItem: map[int]*canvas{}, maxBytes: maxCanvasBytes}
}

// beginLayout forgets which canvases an earlier layout of this frame has used, since the new one may need others.
func (c *canvases) beginLayout() {
	c.item = 0
	for _, list := range c.shown {
		for _, one := range list {
			one.lastDrawn = min(one.lastDrawn, c.textures.frame-1)
		}
	}
}

func (c *canvases) nextItem() { c.item++ }

func (c *canvases) use(one *canvas) *canvas {
	one.lastDrawn = c.textures.frame
	c.byItem[c.item] = one
	return one
}

// find returns a canvas that already has some cells, or nil.
func (c *canvases) find(content canvasContent, cells image.Rectangle) *canvas {
	for _, found := range c.shown[content] {
		if cells.In(found.area) {
			return c.use(found)
		}
	}
	return nil
}

// takeOver returns the item's canvas of the last frame if that has some cells, and only its tiles are out of date.
func (c *canvases) takeOver(content canvasContent, cells image.Rectangle) *canvas {
	old := c.byItem[c.item]
	if old == nil || old.lastDrawn == c.textures.frame || !cells.In(old.area) {
		return nil
	}
	updated := old.content
	updated.tiles = content.tiles
	if updated != content {
		return nil
	}
	c.shown[old.content] = slices.DeleteFunc(c.shown[old.content], func(other *canvas) bool { return other == old })
	old.content = content
	c.shown[content] = append(c.shown[content], old)
	return c.use(old)
}

// add returns a canvas that has yet to be drawn to, or nil if there is no room.
func (c *canvases) add(content canvasContent, area image.Rectangle) *canvas {
	texture := c.textureFor(content.grid.sizeOf(area.Size()))
	if texture == nil {
		if !c.hasWarned {
			c.hasWarned = true
			c.warn(fmt.Errorf("a tile map is not drawn, because those on screen take more than %d MiB together; use fewer layers", c.maxBytes>>20))
		}
		return nil
	}
	added := &canvas{texture: texture, content: content, area: area}
	c.shown[content] = append(c.shown[content], added)
	return c.use(added)
}

func (c *canvases) textureFor(size image.Point) *Texture {
	roundUp := func(side int) int {
		return min((side+canvasSideStep-1)/canvasSideStep*canvasSideStep, c.textures.maxSide)
	}
	size = image.Pt(roundUp(size.X), roundUp(size.Y))
	for i, spare := range slices.Backward(c.spare) {
		has := spare.texture.Size
		if has.X >= size.X && has.Y >= size.Y && bytesOf(has) <= 2*bytesOf(size) {
			c.spare = slices.Delete(c.spare, i, i+1)
			return spare.texture
		}
	}
	if c.bytes+bytesOf(size) > c.maxBytes {
		c.dropSpares(c.textures.frame)
	}
	if c.bytes+bytesOf(size) > c.maxBytes {
		return nil
	}
	c.bytes += bytesOf(size)
	return &Texture{Size: size}
}

// dropSpares frees those that have not been drawn since a frame.
func (c *canvases) dropSpares(since int) {
	c.spare = slices.DeleteFunc(c.spare, func(spare *canvas) bool {
		if spare.lastDrawn >= since {
			return false
		}
		c.bytes -= bytesOf(spare.texture.Size)
		c.textures.dropped = append(c.textures.dropped, spare.texture)
		return true
	})
}

// redraw fills some cells of a canvas with the quads that a function appends to a list.
func (c *canvases) redraw(target *canvas, cells image.Rectangle, appendQuads func([]Quad) []Quad) {
	if cells.Empty() {
		return
	}
	first := len(c.quads)
	c.quads = appendQuads(c.quads)
	var area image.Rectangle
	if cells != target.area {
		cells = cells.Sub(target.area.Min)
		area = image.Rectangle{Min: target.content.grid.sizeOf(cells.Min), Max: target.content.grid.sizeOf(cells.Max)}
	}
	c.redraws = append(c.redraws, Redraw{Target: target.texture, Source: target.content.level.texture, Area: area, Quads: c.quads[first:]})
}

// endFrame returns what the window must draw to the canvases.
func (c *canvases) endFrame() []Redraw {
	const spareFrames = 120
	for content, list := range c.shown {
		list = slices.DeleteFunc(list, func(one *canvas) bool {
			isSpare := one.lastDrawn < c.textures.frame
			if isSpare {
				c.spare = append(c.spare, one)
				c.redraws = slices.DeleteFunc(c.redraws, func(redraw Redraw) bool { return redraw.Target == one.texture })
			}
			return isSpare
		})
		c.shown[content] = list
		if len(list) == 0 {
			delete(c.shown, content)
		}
	}
	maps.DeleteFunc(c.byItem, func(_ int, one *canvas) bool { return one.lastDrawn < c.textures.frame })
	c.dropSpares(c.textures.frame - spareFrames)
	redraws := c.redraws
	c.redraws = nil
	c.quads = c.quads[:0]
	if cap(c.quads) > maxKeptQuads {
		c.quads = nil
	}
	return redraws
}
