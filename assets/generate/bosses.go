package main

import (
	"maps"
	"math"
)

// A boss faces right, and is made of parts. A part that turns has its joint at the centre of its sprite.
const bossDensity = 2

func bossSprites() map[string]*canvas {
	sprites := map[string]*canvas{
		"season_warning_sign": warningSign(), "season_warning_arrows": warningArrows(),
		"season_warning_zone": warningZone(), "season_boss_puff": bossPuff(), "season_boss_burst": bossBurst(),
	}
	for _, boss := range []map[string]*canvas{
		magpieSprites(), boarSprites(), galeSprites(), waspQueenSprites(), frostSprites(), owlSprites(),
	} {
		maps.Copy(sprites, boss)
	}
	return sprites
}

func newBossPart(w, h float64) *canvas { return newCanvas(w, h, bossDensity) }

// bossPortrait frames some parts, whose point x, y comes to the middle.
func bossPortrait(color rgb, x, y, scale float64, parts ...*canvas) *canvas {
	sitter := newCanvas(100, 100, 3)
	sitter.gradient(circle(47), color.mix(cream, 0.3), -45, color.mix(ink, 0.25), 45)
	for _, part := range parts {
		sitter.drawSprite(part, -x*scale, -y*scale, scale)
	}
	c := newCanvas(100, 100, 3)
	c.solid(star(16, 46, 9, 1, 0.1).union(circle(44), 0.1), gold, 2)
	c.fill(circle(41.5), ink)
	c.paint(circle(40), func(x, y float64) (rgb, float64) {
		pixel := sitter.pixels.RGBAAt(int((x+50)*3), int((y+50)*3))
		return rgb(pixel.R)<<16 | rgb(pixel.G)<<8 | rgb(pixel.B), 1
	})
	return c
}

// glaringEye looks to the right from under a brow, which slopes down that way by an angle.
func (c *canvas) glaringEye(x, y, r, slope float64, iris rgb) {
	brow := box(r*2, r, 0).at(0, -r*1.4).rotated(slope).at(x, y)
	eye := circle(r).at(x, y).subtract(brow)
	c.fill(eye.grown(2), ink)
	c.fill(eye, iris)
	c.fill(circle(r*0.48).at(x+r*0.25, y+r*0.12).intersect(eye), ink)
	c.fill(circle(r*0.17).at(x+r*0.08, y), 0xFFFFFF)
	c.fill(taperedLine(-r*1.25, -r*0.5, r*0.14, r*1.2, -r*0.5, r*0.26).rotated(slope).at(x, y), ink)
}

// coronet stands on x, y.
func (c *canvas) coronet(x, y, size, angle float64) {
	place := func(s shape) shape { return s.rotated(angle).at(x, y) }
	u := size / 20
	c.solid(place(facets(-15*u, 0, -20*u, -24*u, -8*u, -13*u, 0, -29*u, 8*u, -13*u, 20*u, -24*u, 15*u, 0).grown(1)), gold, 3)
	for _, tip := range [][2]float64{{-20, -25}, {0, -30}, {20, -25}} {
		c.solid(place(circle(2.6*u).at(tip[0]*u, tip[1]*u)), cream, 0)
	}
	c.fill(place(ellipse(3.4*u, 4.2*u).at(0, -8*u)), red)
}

func warningSign() *canvas {
	c := newCanvas(84, 84, 3)
	c.tint(circle(39), ink, 0.9)
	c.fill(facets(0, -19, 18, 12, -18, 12).grown(4), gold)
	c.fill(taperedLine(0, -10, 2.8, 0, 1, 1.8), ink)
	c.fill(circle(2.5).at(0, 9), ink)
	return c
}

// warningArrows point to the right, across most of the field.
func warningArrows() *canvas {
	c := newCanvas(960, 64, bossDensity)
	for x := -440.0; x <= 440; x += 80 {
		c.solid(facets(-20, -24, 0, -24, 22, 0, 0, 24, -20, 24, 1, 0).grown(1).at(x, 0), gold, 3)
	}
	return c
}

// warningZone is a striped bar, 200 units wide.
func warningZone() *canvas {
	c := newCanvas(208, 24, 3)
	bar := box(100, 7, 3)
	c.solid(bar, gold, 0)
	for x := -100.0; x <= 100; x += 25 {
		c.fill(facets(0, -8, 12, -8, 0, 8, -12, 8).at(x, 0).intersect(bar), ink)
	}
	return c
}

// bossPuff is white, for the rules to tint as dust or breath.
func bossPuff() *canvas {
	c := newBossPart(110, 80)
	puff := fused(2, circle(24).at(0, -8), circle(18).at(-28, 8), circle(20).at(27, 6), circle(17).at(0, 16))
	c.fill(puff, 0xFFFFFF)
	c.tint(puff.subtract(puff.at(-4, -7)), 0x8890B8, 0.35)
	return c
}

// bossBurst is the flash of a blow.
func bossBurst() *canvas {
	c := newBossPart(200, 200)
	for i := range 11 {
		c.fill(taperedLine(38, 0, 1, 72+18*math.Sin(float64(i)*2.4), 0, 5).rotated(float64(i)*2*math.Pi/11), cream)
	}
	return c
}
