package host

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
)

// cost is what a whole process took.
type cost struct {
	session.Summary
	wall, cpu time.Duration
	peakMiB   float64
}

func costOf(b *testing.B, env []string, args ...string) (c cost) {
	program := exec.Command("windfall", append(args, "--json", "--seed", "1")...)
	program.Env = env
	began := time.Now()
	out, err := program.Output()
	testkit.Must(b, err)
	c.wall, c.cpu = time.Since(began), program.ProcessState.UserTime()+program.ProcessState.SystemTime()
	c.peakMiB = float64(program.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	testkit.Must(b, json.Unmarshal(out, &c.Summary))
	return c
}

func (c cost) timesRealTime() float64 {
	return float64(c.Ticks) / session.StepsPerSecond / c.wall.Seconds()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// report fails if a figure is not between its bounds.
func report(b *testing.B, figure float64, unit string, low, high float64) {
	b.ReportMetric(0, "ns/op")
	if b.ReportMetric(figure, unit); figure < low || figure > high {
		b.Errorf("%.2f %s is not within %v to %v", figure, unit, low, high)
	}
}

// BenchmarkCheck times a whole check of the shipped rules.
func BenchmarkCheck(b *testing.B) {
	var seconds []float64
	for b.Loop() {
		seconds = append(seconds, milliseconds(func() { testkit.Must(b, exec.Command("windfall", "check").Run()) })/1000)
	}
	report(b, median(seconds), "seconds", 0, 30)
}

// BenchmarkBotRun plays whole runs of the shipped game with no window.
func BenchmarkBotRun(b *testing.B) {
	var speeds []float64
	for b.Loop() {
		speeds = append(speeds, costOf(b, nil, "run", "--bot").timesRealTime())
	}
	report(b, median(speeds), "x-real-time", 100, 1e9)
}

func BenchmarkAnHourOfEndless(b *testing.B) {
	const hour = 3600 * session.StepsPerSecond
	for b.Loop() {
		c := costOf(b, nil, "run", "--bot", "--mode", "endless", "--ticks", fmt.Sprint(hour))
		report(b, float64(c.Ticks), "steps", hour, hour)
		report(b, c.peakMiB, "peak-MiB", 0, 100)
		b.ReportMetric(c.timesRealTime(), "x-real-time")
	}
}

// BenchmarkFirstFrame times a process that draws the title once and exits.
func BenchmarkFirstFrame(b *testing.B) {
	d := newDesktop(b)
	var seconds []float64
	for b.Loop() {
		seconds = append(seconds, costOf(b, d.env, "--ticks", "0").wall.Seconds())
	}
	report(b, median(seconds), "median-s", 0, 0.5)
	b.ReportMetric(slices.Max(seconds), "worst-s")
}

// BenchmarkFrames plays the busiest wave in the real window.
func BenchmarkFrames(b *testing.B) {
	d := newDesktop(b)
	d.saveAll(appended(shipped(b), "main.lua", `
		local plain_init = init
		function init() plain_init() for _ = 2, 6 do waves.next() end end`))
	beyondStarting := func(env []string, flags ...string) (frames float64, wall, cpu time.Duration) {
		args := append(flags, "--start", "--bot", "--scripts", d.scripts, "--ticks")
		start, whole := costOf(b, env, append(args, "0")...), costOf(b, env, append(args, "1500")...)
		return float64(whole.Frames), whole.wall - start.wall, whole.cpu - start.cpu
	}
	for b.Loop() {
		frames, _, cpu := beyondStarting(append(d.env, "GALLIUM_NOOP=1"), "--fps", "60")
		report(b, cpu.Seconds()*1000/frames, "cpu-ms/frame", 0, 2)
		frames, wall, _ := beyondStarting(d.env, "--fps", "0")
		b.ReportMetric(frames/wall.Seconds(), "software-fps")
	}
}
