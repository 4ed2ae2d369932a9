package main

import "math"

const (
	boarHide rgb = 0x6A4C54
	boarMane rgb = 0x3E2C40
	boarNose rgb = 0xD88C90
)

func boarSprites() map[string]*canvas {
	head, body, mane := boarHead(), boarBody(), boarBristles(boarMane, 26)
	whole := newBossPart(400, 240).drawSprite(mane, 0, 0, 1).drawSprite(body, 0, 0, 1).drawSprite(head, 62, 0, 1)
	return map[string]*canvas{
		"season_boar_body": body, "season_boar_head": head, "season_boar_leg": boarLeg(), "season_boar_mane": mane,
		"season_boar_hackles": boarBristles(0xC8483C, 52), "season_boar_fury": boarFury(),
		"season_boar_icon": bossPortrait(0x7FA646, 104, -6, 0.47, whole),
	}
}

func boarBody() *canvas {
	c := newBossPart(290, 170)
	c.solid(fused(1, bentLine(-98, -14, 4, -126, -14, -122, -40, 2.5), leafShape(22, 12).rotated(-1.4).at(-122, -36)), boarMane, 1)
	body := fused(30, circle(66).at(26, -4), ellipse(58, 48).at(-48, 6))
	for x := -60.0; x < 50; x += 17 {
		body = body.union(taperedLine(x+8, 44, 10, x-4, 64+x*0.1, 1), 2)
	}
	c.solid(body, boarHide, 0)
	c.gradient(body, boarHide.mix(boarMane, 0.5), -60, boarHide.mix(wicker, 0.15), 30)
	c.shade(body, 12)
	rng := newRandom(51)
	for i := range 22 {
		x, y := -78+float64(i%8)*18+rng.between(-5, 5), -26+float64(i/8)*26+rng.between(-8, 8)
		c.tint(bentLine(x, y, 1.6, x-7, y+1, x-14, y+7, 0.4).intersect(body), ink, 0.4)
	}
	for _, x := range []float64{-58, -47, -36} {
		c.tint(leafShape(34, 4.5).rotated(1.95).at(x, -16), boarNose, 0.8)
	}
	return c
}

func boarBristles(color rgb, length float64) *canvas {
	c := newBossPart(250, 260)
	for x := -76.0; x < 70; x += 14 {
		y := -36 - 28*math.Exp(-(x-26)*(x-26)/3200)
		reach := length * (0.55 + 0.5*math.Exp(-(x-26)*(x-26)/4000) + 0.1*math.Sin(x))
		c.solid(bentLine(x, y+4, 11, x, y-reach*0.6, x-reach*0.45, y-reach-4, 0.8), color, 3)
	}
	return c
}

func boarHead() *canvas {
	c := newBossPart(250, 200)
	c.solid(bentLine(80, 22, 6, 112, 10, 106, -24, 1), cream.mix(boarHide, 0.3), 2)
	c.solid(leafShape(50, 26).rotated(-1.45).at(26, -32), boarMane, 3)
	c.solid(taperedLine(20, 34, 20, 74, 44, 8), boarHide.mix(boarMane, 0.4), 3)
	head := fused(20, circle(47).at(12, 0), taperedLine(30, 4, 32, 84, 18, 18))
	for _, y := range []float64{-6, 14, 34} {
		head = head.union(taperedLine(-18, y, 13, -48, y+12, 1), 2)
	}
	c.solid(head, boarHide.mix(wicker, 0.12), 8)
	c.solid(ellipse(12, 21).rotated(0.12).at(95, 18), boarNose, 4)
	c.fill(ellipse(2.4, 5).at(4.5, 0).paired().rotated(0.12).at(96, 18), ink)
	for _, x := range []float64{62, 72} {
		c.tint(bentLine(x, -8+(x-62)*0.4, 1.4, x-5, 0, x-3, 8, 0.5), ink, 0.6)
	}
	c.fill(bentLine(80, 37, 1.4, 52, 34, 38, 40, 1.8), ink)
	c.solid(bentLine(54, 36, 8, 84, 30, 78, -12, 1), cream, 3)
	ear := leafShape(54, 30).rotated(-2.1).at(4, -26)
	c.solid(ear, boarHide, 3)
	c.fill(ear.grown(-7), boarNose.mix(boarHide, 0.3))
	c.glaringEye(37, -11, 10.5, 0.5, 0xFFE8A0)
	return c
}

// boarFury lies over the head.
func boarFury() *canvas {
	c := newBossPart(250, 200)
	c.haze(37, -9, 44, 36, red, 0.9)
	c.glaringEye(37, -11, 12, 0.65, 0xFF5A3C)
	for i := range 4 {
		c.solid(bentLine(4, 14, 1.6, 4, 4, 14, 4, 1.6).rotated(0.3+float64(i)*math.Pi/2).at(66, -56), red, 0)
	}
	return c
}

func boarLeg() *canvas {
	c := newBossPart(56, 130)
	leg := fused(6, taperedLine(0, -4, 19, -3, 26, 11), taperedLine(-3, 26, 10, 0, 48, 9))
	c.fill(leg.grown(outlineWidth).intersect(box(30, 30, 0).at(0, 34)), ink)
	c.gradient(leg, boarHide.mix(wicker, 0.1), 0, boarMane, 50)
	c.solid(facets(-9, 47, 9, 47, 14, 58, -9, 58).grown(1), 0x2E2638, 2)
	c.fill(line(0.9, 3, 51, 5, 59), ink)
	return c
}
