package main

import (
	"maps"
	"math"
)

// placeSprites are the scenery of the season's acts. Each layer lies where the harvest's does, in scenery.go.
func placeSprites() map[string]*canvas {
	sprites := summerSprites()
	maps.Copy(sprites, vineyardSprites())
	maps.Copy(sprites, highFarmSprites())
	return sprites
}

const sceneryEdge = sceneryWidth / 2.0

func newLand() *canvas { return newCanvas(sceneryWidth, 440, sceneryDensity) }

// rolling is the crest of a line of hills.
func rolling(height, swell, phase float64) func(x float64) float64 {
	return func(x float64) float64 { return height + swell*(math.Sin(x/210+phase)+0.35*math.Sin(x/91+2*phase)) }
}

// hillside is the land under a crest, as far down as the ground will leave in sight.
func hillside(crest func(x float64) float64) shape {
	return box(sceneryEdge+8, 180, 0).at(0, -50).intersect(below(crest))
}

// eaves is the lower edge of a canopy. It hangs lower at the sides, to frame the field.
func eaves(x float64) float64 {
	return -30 + 78*math.Pow(math.Abs(x)/sceneryEdge, 5) + 6*math.Sin(x/58)
}

// foliage is a canopy of layers, each darker and higher than the last, so that the HUD can be read over it.
func foliage(colors []rgb, spacing float64, rng random, leaf func(c *canvas, x, y float64, color rgb, layer int)) *canvas {
	c := newCanvas(sceneryWidth, 244, sceneryDensity)
	for layer, color := range colors {
		rise := float64(layer) * 19
		c.fill(centred(sceneryEdge, 122, func(x, y float64) float64 { return y - eaves(x) + rise + 4 }), color)
		for x := -sceneryEdge; x < sceneryEdge; x += spacing * rng.between(0.6, 1.4) {
			leaf(c, x, eaves(x)-rise-rng.between(4, 18), color, layer)
		}
	}
	return c
}

// turf lays the ground's surface. It darkens quickly, because the HUD lies over its lower part.
func (c *canvas) turf(top, rim, soil rgb) {
	surface := below(func(x float64) float64 { return -30 + 1.5*math.Sin(x/47) })
	c.gradient(surface, top, -24, soil, 0)
	c.tint(surface.topEdge(4), rim, 0.8)
}

// cottage is a far building, whose floor is centred on x, y.
func (c *canvas) cottage(x, y, halfW, height float64, wall, roof, window rgb) {
	c.fill(box(halfW, height/2+4, 0).at(x, y-height/2+4), wall)
	c.tint(box(halfW*0.3, height/2+4, 0).at(x+halfW*0.7, y-height/2+4), ink, 0.14)
	c.fill(box(3, 8, 0).at(x+halfW*0.45, y-height*1.6), wall)
	c.fill(facets(-halfW-4, 0, -halfW*0.65, -height*0.65, halfW*0.65, -height*0.65, halfW+4, 0).grown(1).at(x, y-height), roof)
	for dx := -halfW + 8; dx < halfW-4; dx += 13 {
		c.fill(box(2.6, 3.6, 1).at(x+dx, y-height*0.52), window)
	}
}

// railFence follows a crest between two places.
func (c *canvas) railFence(crest func(x float64) float64, from, to float64, color rgb) {
	const gap = 34
	for x := from; x <= to; x += gap {
		c.fill(taperedLine(x, crest(x)+4, 2.4, x+math.Sin(x), crest(x)-24, 2), color)
		for height := 8.0; height < 20 && x+gap <= to; height += 10 {
			c.fill(line(1.3, x, crest(x)-height, x+gap, crest(x+gap)-height), color)
		}
	}
}

// leafySprig is a sprig like the harvest's, with other leaves.
func leafySprig(leaf shape, color rgb) *canvas {
	c := newCanvas(100, 140, 3)
	c.solid(taperedLine(0, 0, 3, 0, 36, 2), bark, 1)
	for _, place := range [][2]float64{{2.7, 14}, {0.45, 18}, {2.1, 32}, {1, 34}} {
		c.solid(leaf.rotated(place[0]).at(0, place[1]), color, 3)
	}
	return c
}
