package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// BenchmarkSaveToEffect times the shipped game in the real window, from writing
// a module to the first step that runs under it.
func BenchmarkSaveToEffect(b *testing.B) {
	const target = 100 * time.Millisecond
	d := desktop.New(b)
	d.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_update = update
		function update(dt) plain_update(dt) print(require "edited") end`))
	d.Save("edited.lua", `return "ready"`)
	d.Play("--bot", "--seed", "1", "--mode", "endless")
	d.AwaitText(&d.Stdout, "ready")

	var delays []time.Duration
	random := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		time.Sleep(time.Duration(50+random.IntN(50)) * time.Millisecond)
		marker := fmt.Sprintf("edit %d.", len(delays))
		saved := time.Now()
		d.Save("edited.lua", fmt.Sprintf("return %q", marker))
		d.AwaitText(&d.Stdout, marker)
		delays = append(delays, time.Since(saved))
	}
	slices.Sort(delays)
	p95 := delays[len(delays)*95/100]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(p95.Seconds()*1000, "p95-ms")
	if p95 > target {
		b.Errorf("p95 is %v, and the target %v", p95, target)
	}
}

// BenchmarkSaveToPixel stands in wave 6 of the shipped game, in the real window and with no focus.
// It times a save of the basket's width until a pixel beside the narrow basket has changed.
func BenchmarkSaveToPixel(b *testing.B) {
	d := desktop.New(b)
	scripts := gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_init, plain_update = init, update
		function init() plain_init() for _ = 2, 6 do waves.next() end end
		function update(dt) plain_update(dt) state.lives = 3 print("tick " .. game.tick .. ".") end`)
	saveWidth := func(width int) {
		d.Save("tuning.lua", strings.Replace(string(scripts["tuning.lua"]), "width = 132", fmt.Sprint("width = ", width), 1))
	}
	pixel := func() desktop.Color { return d.Pixel(640-110, 640) }
	d.SaveAll(scripts)
	d.Play("--seed", "1")
	d.AwaitText(&d.Stdout, "tick 300.")
	d.LoseFocus()

	// The trails may touch the pixel too, so its two colours are learnt with those on screen.
	widths := []int{300, 132}
	var colors []desktop.Color
	for _, width := range widths {
		saveWidth(width)
		time.Sleep(time.Second)
		colors = append(colors, pixel())
	}
	if colors[0] == colors[1] {
		b.Fatalf("the pixel is %v at either width", colors[0])
	}

	var delays []float64
	random := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		time.Sleep(time.Duration(300+random.IntN(50)) * time.Millisecond)
		turn := len(delays) % 2
		delays = append(delays, measure.Milliseconds(func() {
			saveWidth(widths[turn])
			d.Await("the new width", func() bool { return pixel() == colors[turn] })
		}))
	}
	slices.Sort(delays)
	b.Logf("median %.0f ms, worst %.0f ms", measure.Median(delays), delays[len(delays)-1])
	measure.Report(b, delays[len(delays)*95/100], "p95-ms", 0, 150)
}

// BenchmarkSaveToTrails loops wave 6 in the real window, and times a save until
// the screen has the new rules' mark. That comes in the same frame as their trails.
// A software renderer's share of that goes with the window's size.
func BenchmarkSaveToTrails(b *testing.B) {
	b.Run("1280x720", func(b *testing.B) { timeSavesToTrails(b, 1280, 720) })
	b.Run("640x360", func(b *testing.B) { timeSavesToTrails(b, 640, 360) })
}

func timeSavesToTrails(b *testing.B, width, height int) {
	d := desktop.New(b)
	d.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_init, plain_update, plain_snapshot = init, update, snapshot
		function init() plain_init() for _ = 2, 6 do waves.next() end end
		function update(dt) plain_update(dt) print("tick " .. game.tick .. ".") end
		function snapshot() return { plain_snapshot(), { shape = "rect", x = 640, y = 8, w = 160, h = 16, color = require "edited" } } end`))
	d.Save("edited.lua", `return "#f00"`)
	d.Play("--bot", "--seed", "1")
	d.Xdotool("windowsize", fmt.Sprint(d.Window), fmt.Sprint(width), fmt.Sprint(height))
	d.AwaitText(&d.Stdout, "tick 900.")
	d.Xdotool("key", "F2")

	var delays []float64
	random := rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		time.Sleep(time.Duration(200+random.IntN(50)) * time.Millisecond)
		mark := []desktop.Color{desktop.Green, desktop.Red}[len(delays)%2]
		delays = append(delays, measure.Milliseconds(func() {
			d.Save("edited.lua", fmt.Sprintf(`return "%v"`, mark))
			d.Await("the new trails", func() bool { return d.Pixel(int16(width/2), 2) == mark })
		}))
	}
	slices.Sort(delays)
	b.Logf("median %.0f ms, worst %.0f ms", measure.Median(delays), delays[len(delays)-1])
	measure.Report(b, delays[len(delays)*95/100], "p95-ms", 0, 200)
}
