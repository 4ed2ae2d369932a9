package main

import "math"

// This file draws the platformer's tiles, and the scenery behind them.

// The sides of a tile of ground that are open to the air. Their sum is the tile's number in the sheet, from 0.
const (
	openLeft = 1 << iota
	openRight
	openTop
	openBottom
	groundTiles
)

func terrain() pixelArt {
	var cells []pixelArt
	for open := range groundTiles {
		cells = append(cells, groundTile(open))
	}
	const plank = `
		kkkkkkkkkkkkkkkk
		wwwwwwwkwwwwwwwk
		bwbbbbbkbbbwbbbk
		BBBBBBBkBBBBBBBk
		kkkkkkkkkkkkkkkk`
	const spikes = `
		..c....c....c.
		..s....s....s.
		.ssS..ssS..ssS
		.ssS..ssS..ssS
		sssSSsssSSsssS
		ssSSSssSSSssSS`
	const tuft = "...l.....l.. l..g..l..g.. g.gg..g.gg.l ggGg.gGgGg.g"
	const flowers = ".p........ pyp....c.. .p....cyc. .g.....c.. .g.g...g.. .gG..g.g.. .G....GG.."
	const bush = `
		.....llll.......
		...lllgggl.lll..
		..llgggggglgggl.
		.lgggrggggggggg.
		.lggggggGgggrggG
		lgggggggggggggGG
		gggGgggrgggGgGGG
		GgGGGggggGGGGGGG
		GGGGGGGGGGGGGGGG`
	const sign = "wwwwwwwwwb wbbbbbcbbb wbccccccbb wbbbbbcbbb bBBBBBBBBB ....bB.... ....bB.... ....bB.... ....bB...."
	const pebble = "..sss.. .ssSSS. sSSSSSS"
	c := platformerPalette()
	return grid(8, append(cells,
		newCell().with(c, 0, 0, plank),
		newCell().with(c, 1, 10, spikes).outlined(),
		newCell().with(c, 2, 12, tuft),
		newCell().with(c, 3, 9, flowers),
		newCell().with(c, 0, 7, bush),
		newCell().with(c, 3, 7, sign).outlined(),
		groundTile(0).with(c, 5, 6, pebble),
		soil(0x4A2A3C, 0x3E2238, 0x553244),
	))
}

func soil(base, dark, light rgb) pixelArt {
	tile := newCell()
	for y := range cellSize {
		for x := range cellSize {
			tile.set(x, y, base)
		}
	}
	specks := palette{'d': dark, 'l': light}
	return tile.with(specks, 2, 2, "ll dd").with(specks, 11, 5, "d").with(specks, 6, 9, "l").with(specks, 11, 12, "lll ddd").with(specks, 2, 13, "d")
}

// groundTile has grass on its top and a line of ink on each side, where those are open.
func groundTile(open int) pixelArt {
	const dark rgb = 0x683A3A
	const last, far = cellSize - 1, cellSize
	grassDepth := [8]int{5, 6, 6, 5, 4, 5, 5, 4}
	colors := platformerPalette()
	distance := func(side, pixels int) int {
		if open&side == 0 {
			return far
		}
		return pixels
	}
	earth, tile := soil(0x84503E, dark, 0x9E6648), newCell()
	for y := range cellSize {
		for x := range cellSize {
			fromTop := distance(openTop, y)
			across := min(distance(openLeft, x), distance(openRight, last-x))
			down := min(fromTop, distance(openBottom, last-y))
			depth := grassDepth[x%len(grassDepth)]
			switch {
			case across+down < 2: // An open corner is rounded.
			case across == 0 || down == 0 || across+down == 2:
				tile.set(x, y, ink)
			case fromTop <= 2:
				tile.set(x, y, colors['l'])
			case fromTop < depth:
				tile.set(x, y, colors['g'])
			case fromTop == depth:
				tile.set(x, y, colors['G'])
			case fromTop == depth+1 || across == 1 || down <= 2:
				tile.set(x, y, dark)
			default:
				tile.Set(x, y, earth.At(x, y))
			}
		}
	}
	return tile
}

// Each strip of scenery joins up with a copy of itself on either side.
const stripWidth, stripHeight = 256, 192

// fillBelow colours each column of a strip from a skyline down, with a lighter rim.
func (p pixelArt) fillBelow(skyline func(x int) float64, rim, body rgb) pixelArt {
	for x := range stripWidth {
		top := int(math.Round(skyline(x)))
		for y := top; y < stripHeight; y++ {
			p.set(x, y, body)
		}
		p.set(x, top, rim)
	}
	return p
}

// ripple is a sine wave that fits a strip a whole number of times.
func ripple(x, times int, phase float64) float64 {
	return math.Sin(2*math.Pi*float64(x*times)/stripWidth + phase)
}

func hillStrip() pixelArt {
	far := func(x int) float64 { return 34 + 16*ripple(x, 1, 0) + 9*ripple(x, 3, 1) + 2*ripple(x, 8, 0) }
	near := func(x int) float64 { return 66 + 10*ripple(x, 2, 2) + 5*ripple(x, 5, 0) }
	return newPixelArt(stripWidth, stripHeight).fillBelow(far, 0xE8B4C0, 0xB894BC).fillBelow(near, 0xB89CC4, 0x8C80B0)
}

func woodStrip() pixelArt {
	// A row of firs is the highest of their jagged outlines.
	firs := func(seed uint64, highest float64) func(x int) float64 {
		const spacing = 16
		rng := newRandom(seed)
		var tips [stripWidth / spacing]struct{ x, y float64 }
		for i := range tips {
			tips[i].x = math.Round(float64(i*spacing) + rng.between(0, 8))
			tips[i].y = highest + rng.between(0, 26)
		}
		return func(x int) float64 {
			top := float64(stripHeight)
			for _, tip := range tips {
				away := math.Abs(math.Remainder(float64(x)-tip.x, stripWidth))
				top = min(top, tip.y+2*away+4*math.Floor(away/3))
			}
			return top
		}
	}
	return newPixelArt(stripWidth, stripHeight).fillBelow(firs(1, 4), 0x78889C, 0x5C7090).fillBelow(firs(2, 34), 0x54788A, 0x3E5C78)
}

func cloudStrip() pixelArt {
	strip := newPixelArt(stripWidth, stripHeight)
	for _, cloud := range []struct{ left, base, puffs int }{{14, 44, 5}, {120, 84, 3}, {186, 24, 4}} {
		for puff := range cloud.puffs {
			radius := 6 + 8*math.Sin(math.Pi*(float64(puff)+0.3)/float64(cloud.puffs))
			centreX := cloud.left + 11*puff
			for y := cloud.base - 20; y < cloud.base; y++ {
				for x := centreX - 15; x <= centreX+15; x++ {
					if math.Hypot(float64(x-centreX), float64(y-cloud.base+2)) < radius {
						strip.set(x, y, cream.mix(0xF4C0C0, float64((y-cloud.base+6)/3)))
					}
				}
			}
		}
	}
	return strip
}
