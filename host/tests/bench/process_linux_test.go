package bench

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// cost is what a whole process took.
type cost struct {
	session.Summary
	wall, cpu time.Duration
	peakMiB   float64
}

func costOf(b *testing.B, env []string, args ...string) (c cost) {
	command := exec.Command("windfall", append(args, "--json", "--seed", "1")...)
	command.Env = env
	began := time.Now()
	out, err := command.Output()
	testkit.Must(b, err)
	c.wall = time.Since(began)
	c.cpu = command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	c.peakMiB = float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	testkit.Must(b, json.Unmarshal(out, &c.Summary))
	return c
}

func (c cost) timesRealTime() float64 {
	return float64(c.Ticks) / session.StepsPerSecond / c.wall.Seconds()
}

// BenchmarkCheck times a whole check of the shipped rules.
func BenchmarkCheck(b *testing.B) {
	var seconds []float64
	for b.Loop() {
		seconds = append(seconds, measure.Milliseconds(func() { testkit.Must(b, exec.Command("windfall", "check").Run()) })/1000)
	}
	measure.Report(b, measure.Median(seconds), "seconds", 0, 30)
}

// BenchmarkBotRun plays whole runs of the shipped game with no window.
func BenchmarkBotRun(b *testing.B) {
	for _, mode := range []string{"harvest", "season"} {
		b.Run(mode, func(b *testing.B) {
			var speeds []float64
			for b.Loop() {
				speeds = append(speeds, costOf(b, nil, "run", "--bot", "--mode", mode).timesRealTime())
			}
			measure.Report(b, measure.Median(speeds), "x-real-time", 60, 1e9)
		})
	}
}

func BenchmarkAnHourOfEndless(b *testing.B) {
	const hour = 3600 * session.StepsPerSecond
	for b.Loop() {
		c := costOf(b, nil, "run", "--bot", "--mode", "endless", "--ticks", fmt.Sprint(hour))
		measure.Report(b, float64(c.Ticks), "steps", hour, hour)
		measure.Report(b, c.peakMiB, "peak-MiB", 0, 100)
		b.ReportMetric(c.timesRealTime(), "x-real-time")
	}
}

// BenchmarkFirstFrame times a process that draws the title once and exits.
func BenchmarkFirstFrame(b *testing.B) {
	d := desktop.New(b)
	var seconds []float64
	for b.Loop() {
		seconds = append(seconds, costOf(b, d.Env, "--ticks", "0").wall.Seconds())
	}
	measure.Report(b, measure.Median(seconds), "median-s", 0, 0.5)
	b.ReportMetric(slices.Max(seconds), "worst-s")
}

// BenchmarkFrames plays the busiest wave in the real window.
func BenchmarkFrames(b *testing.B) {
	d := desktop.New(b)
	d.SaveAll(gametest.Append(gametest.Shipped(b), "main.lua", `
		local plain_init = init
		function init() plain_init() for _ = 2, 6 do waves.next() end end`))
	// The cost of starting is measured by a process that plays no step, and taken off.
	costOfPlaying := func(env []string, fps string) (frames float64, wall, cpu time.Duration) {
		play := func(ticks string) cost {
			return costOf(b, env, "--fps", fps, "--start", "--bot", "--scripts", d.Scripts, "--ticks", ticks)
		}
		start := play("0")
		whole := play("1500")
		return float64(whole.Frames), whole.wall - start.wall, whole.cpu - start.cpu
	}
	for b.Loop() {
		frames, _, cpu := costOfPlaying(append(d.Env, "GALLIUM_NOOP=1"), "60")
		measure.Report(b, cpu.Seconds()*1000/frames, "cpu-ms/frame", 0, 2)
		frames, wall, _ := costOfPlaying(d.Env, "0")
		b.ReportMetric(frames/wall.Seconds(), "software-fps")
	}
}
