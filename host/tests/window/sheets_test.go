package window

import (
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

func TestFramesAreCrispAtWholeScalesAndPositions(t *testing.T) {
	d := desktop.New(t)
	d.Save("assets/grid.png", art(t, 1, "mmmmmmm", "mrgmycm", "mbwmw.m", "mmmmmmm"))
	d.Save("assets/fine@2x.png", art(t, 1, "rgbwyyyy", "gbwryyyy"))
	d.Save("assets/plain.png", art(t, 1, "rg", "bw"))
	d.Save("assets/odd.png", art(t, 1, "rgb", "w.y", "cmr"))
	d.Save("assets/trimmed.png", art(t, 1, "rgmb"))
	d.Save("assets/trimmed.json", `{ "frames": {
		"stand": { "frame": { "x": 3, "y": 0, "w": 1, "h": 1 }, "spriteSourceSize": { "x": 3, "y": 1, "w": 1, "h": 1 }, "sourceSize": { "w": 4, "h": 2 } },
		"kick": { "frame": { "x": 0, "y": 0, "w": 2, "h": 1 }, "spriteSourceSize": { "x": 1, "y": 0, "w": 2, "h": 1 }, "sourceSize": { "w": 4, "h": 2 } }
		}, "meta": { "size": { "w": 4, "h": 1 } } }`)
	s := capture(d, `
		game.sprite("grid", { frame_width = 2, frame_height = 2, margin = 1, spacing = 1, pixels = true })
		game.sprite("fine", { frame_width = 2, pixels = true })
		game.sprite("odd", { pixels = true })
		game.sprite("trimmed", { pixels = true })
		game.sprite("absent", { frame_width = 4, frame_height = 4, pixels = true })
		local swarm = game.swarm()
		swarm:add { x = 100, y = 400 }
		swarm:add { x = 200, y = 400 }
		function snapshot()
			return {
				{ sprite = "grid", x = 100, y = 100 },
				{ sprite = "grid", frame = 2, x = 200, y = 100, scale = 7 },
				{ sprite = "grid", flip_x = true, x = 300, y = 100, scale = 4 },
				{ sprite = "grid", flip_y = true, x = 400, y = 100, scale = 4 },
				{ sprite = "grid", angle = math.pi / 2, x = 500, y = 100, scale = 4 },
				{ shape = "group", x = 500, scale = 5, clip = { 0, 0, 99, 99 }, items = { { sprite = "grid", x = 20, y = 20 } } },
				{ sprite = "fine", x = 100, y = 200, scale = 6 },
				{ sprite = "odd", x = 200, y = 200, scale = 3 },
				{ sprite = "odd", x = 304.5, y = 204.5, scale = 3 },
				{ sprite = "trimmed", x = 100, y = 300, scale = 2 },
				{ sprite = "trimmed", frame = "kick", x = 200, y = 300, scale = 2 },
				{ sprite = "trimmed", flip_x = true, x = 300, y = 300, scale = 2 },
				{ sprite = "grid", frame = 2, swarm = swarm, scale = 3 },
				{ sprite = "absent", frame = 9, x = 100, y = 500, scale = 10 },
				{ sprite = "plain", frame = 2, flip_x = true, x = 200, y = 500 },
				{ shape = "rect", x = 300, y = 500, w = 4, h = 2, color = "#00ffff" },
			}
		end`, 1, 1280)[0]
	s.wantArt("the first frame", 99, 99, 1, "rg", "bw")
	s.wantArt("the second frame", 193, 93, 7, "yc", "w.")
	s.wantArt("flip_x", 296, 96, 4, "gr", "wb")
	s.wantArt("flip_y", 396, 96, 4, "bw", "rg")
	s.wantArt("a quarter turn", 496, 96, 4, "br", "wg")
	s.wantArt("a frame in a zoomed and clipped group", 595, 95, 5, "rg", "bw")
	s.wantArt("a frame at @2x", 94, 197, 3, "rgbw", "gbwr")
	s.wantArt("an odd size by its centre", 195, 195, 3, "rgb", "w.y", "cmr")
	s.wantArt("an odd size by its corner", 300, 200, 3, "rgb", "w.y", "cmr")
	s.wantArt("a trimmed frame", 96, 298, 2, "....", "...b")
	s.wantArt("a frame by its name", 196, 298, 2, ".rg.", "....")
	s.wantArt("a trimmed frame, flipped", 296, 298, 2, "....", "b...")
	s.wantArt("a swarm's first body", 97, 397, 3, "yc", "w.")
	s.wantArt("a swarm's second body", 197, 397, 3, "yc", "w.")
	s.wantArt("the placeholder", 80, 480, 10, "m.m.", ".m.m", "m.m.", ".m.m")
	s.wantArt("a sprite that is not declared", 199, 499, 1, "rg", "bw")
	s.wantArt("a shape among frames", 298, 499, 2, "cc")
	d.AwaitText(&d.Stderr, `sprite "absent": there is no such`)
}

func TestAFrameTakesNoColourFromItsNeighboursOrFromClearPixels(t *testing.T) {
	d := desktop.New(t)
	for _, name := range []string{"sharp", "smooth"} {
		d.Save("assets/"+name+".png", art(t, 13, "rrr", "rgr", "rrr"))
		d.Save("assets/"+name+"_ring.png", art(t, 2, ".....", ".www.", ".w.w.", ".www.", "....."))
	}
	s := capture(d, `
		for _, name in ipairs { "sharp", "smooth" } do
			game.sprite(name, { frame_width = 13, frame_height = 13, pixels = name == "sharp" })
			game.sprite(name .. "_ring", { pixels = name == "sharp" })
		end
		function snapshot()
			local items = { { shape = "rect", x = 640, y = 560, w = 1280, h = 320 } }
			for i, scale in ipairs { 0.05, 0.13, 0.3, 0.5, 0.77, 1, 1.5, 2.37, 4 } do
				for row, name in ipairs { "sharp", "sharp", "smooth", "smooth" } do
					local x, y, angle = i * 100.37, row * 80.21, row % 2 * 0.4
					items[#items + 1] = { sprite = name, frame = 5, x = x, y = y, scale = scale, angle = angle }
					items[#items + 1] = { sprite = name .. "_ring", x = x, y = y + 360, scale = scale, angle = angle }
				end
			end
			return items
		end`, 1, 1280)[0]
	s.want("green among red frames", image.Rect(0, 0, 1280, 400), func(_, _ int, c color.NRGBA) bool { return c.R == 0 })
	s.want("white on white", image.Rect(0, 400, 1280, 720), func(_, _ int, c color.NRGBA) bool { return c.R >= 254 })
	for i := 3; i <= 9; i++ {
		for row := 1; row <= 4; row++ {
			if c := s.at(int(float64(i)*100.37), int(float64(row)*80.21)); c != inkOf('g') {
				t.Errorf("the middle of sprite %d in row %d is %v", i, row, c)
			}
		}
	}
}

// With plain nearest sampling, a line's width and place would jump by a whole pixel as it moves.
func TestPixelArtGlidesAndKeepsItsWeight(t *testing.T) {
	d := desktop.New(t)
	d.Save("assets/line.png", art(t, 1, "...w....", "...w....", "...w....", "...w....", "...w....", "...w....", "...w....", "...w...."))
	scales := []float64{0.75, 1, 1.5, 2.6, 5}
	shots := capture(d, `
		game.sprite("line", { pixels = true })
		local map = game.tilemap(1, 1)
		map:set(1, 1, 1)
		function snapshot()
			local items = {}
			for row, scale in ipairs { 0.75, 1, 1.5, 2.6, 5 } do
				local x, y = 100 + game.tick * 0.15, row * 100
				items[#items + 1] = { sprite = "line", x = x, y = y, scale = scale }
				items[#items + 1] = { shape = "tiles", map = map, sheet = "line", x = x + 200 - 4 * scale, y = y - 4 * scale, scale = scale }
			end
			return items
		end`, 7, 1280)
	for _, s := range shots {
		for row, scale := range scales {
			for _, left := range []int{80, 280} {
				var weight, moment float64
				greys := 0
				for x := left; x < left+40; x++ {
					light := float64(s.at(x, 100*(row+1)).R) / 255
					weight += light
					moment += light * (float64(x) + 0.5)
					if light > 0 && light < 1 {
						greys++
					}
				}
				middle := float64(left+20) + float64(s.tick)*0.15 - scale/2
				if math.Abs(weight-scale) > 0.04 || math.Abs(moment/weight-middle) > 0.2 || greys > 2 {
					t.Errorf("at tick %d and scale %v, the line near %d weighs %.2f, is at %.2f and not %.2f, and has %d grey pixels",
						s.tick, scale, left+20, weight, moment/weight, middle, greys)
				}
			}
		}
	}
}

func TestARepaintedSheetShowsWithoutAReload(t *testing.T) {
	d := desktop.New(t)
	d.Save("assets/pair.png", art(t, 4, "rg"))
	d.Save("main.lua", testkit.MainLua(`
		local pair = game.sprite("pair", { frame_width = 4, pixels = true })
		local map = game.tilemap(2, 1)
		map:fill(1, 1, 2, 1, 2)
		function reloaded() print("reloaded with", pair.frames) end
		function snapshot()
			return { { sprite = "pair", x = 100, y = 300, scale = 10 }, { shape = "tiles", map = map, sheet = "pair", x = 200, y = 300, scale = 10 } }
		end`))
	d.Play()
	d.AwaitColor(desktop.Green)
	d.Save("assets/pair.png", art(t, 4, "bc"))
	frame, tiles := d.AwaitColor(desktop.Blue), d.AwaitColor(desktop.Cyan)
	if frame != image.Rect(80, 280, 120, 320) || tiles != image.Rect(200, 300, 280, 340) {
		t.Errorf("the frame is at %v, and the tiles at %v", frame, tiles)
	}
	d.Save("assets/pair.png", art(t, 4, "bcm"))
	d.AwaitText(&d.Stdout, "reloaded with\t3")
	if strings.Contains(d.Stdout.String(), "reloaded with\t2") {
		t.Error("repainting reloaded the scripts")
	}
}
