package main

import (
	"image"
	"math"

	"golang.org/x/image/draw"
)

// rgb is 0xRRGGBB.
type rgb uint32

// The palette: an orchard at dusk.
const (
	ink        rgb = 0x2B1430
	cream      rgb = 0xFFF1D6
	red        rgb = 0xEE4640
	lime       rgb = 0xCFDA4E
	green      rgb = 0x7FA646
	wicker     rgb = 0xE3A55C
	bark       rgb = 0x7A4538
	violet     rgb = 0x5B2F8F
	rose       rgb = 0xFF6584
	gold       rgb = 0xFFD04A
	amber      rgb = 0xF08A3C
	ice        rgb = 0xA8E4F0
	shadowTint rgb = 0x5A1F55
)

const outlineWidth = 2.5

func (c rgb) channels() [3]float64 {
	return [3]float64{float64(c >> 16), float64(c >> 8 & 0xFF), float64(c & 0xFF)}
}

// mix goes from c at t = 0 to other at t = 1.
func (c rgb) mix(other rgb, t float64) (mixed rgb) {
	to := other.channels()
	for i, from := range c.channels() {
		mixed = mixed<<8 | rgb(math.Round(from+(to[i]-from)*clamp(t)))
	}
	return mixed
}

// canvas is a sprite, measured in the field's units from its centre.
type canvas struct {
	pixels  *image.RGBA
	density float64
}

func newCanvas(w, h, density float64) *canvas {
	return &canvas{image.NewRGBA(image.Rect(0, 0, int(w*density), int(h*density))), density}
}

// paint covers a shape with whatever colour and opacity the brush has at each point.
func (c *canvas) paint(s shape, brush func(x, y float64) (rgb, float64)) {
	halfW, halfH := float64(c.pixels.Rect.Dx())/2, float64(c.pixels.Rect.Dy())/2
	loose := s.grown(4)
	area := image.Rect(
		int(loose.left*c.density+halfW), int(loose.top*c.density+halfH),
		int(loose.right*c.density+halfW), int(loose.bottom*c.density+halfH),
	).Intersect(c.pixels.Rect)
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			x, y := (float64(column)+0.5-halfW)/c.density, (float64(row)+0.5-halfH)/c.density
			coverage := clamp(0.5 - s.distance(x, y)*c.density)
			if coverage == 0 {
				continue
			}
			color, opacity := brush(x, y)
			coverage *= opacity
			rgb := color.channels()
			pixel := c.pixels.Pix[c.pixels.PixOffset(column, row):]
			for i, channel := range [4]float64{rgb[0], rgb[1], rgb[2], 0xFF} {
				pixel[i] = uint8(math.Round(channel*coverage + float64(pixel[i])*(1-coverage)))
			}
		}
	}
}

func (c *canvas) tint(s shape, color rgb, opacity float64) {
	c.paint(s, func(_, _ float64) (rgb, float64) { return color, opacity })
}

func (c *canvas) fill(s shape, color rgb) { c.tint(s, color, 1) }

// gradient fills a shape with a gradient between two heights.
func (c *canvas) gradient(s shape, top rgb, topY float64, bottom rgb, bottomY float64) {
	c.paint(s, func(_, y float64) (rgb, float64) { return top.mix(bottom, (y-topY)/(bottomY-topY)), 1 })
}

// solid draws an object the way that all are drawn: outlined in ink, and lit
// from the upper left. Depth is how far the shadow reaches in.
func (c *canvas) solid(s shape, color rgb, depth float64) {
	c.fill(s.grown(outlineWidth), ink)
	c.fill(s, color)
	c.shade(s, depth)
}

// shade darkens the lower right edge of a shape, and lightens the upper left.
func (c *canvas) shade(s shape, depth float64) {
	c.tint(s.subtract(s.at(-depth*0.8, -depth)), shadowTint, 0.33)
	c.tint(s.subtract(s.at(depth*0.3, depth*0.4)), cream, 0.35)
}

func (c *canvas) highlight(x, y, size float64) {
	c.tint(ellipse(size, size*0.55).rotated(-0.9).at(x, y), cream, 0.85)
}

// glow is light that thins out to nothing at a radius.
func (c *canvas) glow(radius float64, color rgb, strength float64) {
	c.paint(circle(radius), func(x, y float64) (rgb, float64) {
		return color, strength * math.Pow(1-clamp(math.Hypot(x, y)/radius), 2)
	})
}

// drawSprite draws another sprite on this one.
func (c *canvas) drawSprite(other *canvas, x, y, scale float64) *canvas {
	size := other.pixels.Rect.Size()
	w, h := float64(size.X)*scale*c.density/other.density, float64(size.Y)*scale*c.density/other.density
	left, top := (float64(c.pixels.Rect.Dx())-w)/2+x*c.density, (float64(c.pixels.Rect.Dy())-h)/2+y*c.density
	draw.CatmullRom.Scale(c.pixels, image.Rect(int(left), int(top), int(left+w), int(top+h)), other.pixels, other.pixels.Rect, draw.Over, nil)
	return c
}

func (c *canvas) mirrored() *canvas {
	bounds := c.pixels.Rect
	mirror := newCanvas(float64(bounds.Dx())/c.density, float64(bounds.Dy())/c.density, c.density)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			mirror.pixels.SetRGBA(bounds.Dx()-1-x, y, c.pixels.RGBAAt(x, y))
		}
	}
	return mirror
}
