package main

import "math"

const (
	owlBrown rgb = 0x8A6660
	owlDark  rgb = 0x54405A
	owlPale  rgb = 0xE8D4BC
)

func owlSprites() map[string]*canvas {
	body, head := owlBody(), owlHead()
	spiral := newBossPart(50, 50)
	spiral.fill(circle(19), 0xFFF0B0)
	spiral.fill(whorl(2.2, 17, 2.4), violet)
	whole := newBossPart(240, 320).drawSprite(body, 0, 0, 1).drawSprite(head, 0, -56, 1)
	return map[string]*canvas{
		"season_owl_body": body, "season_owl_head": head, "season_owl_wing": owlWing(), "season_owl_spiral": spiral,
		"season_owl_wink": owlWink(), "season_owl_moon": owlMoon(),
		"season_owl_icon": bossPortrait(0x4A4A9C, 0, -60, 0.5, whole),
	}
}

func owlBody() *canvas {
	c := newBossPart(150, 250)
	for _, i := range []float64{-2, 2, -1, 1, 0} {
		c.solid(ellipse(11, 34).at(0, 40).rotated(i*0.25).at(0, 44), owlDark, 3)
	}
	body := ellipse(60, 70).at(0, 12)
	c.solid(body, owlBrown, 0)
	c.fill(ellipse(42, 56).at(0, 20), owlPale)
	for row := range 4 {
		for x := -27 + 9*float64(row%2); x < 30; x += 18 {
			c.fill(line(1.7, -4.5, 0, 0, 5, 4.5, 0).at(x*(1-float64(row)*0.06), 8+float64(row)*15), owlBrown)
		}
	}
	c.shade(body, 10)
	for toe := -1.0; toe <= 1; toe++ {
		c.solid(bentLine(24+toe*6, 76, 4.5, 24+toe*12, 86, 24+toe*9, 97, 1).paired(), gold, 1)
	}
	return c
}

func owlHead() *canvas {
	c := newBossPart(200, 170)
	head := fused(8, ellipse(68, 50), bentLine(40, -28, 18, 66, -42, 80, -74, 1).paired())
	c.solid(head, owlBrown, 8)
	c.fill(circle(33).at(29, 4).paired(), owlDark)
	c.fill(circle(30).at(29, 4).paired(), owlPale)
	for i := range 14 {
		c.tint(line(0.7, 23, 0, 29, 0).rotated(float64(i)*math.Pi/7).at(29, 4).paired(), owlBrown, 0.6)
	}
	c.fill(circle(21.5).at(29, 2).paired(), ink)
	c.gradient(circle(19).at(29, 2).paired(), amber, -12, gold, 14)
	c.fill(circle(9.5).at(28, 3).paired(), ink)
	for _, x := range []float64{-32, 24} {
		c.fill(circle(3.2).at(x, -1), 0xFFFFFF)
	}
	c.solid(bentLine(4, -8, 4, 34, -26, 72, -44, 1.5).union(bentLine(10, -13, 5, 34, -27, 56, -30, 3), 4).paired(), owlDark, 2)
	c.solid(facets(0, 2, 8, 14, 0, 36, -8, 14).grown(1), gold.mix(owlBrown, 0.3), 3)
	for _, spot := range [][2]float64{{0, -30}, {12, -38}, {0, -43}} {
		c.tint(ellipse(2, 3).at(spot[0], spot[1]).paired(), owlPale, 0.7)
	}
	return c
}

// owlWink lies over the head, and shuts one eye.
func owlWink() *canvas {
	c := newBossPart(120, 60)
	brow := facets(0, -3, 20, -13, 56, -24, 56, -40, 0, -40)
	c.fill(circle(22).at(29, 2).subtract(brow), owlBrown.mix(owlPale, 0.45))
	c.fill(bentLine(11, 6, 1.6, 29, 20, 48, 4, 2.2), ink)
	return c
}

func owlWing() *canvas {
	c := newBossPart(330, 200)
	for i := range 8 {
		angle, length := 1.05-float64(i)*0.19, 84+float64(i)*10
		feather := ellipse(length/2, 14).at(length/2, 0).rotated(angle)
		c.solid(feather, owlBrown, 3)
		for _, bar := range []float64{18, 38} {
			c.tint(feather.intersect(circle(length-bar+4)).subtract(circle(length-bar-4)), owlDark, 0.75)
		}
	}
	for i := range 6 {
		c.solid(ellipse(32+float64(i)*3, 12).at(34+float64(i)*3, 0).rotated(0.95-float64(i)*0.25), owlBrown.mix(owlPale, 0.4), 3)
	}
	c.solid(bentLine(0, 4, 22, 40, -26, 92, -30, 4), owlDark, 4)
	return c
}

// owlMoon is the dark moon behind the owl in the dead of night.
func owlMoon() *canvas {
	c := newBossPart(360, 360)
	c.glow(180, 0xE0A8FF, 1)
	c.tint(circle(116), 0xF0D8FF, 0.85)
	c.fill(circle(112).at(2, -1), 0x201840)
	for i := range 12 {
		c.tint(taperedLine(124, 0, 2.5, 140+14*float64(i%2), 0, 0.3).rotated(float64(i)*math.Pi/6), 0xF0D8FF, 0.6)
	}
	return c
}
