package main

import "math"

// heapSigns are the marks around the heap, and the small signs of the HUD. The white ones are for the rules to tint.
func heapSigns() map[string]*canvas {
	return map[string]*canvas{
		"heap_fan": swingFan(), "heap_mark": tippingMark(), "heap_alarm": alarmSign(), "heap_blight": blight(),
		"heap_snail": pouringSnail(), "heap_halo": rescueHalo(), "heap_spot": landingSpot(),
		"heap_spark": countSpark(), "heap_rays": countRays(),
		"season_yes": yesSign(), "season_no": noSign(),
		"season_player_1": playerOneTag(), "season_player_2": playerTwoTag(),
	}
}

const untinted rgb = 0xFFFFFF

// swingFan is the room that a heap sweeps. Its sides curve as the heap bends.
func swingFan() *canvas {
	c := newCanvas(200, 200, 2)
	c.paint(box(100, 100, 0), func(x, y float64) (rgb, float64) {
		height := (100 - y) / 200
		inside := 22 + 76*math.Pow(height, 1.7) - math.Abs(x)
		belowTop := y + 98 - 14*x*x/1e4
		rim := math.Exp(-min(inside, 2*belowTop) / 7)
		return untinted, clamp(inside) * clamp(belowTop) * height * (0.42 + 0.55*clamp(rim))
	})
	return c
}

// tippingMark stands to the right of a heap, and points at it.
func tippingMark() *canvas {
	c := newCanvas(68, 52, 3)
	mark := facets(1, 0, 27, -17, 21, 0, 27, 17).grown(2)
	c.fill(mark.grown(outlineWidth), ink)
	c.fill(mark, untinted)
	return c
}

func alarmSign() *canvas {
	c := newCanvas(52, 52, 3)
	c.solid(star(9, 22, 13, 1, 1), cream, 0)
	c.fill(taperedLine(0, -10, 3.8, 0, 2, 2.2), red)
	c.fill(circle(3).at(0, 9.5), red)
	return c
}

// blight is laid over a fruit that has been stung.
func blight() *canvas {
	c := newCanvas(40, 48, 3)
	for _, spot := range [][3]float64{{-6, 3, 4.5}, {6, 7, 3.2}, {4, -3, 2.4}} {
		c.fill(circle(spot[2]+1.2).at(spot[0], spot[1]), lime.mix(bark, 0.35))
		c.fill(circle(spot[2]).at(spot[0], spot[1]), ink.mix(bark, 0.4))
	}
	for _, x := range []float64{-11, 11} {
		c.tint(line(1.1, x, -8, x+2.5, -12, x-1.5, -16, x+1, -21), lime, 0.9)
	}
	return c
}

func pouringSnail() *canvas {
	c := newCanvas(60, 48, 3)
	for _, x := range []float64{15, 23} {
		c.solid(taperedLine(18, -2, 1, x, -14, 2), cream, 0)
	}
	c.solid(taperedLine(-24, 16, 1.5, 14, 13, 5).union(taperedLine(14, 13, 5, 19, -1, 5), 3), cream.mix(wicker, 0.3), 2)
	c.solid(circle(14).at(-4, 0), amber, 4)
	var spiral []float64
	for turn := 0.0; turn < 11; turn += 0.4 {
		spiral = append(spiral, -4+turn*math.Cos(turn), turn*math.Sin(turn))
	}
	c.fill(line(1, spiral...), bark)
	c.fill(circle(1.3).at(20, -1), ink)
	return c
}

func rescueHalo() *canvas {
	c := newCanvas(110, 110, 2)
	c.glow(55, cream, 1.2)
	for i := range 4 {
		from := float64(i) * math.Pi / 2
		c.solid(arc(2.2, 30, from, from+1.05), untinted, 0)
	}
	return c
}

func landingSpot() *canvas {
	c := newCanvas(52, 20, 2)
	c.tint(ellipse(22, 6), cream, 0.45)
	c.fill(ellipse(22, 6).subtract(ellipse(18, 3.5)), cream)
	return c
}

func countSpark() *canvas {
	c := newCanvas(28, 28, 3)
	c.fill(star(4, 12, 2.6, 0.3, 3), untinted)
	return c
}

func countRays() *canvas {
	c := newCanvas(200, 200, 2)
	c.paint(circle(99), func(x, y float64) (rgb, float64) {
		ray := clamp(0.5 + 4*math.Sin(12*math.Atan2(y, x)))
		return gold, (0.3 + 0.7*ray) * math.Pow(clamp(1-math.Hypot(x, y)/99), 1.3)
	})
	return c
}

func yesSign() *canvas {
	c := newCanvas(36, 36, 3)
	c.solid(circle(14), green, 3)
	c.fill(line(2.6, -7, 0, -2, 6, 7, -6), cream)
	return c
}

func noSign() *canvas {
	c := newCanvas(36, 36, 3)
	c.solid(box(13, 13, 4), red, 3)
	c.fill(line(2.6, -6, -6, 6, 6), cream)
	c.fill(line(2.6, -6, 6, 6, -6), cream)
	return c
}

// The players' tags differ in shape and numeral as well as in colour.
func playerOneTag() *canvas {
	c := newCanvas(40, 40, 3)
	c.solid(circle(14), gold, 3)
	c.fill(line(2.3, -4.5, -4, 1, -8, 1, 8), ink)
	return c
}

func playerTwoTag() *canvas {
	c := newCanvas(44, 44, 3)
	c.solid(box(13.5, 13.5, 3).rotated(math.Pi/4), ice, 3)
	c.fill(arc(2.1, 4.4, -math.Pi, 0.6).at(0, -3).union(line(2.1, 3.6, -0.5, -4.5, 7, 5, 7), 0.01), ink)
	return c
}
