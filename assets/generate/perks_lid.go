package main

func lidPerks() map[string]*canvas {
	return map[string]*canvas{
		"perk_punnet": punnetPerk(), "perk_till": tillPerk(), "perk_metronome": metronomePerk(),
		"perk_brim": brimPerk(), "perk_latch": latchPerk(),
	}
}

// punnetPerk is a small box of berries, with a handle.
func punnetPerk() *canvas {
	c := perkMedal(0x3C7A9C)
	c.solid(box(25, 30, 20).at(0, -7).edge(2.4), cream, 0)
	for _, at := range [][2]float64{{-9, -13}, {9, -13}, {-19, -1}, {19, -1}, {0, -1}} {
		c.solid(circle(8.5).at(at[0], at[1]), red, 2)
		c.highlight(at[0]-3, at[1]-3, 2.4)
	}
	c.solid(facets(-30, 6, 30, 6, 24, 34, -24, 34), cream, 4)
	for x := -14.0; x <= 14; x += 14 {
		c.fill(line(2, x, 17, x*0.9, 27), bark)
	}
	c.solid(box(34, 3.5, 2).at(0, 6), lime, 1.5)
	return c
}

func tillPerk() *canvas {
	c := perkMedal(0x2F6E6A)
	c.solid(line(2, 22, 4, 36, 2, 37, -10), tinplate, 0)
	c.solid(circle(4.5).at(37, -12), red, 1)
	c.solid(box(4, 8, 0).at(-2, -18), amber, 0)
	c.solid(box(17, 8, 3).at(-2, -30), cream, 2)
	c.fill(merged(line(1.6, -13, -30, -5, -30), line(1.6, -9, -34, -9, -26), box(2.5, 4.5, 1).at(2, -30), box(2.5, 4.5, 1).at(9, -30)), ink)
	c.solid(facets(-22, -13, 18, -13, 27, 16, -31, 16).grown(1), gold, 4)
	c.fill(spots(3.2, -14, -4, -2, -4, 10, -4, -18, 7, -7.3, 7, 3.3, 7, 14, 7), ink)
	c.solid(box(32, 7, 2).at(-1, 25), timber, 3)
	c.fill(box(7, 2, 2).at(-1, 25), ink)
	return c
}

func metronomePerk() *canvas {
	c := perkMedal(0x4A62A8)
	c.solid(facets(-8, -36, 8, -36, 26, 31, -26, 31).grown(2), timber, 4)
	c.solid(facets(-4, -28, 4, -28, 15, 15, -15, 15), cream, 0)
	for y := -18.0; y <= 6; y += 8 {
		c.tint(line(1, -3, y, 3, y), bark, 0.9)
	}
	c.solid(line(1.7, 0, 17, 29, -29), tinplate.mix(cream, 0.5), 0)
	c.solid(box(6.5, 5.5, 1.5).rotated(0.56).at(20, -15), gold, 2)
	c.solid(circle(3.5).at(0, 18), gold, 0)
	c.tint(merged(arc(1.6, 42, -2.35, -2).at(0, 4), arc(1.6, 33, -2.5, -2.15).at(0, 4)), cream, 0.85)
	return c
}

// brimPerk is a goblet that could not hold another drop.
func brimPerk() *canvas {
	c := perkMedal(0x2C4C74)
	c.solid(ellipse(25, 11).at(0, -21), rose, 2)
	cup := ellipse(28, 33).at(0, -20).between(-20, 20).union(line(3.6, 0, 10, 0, 32), 6).union(ellipse(19, 9).at(0, 38).between(20, 38), 5)
	c.solid(cup, gold, 4)
	c.solid(box(31, 3, 3).at(0, -19), gold.mix(cream, 0.5), 1)
	c.fill(box(5, 5, 1).rotated(0.785).at(0, -3), red)
	c.solid(taperedLine(21, -24, 3, 22, -8, 4), rose, 1)
	c.highlight(-16, -6, 4)
	c.fill(glint(8).at(-3, -39), cream)
	return c
}

// latchPerk is a sliding bolt.
func latchPerk() *canvas {
	c := perkMedal(0x7CC0DC)
	c.solid(merged(box(22, 23, 4).at(-13, -2), box(7, 23, 3).at(28, -2)), 0x3C4060, 2)
	c.fill(spots(2, -29, -19, -29, 15, 3, -19, 3, 15, 28, -19, 28, 15), tinplate)
	c.solid(merged(box(41, 6, 2).at(1, -2), box(3.5, 14, 0).at(-13, 12), circle(7.5).at(-13, 29)), gold, 2.5)
	for _, x := range []float64{-28, 2, 28} {
		c.solid(box(3.5, 10, 1.5).at(x, -2), tinplate, 1.5)
	}
	return c
}
