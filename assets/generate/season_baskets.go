package main

import "math"

// seasonBaskets all have the wicker basket's size and rim, so that the same lid fits them.
func seasonBaskets() map[string]*canvas {
	return map[string]*canvas{
		"season_pail": pail(), "season_tray": tray(), "season_hamper": hamper(), "season_barrow": barrow(),
		"season_basket_two": secondBasket(),
	}
}

func basketCanvas() *canvas { return newCanvas(148, 76, objectDensity) }

func basketRim() shape { return box(68, 6.5, 6.5).at(0, -26) }

func pail() *canvas {
	c := basketCanvas()
	body := facets(-62, -26, 62, -26, 49, 30, -49, 30)
	c.solid(body, tinplate, 0)
	c.tint(facets(-47, -20, -36, -20, -29, 30, -37, 30), cream, 0.6)
	c.tint(merged(body.between(-8, -5.5), body.between(13, 15.5)), ink, 0.3)
	c.shade(body, 10)
	c.solid(box(52, 2.5, 2.5).at(0, 30), tinplate.mix(ink, 0.2), 1)
	c.solid(bentLine(-55, -11, 1.3, 0, 58, 55, -11, 1.3), tinplate.mix(cream, 0.5), 0)
	c.solid(spots(3.5, -55, -11, 55, -11), gold, 1)
	c.solid(basketRim(), tinplate.mix(cream, 0.35), 3)
	return c
}

func tray() *canvas {
	c := basketCanvas()
	c.solid(line(2.4, -46, 18, 46, 18), bark, 0)
	c.solid(taperedLine(42, -4, 5, 54, 29, 3.2).paired(), timber.mix(bark, 0.4), 2)
	body := facets(-63, -24, 63, -24, 56, -3, -56, -3).grown(2)
	c.solid(body, 0x3F8C86, 4)
	for x := -24.0; x <= 24; x += 12 {
		c.fill(box(2.6, 2.6, 0.5).rotated(math.Pi/4).at(x, -11), cream)
	}
	c.fill(box(9, 2.8, 2.8).at(45, -10).paired(), ink)
	c.solid(basketRim(), timber.mix(cream, 0.35), 3)
	return c
}

func hamper() *canvas {
	c := basketCanvas()
	body := box(63, 29, 7).at(0, 3)
	c.solid(body, timber, 0)
	for x := -56.0; x <= 56; x += 8 {
		c.tint(line(0.8, x, -20, x, 32).intersect(body), bark, 0.7)
	}
	c.shade(body, 8)
	c.solid(box(5, 26, 1).at(43, 6).paired(), bark, 1)
	c.fill(box(5.5, 5.5, 1.5).at(43, 16).paired().edge(2.8), ink)
	c.fill(box(5.5, 5.5, 1.5).at(43, 16).paired().edge(1.4), gold)
	cloth := facets(-65, -24, 65, -24, 62, 2, 36, -12, 0, 6, -36, -12, -62, 2)
	c.solid(cloth, cream, 0)
	for at := -64.0; at <= 64; at += 16 {
		c.tint(box(4, 40, 0).at(at, 0).intersect(cloth), red, 0.55)
		c.tint(cloth.between(at-1, at+7), red, 0.55)
	}
	c.solid(basketRim(), timber.mix(cream, 0.2), 3)
	return c
}

func barrow() *canvas {
	c := basketCanvas()
	c.solid(line(2.4, -46, 8, -42, 30, -22, 10), tinplate, 0)
	c.solid(line(3, -67, -4, -48, 6, 44, 16), timber, 1)
	body := facets(-58, -24, 61, -24, 36, 9, -43, 7).grown(3)
	c.solid(body, 0x5C9E58, 7)
	c.fill(spots(1.4, -50, -13, -34, -13, 34, -13, 48, -13), cream)
	wheel := circle(16).at(46, 16)
	c.solid(wheel, bark, 2)
	c.fill(wheel.grown(-4), ink)
	c.fill(star(6, 12, 1.5, 1.5, 0.1).at(46, 16), wicker)
	c.fill(circle(3.6).at(46, 16), red)
	c.solid(basketRim(), 0x86C06E, 3)
	return c
}

// secondBasket is player 2's. It is a round bowl on a foot, with a herringbone weave, ring handles and a striped rim.
func secondBasket() *canvas {
	const paint rgb = 0x7FC4E8
	c := basketCanvas()
	c.solid(circle(8).at(60, -3).edge(1.6).paired(), wicker, 0)
	c.solid(box(36, 4, 3).at(0, 28), wicker, 2)
	body := ellipse(62, 53).at(0, -24).between(-26, 30)
	c.solid(body, paint.mix(ink, 0.65), 0)
	for row := range 6 {
		for column := -7; column <= 7; column++ {
			slant := 0.55 * float64(1-row%2*2)
			strand := box(8, 2.9, 2.9).rotated(slant).at(float64(column)*12.5, -15+float64(row)*9)
			c.fill(strand.intersect(body), paint)
			c.tint(strand.subtract(strand.at(0, 1.6)).intersect(body), cream, 0.45)
		}
	}
	c.shade(body, 8)
	c.solid(basketRim(), cream, 3)
	for x := -60.0; x <= 60; x += 20 {
		c.fill(line(3.6, x-4, -35, x+4, -17).intersect(basketRim()), paint.mix(ink, 0.35))
	}
	return c
}
