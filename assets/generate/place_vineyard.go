package main

import "math"

func vineyardSprites() map[string]*canvas {
	drop := newCanvas(40, 4, 2)
	drop.paint(taperedLine(-18, 0, 0.5, 18, 0, 1.1), func(x, _ float64) (rgb, float64) { return 0xFFFFFF, clamp((x + 20) / 36) })
	return map[string]*canvas{
		"season_vineyard_clouds": rainClouds(), "season_vineyard_land": vineyardLand(), "season_vineyard_trunk": trellisPost(),
		"season_vineyard_ground": vineyardGround(), "season_vineyard_canopy": vineCanopy(),
		"season_vineyard_sprig": leafySprig(vineFrond(26), 0xA8623A), "season_weather_rain": drop,
	}
}

func rainClouds() *canvas {
	c, rng := newCanvas(sceneryWidth, 460, 1), newRandom(31)
	for _, bank := range []struct {
		y     float64
		color rgb
	}{{20, 0xFFFFFF}, {-45, 0xC4C8D4}, {-110, 0x8C90A4}} {
		cloud := box(sceneryEdge, 150, 0).at(0, bank.y-160)
		for x := -sceneryEdge; x < sceneryEdge+60; x += rng.between(70, 130) {
			cloud = cloud.union(ellipse(rng.between(60, 100), rng.between(26, 42)).at(x, bank.y+16*math.Sin(x/170+bank.y)-8), 4)
		}
		c.gradient(cloud, bank.color.mix(0x606478, 0.4), bank.y-50, bank.color, bank.y+40)
	}
	return c
}

func vineyardLand() *canvas {
	c, rng := newLand(), newRandom(32)
	c.gradient(hillside(rolling(-112, 28, 2.2)), 0x76858F, -140, 0x9CA4A2, -50)

	far := rolling(-58, 26, 3.3)
	c.chateau(290, far(290)+4)
	for _, x := range []float64{-470, -445, -424, -150, -128, 190, 208, 385, 404, 426} {
		c.fill(leafShape(rng.between(46, 66), 14).rotated(-math.Pi/2).at(x, far(x)+10), 0x56686C)
	}
	c.gradient(hillside(far), 0x7C7C70, -80, 0x9A9484, 10)
	for x := -sceneryEdge; x < sceneryEdge; x += 24 {
		c.tint(taperedLine(x, far(x)+5, 1.5, x+(x-290)*0.22, 40, 5).intersect(below(far)), 0x8C6458, 0.5)
	}
	c.haze(-250, -10, 520, 44, 0xC4C8C4, 0.5)

	// The near rows of vines fan out towards the player.
	near := rolling(8, 17, 0.2)
	c.gradient(hillside(near), 0x726450, -10, 0x4E4242, 110)
	for x := -sceneryEdge; x < sceneryEdge; x += 46 {
		color := []rgb{0x8C5A44, 0x94743F, 0x7C4844}[rng.IntN(3)]
		for t := 0.0; t < 1; t += 0.035 + t*0.07 {
			r := 3.5 + 12*t
			bush := circle(r*rng.between(0.85, 1.15)).at(x+(x+80)*t*0.95, near(x)+(112-near(x))*t)
			c.fill(bush, color.mix(0x40343C, 0.12+t*0.35))
			c.tint(bush.topEdge(r*0.35), 0xD8B078, 0.16)
		}
	}
	return c
}

func (c *canvas) chateau(x, y float64) {
	const wall, roof, window rgb = 0x9A9C98, 0x5C6070, 0xE8C888
	c.cottage(x, y, 40, 30, wall, roof, window)
	for _, tower := range [][2]float64{{-46, 56}, {46, 44}} {
		towerX, height := x+tower[0], tower[1]
		c.fill(box(10, height/2+8, 0).at(towerX, y-height/2+8), wall.mix(roof, 0.2))
		c.fill(facets(-14, 0, 0, -28, 14, 0).at(towerX, y-height), roof)
		c.fill(box(2.4, 4, 2).at(towerX, y-height+13), window)
	}
}

