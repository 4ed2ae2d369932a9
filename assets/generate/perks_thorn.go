package main

import "math"

func thornPerks() map[string]*canvas {
	return map[string]*canvas{
		"perk_close_shave": closeShavePerk(), "perk_prickle_jam": prickleJamPerk(), "perk_callus": callusPerk(),
		"perk_last_stand": lastStandPerk(), "perk_bramble": bramblePerk(),
	}
}

// closeShavePerk is an open razor, with a burr in its jaws.
func closeShavePerk() *canvas {
	c := perkMedal(0x3C7C8C)
	open := func(s shape) shape { return s.rotated(-0.68).at(-33, 10) }
	blade := merged(line(2.4, -8, 0, 24, -3), box(24, 9, 3).at(42, 3))
	c.solid(open(blade), tinplate, 2)
	c.fill(open(blade.between(5, 14)), 0xFFFFFF)
	c.solid(bentLine(-33, 10, 4.5, -8, 32, 24, 30, 6), red, 2.5)
	c.fill(spots(2, -32, 11, 23, 30), cream)
	return c.drawSprite(burr(), 25, 3, 0.6)
}

func prickleJamPerk() *canvas {
	c := perkMedal(0xB890D8)
	for y := -2.0; y <= 24; y += 12 {
		c.solid(taperedLine(22, y, 4.5, 37-y/8, y*1.1-1, 0.3).paired(), cream, 1)
	}
	c.solid(box(25, 26, 11).at(0, 9), violet, 4)
	c.scowl(0, 8, 1.55)
	c.fill(line(1.4, -5, 23, 5, 23), ink)
	cloth := facets(-19, -34, 19, -34, 21, -23, 29, -13, 16, -15, 9, -10, 0, -15, -9, -10, -16, -15, -29, -13, -21, -23).grown(1)
	c.solid(cloth, red, 2)
	c.fill(spots(2.2, -12, -30, 0, -30, 12, -30, -9, -16, 9, -16), cream)
	c.fill(line(1.6, -21, -23, 21, -23), gold)
	return c
}

// callusPerk is two crossed plasters.
func callusPerk() *canvas {
	c := perkMedal(0x7C3C7C)
	for _, angle := range []float64{math.Pi / 4, -math.Pi / 4} {
		c.solid(box(42, 12, 11).rotated(angle), 0xF2BC88, 3)
		c.fill(spots(1.5, 23, -4, 23, 4, 32, -4, 32, 4).paired().rotated(angle), bark)
	}
	c.fill(box(11, 8.5, 2).rotated(-math.Pi/4), cream)
	return c
}

// lastStandPerk is a torn flag with one heart on it.
func lastStandPerk() *canvas {
	c := perkMedal(0x44305C)
	c.solid(ellipse(34, 16).at(-4, 47).intersect(circle(49)), green, 2)
	c.solid(facets(-23, -29, -6, -33, 14, -27, 35, -27, 27, -17, 40, -9, 26, -3, 36, 11, 18, 13, 13, 7, 8, 11, -4, 8, -20, 13), cream, 3)
	c.solid(heartShape().resized(0.66).at(1, -11), red, 2)
	c.solid(line(2.6, -24, -29, -18, 35), timber, 1)
	c.solid(circle(4).at(-24, -32), gold, 1)
	return c
}

// bramblePerk is a thorny cane that arches over a blackberry.
func bramblePerk() *canvas {
	c := perkMedal(0x40205C)
	for _, thorn := range [][4]float64{
		{-22, 20, -38, 17}, {-24, -4, -41, -11}, {-15, -22, -26, -36}, {4, -29, 7, -45}, {-23, 7, -8, 2}, {-17, 31, -3, 27},
	} {
		c.solid(taperedLine(thorn[0], thorn[1], 5.5, thorn[2], thorn[3], 0.2), cream, 1)
	}
	c.solid(merged(bentLine(-15, 38, 5.5, -34, -8, -12, -25, 5), bentLine(-12, -25, 5, 12, -38, 19, -12, 3)), 0x8FCB55, 2.5)
	for _, at := range [][2]float64{{19, 22}, {11, 13}, {27, 13}, {10, 1}, {28, 1}, {19, -6}, {19, 7}} {
		c.solid(circle(6.2).at(at[0], at[1]), 0xF0609C, 1.5)
		c.highlight(at[0]-1.5, at[1]-1.5, 2)
	}
	return c
}
