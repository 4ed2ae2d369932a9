package main

import "math"

const (
	queenYellow rgb = 0xF6C238
	queenBlack  rgb = 0x3E2C40
	queenRobe   rgb = 0xA82C50
)

func waspQueenSprites() map[string]*canvas {
	body, cape := queenBody(), queenCape()
	rage := newBossPart(200, 280)
	rage.haze(30, -62, 66, 50, red, 0.6)
	rage.queenEyes(0xFF4A3C, 0.7)
	return map[string]*canvas{
		"season_wasp_queen_body": body, "season_wasp_queen_tail": queenTail(), "season_wasp_queen_wing": queenWing(),
		"season_wasp_queen_sceptre": queenSceptre(), "season_wasp_queen_cape": cape, "season_wasp_queen_rage": rage,
		"season_wasp_queen_swarm": queenSwarm(), "season_wasp_queen_icon": bossPortrait(0x8C4A9E, 26, -70, 0.56, body),
	}
}

func queenBody() *canvas {
	c := newBossPart(200, 300)
	for _, x := range []float64{0, 16} {
		c.solid(line(2.6, x, 16, x+24, 42, x+14, 68, x+22, 76), queenYellow.mix(amber, 0.6), 0)
	}
	c.solid(ellipse(28, 34).rotated(0.3), queenBlack, 6)
	c.fill(leafShape(28, 10).rotated(1.9).at(14, -4), queenYellow)
	ruff := ellipse(34, 12).at(14, -26)
	for i := range 7 {
		ruff = ruff.union(circle(11).at(-18+float64(i)*11, -28+11*math.Sin(float64(i)*math.Pi/6)), 1)
	}
	c.solid(ruff, cream, 4)
	for i := range 4 {
		c.fill(leafShape(8, 4).rotated(1.57).at(-10+float64(i)*17, -23+5*math.Sin(float64(i)*math.Pi/3)), ink)
	}
	c.solid(bentLine(8, -88, 2.2, -14, -128, -34, -108, 1.4).union(circle(4).at(-34, -108), 1), queenBlack, 0)
	c.solid(bentLine(44, -88, 2.2, 68, -132, 84, -108, 1.4).union(circle(4).at(84, -108), 1), queenBlack, 0)
	c.solid(fused(18, ellipse(38, 28).at(26, -68), circle(13).at(34, -40)), queenYellow, 6)
	c.queenEyes(0x8ADCC0, 0.4)
	c.solid(fused(1, ellipse(5, 3).at(3.5, -1).paired(), ellipse(6, 3.6).at(0, 2)).at(34, -39), queenRobe, 1)
	c.fill(circle(1.5).at(47, -45), ink)
	c.coronet(24, -92, 25, -0.08)
	return c
}

func (c *canvas) queenEyes(iris rgb, slope float64) {
	c.glaringEye(12, -67, 15, slope, iris)
	c.glaringEye(49, -67, 12.5, -slope, iris)
	c.fill(line(1.4, -2, -76, -11, -78), ink)
	c.fill(line(1.4, 61, -74, 70, -77), ink)
}

func queenTail() *canvas {
	c := newBossPart(200, 310)
	c.solid(bentLine(-30, 104, 8, -24, 132, 0, 146, 0.6), cream, 2)
	tail := fused(18, ellipse(39, 50).rotated(0.3).at(-32, 56), circle(8), circle(10).at(-30, 104))
	c.solid(tail, queenYellow, 0)
	for radius := 34.0; radius < 120; radius += 29 {
		c.fill(circle(radius+7).subtract(circle(radius-6)).at(-10, -2).intersect(tail), queenBlack)
	}
	c.shade(tail, 10)
	c.highlight(-54, 36, 9)
	return c
}

func queenWing() *canvas {
	c := newBossPart(290, 220)
	for _, wing := range [][3]float64{{-3.05, 104, 17}, {-2.55, 142, 25}} {
		angle, length := wing[0], wing[1]
		pane := ellipse(length*0.36, wing[2]).at(length*0.62, 0).union(taperedLine(0, 0, 2, length/2, 0, wing[2]*0.7), 8).rotated(angle)
		c.tint(pane, 0xDCF0F8, 0.62)
		c.fill(pane.grown(2).subtract(pane), ink)
		for _, bend := range []float64{-12, 0, 12} {
			c.tint(bentLine(4, 0, 1, length/2, 0, length*0.92, bend*1.4, 0.5).rotated(angle).intersect(pane), ink, 0.4)
		}
	}
	return c
}

func queenSceptre() *canvas {
	c := newBossPart(190, 180)
	c.solid(line(3.4, 0, 0, 28, 18, 56, 0), queenYellow.mix(amber, 0.6), 1)
	c.solid(line(2.6, 50, 30, 68, -48), gold, 1)
	c.solid(circle(6).at(57, 0), queenBlack, 1)
	for i := range 3 {
		c.solid(ellipse(14-3*math.Abs(float64(i)-1), 5).rotated(0.22).at(68+float64(i)*2, -50-float64(i)*9), amber, 2)
	}
	return c
}

func queenCape() *canvas {
	c := newBossPart(270, 220)
	collar := facets(10, -20, -52, -50, -30, -62, -38, -92, -8, -86, 20, -60)
	c.solid(collar.grown(2), queenRobe, 5)
	cape := facets(0, -30, -50, -8, -122, 52, -104, 62, -98, 86, -70, 80, -50, 100, 6, 20).grown(4)
	c.solid(cape, queenRobe, 7)
	c.fill(line(5, -122, 52, -104, 62, -98, 86, -70, 80, -50, 100).intersect(cape), cream)
	return c
}

// queenSwarm has wasps far smaller than the one that falls, so that the two are not confused.
func queenSwarm() *canvas {
	c := newBossPart(240, 200)
	c.haze(0, 0, 118, 98, queenBlack, 0.5)
	for i := range 46 {
		sin, cos := math.Sincos(float64(i) * 2.4)
		reach := math.Sqrt(float64(i) / 46)
		x, y := 104*reach*cos, 82*reach*sin
		c.tint(ellipse(2.6, 4.6).rotated(-0.5).at(x-1, y-5), 0xFFFFFF, 0.75)
		wasp := ellipse(6, 3.2).rotated(sin*0.4).at(x, y)
		c.fill(wasp.grown(1.2), ink)
		c.fill(wasp.subtract(box(0.9, 6, 0).at(2, 0).paired().at(x, y)), queenYellow)
	}
	return c
}
