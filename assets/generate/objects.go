package main

import "math"

const objectDensity = 4

func objects() map[string]*canvas {
	return map[string]*canvas{
		"apple": apple(), "pear": pear(), "burr": burr(), "golden": golden(), "leaf": leaf(), "clock": clock(),
		"heart": heart(), "heart_lost": heartLost(),
		"basket": basket(), "lid": lid(), "fleck": fleck(),
	}
}

func (c *canvas) stalk(x, y float64) {
	c.solid(taperedLine(x, y, 1.2, x-2, y-8, 1.6), bark, 0)
	c.solid(leafShape(15, 8).rotated(-0.45).at(x+1, y-4), green, 2)
}

func apple() *canvas {
	c := newCanvas(56, 64, objectDensity)
	lobe := ellipse(15, 19)
	c.stalk(0, -14)
	c.solid(lobe.rotated(-0.25).at(-7, 3).union(lobe.rotated(0.25).at(7, 3), 1), red, 5)
	c.highlight(-11, -5, 5)
	return c
}

func pear() *canvas {
	c := newCanvas(56, 72, objectDensity)
	c.stalk(1, -20)
	c.solid(ellipse(18, 16).at(0, 10).union(circle(9).at(1, -12), 12), lime, 5)
	c.highlight(-9, 4, 4.5)
	for _, freckle := range [][2]float64{{6, 9}, {2, 15}, {9, 14}} {
		c.tint(circle(0.9).at(freckle[0], freckle[1]), bark, 0.6)
	}
	return c
}

func burr() *canvas {
	c := newCanvas(68, 68, objectDensity)
	spikes := circle(14)
	for i := range 11 {
		spikes = spikes.union(taperedLine(12, 0, 5, 28, 0, 0.3).rotated(float64(i)*2*math.Pi/11), 0.1)
	}
	c.solid(spikes, cream, 1.5)
	c.solid(circle(16), violet, 4)
	for _, side := range []float64{-1, 1} {
		brow := box(8, 4, 0).rotated(-side*0.45).at(side*6, -6)
		c.fill(circle(4.8).at(side*6.5, -0.5).subtract(brow), cream)
		c.fill(circle(2.1).at(side*5.5, 1).subtract(brow), ink)
	}
	c.fill(taperedLine(-3, 9, 1, 3, 9, 1), ink)
	return c
}

func golden() *canvas {
	c := newCanvas(110, 110, objectDensity)
	c.glow(55, gold, 1)
	c.solid(star(5, 21, 12, 5.5, 2), gold, 4)
	for i := range 5 {
		c.tint(leafShape(8, 3.5).at(3, 0).rotated(float64(i)*2*math.Pi/5-math.Pi/2), amber, 0.9)
	}
	c.highlight(-13, -7, 4)
	return c
}

func leaf() *canvas {
	c := newCanvas(76, 56, objectDensity)
	c.solid(taperedLine(-32, 5, 1.3, -18, 0, 1.6), bark, 0)
	lobes := leafShape(54, 22)
	for _, side := range []float64{-1, 1} {
		lobes = lobes.union(leafShape(36, 15).rotated(side*0.62).at(2, 0), 1)
	}
	c.solid(lobes.at(-22, 0), amber, 3)
	for _, vein := range [][2]float64{{22, 0}, {2, -15}, {2, 15}} {
		c.tint(taperedLine(-20, 0, 1.1, vein[0], vein[1], 0.5), bark, 0.8)
	}
	return c
}

func clock() *canvas {
	c := newCanvas(64, 68, objectDensity)
	for _, side := range []float64{-1, 1} {
		c.solid(ellipse(9, 7).rotated(side*0.65).at(side*15, -20), gold, 2)
		c.solid(taperedLine(side*11, 17, 2, side*17, 25, 2), gold, 0)
	}
	c.solid(circle(21), ice, 3)
	c.fill(circle(16.5), ink)
	c.fill(circle(15), cream)
	c.fill(line(1.7, 0, -10, 0, 0, 7, 4), ink)
	return c
}

func heartShape() shape {
	return taperedLine(-9, -6, 10, 0, 14, 2.5).union(taperedLine(9, -6, 10, 0, 14, 2.5), 0.1)
}

func heart() *canvas {
	c := newCanvas(48, 44, objectDensity)
	c.solid(heartShape(), rose, 4)
	c.highlight(-11, -8, 4)
	return c
}

func heartLost() *canvas {
	c := newCanvas(48, 44, objectDensity)
	c.tint(heartShape(), ink, 0.6)
	c.tint(heartShape().subtract(heartShape().grown(-2)), cream, 0.5)
	return c
}

// fleck is a pale leaf, for the rules to tint.
func fleck() *canvas {
	c := newCanvas(20, 12, objectDensity)
	c.fill(leafShape(18, 9).at(-9, 0), 0xFFFFFF)
	return c
}

// basket has its rim 26 units above its centre.
func basket() *canvas {
	c := newCanvas(148, 76, objectDensity)
	body := box(70, 33, 20).at(0, -1).intersect(ellipse(64, 84).at(0, -26)).intersect(box(70, 30, 0).at(0, 4))
	c.solid(body, wicker.mix(bark, 0.7), 0)
	for row := range 5 {
		for column := -4; column <= 4; column++ {
			strand := box(9.6, 4.3, 4).at(float64(column)*21+float64(row%2)*10.5, -14+float64(row)*10.4)
			c.fill(strand.intersect(body), wicker)
			c.tint(strand.subtract(strand.at(0, 2)).intersect(body), cream, 0.4)
		}
	}
	c.shade(body, 10)
	rim := box(68, 6.5, 6.5).at(0, -26)
	c.solid(rim, wicker.mix(cream, 0.25), 3)
	for x := -60.0; x <= 60; x += 12 {
		c.tint(taperedLine(x+3, -33, 0.9, x-3, -19, 0.9).intersect(rim), bark, 0.7)
	}
	return c
}

func lid() *canvas {
	c := newCanvas(148, 56, objectDensity)
	c.solid(circle(6).at(0, -16), red, 2)
	dome := ellipse(64, 28).at(0, 16).intersect(box(70, 16, 0))
	c.solid(dome, wicker, 0)
	for x := -3.0; x <= 3; x++ {
		c.tint(taperedLine(x*5, -14, 0.8, x*19, 16, 1.1).intersect(dome), bark, 0.6)
	}
	c.shade(dome, 5)
	c.solid(box(69, 5, 5).at(0, 17), wicker.mix(cream, 0.25), 2.5)
	return c
}
