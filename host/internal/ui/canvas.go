// Package ui draws pages of rows, and works them by keyboard, mouse or gamepad.
// It knows nothing of what the rows do.
package ui

import (
	"strings"

	"windfall/host/internal/scene"
	"windfall/host/internal/text"
)

// Color is 0xRRGGBBAA.
type Color uint32

// The colours of everything that the host draws.
const (
	Cream Color = 0xFFF1D6FF
	Gold  Color = 0xFFD04AFF
	Muted Color = 0xD9B8C4FF
	Alarm Color = 0xFF7A6BFF
	Mint  Color = 0xA8E08AFF
	Ink   Color = 0x2B1430FF
	Faint Color = 0xFFF1D624
	Panel Color = 0x24112BEB
	Veil  Color = 0x1A0C22A0
)

// The middle of the field.
const (
	MiddleX = scene.Width / 2
	middleY = scene.Height / 2
)

// Canvas gathers an overlay, from back to front.
type Canvas struct{ Items []scene.Item }

// Box adds a filled rectangle.
func (c *Canvas) Box(left, top, w, h, corner float32, fill Color) {
	c.Items = append(c.Items, scene.Box(left, top, w, h, corner, scene.Color(uint32(fill))))
}

// Card adds a solid panel with a faint edge.
func (c *Canvas) Card(left, top, w, h, corner float32) {
	c.Box(left, top, w, h, corner, Panel|0xFF)
	c.Box(left, top, w, h, corner, Faint)
	c.Items[len(c.Items)-1].Stroke = 2
}

// Disc adds a circle: filled, or with a stroke a ring.
func (c *Canvas) Disc(x, y, radius, stroke float32, ink Color) {
	c.Box(x-radius, y-radius, 2*radius, 2*radius, radius, ink)
	c.Items[len(c.Items)-1].Stroke = stroke
}

// Label adds text.
func (c *Canvas) Label(s string, x, y, size float32, font scene.Font, align scene.Align, ink Color) {
	if s != "" {
		c.Items = append(c.Items, scene.Label(s, x, y, size, font, align, scene.Color(uint32(ink))))
	}
}

// Picture adds a sprite.
func (c *Canvas) Picture(name string, x, y, scale float32) {
	c.Items = append(c.Items, scene.Picture(name, x, y, scale))
}

// usualAdvance is a character's width, in font sizes.
const usualAdvance = 0.52

// Fit makes words from outside into one harmless line of about that width, at a font size.
func Fit(s string, width, size float32) string {
	return text.Shorten(strings.NewReplacer("\n", " ", "\t", " ").Replace(text.Printable(s)), int(width/size/usualAdvance))
}
