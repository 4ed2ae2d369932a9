package main

import "math"

// seasonTokens are the small pictures on the season's pages.
func seasonTokens() map[string]*canvas {
	return map[string]*canvas{
		"season_coin": coinToken(), "season_lock": lockToken(), "season_reroll": rerollToken(),
		"season_rent": rentToken(), "season_order": orderToken(), "season_almanac": almanacToken(),
		"season_sleep": sleepToken(), "season_feat": featRosette(), "season_unknown": unknownMedal(),
	}
}

func tokenCanvas() *canvas { return newCanvas(48, 48, objectDensity) }

// coinToken is stamped with a pear.
func coinToken() *canvas {
	c := tokenCanvas()
	c.solid(circle(20.5), gold, 3)
	c.fill(circle(15.5).edge(1), amber)
	c.fill(ellipse(7.5, 6.5).at(0, 4.5).union(circle(3.6).at(0, -4.5), 5).union(line(0.9, 0, -7, 2, -11.5), 1), amber.mix(bark, 0.3))
	c.highlight(-12, -11, 3.4)
	return c
}

func lockToken() *canvas {
	c := tokenCanvas()
	c.solid(box(9.5, 14, 9.5).at(0, -4).edge(2.6), tinplate, 1.5)
	c.solid(box(17, 12.5, 4).at(0, 8), gold, 3)
	c.fill(merged(circle(3.8).at(0, 5), taperedLine(0, 6, 1.3, 0, 13, 2.2)), ink)
	return c
}

// rerollToken is two arrows that chase each other.
func rerollToken() *canvas {
	c := tokenCanvas()
	arrow := merged(arc(2.8, 14, -2.75, -0.9), facets(6.5, -1, 21.5, -1, 14, 8.5).rotated(-0.85))
	c.solid(merged(arrow, arrow.rotated(math.Pi)), ice, 1.5)
	return c
}

// rentToken is a cottage.
func rentToken() *canvas {
	c := tokenCanvas()
	c.solid(box(2.6, 6, 0.5).at(11, -13), timber, 0)
	c.solid(box(15, 11, 1).at(0, 9.5), cream, 2.5)
	c.solid(facets(0, -19, 20, 0, -20, 0).grown(1), red, 3)
	c.fill(box(4, 10, 4).at(-5, 18).between(0, 21), bark)
	c.fill(box(3.2, 3.2, 0.5).at(7, 10), 0x3F6E8C)
	return c
}

// orderToken is a ticket.
func orderToken() *canvas {
	c := tokenCanvas()
	tilted := func(s shape) shape { return s.rotated(-0.25) }
	c.solid(tilted(box(19, 13, 2).subtract(circle(4.5).at(20, 0).paired())), cream, 2)
	c.fill(tilted(spots(1, -9, -9, -9, -4.5, -9, 0, -9, 4.5, -9, 9)), bark)
	return c.drawSprite(apple(), 3.5, -1.5, 0.36)
}

func almanacToken() *canvas {
	c := tokenCanvas()
	c.solid(box(16, 6, 4).at(0, 13), cream, 1)
	c.solid(merged(box(17, 15.5, 3).at(0, -5), box(2, 16, 2).at(-15, 2)), 0x3F8C6C, 2)
	c.tint(line(0.8, -11, -20, -11, 10), ink, 0.6)
	c.fill(merged(leafShape(19, 10), line(0.9, -3, 0, 2, 0)).rotated(-0.9).at(-2, 2), gold)
	c.fill(facets(4, 13, 11, 13, 11, 23, 7.5, 20, 4, 23), red)
	return c
}

func sleepToken() *canvas {
	c := tokenCanvas()
	for _, z := range []struct{ x, y, size, pen float64 }{{-14, 15, 4, 1.4}, {7, -6, 10, 2.6}} {
		c.solid(line(z.pen, -z.size, -z.size, z.size, -z.size, -z.size, z.size, z.size, z.size).rotated(-0.12).at(z.x, z.y), ice, 1)
	}
	return c
}

func featRosette() *canvas {
	c := newCanvas(100, 100, 3)
	c.solid(facets(3, 8, 20, 2, 32, 39, 20, 36, 13, 46).paired(), 0x4F8FC0, 3)
	c.solid(star(14, 28, 12, 6, 0.5).at(0, -12), red, 3)
	for i := range 14 {
		c.tint(line(0.7, 0, -22, 0, -30).rotated((float64(i)+0.5)*math.Pi/7).at(0, -12), shadowTint, 0.5)
	}
	c.solid(circle(19).at(0, -12), gold, 3)
	c.fill(star(5, 13, 5, 1, 0.5).at(0, -11.5), amber.mix(bark, 0.3))
	return c
}

// unknownMedal stands for a perk that has not been found. Its canvas is a perk's, so that it can take one's place.
func unknownMedal() *canvas {
	const dull rgb = 0x8C7094
	c := newCanvas(120, 120, iconDensity)
	c.solid(circle(56), dull, 3)
	c.fill(circle(51.5), ink)
	c.gradient(circle(50), 0x54385F, -50, 0x35203F, 50)
	hook := merged(arc(5.5, 15, -math.Pi, 1).at(0, -15), bentLine(8.1, -2.4, 5.5, 0, 2, 0, 10, 5.5))
	c.solid(merged(hook, circle(6.5).at(0, 29)), dull.mix(cream, 0.55), 2.5)
	return c
}
