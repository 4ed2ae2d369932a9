package main

import "math"

func tradePerks() map[string]*canvas {
	return map[string]*canvas{
		"perk_contract": contractPerk(), "perk_haggler": hagglerPerk(), "perk_piggy_bank": piggyBankPerk(),
		"perk_nursery": nurseryPerk(), "perk_regulars": regularsPerk(), "perk_deadline": deadlinePerk(),
		"perk_mortgage": mortgagePerk(),
	}
}

// contractPerk is a sealed scroll.
func contractPerk() *canvas {
	c := perkMedal(0x94702C)
	c.solid(box(23, 29, 1), cream, 3)
	c.solid(merged(box(26, 5.5, 5).at(-3, -29), box(26, 5.5, 5).at(1, 29)), cream.mix(wicker, 0.4), 2)
	c.fill(merged(line(1.6, -15, -14, 14, -14), line(1.6, -15, -5, 10, -5), line(1.1, -16, 14, -11, 5, -10, 14, -5, 9, -2, 13)), bark)
	c.solid(facets(14, 14, 11, 38, 18, 33, 21, 22, 26, 31, 33, 31, 26, 12), red.mix(ink, 0.2), 0)
	c.solid(star(9, 9.5, 6, 3, 1).at(20, 12), red, 2)
	c.fill(circle(5.5).at(20, 12).edge(1), gold)
	return c
}

// hagglerPerk is a price tag with a per cent sign.
func hagglerPerk() *canvas {
	c := perkMedal(0x2C6C74)
	tilted := func(s shape) shape { return s.rotated(-0.7).at(-2, 3) }
	c.solid(tilted(facets(-31, -19, 15, -19, 33, -6, 33, 6, 15, 19, -31, 19).grown(3)), gold, 4)
	c.fill(tilted(circle(4.4).at(25, 0)), ink)
	c.solid(bentLine(18, -14, 1.2, 36, -34, 9, -39, 1.2), cream, 0)
	c.fill(merged(spots(4.6, -9, -8, 9, 8).edge(2), line(2.3, 8, -13, -8, 13)).at(-8, 8), ink)
	return c
}

func piggyBankPerk() *canvas {
	const pink rgb = 0xFF9CAC
	c := perkMedal(0x3C6C9C).drawSprite(coinToken(), -3, -30, 0.62)
	c.solid(arc(1.4, 4.5, 0.5, 5).at(-37, 0), pink, 0)
	body := merged(ellipse(31, 24).at(-2, 7), box(5.5, 10, 3).at(-17, 27), box(5.5, 10, 3).at(12, 27), box(8, 8, 4).at(32, 8))
	c.solid(body, pink, 4)
	c.solid(facets(9, -11, 21, -22, 23, -6).grown(1), rose, 1)
	c.fill(merged(circle(2.6).at(19, 2), spots(1.3, 35, 5, 35, 11), line(1.8, -12, -10, 1, -11)), ink)
	c.highlight(-21, 0, 4.5)
	return c
}

// nurseryPerk is a watering can over a seedling.
func nurseryPerk() *canvas {
	c := perkMedal(0x5C4430)
	tipped := func(s shape) shape { return s.rotated(0.35).at(-13, -8) }
	c.solid(tipped(circle(12).at(-15, -2).edge(2.4)), ice, 0)
	c.solid(tipped(merged(taperedLine(12, 10, 5, 34, -14, 2.6), facets(30, -15, 36, -26, 46, -14, 35, -10))), ice, 1.5)
	c.solid(tipped(facets(-13, -18, 13, -18, 17, 19, -17, 19).grown(2)), ice, 4)
	c.fill(tipped(box(16, 3.5, 0).at(0, 1)), 0x3F8CB4)
	c.fill(merged(taperedLine(29, 1, 0.8, 28, 8, 2.2), taperedLine(37, 0, 0.8, 39, 7, 2.2)), ice)
	c.solid(merged(line(1.6, 17, 40, 17, 28), leafShape(18, 10).rotated(-0.6).paired().at(17, 29)), lime, 1.5)
	return c
}

// regularsPerk is three customers.
func regularsPerk() *canvas {
	c := perkMedal(0x54406C)
	for _, customer := range []struct {
		x, y, size float64
		coat, skin rgb
	}{{-25, -10, 0.8, 0x4F8FC0, 0xB87850}, {25, -10, 0.8, green, 0xF2BC88}, {0, -1, 1.1, red, 0xFFD8B0}} {
		placed := func(s shape) shape { return s.resized(customer.size).at(customer.x, customer.y) }
		c.solid(placed(box(19, 22, 16).at(0, 35).between(0, 38)).intersect(circle(47)), customer.coat, 3)
		c.solid(placed(circle(13)), customer.skin, 2)
		c.fill(placed(merged(spots(1.7, -4.5, 0, 4.5, 0), arc(1, 5, 0.6, math.Pi-0.6).at(0, 2.5))), ink)
		c.solid(placed(merged(ellipse(11, 13).at(0, -10).between(-30, -10), line(1.8, -15, -9, 15, -9))), customer.coat.mix(ink, 0.2), 2)
	}
	return c
}

// deadlinePerk is an hourglass that has nearly run out.
func deadlinePerk() *canvas {
	c := perkMedal(0xB83838)
	glass := taperedLine(0, -24, 19, 0, -1, 2.5).union(taperedLine(0, 24, 19, 0, 1, 2.5), 1).between(-31, 31)
	c.solid(glass, ice.mix(cream, 0.5), 2)
	c.fill(merged(glass.grown(-2).between(-12, 0), line(1.2, 0, 0, 0, 20), facets(0, 13, 26, 32, -26, 32).intersect(glass.grown(-2))), amber)
	c.solid(merged(box(24, 4, 3).at(0, -33), box(24, 4, 3).at(0, 33)), gold, 2)
	c.tint(merged(line(1.8, 30, 0, 41, 0), line(1.8, 29, -11, 38, -16), line(1.8, 29, 11, 38, 16)).paired(), cream, 0.9)
	return c
}

// mortgagePerk is a house that is chained to an iron ball.
func mortgagePerk() *canvas {
	c := perkMedal(0xC8A04C).drawSprite(rentToken(), -11, -14, 1.2)
	for _, link := range [][3]float64{{-24, 17, 1.3}, {-17, 27, 0.6}, {-5, 30, 0}} {
		c.solid(box(6, 3.6, 3.6).edge(1.3).rotated(link[2]).at(link[0], link[1]), tinplate.mix(cream, 0.5), 0)
	}
	c.solid(circle(17).at(19, 21), 0x4A4A68, 4)
	c.highlight(12, 14, 4.5)
	return c
}
