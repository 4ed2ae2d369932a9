package main

import "math"

func pressPerks() map[string]*canvas {
	return map[string]*canvas{
		"perk_cider": ciderPerk(), "perk_medley": medleyPerk(), "perk_vintage": vintagePerk(),
		"perk_compost": compostPerk(), "perk_midas": midasPerk(),
	}
}

// ciderPerk is a foaming mug with an apple on it.
func ciderPerk() *canvas {
	c := perkMedal(0xA83448)
	c.solid(box(13, 15, 9).at(21, 6).edge(3.5), cream, 1.5)
	c.solid(box(23, 27, 6).at(-6, 7), 0xFFC050, 5)
	c.solid(merged(spots(9, -24, -22, 12, -22, -6, -22), spots(10, -14, -29, 2, -30), line(4, -25, -18, -25, -8)), cream, 2.5)
	return c.drawSprite(apple(), -5, 10, 0.68)
}

// medleyPerk is three pieces of fruit on a skewer, each of another shape.
func medleyPerk() *canvas {
	c := perkMedal(0x4C2C6C)
	c.solid(taperedLine(-33, 33, 2.2, 33, -33, 1.2), cream, 0)
	c.solid(circle(13.5).at(-21, 21), red, 3.5)
	c.highlight(-27, 17, 4)
	slice := circle(23).at(0, -9).between(-7, 20).rotated(math.Pi / 4)
	c.solid(slice, green, 0)
	c.fill(circle(18.5).at(0, -9).rotated(math.Pi/4).intersect(slice), lime.mix(cream, 0.3))
	c.freckles(1.5, -5, -7, -3, 2, 6, 5)
	c.solid(star(5, 15, 8.5, 3.8, 2).rotated(0.2).at(20, -20), gold, 3)
	return c
}

// vintagePerk is a sealed bottle.
func vintagePerk() *canvas {
	c := perkMedal(0xD8848C)
	tilted := func(s shape) shape { return s.rotated(0.5) }
	bottle := box(15, 26, 7).at(0, 15).union(box(5.5, 20, 2).at(0, -21), 8)
	c.solid(tilted(bottle), 0x2F7A4C, 4)
	c.solid(tilted(box(6.5, 7, 2).at(0, -36)), gold, 2)
	c.solid(tilted(box(15, 11, 0).at(0, 16)), cream, 2)
	c.fill(tilted(spots(2.9, -6, 11, 0, 11, 6, 11, -3, 16.5, 3, 16.5, 0, 22)), violet)
	c.tint(tilted(line(1.5, -9, -1, -7, -6, -2, -13)), cream, 0.75)
	c.fill(merged(glint(10).at(-23, -20), glint(7).at(29, 15)), cream)
	return c
}

// compostPerk is a worm in a heap of soil, with golden scraps.
func compostPerk() *canvas {
	c := perkMedal(0x6C9C5C)
	worm := merged(bentLine(-17, 22, 7, -30, -6, -16, -22, 7), bentLine(-16, -22, 7, -2, -36, 10, -23, 9.5))
	c.solid(worm, 0xFF9CAC, 3)
	c.tint(merged(line(0.9, -32, 2, -12, 1), line(0.9, -30, -12, -12, -7), line(0.9, -23, -26, -10, -15)).intersect(worm), shadowTint, 0.5)
	c.fill(merged(spots(1.9, 6, -26, 14, -26), arc(1, 4, 0.5, 2.6).at(10, -23)), ink)
	soil := merged(ellipse(46, 30).at(0, 43), spots(10, -20, 21, -3, 18, 16, 21)).intersect(circle(49))
	c.solid(soil, bark, 4)
	c.fill(spots(2, -24, 29, -9, 23, -4, 38, 9, 31, 22, 36), wicker)
	return c.drawSprite(golden(), 22, 9, 0.68)
}

// midasPerk is a king's crown.
func midasPerk() *canvas {
	c := perkMedal(0x8C2444)
	c.glow(50, gold, 0.7)
	c.solid(facets(-27, 22, -35, -15, -16, 0, 0, -28, 16, 0, 35, -15, 27, 22), gold, 4)
	c.solid(spots(4.8, -35, -17, 0, -31, 35, -17), cream, 1)
	c.solid(box(29, 5, 3).at(0, 24), amber, 2)
	c.solid(facets(0, -3, 6, 5, 0, 13, -6, 5), red, 1)
	c.fill(spots(2.4, -18, 24, 0, 24, 18, 24), cream)
	return c
}