// vineFrond is a leaf of five lobes, which grows from the origin along x.
func vineFrond(size float64) shape {
	leaf := circle(size*0.36).at(size*0.3, 0)
	for lobe := -2.0; lobe <= 2; lobe++ {
		leaf = leaf.union(leafShape(size*(1-0.16*math.Abs(lobe)), size*0.44).rotated(lobe*0.72).at(size*0.15, 0), 1)
	}
	return leaf
}

func (c *canvas) autumnFrond(x, y, size, angle float64, color rgb) {
	leaf := vineFrond(size).rotated(angle).at(x, y)
	c.tint(leaf.grown(1.2), 0x2A1A24, 0.55)
	c.fill(leaf, color)
	for lobe := -1.0; lobe <= 1; lobe++ {
		c.tint(taperedLine(0, 0, 0.8, size*0.7, 0, 0.3).rotated(lobe*0.72).at(size*0.15, 0).rotated(angle).at(x, y), 0x2A1A24, 0.3)
	}
}

func trellisPost() *canvas {
	c, rng := newCanvas(240, 620, sceneryDensity), newRandom(33)
	for _, timber := range []shape{box(120, 9, 0).rotated(-0.8).at(-6, -222), box(19, 310, 2).at(-78, 0)} {
		c.fill(timber.grown(2), 0x241A24)
		c.gradient(timber, 0x44343A, -250, 0x66504A, 250)
		c.tint(timber.subtract(timber.at(-5, -2)), 0xC8D4DC, 0.25)
	}
	vine := trail(60, func(t float64) (x, y, r float64) { return -78 + 20*math.Sin(t*21), 295 - 590*t, 7 - 3.5*t })
	c.fill(vine, 0x2E2028)
	c.tint(vine.subtract(vine.at(-2, 1)), 0xB08860, 0.4)
	for y := -230.0; y < 220; y += rng.between(34, 70) {
		color := []rgb{0x94502F, 0x9C7434, 0x7A3634}[rng.IntN(3)]
		c.autumnFrond(rng.between(-92, -70), y, rng.between(24, 32), rng.between(0.2, 2.2), color)
	}
	return c
}

func vineyardGround() *canvas {
	c, rng := newCanvas(sceneryWidth, 130, sceneryDensity), newRandom(34)
	for x := -sceneryEdge; x < sceneryEdge; x += rng.between(20, 80) {
		for lean := -0.3; lean < 0.7; lean += 0.45 {
			c.fill(leafShape(rng.between(10, 22), 4).rotated(lean-math.Pi/2).at(x, -26), 0x84744A)
		}
	}
	c.turf(0x54403A, 0x94785C, 0x241A26)
	for x := -sceneryEdge + 90; x < sceneryEdge; x += rng.between(150, 260) {
		width := rng.between(34, 62)
		c.gradient(ellipse(width, 4.5).union(ellipse(width*0.5, 3).at(width*0.7, 3), 2).at(x, -20), 0xA4B4BC, -25, 0x5C6C80, -14)
		ripple := ellipse(11, 2.4).at(x-width*0.2, -20)
		c.tint(ripple.subtract(ripple.grown(-0.8)), 0xFFFFFF, 0.5)
	}
	return c
}

func vineCanopy() *canvas {
	rng := newRandom(35)
	c := foliage([]rgb{0xA87434, 0x8A4430, 0x562A30, 0x321E2A}, 21, rng, func(c *canvas, x, y float64, color rgb, layer int) {
		if layer == 0 && rng.IntN(5) == 0 {
			c.fill(line(1, x+7, y, x+7, y+44).union(whorl(1, 7, 1.6).at(x, y+44), 0.01), 0x7C7440)
		}
		color = color.mix([]rgb{0x8A3030, 0x6C6434}[rng.IntN(2)], rng.between(0, 0.5)/float64(layer+1))
		c.autumnFrond(x, y, rng.between(27, 37), math.Pi/2+rng.between(-0.7, 0.7), color)
	})
	return c
}
