package bench

import (
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// BenchmarkDrag drags a number in wave 6 of the shipped game, in the real window, and counts how often
// the screen has a mark in a new colour. The mark is made from that number, and comes in the same frame as its trails.
func BenchmarkDrag(b *testing.B) {
	b.Run("play", func(b *testing.B) { countRedraws(b, "ctrl+n") })
	b.Run("loop", func(b *testing.B) { countRedraws(b, "F2", "ctrl+n") })
}

func countRedraws(b *testing.B, keys ...string) {
	// The first match of a search is on this line of the panel, and the field's middle is here.
	const valueX, valueY, markX, markY = 980, 110, 458, 340
	d := desktop.New(b)
	d.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_init, plain_update, plain_snapshot = init, update, snapshot
		local mark = { shape = "rect", x = 640, y = 360, w = 40, h = 160, color = { require("tuning").fall.start_y / 255, 0, 0 } }
		function init() plain_init() for _ = 2, 6 do waves.next() end end
		function update(dt) plain_update(dt) print("tick " .. game.tick .. ".") end
		function snapshot() return { plain_snapshot(), mark } end`))
	d.Play("--bot", "--seed", "1")
	d.AwaitText(&d.Stdout, "tick 360.")
	d.Xdotool(append([]string{"key"}, keys...)...)
	d.Xdotool("type", "fall.start_y")
	// Starting xdotool for each move would take the game's CPU.
	testkit.Must(b, xtest.Init(d.X))
	movePointer := func(x int16) { xtest.FakeInput(d.X, xproto.MotionNotify, 0, 0, d.Root(), x, valueY, 0) }
	movePointer(valueX + 8)
	d.Await("the mark", func() bool { return d.Pixel(markX, markY) == 96<<16 })
	time.Sleep(time.Second)
	movePointer(valueX)
	d.Xdotool("mousedown", "1")

	// The pointer crosses 200 pixels in each turn, so the number is a new one at every frame.
	const turn, reach = 2 * time.Second, 200
	var rates []float64
	for b.Loop() {
		redraws, shown := 0, d.Pixel(markX, markY)
		for began := time.Now(); time.Since(began) < turn; time.Sleep(8 * time.Millisecond) {
			way := int16(reach * time.Since(began) / turn)
			if len(rates)%2 == 1 {
				way = reach - way
			}
			movePointer(valueX + way)
			// A trail that crosses the mark is not pure red.
			if color := d.Pixel(markX, markY); color != shown && color&0xFFFF == 0 {
				redraws++
				shown = color
			}
		}
		rates = append(rates, float64(redraws)/turn.Seconds())
	}
	b.Logf("redraws a second in each turn: %v", rates)
	measure.Report(b, measure.Median(rates), "redraws/s", 10, 1000)
}
