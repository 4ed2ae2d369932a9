package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// cpuOf returns how long all the threads of a running process have run.
func cpuOf(b *testing.B, process *os.Process) (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", process.Pid))
	testkit.Must(b, err)
	for _, path := range threads {
		content, err := os.ReadFile(path)
		testkit.Must(b, err)
		var nanoseconds int64
		_, err = fmt.Sscan(string(content), &nanoseconds)
		testkit.Must(b, err)
		total += time.Duration(nanoseconds)
	}
	return total
}

// BenchmarkRest compares the CPU of the shipped game while it plays, while it is paused, and behind another window.
func BenchmarkRest(b *testing.B) {
	const span, settling = 4 * time.Second, 2 * time.Second
	d := desktop.New(b)
	d.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_update = update
		function update(dt) plain_update(dt) state.lives = 3 print("step") end`))
	d.Play("--seed", "1", "--mode", "endless", "--fps", "60")
	d.AwaitText(&d.Stdout, "step")
	cores := func() float64 {
		time.Sleep(settling)
		before := cpuOf(b, d.Process)
		time.Sleep(span)
		return float64(cpuOf(b, d.Process)-before) / float64(span)
	}
	var playing, paused, away []float64
	for b.Loop() {
		playing = append(playing, cores())
		d.Xdotool("key", "Escape")
		paused = append(paused, cores())
		d.LoseFocus()
		away = append(away, cores())
		d.RegainFocus()
		time.Sleep(settling)
		d.Xdotool("key", "Escape")
	}
	b.ReportMetric(measure.Median(playing), "playing-cores")
	measure.Report(b, 100*measure.Median(paused)/measure.Median(playing), "paused-%", 0, 3)
	measure.Report(b, 100*measure.Median(away)/measure.Median(playing), "away-%", 0, 3)
}
