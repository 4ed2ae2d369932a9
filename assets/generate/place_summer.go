package main

import "math"

func summerSprites() map[string]*canvas {
	petal := newCanvas(12, 8, 3)
	petal.fill(ellipse(4.5, 2.4), 0xFFFFFF)
	return map[string]*canvas{
		"season_summer_clouds": summerClouds(), "season_summer_land": summerLand(), "season_summer_trunk": summerTrunk(),
		"season_summer_ground": summerGround(), "season_summer_canopy": summerCanopy(), "season_weather_petal": petal,
	}
}

func summerClouds() *canvas {
	c := newCanvas(sceneryWidth, 300, 1)
	for _, cloud := range [][4]float64{{-390, 10, 1.15, 1}, {400, -40, 0.9, -1}, {30, 90, 0.6, 1}, {560, 110, 0.5, 1}} {
		size, facing := cloud[2], cloud[3]
		puffs := box(140*size, 12*size, 12*size).at(0, 18*size)
		for _, puff := range [][3]float64{{-92, 6, 24}, {-52, -12, 36}, {0, -28, 44}, {50, -4, 32}, {92, 10, 20}} {
			puffs = puffs.union(circle(puff[2]*size).at(puff[0]*size*facing, puff[1]*size), 3)
		}
		puffs = puffs.intersect(box(200, 80, 0).at(0, 30*size-80)).at(cloud[0], cloud[1])
		c.fill(puffs, 0xFFFFFF)
		c.tint(puffs.subtract(puffs.at(-8*size, -13*size)), 0x9DB8E0, 0.5)
	}
	return c
}

func summerLand() *canvas {
	c, rng := newLand(), newRandom(21)
	c.gradient(hillside(rolling(-105, 26, 4)), 0x8DB9CE, -130, 0xB4D6D2, -30)

	fields := rolling(-52, 24, 0.9)
	c.windmill(-300, fields(-300))
	c.gradient(hillside(fields), 0x86B9A0, -70, 0xA2C9A4, 30)
	for x := -sceneryEdge; x < sceneryEdge; x += 150 {
		strip := facets(x, -110, x+70, -110, x*1.35+130, 60, x*1.35, 60).intersect(below(fields))
		c.tint(strip, []rgb{0xDCD594, 0x6FAA96, 0xC2D49A}[rng.IntN(3)], 0.55)
	}
	c.cottage(330, fields(330)+4, 26, 20, 0xE8E2CC, 0xC08878, 0x7C98A0)
	c.cottage(372, fields(372)+6, 14, 14, 0xD9D2BC, 0xB07F74, 0x7C98A0)

	for _, row := range []struct {
		crest            func(float64) float64
		size             float64
		tree, top, lower rgb
	}{
		{rolling(2, 17, 3.2), 12, 0x5C9C84, 0x74AE84, 0x8ABB88},
		{rolling(62, 10, 5.4), 25, 0x3F8068, 0x55966A, 0x4A8860},
	} {
		for x := -sceneryEdge + 30; x < sceneryEdge; x += row.size * rng.between(3.6, 5.6) {
			r := row.size * rng.between(0.85, 1.15)
			y := row.crest(x) - r*1.5
			crown := fused(1, circle(r*0.85).at(0, -r*0.15), circle(r*0.62).at(r*0.68, r*0.25).paired()).at(x, y)
			c.fill(taperedLine(x, y, r*0.1, x, y+r*2, r*0.17), row.tree.mix(ink, 0.2))
			c.fill(crown, row.tree)
			c.tint(crown.subtract(crown.at(r*0.2, r*0.3)), 0xC8E6A0, 0.28)
		}
		c.gradient(hillside(row.crest), row.top, row.crest(0)-10, row.lower, row.crest(0)+60)
	}
	level := func(float64) float64 { return 104 }
	c.railFence(level, -620, -340, 0x9DBB94)
	c.railFence(level, 380, 640, 0x9DBB94)
	return c
}

