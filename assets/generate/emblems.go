package main

import "math"

// emblems are the perks' medals, the title's logo and the window's icon.
func emblems() map[string]*canvas {
	return map[string]*canvas{
		"perk_magnet":    medal(0x3F6E8C).drawSprite(magnet(), 0, 0, 1),
		"perk_wide":      medal(0x8C4A5E).drawSprite(basket(), 0, 14, 0.56).drawSprite(arrow(), 20, -22, 1).drawSprite(arrow().mirrored(), -20, -22, 1),
		"perk_deep":      medal(0x4E5E3C).drawSprite(pear(), 14, -22, 0.6).drawSprite(apple(), -12, -20, 0.6).drawSprite(basket(), 0, 22, 0.46).drawSprite(basket(), 0, 4, 0.54),
		"perk_gilded":    medal(0x6E3F8C).drawSprite(golden(), 0, -18, 0.75).drawSprite(lid(), 0, 16, 0.56),
		"perk_daredevil": medal(0xB8503C).drawSprite(burr(), 0, 0, 1.25),
		"perk_trapdoor":  medal(0x3C6E66).drawSprite(apple(), 0, 20, 0.85).drawSprite(lid(), 0, -20, 0.56),
		"perk_perry":     medal(0x7A4538).drawSprite(pear(), -15, 0, 0.95).drawSprite(pear(), 14, 3, 1.1),
		"perk_tailwind":  medal(0x4A5A9C).drawSprite(streaks(), -14, 0, 1).drawSprite(leaf(), 10, 0, 1),
		"perk_clover":    medal(0xC8607A).drawSprite(clover(), 0, 0, 1),
		"perk_weave":     medal(0x5A4A7A).drawSprite(shield(), 0, 0, 1),
		"perk_gold_rush": medal(0x94436F).drawSprite(golden(), -20, 14, 0.7).drawSprite(golden(), 20, 14, 0.7).drawSprite(golden(), 0, -14, 0.95),
		"logo":           logo(),
		"icon":           newCanvas(64, 64, objectDensity).drawSprite(apple(), 0, 0, 1.1),
	}
}

func medal(color rgb) *canvas { return medalOfDensity(color, 3) }

func medalOfDensity(color rgb, density float64) *canvas {
	c := newCanvas(120, 120, density)
	c.solid(circle(56), wicker, 3)
	c.fill(circle(51.5), ink)
	c.gradient(circle(50), color.mix(cream, 0.15), -50, color.mix(ink, 0.3), 50)
	return c
}

func magnet() *canvas {
	c := newCanvas(80, 80, objectDensity)
	horseshoe := arc(9, 20, math.Pi, 2*math.Pi).at(0, -3)
	for _, x := range []float64{-20, 20} {
		horseshoe = horseshoe.union(box(9, 16, 1).at(x, 13), 0.01)
	}
	c.solid(horseshoe, red, 3)
	c.solid(horseshoe.intersect(box(40, 10, 0).at(0, 27)), cream, 2)
	return c
}

func arrow() *canvas {
	c := newCanvas(40, 30, objectDensity)
	c.solid(line(2.6, -11, 0, 11, 0).union(line(2.6, 4, -7, 11, 0, 4, 7), 0.01), cream, 0)
	return c
}

func streaks() *canvas {
	c := newCanvas(60, 70, objectDensity)
	for _, streak := range [][2]float64{{-16, -24}, {-26, -11}, {-18, 22}} {
		c.tint(taperedLine(streak[0], streak[1], 0.8, streak[0]+24, streak[1], 2.4), cream, 0.85)
	}
	return c
}

func clover() *canvas {
	c := newCanvas(90, 90, objectDensity)
	c.solid(taperedLine(0, 0, 2, 6, 36, 2.5), green, 0)
	for i := range 4 {
		c.solid(heartShape().at(0, -17).grown(-1.5).rotated((float64(i)+0.5)*math.Pi/2), green, 3)
	}
	return c
}

func shield() *canvas {
	c := newCanvas(80, 90, objectDensity)
	outline := circle(56).at(-26, -12).intersect(circle(56).at(26, -12)).intersect(box(40, 40, 0).at(0, 10))
	c.solid(outline, wicker, 0)
	for offset := -48.0; offset <= 48; offset += 14 {
		c.tint(line(1.1, offset-40, -40, offset+40, 40).intersect(outline), bark, 0.7)
		c.tint(line(1.1, offset+40, -40, offset-40, 40).intersect(outline), bark, 0.7)
	}
	c.shade(outline, 6)
	return c
}

// logo is lettered with one round pen, on a baseline at y = 0. An apple dots the i.
func logo() *canvas {
	const pen = 12.5
	bowl := arc(pen, 25, 0, 2*math.Pi).at(25, -25)
	stem := func(x, top float64) shape { return line(pen, x, top, x, 0) }
	join := func(a, b shape) shape { return a.union(b, 2) }
	c := newCanvas(680, 200, 2)
	x := -322.0
	for i, letter := range []struct {
		strokes shape
		width   float64
	}{
		{line(pen, 0, -92, 25, 0, 55, -62, 85, 0, 110, -92), 104},
		{stem(0, -50), 0},
		{join(stem(0, -50), join(arc(pen, 23, math.Pi, 2*math.Pi).at(23, -27), stem(46, -27))), 46},
		{join(bowl, stem(50, -96)), 50},
		{join(join(stem(10, -74), arc(pen, 22, math.Pi, 1.6*math.Pi).at(32, -74)), line(pen, -2, -48, 32, -48)), 28},
		{join(bowl, stem(50, -50)), 50},
		{stem(0, -96), 0},
		{stem(0, -96), 0},
	} {
		placed := letter.strokes.rotated(0.035*math.Sin(float64(i)*1.9+4)).at(x+42, 54+4*math.Sin(float64(i)*1.3))
		c.fill(placed.grown(6).at(0, 6), ink)
		c.fill(placed.grown(6), ink)
		c.gradient(placed, cream, -50, amber, 95)
		c.shade(placed, 4)
		x += letter.width + 38
	}
	return c.drawSprite(apple(), -133, -38, 0.85).drawSprite(leaf(), 298, -48, 0.9)
}
