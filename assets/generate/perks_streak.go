package main

func streakPerks() map[string]*canvas {
	return map[string]*canvas{
		"perk_rhythm": rhythmPerk(), "perk_clean_sweep": cleanSweepPerk(), "perk_old_hand": oldHandPerk(),
		"perk_glass": glassPerk(),
	}
}

// rhythmPerk is two notes, whose heads are fruit.
func rhythmPerk() *canvas {
	c := perkMedal(0x3C7C50)
	c.solid(merged(line(2.8, -9, 20, -9, -24), line(2.8, 27, 12, 27, -30), facets(-10, -27, 28, -34, 28, -22, -10, -15).grown(1)), cream, 2)
	for _, at := range [][2]float64{{-19, 23}, {17, 15}} {
		c.solid(ellipse(13, 10.5).rotated(-0.35).at(at[0], at[1]), red, 3)
		c.highlight(at[0]-5, at[1]-2, 3.4)
	}
	return c
}

// cleanSweepPerk is a broom.
func cleanSweepPerk() *canvas {
	c := perkMedal(0x2C7C84)
	tilted := func(s shape) shape { return s.rotated(0.65) }
	c.solid(tilted(line(3.4, 0, -42, 0, 0)), timber, 1.5)
	bristles := facets(-8, 0, 8, 0, 17, 16, 22, 37, 0, 41, -22, 37, -17, 16).grown(1)
	c.solid(tilted(bristles), gold, 4)
	c.tint(tilted(merged(taperedLine(2, 16, 0.5, 4.5, 41, 1.4), taperedLine(8, 16, 0.5, 13, 39, 1.4)).paired()), bark, 0.9)
	c.solid(tilted(box(12, 3.5, 2).at(0, 4)), red, 1.5)
	c.fill(merged(glint(12).at(-19, -22), glint(9).at(27, 14), glint(6).at(17, 32)), cream)
	return c
}

// oldHandPerk is a patched gardening glove.
func oldHandPerk() *canvas {
	c := perkMedal(0x5C7430)
	hand := box(18, 17, 11).at(3, 9).union(taperedLine(-11, 15, 7, -30, -1, 5.2), 3)
	for _, finger := range [][4]float64{{-10, -2, -15, -29}, {-1, -4, -1, -36}, {8, -4, 13, -32}, {16, 0, 26, -21}} {
		hand = merged(hand, line(4.9, finger[:]...))
	}
	c.solid(hand, 0xF6D2A0, 3)
	patch := box(7, 6.5, 1).rotated(0.25).at(4, 9)
	c.fill(patch, timber)
	c.fill(merged(line(0.8, -10, -2.5, -5, -2.5), line(0.8, -10, 2.5, -5, 2.5)).paired().rotated(0.25).at(4, 9), ink)
	c.solid(box(18, 6, 3).at(3, 32), red, 2)
	return c
}

// glassPerk is a cracked glass bowl, with an apple showing through it.
func glassPerk() *canvas {
	c := perkMedal(0x28505C)
	bowl := facets(-38, -14, 6, -14, 17, -2, 25, -14, 38, -14, 33, 13, 17, 31, -17, 31, -33, 13)
	c.solid(bowl, ice, 3)
	c.drawSprite(apple(), -6, 7, 0.75)
	c.tint(bowl, ice, 0.45)
	c.fill(bowl.grown(-1.4).edge(1.4), 0xEAFBFF)
	c.tint(merged(line(2, -26, -5, -22, 11), line(1.2, -18, -5, -17, 0)), 0xFFFFFF, 0.9)
	c.fill(merged(line(1.2, 17, -2, 14, 8, 22, 14, 16, 25), line(0.9, 22, 14, 29, 10)), ink)
	c.solid(facets(9, -29, 26, -33, 19, -17), ice, 1.5)
	c.fill(glint(9).at(-15, -30), cream)
	return c
}
