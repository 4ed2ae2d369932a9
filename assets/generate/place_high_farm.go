package main

import "math"

func highFarmSprites() map[string]*canvas {
	flake := newCanvas(10, 10, 3)
	flake.haze(0, 0, 4.5, 4.5, 0xFFFFFF, 1)
	flake.fill(circle(2), 0xFFFFFF)
	return map[string]*canvas{
		"season_high_farm_clouds": northernLights(), "season_high_farm_land": highFarmLand(),
		"season_high_farm_trunk": firTrunk(), "season_high_farm_ground": snowyGround(),
		"season_high_farm_canopy": firCanopy(), "season_high_farm_sprig": leafySprig(firBough(32), 0x4C8480),
		"season_weather_snow": flake,
	}
}

func northernLights() *canvas {
	c := newCanvas(sceneryWidth, 360, 1)
	for _, phase := range []float64{0.4, 2.9} {
		c.paint(box(sceneryEdge, 180, 0), func(x, y float64) (rgb, float64) {
			height := 34*math.Sin(x/150+phase) + 14*math.Sin(x/61+phase) + (phase-1.5)*(x/16-18) + 20 - y
			rays := 0.82 + 0.1*math.Sin(x/9+3*math.Sin(x/41)) + 0.08*math.Sin(x/23)
			strength := clamp(height/14) * math.Pow(clamp(1-height/130), 2) * rays * clamp(0.65+0.6*math.Sin(x/260+phase*2))
			return 0xFFFFFF, math.Round(strength*64) / 64 // Fewer shades make a smaller file.
		})
	}
	return c
}

func highFarmLand() *canvas {
	c, rng := newLand(), newRandom(41)
	for _, peak := range [][2]float64{{-90, -140}, {560, -150}, {-560, -135}, {130, -120}, {-330, -195}, {350, -185}} {
		c.snowPeak(peak[0], peak[1], rng)
	}
	c.haze(0, 0, 1100, 70, 0x6074AC, 0.6)

	far := rolling(-6, 18, 2.4)
	for x := -sceneryEdge; x < sceneryEdge; x += rng.between(7, 26) {
		if math.Sin(x/120+1) > -0.3 {
			c.snowyFir(x, far(x)+4, rng.between(22, 38), 0x2C3C6C)
		}
	}
	c.gradient(hillside(far), 0x6C80B8, -20, 0x4C5C98, 70)

	const snow, lamp rgb = 0xA8B8E0, 0xFFCC70
	c.haze(-210, 34, 120, 46, lamp, 0.35)
	c.tint(bentLine(-204, -26, 2, -214, -58, -160, -78, 8), snow, 0.25)
	c.cottage(-225, 38, 42, 32, 0x44344C, snow, lamp)
	c.cottage(-150, 42, 25, 24, 0x643848, snow, 0x30243C)

	near := rolling(58, 11, 5)
	c.railFence(near, -20, 330, 0x30305C)
	for _, x := range []float64{-560, -505, -455, 420, 480, 545} {
		c.snowyFir(x, near(x)+6, rng.between(70, 112), 0x1E2C54)
	}
	c.gradient(hillside(near), 0x7C90C4, 45, 0x4C5C98, 115)
	return c
}

// snowPeak is a mountain whose left face has the moon on it.
func (c *canvas) snowPeak(x, y float64, rng random) {
	mountain := facets(0, 0, 38, 34, 60, 42, 130, 112, 290, 240, -290, 240, -140, 104, -84, 66, -58, 38, -30, 28).at(x, y)
	c.gradient(mountain, 0x44548C, y, 0x3C4C84, 20)
	snowLine := []float64{200, -10, -200, -10}
	for i := range 17 {
		snowLine = append(snowLine, float64(i-8)*20, 58+float64(i%2)*rng.between(10, 34))
	}
	c.fill(facets(snowLine...).at(x, y).intersect(mountain), 0x8C9CCC)
	c.tint(facets(0, -2, -8, 36, 14, 70, -4, 116, 40, 240, 300, 240, 300, -2).at(x, y).intersect(mountain), 0x1C2458, 0.35)
}

func (c *canvas) snowyFir(x, y, height float64, color rgb) {
	for tier := range 4 {
		width, base := height*(0.3-0.06*float64(tier)), y-height*0.2*float64(tier)
		boughs := facets(-width, 0, 0, -height*0.42, width, 0).at(x, base)
		c.fill(boughs, color)
		c.tint(boughs.subtract(boughs.at(height*0.04, height*0.04)), 0xA8B8E0, 0.5)
	}
}

// firBough grows from the origin along x.
func firBough(length float64) shape {
	bough := taperedLine(0, 0, 2, length, 0, 0.6)
	for t := 0.0; t < 0.8; t += 0.19 {
		for _, side := range []float64{-1, 1} {
			bough = bough.union(taperedLine(length*t, 0, 2.6, length*(t+0.28), side*length*0.3*(1-t*0.8), 0.5), 0.01)
		}
	}
	return bough
}

func firTrunk() *canvas {
	c, rng := newCanvas(240, 620, sceneryDensity), newRandom(42)
	tree := taperedLine(-98, 295, 36, -94, -310, 25).union(taperedLine(-90, 260, 16, -44, 292, 6), 24)
	for y := 20.0; y > -260; y -= 45 {
		bough := firBough(42).resized(1.3-y/260).rotated(0.45).at(-84, y)
		c.fill(bough, 0x264C5C)
		c.tint(bough.topEdge(3), 0xB8C8EC, 0.8)
	}
	c.gradient(tree, 0x1C1C38, -250, 0x322C4C, 250)
	c.tint(tree.subtract(tree.at(-5, 0)), 0xA8B8E0, 0.35)
	for y := -220.0; y < 260; y += 22 {
		x := rng.between(-100, -76)
		c.tint(taperedLine(x, y, 1.5, x, y+rng.between(16, 36), 0.5).intersect(tree), 0x10102A, 0.5)
	}
	c.gradient(ellipse(84, 26).at(-84, 294), 0xC4D2F0, 268, 0x94A6D4, 295)
	return c
}

func snowyGround() *canvas {
	c, rng := newCanvas(sceneryWidth, 130, sceneryDensity), newRandom(43)
	for x := -sceneryEdge; x < sceneryEdge; x += rng.between(60, 190) {
		for lean := -0.4; lean < 0.5; lean += 0.4 {
			c.fill(leafShape(rng.between(14, 26), 2.6).rotated(lean-math.Pi/2).at(x, -26), 0x34345C)
		}
		c.fill(ellipse(rng.between(30, 60), rng.between(5, 9)).at(x+20, -27), 0xB8C8EC)
	}
	c.turf(0xB0C0E8, 0xC8D6F4, 0x1A1C3C)
	return c
}

func firCanopy() *canvas {
	rng := newRandom(44)
	return foliage([]rgb{0x2E5C68, 0x244858, 0x1C3448, 0x141E34}, 13, rng, func(c *canvas, x, y float64, color rgb, layer int) {
		angle := math.Pi/2 + rng.between(-1, 1)
		bough := firBough(rng.between(36, 52)).rotated(angle).at(x, y)
		c.fill(bough, color)
		// Snow lies only on the lowest boughs, which keeps it from behind the HUD.
		if layer == 0 {
			c.tint(bough.topEdge(2.5), 0xC8D6F4, 0.9)
		} else if layer == 1 {
			c.tint(bough.topEdge(1.5), 0x8CA4D0, 0.5)
		}
	})
}
