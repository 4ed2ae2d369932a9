package main

import "math"

const (
	galeCloud rgb = 0xDCE6F0
	galeShade rgb = 0x7C8CB8
)

func galeSprites() map[string]*canvas {
	body, blowing := galeBody(), galeBlowing()
	streak := newBossPart(190, 44)
	wind := bentLine(-90, 10, 0.3, -10, 4, 66, 12, 2).union(whorl(1.8, 14, 1.2).rotated(-math.Pi/2).paired().intersect(box(20, 20, 0).at(19, 0)).at(66, -2), 0.01)
	streak.fill(wind, 0xFFFFFF)
	return map[string]*canvas{
		"season_gale_body": body, "season_gale_curl": galeCurl(), "season_gale_bolt": galeBolt(),
		"season_gale_smirk": galeSmirk(), "season_gale_cheeks": galeCheeks(), "season_gale_blowing": blowing,
		"season_gale_streak": streak, "season_gale_icon": bossPortrait(0x3F6E8C, 26, 0, 0.42, body, blowing),
	}
}

func galeBody() *canvas {
	c := newBossPart(380, 240)
	for _, tail := range [][3]float64{{-40, -176, -62}, {44, -160, 66}, {4, -184, 0}} {
		c.solid(bentLine(-50, tail[0], 30, -120, tail[0]+30, tail[1], tail[2], 1.5), galeCloud.mix(galeShade, 0.4), 6)
	}
	cloud := ellipse(84, 70)
	for i := range 11 {
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / 11)
		cloud = cloud.union(circle(31+7*math.Sin(float64(i)*2.4)).at(78*cos, 64*sin), 1)
	}
	c.fill(cloud.grown(outlineWidth), ink)
	c.gradient(cloud, galeCloud, -30, galeCloud.mix(galeShade, 0.55), 100)
	c.shade(cloud, 10)
	for _, curl := range [][3]float64{{-70, -34, 17}, {-30, -68, 13}, {-66, 42, 15}, {-16, 72, 11}} {
		c.tint(whorl(1.8, curl[2], 1.4).at(curl[0], curl[1]), galeShade, 0.8)
	}
	return c
}

func galeCurl() *canvas {
	c := newBossPart(80, 80)
	c.solid(circle(30), galeCloud, 6)
	c.fill(whorl(2.2, 27, 2), galeShade)
	return c
}

func galeBolt() *canvas {
	c := newBossPart(110, 220)
	c.haze(0, 52, 50, 56, gold, 0.5)
	c.solid(facets(-12, 0, 16, 0, 4, 36, 22, 36, -12, 100, -3, 54, -21, 54), gold, 3)
	return c
}

// galeFace has the brows and the nose, which every expression shares.
func galeFace(slope float64, eyesShut bool) *canvas {
	c := newBossPart(270, 170)
	for _, side := range []float64{-1, 1} {
		x := 30 + side*30
		if eyesShut {
			c.fill(line(2.8, x+side*12, -29, x-side*9, -19, x+side*13, -14), ink)
		} else {
			c.glaringEye(x, -20, 15, -side*slope, 0xFFFFFF)
		}
		c.solid(bentLine(x-side*14, -36+slope*10, 6, x+side*10, -42-slope*10, x+side*30, -44-slope*26, 1.5), 0xFFFFFF, 3)
	}
	return c
}

func (c *canvas) galeNose() {
	nose := fused(6, taperedLine(32, -12, 5, 42, 6, 11), circle(7).at(28, 10))
	c.fill(nose.grown(2).intersect(box(40, 20, 0).at(36, 12)), ink)
	c.fill(nose, galeCloud.mix(rose, 0.15))
	c.highlight(40, 2, 4)
}

func (c *canvas) galeCheek(x, y, r float64) {
	c.solid(circle(r).at(x, y), galeCloud, r/5)
	c.haze(x, y+2, r*0.9, r*0.9, rose, 0.7)
	c.highlight(x-r*0.4, y-r*0.4, r/5)
}

func galeSmirk() *canvas {
	c := galeFace(0.25, false)
	grin := ellipse(38, 26).at(32, 26).subtract(ellipse(60, 26).rotated(-0.12).at(26, 4))
	c.solid(grin, 0xFFFFFF, 0)
	for x := 8.0; x < 66; x += 13 {
		c.tint(line(0.9, x, 20, x+1, 56).intersect(grin), ink, 0.6)
	}
	c.galeNose()
	return c
}

func galeCheeks() *canvas {
	c := galeFace(0.1, true)
	c.galeCheek(84, 26, 33)
	c.galeCheek(-4, 30, 38)
	c.galeNose()
	c.solid(ellipse(9, 11).at(44, 38), galeCloud.mix(rose, 0.5), 2)
	c.fill(line(1.6, 38, 38, 50, 38), ink)
	return c
}

func galeBlowing() *canvas {
	c := galeFace(0.5, false)
	c.galeCheek(10, 34, 28)
	c.galeNose()
	c.solid(ellipse(19, 23).at(68, 36), galeCloud.mix(rose, 0.45), 4)
	c.fill(ellipse(10, 14).at(71, 36), ink)
	return c
}
