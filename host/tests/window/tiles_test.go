package window

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"windfall/host/tests/internal/desktop"
)

func TestTilesAreFlippedAndAlignedAsInTiled(t *testing.T) {
	d := desktop.New(t)
	d.Save("assets/square.png", art(t, 1, "rgyy", "bwyy"))
	d.Save("assets/tall.png", art(t, 1, "rg", "bw", "yc", "m."))
	shots := capture(d, `
		game.sprite("square", { frame_width = 2, pixels = true })
		game.sprite("tall", { pixels = true })
		game.sprite("absent", { frame_width = 4, frame_height = 4, pixels = true })
		local trees = game.tilemap(3, 1)
		trees:set(2, 1, 1)
		trees:set(3, 1, 1, { flip_diagonal = true })
		function init()
			state.map = game.tilemap(8, 2)
			for i = 0, 7 do
				state.map:set(i + 1, 1, 1, { flip_x = i % 2 == 1, flip_y = i % 4 >= 2, flip_diagonal = i >= 4 })
			end
			state.far = game.tilemap(60000, 2)
			state.far:set(59999, 2, 1)
		end
		function update()
			state.map:set(2, 2, 2)
			state.map:set(8, 1, 0)
			trees:set(1, 1, 1)
			trees:set(2, 1, 0)
		end
		function snapshot()
			return {
				{ shape = "tiles", map = state.map, sheet = "square", x = 100, y = 100, scale = 3 },
				{ shape = "tiles", map = trees, sheet = "tall", tile_width = 2, tile_height = 2, x = 100, y = 200, scale = 4 },
				{ shape = "tiles", map = trees, sheet = "square", tile_width = 3, tile_height = 3, x = 100, y = 300, scale = 4 },
				{ shape = "tiles", map = trees, sheet = "absent", x = 100, y = 400, scale = 10 },
				{ shape = "group", x = 100 - 59998 * 2 * 5, y = 490, scale = 5, items = { { shape = "tiles", map = state.far, sheet = "square" } } },
			}
		end`, 2, 1280)
	const upper, lower = "rggrbwwbrbbrgwwg", "bwwbrggrgwwgrbbr"
	empty := strings.Repeat(".", 16)
	shots[0].wantArt("the eight flips", 100, 100, 3, upper, lower, empty, empty)
	s := shots[1]
	s.wantArt("a changed map", 100, 100, 3, upper[:14]+"..", lower[:14]+"..", "..yy"+empty[4:], "..yy"+empty[4:])
	s.wantArt("frames larger than their cells", 100, 192, 4, "rg......", "bw......", "yc..rbym", "m...gwc.")
	s.wantArt("frames smaller than their cells", 100, 300, 4, ".........", "rg....rb.", "bw....gw.")
	s.wantArt("the far end of a long map", 100, 500, 5, "rg", "bw")
	if c := s.at(105, 405); c.R < 200 || c.G != 0 || c.B < 200 {
		t.Errorf("a tile of a missing sheet is %v", c)
	}
}

func TestTilesHaveNoSeams(t *testing.T) {
	const main = `
		game.sprite("sharp", { frame_width = 11, frame_height = 11, pixels = true })
		game.sprite("smooth", { frame_width = 11, frame_height = 11 })
		local whole, even, odd = game.tilemap(300, 300), game.tilemap(300, 300), game.tilemap(300, 300)
		whole:fill(1, 1, 300, 300, 5)
		for column = 1, 300 do
			(column % 2 == 0 and even or odd):fill(column, 1, 1, 300, 5, { flip_diagonal = column % 3 == 0 })
		end
		function snapshot()
			local items = { { shape = "rect", color = "#0000ff", x = 640, y = 360, w = 1280, h = 720 } }
			local scale = ({ 0.09, 0.4, 0.83, 1, 2.37, 17.3 })[game.tick + 1]
			for i = 0, 15 do
				local sheet = i % 2 == 0 and "sharp" or "smooth"
				local function layer(map, opacity)
					return { shape = "tiles", map = map, sheet = sheet, x = -1650.3, y = -1650.7, opacity = opacity }
				end
				local function row()
					local frames = {}
					for n = 0, 168 do
						frames[n + 1] = { sprite = sheet, frame = 5, x = (n % 13 - 6.2) * 11, y = (math.floor(n / 13) - 6.4) * 11 }
					end
					return frames
				end
				local layers = ({ layer(whole), layer(whole, 0.5), { layer(even), layer(odd) }, row() })[math.floor(i / 4) + 1]
				local turned = { shape = "group", scale = scale, angle = i % 4 >= 2 and 0.3 or 0, items = layers }
				items[i + 2] = { shape = "group", x = i % 4 * 200 + 100, y = math.floor(i / 4) * 150 + 100, clip = { -70, -70, 140, 140 }, items = turned }
			end
			return items
		end`
	d := desktop.New(t)
	d.Save("assets/sharp.png", art(t, 11, "rrr", "rgr", "rrr"))
	d.Save("assets/smooth.png", art(t, 11, "rrr", "rgr", "rrr"))
	const width = 1013
	isNear := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 2 }
	for _, s := range capture(d, main, 6, width) {
		for i := range 16 {
			what := []string{"a map", "a clear map", "two maps side by side", "sprites side by side"}[i/4]
			want := inkOf('g')
			if i/4 == 1 {
				want = color.NRGBA{G: 128, B: 127}
			}
			// Sprites of only a few pixels keep their weight, and not their seams shut.
			if i/4 == 3 && s.tick < 3 {
				continue
			}
			middle := image.Pt(i%4*200+100, i/4*150+100).Mul(width).Div(1280)
			s.want(what, image.Rect(-35, -35, 35, 35).Add(middle), func(_, _ int, c color.NRGBA) bool {
				return c.R == 0 && isNear(c.G, want.G) && isNear(c.B, want.B)
			})
		}
	}
}
