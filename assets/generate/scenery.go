package main

import "math"

const (
	sceneryDensity = 2
	// The layers are wider than the field, so that they can sway and shake.
	sceneryWidth = 1340
)

func scenery() map[string]*canvas {
	return map[string]*canvas{
		"sun": sun(), "moon": moon(), "stars": stars(), "clouds": clouds(),
		"hills": hills(), "trunk": trunk(), "ground": ground(), "canopy": canopy(), "sprig": sprig(),
	}
}

func sun() *canvas {
	c := newCanvas(400, 400, sceneryDensity)
	c.glow(200, 0xFFD9A0, 0.9)
	c.gradient(circle(66), cream, -50, 0xFFD98A, 66)
	return c
}

func moon() *canvas {
	c := newCanvas(240, 240, sceneryDensity)
	c.glow(120, 0xC8C0FF, 0.35)
	c.gradient(circle(40).subtract(circle(35).at(17, -10)), cream, -40, 0xE0CFE8, 40)
	return c
}

func stars() *canvas {
	c := newCanvas(sceneryWidth, 380, sceneryDensity)
	rng := newRandom(5)
	for i := range 150 {
		x := rng.between(-sceneryWidth/2, sceneryWidth/2)
		y := rng.between(-180, 180)
		spark := circle(rng.between(0.7, 1.6))
		if i%14 == 0 {
			spark = star(4, 6, 1.4, 0.2, 0.5)
		}
		c.tint(spark.at(x, y), cream, rng.between(0.5, 1)*clamp((190-y)/200))
	}
	return c
}

// clouds are white, for the rules to tint.
func clouds() *canvas {
	c := newCanvas(sceneryWidth, 240, 1)
	for _, cloud := range [][4]float64{{-400, -10, 1, 1}, {410, -75, 1.1, -1}, {40, 80, 0.7, 1}} {
		size, facing := cloud[2], cloud[3]
		puffs := box(150*size, 10*size, 10*size).at(0, 20*size)
		for _, puff := range [][3]float64{{-70, 10, 20}, {-24, 2, 32}, {28, 8, 24}, {74, 16, 14}} {
			puffs = puffs.union(ellipse(puff[2]*1.5*size, puff[2]*size).at(puff[0]*size*facing, puff[1]*size), 8)
		}
		c.fill(puffs.intersect(box(200, 60, 0).at(0, 30*size-60)).at(cloud[0], cloud[1]), 0xFFFFFF)
	}
	return c
}

// trunk holds the canopy up from the left.
func trunk() *canvas {
	c := newCanvas(240, 620, sceneryDensity)
	tree := taperedLine(-100, 290, 40, -110, 20, 34).
		union(taperedLine(-110, 20, 34, -84, -310, 28), 10).
		union(taperedLine(-100, 255, 20, -38, 292, 7), 30).
		union(taperedLine(-100, -110, 16, -10, -220, 11), 22).
		union(taperedLine(-10, -220, 11, 105, -295, 6), 6)
	c.gradient(tree, 0x3A2038, -250, 0x4E2A40, 250)
	c.tint(tree.subtract(tree.at(-5, -2)), 0xFFB36B, 0.3)
	return c
}

func hills() *canvas {
	c := newCanvas(sceneryWidth, 260, sceneryDensity)
	rng := newRandom(1)
	for _, layer := range []struct {
		height, swell, phase, treeSize float64
		crest, foot                    rgb
	}{
		{-78, 30, 0.6, 0, 0xC8607A, 0xEE9478},
		{-18, 24, 2.9, 9, 0x94436F, 0xBE5F72},
		{48, 16, 5.1, 17, 0x612F61, 0x7A3A66},
	} {
		ridge := func(x float64) float64 {
			return layer.height + layer.swell*(math.Sin(x/190+layer.phase)+0.4*math.Sin(x/83+2*layer.phase))
		}
		for x := -sceneryWidth / 2.0; x < sceneryWidth/2 && layer.treeSize > 0; x += layer.treeSize * rng.between(2.5, 9) {
			r := layer.treeSize * rng.between(0.8, 1.2)
			crown := circle(r).union(circle(r*0.7).at(-r*0.7, r*0.3), 1).union(circle(r*0.7).at(r*0.7, r*0.35), 1)
			c.fill(crown.union(taperedLine(0, 0, r*0.12, 0, r*2.2, r*0.2), 1).at(x, ridge(x)-r*1.6), layer.crest)
		}
		c.gradient(below(ridge), layer.crest, layer.height, layer.foot, layer.height+90)
	}
	return c
}

// ground has its surface 30 units above its centre.
func ground() *canvas {
	c := newCanvas(sceneryWidth, 130, sceneryDensity)
	rng := newRandom(2)
	const turf, soil rgb = 0x4B4A3C, 0x2E1A34
	tufts := func(y float64, color rgb, spacing float64) {
		for x := -sceneryWidth / 2.0; x < sceneryWidth/2; x += rng.between(0.3, 1.7) * spacing {
			for lean := -0.45; lean < 0.5; lean += 0.45 {
				c.fill(leafShape(rng.between(12, 26), 4.5).rotated(lean-math.Pi/2+rng.between(-0.15, 0.25)).at(x, y), color)
			}
		}
	}
	tufts(-26, 0x6E6B42, 30)
	surface := below(func(x float64) float64 { return -30 + 1.5*math.Sin(x/47) })
	c.gradient(surface, turf, -30, soil, 10)
	c.tint(surface.subtract(surface.at(0, 4)), 0xC9A656, 0.6)
	return c
}

func canopy() *canvas {
	c := newCanvas(sceneryWidth, 244, sceneryDensity)
	rng := newRandom(3)
	// The foliage hangs lower at the sides, to frame the field.
	edge := func(x float64) float64 { return -26 + 75*math.Pow(math.Abs(x)/(sceneryWidth/2), 5) + 7*math.Sin(x/58) }
	for layer, color := range []rgb{0x6F7A3E, 0x47563B, 0x2F3738, 0x27222F} {
		rise := float64(layer) * 19
		c.fill(centred(sceneryWidth/2, 122, func(x, y float64) float64 { return y - edge(x) + rise }), color)
		for x := -sceneryWidth / 2.0; x < sceneryWidth/2; x += rng.between(5, 13) {
			leaf := leafShape(rng.between(30, 46), rng.between(15, 21)).rotated(math.Pi/2+rng.between(-1, 0.8)).at(x, edge(x)-rise-rng.between(4, 20))
			c.fill(leaf, color)
			c.tint(leaf.subtract(leaf.at(-1.5, -2)), 0xFFB36B, 0.3/float64(layer+1))
		}
	}
	return c
}

// sprig hangs from its centre, so that it can swing about it.
func sprig() *canvas {
	c := newCanvas(100, 130, objectDensity)
	c.solid(taperedLine(0, 0, 3, 0, 36, 2), bark, 1)
	for _, leaf := range [][2]float64{{2.7, 14}, {0.45, 18}, {2.1, 32}, {1, 34}} {
		c.solid(leafShape(30, 15).rotated(leaf[0]).at(0, leaf[1]), green, 3)
	}
	return c
}
