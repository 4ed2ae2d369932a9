package bench

import (
	"fmt"
	"image/color"
	"path/filepath"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/measure"
)

// scrollingMap is the scene of testdata/tiles-love. It takes the scale, and whether a tile changes in each step.
const scrollingMap = `
	local SIDE, SCALE, DIGS = 1000, %d, %v
	game.sprite("terrain", { frame_width = 16, frame_height = 16, pixels = true })

	function init()
		state.map, state.x, state.y = game.tilemap(SIDE, SIDE), 0, 0
		for top = 1, SIDE, 20 do
			for column = 1, SIDE do state.map:fill(column, top, 1, 20, (column * 7 + top) %% 64 + 1) end
		end
	end

	function update()
		state.prev_x, state.prev_y = state.x, state.y
		state.x, state.y = (state.x + 4 / SCALE) %% 14000, (state.y + 2.5 / SCALE) %% 14000
		if DIGS then state.map:set(math.floor(state.x / 16) + 9, math.floor(state.y / 16) + 9, game.tick %% 64 + 1) end
	end

	function snapshot()
		return { {
			shape = "tiles", map = state.map, sheet = "terrain", scale = SCALE, x = -state.x * SCALE, y = -state.y * SCALE,
			prev_x = -(state.prev_x or 0) * SCALE, prev_y = -(state.prev_y or 0) * SCALE,
		} }
	end`

// BenchmarkTilesBesideLOVE scrolls a map of 1,000×1,000 tiles, and is measured as the rain is. LÖVE fills its batch in
// each frame. A map that never changes is also set beside a lazy LÖVE, which does so only when other tiles come into sight.
// With few tiles in sight, that compares little but what an empty frame costs in each, so it has no target.
func BenchmarkTilesBesideLOVE(b *testing.B) {
	// A frame costs so little that only a long run stands out from the time of starting.
	const frames = 6000
	for _, c := range []struct {
		name         string
		scale        int
		digs         bool
		mustBeatLazy bool
	}{{name: "scrolled", scale: 1, mustBeatLazy: true}, {name: "magnified", scale: 2}, {name: "dug", scale: 1, digs: true}} {
		b.Run(c.name, func(b *testing.B) {
			m := newRainMeter(b)
			m.Save("assets/terrain.png", testkit.PaintedPNG(b, 128, 128, func(x, y int) color.NRGBA {
				return color.NRGBA{R: uint8(2 * x), G: uint8(2 * y), B: uint8(x ^ y), A: 255}
			}))
			m.Save("main.lua", fmt.Sprintf(scrollingMap, c.scale, c.digs))
			sheet := filepath.Join(m.Scripts, "assets", "terrain.png")
			love := func(refill string) float64 {
				cpu, _ := m.perFrame(frames, testkit.Tool(b, "love"), "testdata/tiles-love", sheet, fmt.Sprint(c.scale), refill)
				return cpu
			}
			var ours, theirs, ratios, lazyRatios []float64
			for b.Loop() {
				eager := love("always")
				cpu, _ := m.perFrame(frames, "play-lockstep", m.Scripts)
				ours = append(ours, cpu)
				theirs = append(theirs, eager)
				ratios = append(ratios, cpu/eager)
				if !c.digs {
					lazyRatios = append(lazyRatios, cpu/love("changed"))
				}
			}
			b.ReportMetric(measure.Median(ours), "ms")
			b.ReportMetric(measure.Median(theirs), "love-ms")
			measure.Report(b, measure.Median(ratios), "x-love", 0, 1)
			if c.mustBeatLazy {
				measure.Report(b, measure.Median(lazyRatios), "x-lazy-love", 0, 1)
			} else if !c.digs {
				b.ReportMetric(measure.Median(lazyRatios), "x-lazy-love")
			}
		})
	}
}
