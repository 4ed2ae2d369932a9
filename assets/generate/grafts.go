package main

import "math"

// graftIcons are plants in pots on square tiles, so that none is taken for a perk's round medal.
func graftIcons() map[string]*canvas {
	return map[string]*canvas{
		"graft_pear_stock": pearStockGraft(), "graft_cherry_stock": cherryStockGraft(),
		"graft_golden_bough": goldenBoughGraft(), "graft_thornless": thornlessGraft(),
		"graft_late_bloom": lateBloomGraft(), "graft_thyme": thymeGraft(),
	}
}

// pottedTile is a tile with a pot, from which a stem grows at (0, 26).
func pottedTile(color rgb, stem shape) *canvas {
	c := newCanvas(120, 120, iconDensity)
	c.solid(box(54, 54, 16), green, 3)
	c.fill(box(49.5, 49.5, 12), ink)
	c.gradient(box(48, 48, 10.5), color.mix(cream, 0.15), -48, color.mix(ink, 0.3), 48)
	c.solid(stem, timber, 1.5)
	c.solid(facets(-19, 30, 19, 30, 14, 49, -14, 49).grown(1), brickRed, 3)
	c.solid(box(24, 4.5, 2).at(0, 28), brickRed.mix(cream, 0.2), 2)
	return c
}

func pearStockGraft() *canvas {
	c := pottedTile(0x35604C, merged(bentLine(-6, 26, 3.6, -34, -8, -16, -32, 2.8), bentLine(-16, -32, 2.8, -4, -44, 13, -36, 2)))
	c.solid(leafShape(20, 11).rotated(-2.3).at(-24, -13), green, 2)
	return c.drawSprite(pear(), 15, -9, 1.05)
}

func cherryStockGraft() *canvas {
	c := pottedTile(0x5C94B0, merged(bentLine(6, 26, 3.6, 42, -4, 22, -30, 2.8), bentLine(22, -30, 2.8, 10, -42, -9, -36, 2)))
	return c.drawSprite(cherries(), -12, -10, 1.08)
}

func goldenBoughGraft() *canvas {
	c := pottedTile(0x6E3F8C, bentLine(-4, 26, 3.8, -16, 0, 14, -18, 2.6))
	for _, leaf := range [][3]float64{{-9, 14, -2.9}, {-7, 0, -2.35}, {-1, -8, -1.85}, {-6, 14, -0.05}} {
		c.solid(leafShape(30, 13).rotated(leaf[2]).at(leaf[0], leaf[1]), gold, 2.5)
	}
	return c.drawSprite(golden(), 20, -19, 0.85)
}

// thornlessGraft is a contented burr that has shed its spikes.
func thornlessGraft() *canvas {
	c := pottedTile(0xD8A878, line(3.4, 0, 26, 0, 0))
	c.solid(circle(25).at(0, -14), violet.mix(cream, 0.12), 5)
	c.fill(merged(arc(1.7, 4.5, math.Pi, 2*math.Pi).at(10, -15).paired(), arc(1.7, 8, 0.5, math.Pi-0.5).at(0, -9)), cream)
	c.highlight(-13, -28, 5)
	c.solid(merged(taperedLine(35, 4, 3.8, 41, 19, 0.3), taperedLine(35, -24, 3.8, 41, -37, 0.3)).paired(), cream, 1)
	return c
}

func lateBloomGraft() *canvas {
	c := pottedTile(0x2C3470, line(3, 0, 26, 0, 0))
	c.solid(leafShape(26, 11).rotated(-0.4).at(8, 19).paired(), green, 2)
	for i := range 5 {
		petal := ellipse(11, 14).at(0, -17).subtract(circle(3).at(0, -32))
		c.solid(petal.rotated(float64(i)*2*math.Pi/5).at(0, -13), 0xFFC4D4, 2.5)
	}
	c.solid(circle(7).at(0, -13), gold, 2)
	c.fill(circle(8).subtract(circle(7).at(-4, -2)).at(35, -35), cream)
	return c
}

// thymeGraft is a clock between two sprigs of the herb.
func thymeGraft() *canvas {
	c := pottedTile(0x8C4A5E, merged(line(3, 0, 26, 0, 0), bentLine(8, 26, 1.4, 36, 16, 35, -24, 1).paired()))
	for _, y := range []float64{8, -7, -22} {
		c.solid(leafShape(12, 6.5).rotated(-0.85).paired().at(35-max(y, 0)/2, y).paired(), lime, 1)
	}
	return c.drawSprite(clock(), 0, -11, 1.05)
}
