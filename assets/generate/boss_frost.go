package main

import "math"

const (
	frostSkin  rgb = 0x74A8DC
	frostDeep  rgb = 0x4468B8
	frostWhite rgb = 0xDCF0FC
)

func frostSprites() map[string]*canvas {
	head, beard, crown := frostHead(), frostBeard(), frostCrown(5, 62)
	mouth := newBossPart(60, 60)
	mouth.solid(ellipse(14, 17), frostDeep, 0)
	mouth.fill(ellipse(10, 13), ink)
	return map[string]*canvas{
		"season_frost_head": head, "season_frost_beard": beard, "season_frost_crown": crown,
		"season_frost_great_crown": frostCrown(9, 100), "season_frost_halo": frostHalo(), "season_frost_hand": frostHand(),
		"season_frost_mouth": mouth, "season_frost_ice": frostIce(), "season_frost_rime": frostRime(),
		"season_frost_icon": bossPortrait(0x3C3C8C, 0, -4, 0.44, crown, beard, head),
	}
}

// iceShard points up from the origin before it is turned and placed. One of its faces is lit.
func (c *canvas) iceShard(x, y, length, width, angle float64, color rgb) {
	shard := facets(-width*0.6, 0, -width, -length*0.55, 0, -length, width, -length*0.55, width*0.6, 0).rotated(angle).at(x, y)
	c.fill(shard.grown(2), ink.mix(frostDeep, 0.25))
	c.fill(shard, color)
	c.tint(facets(0, 0, 0, -length, width, -length*0.55, width*0.6, 0).rotated(angle).at(x, y), frostDeep, 0.4)
}

func frostHead() *canvas {
	c := newBossPart(200, 170)
	c.solid(facets(44, -14, 88, -38, 70, 4, 46, 18).grown(2).paired(), frostSkin, 4)
	face := facets(-40, -52, 40, -52, 52, -10, 44, 26, 18, 54, -18, 54, -44, 26, -52, -10).grown(4)
	c.fill(face.grown(outlineWidth), ink)
	c.gradient(face, frostSkin.mix(frostWhite, 0.35), -50, frostSkin, 20)
	c.tint(facets(54, -10, 22, 12, 46, 28).paired().intersect(face), frostDeep, 0.45)
	c.shade(face, 7)
	for _, side := range []float64{-1, 1} {
		c.haze(side*24, -10, 26, 20, frostDeep, 0.9)
		c.glaringEye(side*24, -12, 12, -side*0.4, 0xC8FFF8)
	}
	c.solid(facets(6, -20, 14, -34, 30, -38, 34, -46, 44, -42, 66, -52, 50, -30).paired(), frostWhite, 2)
	c.fill(bentLine(-12, 45, 1.5, 0, 39, 12, 45, 1.5), ink)
	c.solid(bentLine(7, 25, 8, 40, 22, 62, 54, 1).paired(), frostWhite, 3)
	c.solid(facets(-4, -14, 4, -14, 11, 16, 0, 30, -11, 16), frostSkin.mix(frostWhite, 0.4), 0)
	c.tint(facets(0, -14, 4, -14, 11, 16, 0, 30), frostDeep, 0.45)
	return c
}

func frostBeard() *canvas {
	c := newBossPart(190, 310)
	for _, i := range []float64{-4, 4, -3, 3, -2, 2, -1, 1, 0} {
		c.iceShard(i*11, 26-math.Abs(i)*5, 122-math.Abs(i)*14, 13, math.Pi-i*0.075, frostWhite.mix(frostSkin, math.Abs(i)/7))
	}
	return c
}

func frostCrown(points int, height float64) *canvas {
	c := newBossPart(240, 310)
	for i := float64(points / 2); i >= 0; i-- {
		for _, side := range []float64{-1, 1} {
			c.iceShard(side*i*80/float64(points), -46, height*(1-i*0.1), 11, side*i*0.2, ice)
		}
	}
	return c
}

func frostHalo() *canvas {
	c := newBossPart(330, 330)
	c.glow(165, ice, 0.5)
	arm := merged(line(3, 0, -70, 0, -156), line(2.5, 0, -112, 26, -136).paired(), line(2, 0, -134, 14, -148).paired())
	for i := range 6 {
		c.tint(arm.rotated(float64(i)*math.Pi/3), frostWhite, 0.6)
		c.tint(box(6, 6, 0).rotated(math.Pi/4).at(0, -122).rotated((float64(i)+0.5)*math.Pi/3), frostWhite, 0.6)
	}
	return c
}

func frostHand() *canvas {
	c := newBossPart(150, 170)
	hand := fused(4, taperedLine(0, 14, 5, 4, -14, 17), bentLine(-6, -12, 7, -28, -14, -32, -38, 1.5))
	for i := range 4 {
		x := float64(i)
		hand = hand.union(bentLine(-4+x*6, -22, 6, -10+x*19, -54+x*5, -20+x*24, -72+x*x*3, 1), 2)
	}
	c.solid(hand, frostSkin.mix(frostWhite, 0.25), 4)
	return c
}

// frostIce is the sheet that covers the ground.
func frostIce() *canvas {
	c, rng := newCanvas(sceneryWidth, 36, bossDensity), newRandom(61)
	sheet := box(sceneryEdge, 13, 0)
	c.fill(sheet.grown(2), frostDeep)
	c.gradient(sheet, 0xC8F8FF, -13, 0x48A0DC, 13)
	for x := -sceneryEdge; x < sceneryEdge; x += rng.between(40, 110) {
		width := rng.between(5, 24)
		c.tint(facets(0, 13, 22, -13, 22+width, -13, width, 13).at(x, 0), 0xFFFFFF, 0.55)
		c.tint(line(0.7, x-20, -12, x-14, -3, x-24, 3, x-18, 12), frostDeep, 0.6)
	}
	return c
}

// frostRime is a row of crystals, which stand on its middle line.
func frostRime() *canvas {
	c, rng := newCanvas(sceneryWidth, 100, bossDensity), newRandom(62)
	for x := -sceneryEdge; x < sceneryEdge; x += rng.between(50, 120) {
		for _, lean := range []float64{-0.6, 0.6, 0} {
			c.iceShard(x+lean*9, 2, rng.between(26, 42)*(1-math.Abs(lean)*0.5), 6, lean+rng.between(-0.15, 0.15), ice)
		}
	}
	return c
}
