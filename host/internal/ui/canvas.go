// Package ui draws pages of rows, panes and the timeline's bar, and works them by
// keyboard, mouse or gamepad. It knows nothing of what they show or do.
package ui

import (
	"windfall/host/internal/scene"
	"windfall/host/internal/typeface"
)

// Color is 0xRRGGBBAA.
type Color uint32

// The colours of everything that the host draws, unless a game has a Theme.
const (
	Cream    Color = 0xFFF1D6FF
	Gold     Color = 0xFFD04AFF
	Muted    Color = 0xD9B8C4FF
	Alarm    Color = 0xFF7A6BFF
	Mint     Color = 0xA8E08AFF
	Ink      Color = 0x2B1430FF
	Faint    Color = 0xFFF1D624
	Panel    Color = 0x24112BFF
	Backdrop Color = 0x130818FF
	Veil     Color = 0x1A0C22A0
	thinVeil Color = 0x1A0C2240
)

// WithAlpha returns the colour with another opacity, from 0 to 255.
func (c Color) WithAlpha(alpha uint8) Color { return c&^0xFF | Color(alpha) }

// The middle of the field.
const (
	MiddleX = scene.Width / 2
	middleY = scene.Height / 2
)

// Rect is a part of the picture.
type Rect struct{ Left, Top, Width, Height float32 }

// Right returns where the rectangle ends across the picture.
func (r Rect) Right() float32 { return r.Left + r.Width }

// Bottom returns where the rectangle ends down the picture.
func (r Rect) Bottom() float32 { return r.Top + r.Height }

// Contains reports whether a point is in the rectangle.
func (r Rect) Contains(x, y float32) bool {
	return x >= r.Left && x <= r.Right() && y >= r.Top && y <= r.Bottom()
}

// Canvas gathers items to draw, from back to front. The zero value is ready to use.
type Canvas struct {
	Items []scene.Item
	// Families give the bundled fonts the scripts' fallbacks.
	Families scene.Families
	// Theme recolours what is added from now on.
	Theme Theme
	fonts typeface.Set
	links []link
}

// Clear empties the canvas for the next frame.
func (c *Canvas) Clear() {
	c.Items = c.Items[:0]
	c.links = c.links[:0]
}

// Box adds a filled rectangle.
func (c *Canvas) Box(left, top, w, h, corner float32, fill Color) {
	c.Items = append(c.Items, scene.Box(left, top, w, h, corner, c.Theme.apply(fill)))
}

// Outline adds the edge of a rectangle.
func (c *Canvas) Outline(left, top, w, h, corner, stroke float32, ink Color) {
	c.Box(left, top, w, h, corner, ink)
	c.Items[len(c.Items)-1].Stroke = stroke
}

// Card adds a solid panel with a faint edge.
func (c *Canvas) Card(left, top, w, h, corner float32) {
	c.Box(left, top, w, h, corner, Panel)
	c.Outline(left, top, w, h, corner, 2, Faint)
}

// Dim darkens the whole field, for a page to stand on.
func (c *Canvas) Dim() { c.Box(0, 0, scene.Width, scene.Height, 0, Veil) }

// DimLightly darkens the field a little.
func (c *Canvas) DimLightly() { c.Box(0, 0, scene.Width, scene.Height, 0, thinVeil) }

// Disc adds a circle: filled, or with a stroke a ring.
func (c *Canvas) Disc(x, y, radius, stroke float32, ink Color) {
	c.Outline(x-radius, y-radius, 2*radius, 2*radius, radius, stroke, ink)
}

// Picture adds a sprite.
func (c *Canvas) Picture(name string, x, y, scale float32) {
	c.Items = append(c.Items, scene.Picture(name, x, y, scale))
}

// Scrollbar adds a scrollbar for a list that shows some lines, from first on. It adds nothing if all lines show.
func (c *Canvas) Scrollbar(left, top, height float32, first, shown, total int) {
	if total <= shown {
		return
	}
	length := max(height*float32(shown)/float32(total), 16)
	c.Box(left, top, 4, height, 2, Faint)
	c.Box(left, top+(height-length)*float32(first)/float32(total-shown), 4, length, 2, Muted)
}

// ScrollTo returns the first line to show, as near to first as keeps the marked one in view.
func ScrollTo(first, marked, shown, total int) int {
	first = max(first, marked-shown+1)
	first = min(first, marked, total-shown)
	return max(first, 0)
}
