package main

const (
	magpieBlack rgb = 0x2E3358
	magpieBlue  rgb = 0x3A6CC8
	magpieTeal  rgb = 0x2E9C94
	magpieWhite rgb = 0xF4F0EC
)

func magpieSprites() map[string]*canvas {
	body, crown := magpieBody(), magpieCrown()
	jaw := newBossPart(100, 30)
	jaw.solid(facets(0, -3, 40, 0, 2, 8).grown(1), 0x585470, 2)
	withJaw := newBossPart(280, 220).drawSprite(jaw, 80, -36, 1).drawSprite(body, 0, 0, 1)
	return map[string]*canvas{
		"season_magpie_body": body, "season_magpie_jaw": jaw, "season_magpie_wing": magpieWing(),
		"season_magpie_tail": magpieTail(), "season_magpie_pearls": magpiePearls(), "season_magpie_crown": crown,
		"season_magpie_icon": bossPortrait(0xE8A850, 72, -36, 0.72, withJaw),
	}
}

func magpieBody() *canvas {
	c := newBossPart(280, 200)
	for _, x := range []float64{-8, 16} {
		foot := fused(1, line(2.6, x-6, 30, x+2, 62), bentLine(x+2, 62, 2.6, x+16, 60, x+18, 72, 1),
			bentLine(x+2, 62, 2.6, x+8, 68, x+6, 77, 1), bentLine(x+2, 62, 2.6, x-8, 64, x-8, 73, 1))
		c.solid(foot, 0x6C6480, 0)
	}
	body := fused(16, ellipse(62, 40).rotated(-0.3), circle(33).at(54, -44), taperedLine(-30, 10, 24, -68, 18, 10))
	for _, tuft := range [][2]float64{{10, -76}, {22, -88}, {40, -92}} {
		body = body.union(bentLine(54, -62, 11, 38, -72, tuft[0], tuft[1], 1), 2)
	}
	c.solid(body, magpieBlack, 0)
	belly := ellipse(46, 27).rotated(-0.25).at(-6, 24)
	for i := range 4 {
		belly = belly.union(leafShape(26, 13).rotated(-0.6).at(8+float64(i)*4, 6+float64(i)*9), 1)
	}
	c.fill(belly.intersect(body), magpieWhite)
	c.tint(body.subtract(body.at(3, 8)), magpieBlue, 0.6)
	c.shade(body, 8)
	c.solid(fused(2, bentLine(84, -47, 9, 108, -48, 129, -35, 1), facets(78, -40, 124, -36, 78, -35)), 0x787494, 3)
	c.fill(ellipse(2.6, 1.4).at(94, -48), ink)
	c.glaringEye(61, -49, 13, 0.35, 0xFFF0B0)
	c.fill(bentLine(79, -35, 1.6, 70, -27, 62, -30, 0.8), ink)
	return c
}

func magpieWing() *canvas {
	c := newBossPart(290, 300)
	for i := range 7 {
		angle, length := -2.85+float64(i)*0.2, 92+float64(i)*8
		feather := ellipse(length/2, 12).at(length/2, 0).rotated(angle)
		c.solid(feather, magpieWhite, 2)
		c.fill(feather.subtract(circle(length-20)), magpieBlack)
	}
	for i := range 6 {
		c.solid(ellipse(35, 11).at(35+float64(i)*2, 0).rotated(-2.9+float64(i)*0.25), magpieTeal.mix(magpieBlue, float64(i)/4), 3)
	}
	c.solid(fused(8, circle(17), bentLine(0, 0, 16, 10, -40, -6, -74, 4), taperedLine(0, 0, 16, -32, -12, 8)), magpieBlack, 4)
	c.fill(leafShape(42, 13).rotated(-2.6).at(10, 6), magpieWhite)
	return c
}

func magpieTail() *canvas {
	c := newBossPart(310, 110)
	for _, feather := range [][2]float64{{-0.34, 100}, {0.16, 108}, {-0.2, 128}, {-0.02, 146}} {
		s := taperedLine(0, 0, 6, 12-feather[1], 0, 11).rotated(feather[0])
		c.fill(s.grown(outlineWidth), ink)
		c.paint(s, func(x, _ float64) (rgb, float64) {
			return magpieBlack.mix(magpieTeal, -x/60).mix(0x7858C8, (-x-80)/55), 1
		})
		c.shade(s, 3)
	}
	return c
}

func magpiePearls() *canvas {
	c := newBossPart(180, 100)
	for _, pearl := range [][2]float64{{22, -35}, {26, -25}, {33, -16}, {42, -10}, {52, -7}, {70, -13}, {62, -7}} {
		c.solid(circle(4.6).at(pearl[0], pearl[1]), 0xFFE4EC, 1.5)
	}
	c.solid(circle(11).at(56, 10), gold, 2)
	c.solid(box(5, 5, 1).rotated(0.785).at(56, 10), ice, 2)
	return c
}

func magpieCrown() *canvas {
	c := newBossPart(90, 100)
	c.coronet(0, 0, 25, 0.22)
	return c
}
