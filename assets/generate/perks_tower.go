package main

import "math"

func towerPerks() map[string]*canvas {
	return map[string]*canvas{
		"perk_ballast": ballastPerk(), "perk_steeple": steeplePerk(), "perk_funnel": funnelPerk(),
		"perk_safety_net": safetyNetPerk(), "perk_skyline": skylinePerk(), "perk_mason": masonPerk(),
		"perk_tightrope": tightropePerk(),
	}
}

// ballastPerk is an anchor.
func ballastPerk() *canvas {
	c := perkMedal(0x24587A)
	fluke := facets(34, -1, 37, 19, 19, 12).grown(1).paired()
	c.solid(merged(
		line(4.5, 0, -20, 0, 34), line(3.8, -16, -13, 16, -13), circle(7.5).at(0, -31).edge(3.2),
		arc(4.5, 30, 0.3, math.Pi-0.3).at(0, 4), fluke, facets(-8, 35, 8, 35, 0, 43),
	), tinplate.mix(cream, 0.4), 2.5)
	return c
}

func steeplePerk() *canvas {
	c := perkMedal(0x4F8FC0)
	c.tint(merged(spots(7, -35, 7, 30, -10), spots(9, -27, 4), box(12, 4, 4).at(32, -6)), cream, 0.55)
	c.solid(facets(-32, 35, -32, 29, -14, 20, 14, 20, 32, 29, 32, 35, 14, 45, -14, 45), brickRed, 2)
	c.solid(box(14, 23, 1).at(0, 22), cream, 4)
	c.fill(merged(box(6, 9, 6).at(0, 15), box(6, 4, 0).at(0, 20), box(5, 10, 5).at(0, 41).between(0, 46)), ink)
	c.fill(facets(0, 12, 3, 19, -3, 19).grown(1), gold)
	c.solid(facets(0, -38, 12, -7, 20, 1, -20, 1, -12, -7), red, 4)
	c.solid(circle(3.6).at(0, -41), gold, 0)
	return c
}

func funnelPerk() *canvas {
	c := perkMedal(0xB8703C).drawSprite(pear(), 14, -24, 0.58).drawSprite(apple(), -11, -25, 0.66)
	cone := facets(-33, -11, 33, -11, 7, 19, 5, 35, -5, 42, -7, 19)
	c.solid(cone, tinplate, 4)
	c.tint(taperedLine(-19, -3, 2.4, -5, 15, 1), cream, 0.9)
	c.solid(box(37, 4, 3).at(0, -12), tinplate.mix(cream, 0.5), 2)
	return c
}

func safetyNetPerk() *canvas {
	c := perkMedal(0x8C3450)
	net := ellipse(35, 38).between(0, 40).subtract(ellipse(35, 11))
	c.tint(net, ink, 0.55)
	c.drawSprite(apple(), 0, -14, 0.85)
	for x := -48.0; x <= 48; x += 16 {
		c.fill(line(1.4, x-20, 0, x+20, 40).paired().intersect(net), cream)
	}
	c.solid(merged(ellipse(35, 38).edge(1.6).between(0, 44), ellipse(35, 11).edge(2.2).between(0, 20)), cream, 0)
	c.solid(line(3, 37, -8, 37, 24).paired(), timber, 1.5)
	c.solid(circle(4.5).at(37, -10).paired(), gold, 1)
	return c
}

func skylinePerk() *canvas {
	c := perkMedal(0xF08A5C)
	c.fill(circle(11).at(25, -22), cream)
	c.solid(line(1, -2, -34, -2, -45), cream, 0)
	for _, tower := range []struct {
		x, top float64
		color  rgb
	}{{-26, -13, 0x5A4A9C}, {23, -1, 0x5A4A9C}, {-2, -33, 0x3A2C70}} {
		c.solid(box(12, 50, 1).at(tower.x, tower.top+50).intersect(circle(49)), tower.color, 2)
		for y := tower.top + 9; y < 40; y += 12 {
			c.fill(box(2.6, 3.4, 0.5).at(5, y).paired().at(tower.x, 0).intersect(circle(46)), gold)
		}
	}
	return c
}

// masonPerk is a trowel over a wall.
func masonPerk() *canvas {
	c := perkMedal(0x4A5A7C)
	for _, at := range [][2]float64{{-13, 33}, {13, 33}, {-26, 18}, {0, 18}, {26, 18}, {-21, 3}} {
		c.solid(box(11.5, 6, 1.5).at(at[0], at[1]), brickRed, 2)
	}
	held := func(s shape) shape { return s.rotated(-0.3).at(0, -15) }
	c.solid(held(line(1.8, 4, 0, 15, 0, 19, -5)), tinplate, 0)
	c.solid(held(taperedLine(21, -5, 4, 36, -3, 5)), wicker, 2)
	c.solid(held(facets(-36, -3, 2, -17, 10, -1, 2, 12)), tinplate.mix(cream, 0.5), 3)
	c.tint(held(taperedLine(-14, -2, 0.5, 8, -1, 1.6)), ink, 0.5)
	return c
}

// tightropePerk is an apple that walks a rope under a parasol.
func tightropePerk() *canvas {
	c := perkMedal(0x3B3478)
	c.solid(line(1.8, -42, 20, -8, 34, 41, 22), cream, 0)
	c.solid(line(1.3, 2, 12, 13, -26), cream, 0)
	c.drawSprite(apple(), -9, 14, 0.78)
	tilted := func(s shape) shape { return s.rotated(0.3).at(7, -13) }
	canopy := ellipse(32, 25).between(-30, 0).subtract(spots(10, -24, 6, -8, 6, 8, 6, 24, 6))
	c.solid(tilted(canopy), gold, 3)
	c.fill(tilted(canopy.intersect(ellipse(17, 25))), red)
	c.fill(tilted(canopy.intersect(ellipse(6, 25))), gold)
	return c
}