func (c *canvas) windmill(x, y float64) {
	c.fill(facets(-15, 8, -9, -46, 9, -46, 15, 8).at(x, y), 0xE2E2D2)
	c.tint(facets(5, 8, 3, -46, 9, -46, 15, 8).at(x, y), 0x6F94A8, 0.35)
	c.fill(facets(-11, -45, 0, -59, 11, -45).grown(1).at(x, y), 0xB08880)
	for i := range 4 {
		sail := box(21, 0.9, 0).at(21, 0).union(box(15, 4, 0).at(27, 4), 0.01)
		c.fill(sail.rotated(0.5+float64(i)*math.Pi/2).at(x, y-46), 0x7C94A4)
	}
}

func summerTrunk() *canvas {
	c := newCanvas(240, 620, sceneryDensity)
	tree := fused(18, bentLine(-98, 295, 38, -122, 40, -86, -310, 27), bentLine(-96, 240, 20, -80, 285, -34, 292, 6),
		bentLine(-100, -100, 17, -50, -230, 105, -290, 7))
	c.fill(tree.grown(2), 0x33222A)
	c.gradient(tree, 0x4C3230, -250, 0x7A5238, 200)
	c.tint(tree.subtract(tree.at(-7, -2)), 0xFFD890, 0.35)
	rng := newRandom(22)
	for y := -190.0; y < 260; y += 26 {
		x := rng.between(-112, -86)
		c.tint(bentLine(x, y, 0.6, x-5, y+22, x, y+rng.between(35, 60), 1.6).intersect(tree), 0x33222A, 0.4)
	}
	c.fill(ellipse(8, 13).at(-92, 30), 0x94683F)
	c.fill(ellipse(5, 9).at(-92, 31), 0x33222A)
	return c
}

func summerGround() *canvas {
	c, rng := newCanvas(sceneryWidth, 130, sceneryDensity), newRandom(23)
	for x := -sceneryEdge; x < sceneryEdge; x += rng.between(5, 24) {
		for lean := -0.45; lean < 0.5; lean += 0.45 {
			c.fill(leafShape(rng.between(10, 24), 4.5).rotated(lean-math.Pi/2+rng.between(-0.2, 0.2)).at(x, -26), 0x6FAE52)
		}
	}
	c.turf(0x4F8A44, 0xA8D068, 0x222A2C)
	for x := -sceneryEdge; x < sceneryEdge; x += rng.between(30, 130) {
		c.floret(x, rng.between(-42, -28), 4, 0xF4F2DC)
	}
	return c
}

func (c *canvas) floret(x, y, size float64, color rgb) {
	for i := range 5 {
		c.fill(circle(size*0.45).at(size*0.6, 0).rotated(x+float64(i)*2*math.Pi/5).at(x, y), color)
	}
	c.fill(circle(size*0.3).at(x, y), 0xE8B84A)
}

func summerCanopy() *canvas {
	rng := newRandom(24)
	c := foliage([]rgb{0x6CAA48, 0x43843F, 0x2B5E3A, 0x1D3E32}, 9, rng, func(c *canvas, x, y float64, color rgb, layer int) {
		leaf := leafShape(rng.between(28, 42), rng.between(15, 21)).rotated(math.Pi/2+rng.between(-1, 0.9)).at(x, y)
		c.fill(leaf, color.mix(0x1D3E32, rng.between(0, 0.2)))
		c.tint(leaf.subtract(leaf.at(-1.5, -2)), 0xF0F8A0, 0.4/float64(layer+1))
	})
	for x := -sceneryEdge; x < sceneryEdge; x += rng.between(30, 110) {
		y := eaves(x) + rng.between(4, 16)
		c.floret(x, y, 6, 0xF6D8DC)
		c.floret(x+10, y+rng.between(-6, 6), 4.5, 0xE8B8C8)
	}
	return c
}
