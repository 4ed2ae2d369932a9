package main

import "math"

// seasonKinds are the season's fruit and hazards.
//
// A fruit's tag shows without its colour, as on the apple, the pear and the golden fruit:
// red fruit has a plain skin, green fruit has freckles, and gold fruit has a halo and a star of pips.
// Every hazard has sharp points and the burr's scowl, and no fruit has either.
func seasonKinds() map[string]*canvas {
	return map[string]*canvas{
		"season_cherry": cherries(), "season_grapes": grapes(), "season_fig": fig(),
		"season_quince": quince(), "season_medlar": medlar(),
		"season_wasp": waspSprite(), "season_icicle": icicleSprite(),
	}
}

func (c *canvas) freckles(r float64, points ...float64) {
	c.tint(spots(r, points...), bark.mix(ink, 0.4), 0.8)
}

// scowl is a pair of angry eyes.
func (c *canvas) scowl(x, y, size float64) {
	brow := box(8, 4, 0).rotated(-0.45).at(6, -6)
	eyes := circle(4.8).at(6.5, -0.5).subtract(brow).paired().resized(size).at(x, y)
	c.fill(eyes.grown(1.2), ink)
	c.fill(eyes, cream)
	c.fill(circle(2.1).at(5.5, 1).subtract(brow).paired().resized(size).at(x, y), ink)
}

func cherries() *canvas {
	c := newCanvas(60, 64, objectDensity)
	c.solid(merged(bentLine(-12, 2, 1.2, -9, -14, 2, -23, 1.4), bentLine(12, 4, 1.2, 10, -12, 2, -23, 1.4)), green, 0)
	c.solid(leafShape(18, 9).rotated(0.05).at(4, -23), green, 2)
	for _, at := range [][2]float64{{-12, 8}, {12, 12}} {
		c.solid(ellipse(13, 12.5).at(at[0], at[1]), 0xF0334C, 3.5)
		c.highlight(at[0]-5, at[1]-4, 3.8)
	}
	return c
}

func grapes() *canvas {
	c := newCanvas(60, 72, objectDensity)
	c.stalk(0, -21)
	berries := [][2]float64{{0, 21}, {-8, 10}, {8, 10}, {-15, -2}, {15, -2}, {-8, -13}, {8, -13}, {0, -1}}
	for _, at := range berries {
		c.fill(circle(8+outlineWidth).at(at[0], at[1]), ink)
	}
	for _, at := range berries {
		x, y := at[0], at[1]
		berry := circle(8).at(x, y)
		c.fill(berry.grown(1.1), green.mix(ink, 0.65))
		c.fill(berry, 0xB2E05C)
		c.shade(berry, 2)
		c.highlight(x-3, y-3, 2.2)
		c.freckles(0.95, x+3, y+0.5, x, y+3.5)
	}
	return c
}

func fig() *canvas {
	c := newCanvas(56, 68, objectDensity)
	c.solid(bentLine(0, -17, 2.4, 0, -25, 6, -27, 2), green, 0)
	body := ellipse(22, 16).at(0, 9).union(taperedLine(0, 2, 11, 0, -18, 2.6), 8)
	c.solid(body, 0xE23A55, 5)
	c.tint(merged(bentLine(1, -13, 0.4, 19, 10, 9, 22, 1).paired(), taperedLine(0, -9, 0.4, 0, 22, 1)), shadowTint, 0.4)
	c.highlight(-14, 4, 4.5)
	return c
}

func quince() *canvas {
	c := newCanvas(100, 100, objectDensity)
	c.glow(50, gold, 1)
	c.stalk(0, -18)
	body := spots(12.5, -9, 3, 9, 3).union(spots(10, -7, 12, 7, 12), 1.5).union(spots(8, -4, -12, 4, -12), 4)
	c.solid(body, gold, 4)
	for i := range 5 {
		c.fill(leafShape(9, 4.5).at(2, 0).rotated(float64(i)*2*math.Pi/5-math.Pi/2).at(0, 4), amber.mix(bark, 0.2))
	}
	c.highlight(-14, -2, 3.6)
	return c
}

func medlar() *canvas {
	c := newCanvas(60, 60, objectDensity)
	c.solid(ellipse(22, 18).at(0, 5), 0x8FCB55, 5)
	c.highlight(-15, 3, 3.8)
	c.freckles(1.25, 4, 9, 11, 6, 10, 13, 2, 16, -4, 11, 16, 9)
	crown := ellipse(9, 5).at(0, -10)
	for _, tip := range [][2]float64{{-17, -17}, {-7, -23}, {7, -23}, {17, -17}} {
		crown = crown.union(taperedLine(tip[0]/3, -11, 3.4, tip[0], tip[1], 2.2), 1)
	}
	c.solid(crown, green.mix(ink, 0.1), 1.5)
	c.fill(ellipse(5.5, 2.4).at(0, -10.5), bark)
	return c
}

func waspSprite() *canvas {
	c := newCanvas(76, 80, objectDensity)
	c.solid(facets(7, -3, 21, 0, 27, 9, 12, 5).paired(), ice, 1)
	c.solid(facets(7, -8, 18, -20, 34, -23, 25, -7).paired(), cream, 1.5)
	c.fill(line(1.4, 4, -22, 7, -32, 13, -35).paired(), ink)
	c.solid(taperedLine(0, 18, 4, 0, 36, 0.2), cream, 1)
	abdomen := taperedLine(0, 6, 11.5, 0, 20, 4.5)
	c.solid(abdomen, amber, 3)
	c.fill(merged(abdomen.between(3, 8), abdomen.between(13, 18)), ink)
	c.solid(ellipse(14, 11).at(0, -14).union(circle(4).at(0, -6), 4), violet, 3)
	c.scowl(0, -13.5, 0.95)
	return c
}

func icicleSprite() *canvas {
	c := newCanvas(56, 84, objectDensity)
	shard := facets(-22, -36, -11, -31, -5, -38, 4, -31, 13, -37, 16, -31, 23, -33,
		18, 2, 12, -9, 0, 38, -11, -6, -17, 10)
	c.solid(shard, ice, 0)
	c.tint(facets(4, -31, 30, -45, 30, 40, 0, 38).intersect(shard), 0x4A5AC8, 0.5)
	c.tint(merged(taperedLine(-5, -4, 1.5, -1.5, 20, 0.3), taperedLine(-18, -29, 1.3, -16.5, -4, 0.3)), 0xFFFFFF, 0.9)
	c.scowl(0, -19, 1.15)
	c.fill(line(1, -4, -8, -2, -10, 0, -8, 2, -10, 4, -8), ink)
	return c
}
