package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/ui"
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
	// The first match of a search is on this line of the panel, and the mark is at the edge, where no trail covers it.
	const valueX, valueY, markX, markY = 980, 110, 10, 340
	d := desktop.New(b)
	d.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_init, plain_update, plain_snapshot = init, update, snapshot
		local mark = { shape = "rect", x = 20, y = 360, w = 40, h = 160, color = { require("tuning").fall.start_y / 255, 0, 0 } }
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
	isBackdrop := func(y int16) bool { return d.Pixel(valueX-40, y) == desktop.Color(ui.Backdrop>>8) }
	d.Await("the search to leave one line", func() bool {
		for y := int16(valueY + 21); y < 400; y += 7 {
			if isBackdrop(y) {
				return false
			}
		}
		return isBackdrop(valueY)
	})
	movePointer(valueX)
	d.Xdotool("mousedown", "1")
	d.Await("the grip", func() bool { return d.Pixel(valueX-40, valueY) == desktop.Color(ui.Gold>>8) })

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
			if color := d.Pixel(markX, markY); color != shown {
				redraws++
				shown = color
			}
		}
		rates = append(rates, float64(redraws)/turn.Seconds())
	}
	b.Logf("redraws a second in each turn: %v", rates)
	measure.Report(b, measure.Median(rates), "redraws/s", 10, 1000)
}

// BenchmarkDragCost times the work behind each redraw, with no window. It counts CPU time, so a busy machine matters less.
func BenchmarkDragCost(b *testing.B) {
	b.Run("play", func(b *testing.B) { timeRedraws(b, false) })
	b.Run("loop", func(b *testing.B) { timeRedraws(b, true) })
}

func timeRedraws(b *testing.B, loops bool) {
	const redraws = 10
	scripts := gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_init = init
		function init() plain_init() for _ = 2, 6 do waves.next() end end`)
	g := gametest.Start(b, scripts, 1, gametest.Options{Bot: true, KeepHistory: true})
	g.Step(900)
	if loops {
		g.Playhead().StartLoop(5 * session.StepsPerSecond)
	}
	experiment, err := g.StartExperiment(g.Run().Program(), false)
	testkit.Must(b, err)
	defer experiment.Stop()

	var costs []float64
	for b.Loop() {
		before := processCPU(b)
		for i := range redraws {
			experiment.Try("tuning.lua", strings.Replace(string(scripts["tuning.lua"]), "speed = 470", fmt.Sprint("speed = ", 480+i), 1))
			for experiment.IsBusy() {
				time.Sleep(10 * time.Millisecond)
			}
			if result := experiment.Latest(); result.Fault != nil || len(result.OldTrails) == 0 {
				b.Fatalf("the trails have not moved: %v", result.Fault)
			}
		}
		costs = append(costs, (processCPU(b)-before)/1e6/redraws)
	}
	measure.Report(b, measure.Median(costs), "cpu-ms/redraw", 0, 100)
}
