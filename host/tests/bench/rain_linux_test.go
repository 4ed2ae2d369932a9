package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/measure"
)

// rainMeter runs the rain scene as whole processes, with the rasteriser taken out.
type rainMeter struct {
	*desktop.Desktop
	b *testing.B
}

func newRainMeter(b *testing.B) rainMeter {
	d := desktop.New(b)
	d.Env = append(d.Env, "GALLIUM_NOOP=1", "XDG_DATA_HOME="+b.TempDir())
	return rainMeter{d, b}
}

// perFrame returns the user CPU of a frame in milliseconds, and what the process printed. The command
// takes the number of frames last. The cost of starting is measured by a process that plays one frame, and taken off.
func (m rainMeter) perFrame(frames int, name string, args ...string) (cpu float64, out []byte) {
	run := func(frames int) (time.Duration, []byte) {
		command := exec.Command(name, append(args, fmt.Sprint(frames))...)
		command.Env = m.Env
		command.Stderr = &m.Stderr
		out, err := command.Output()
		if err != nil {
			m.b.Fatalf("%v: %v\n%s", command, err, &m.Stderr)
		}
		return command.ProcessState.UserTime(), out
	}
	start, _ := run(1)
	whole, out := run(1 + frames)
	return (whole - start).Seconds() * 1000 / float64(frames), out
}

func (m rainMeter) love(drops, fps, frames int) float64 {
	cpu, _ := m.perFrame(frames, testkit.Tool(m.b, "love"), "testdata/rain-love", fmt.Sprint(drops), fmt.Sprint(fps))
	return cpu
}

// paced runs the game itself at 60 fps. A dropped frame would lower its cost, so it also returns the frames for each step.
func (m rainMeter) paced(scene string, drops, frames int) (cpu, framesPerStep float64) {
	m.Save("main.lua", gametest.Rain(m.b, scene, drops))
	log := filepath.Join(m.b.TempDir(), "frames.csv")
	cpu, _ = m.perFrame(frames, "windfall", "--start", "--fps", "60", "--frame-log", log, "--scripts", m.Scripts, "--ticks")
	rows, err := os.ReadFile(log)
	testkit.Must(m.b, err)
	return cpu, float64(bytes.Count(rows, []byte("\n"))-1) / float64(frames)
}

// uncapped also returns the hitch: the time of the 99th-percentile frame, divided by that of the median one.
func (m rainMeter) uncapped(scene string, drops, frames int) (cpu, hitch float64) {
	m.Save("main.lua", gametest.Rain(m.b, scene, drops))
	cpu, out := m.perFrame(frames, "play-lockstep", m.Scripts)
	var times []float64
	testkit.Must(m.b, json.Unmarshal(out, &times))
	if len(times) != frames+2 { // The first frame only draws.
		m.b.Fatalf("%d steps took %d frames", frames+1, len(times))
	}
	slices.Sort(times)
	return cpu, times[len(times)*99/100] / measure.Median(times)
}

// BenchmarkRainBesideLOVE holds both to 60 fps, which is how people play. They take turns, so that a busy machine slows both alike.
func BenchmarkRainBesideLOVE(b *testing.B) {
	const frames = 900
	for _, c := range []struct {
		name, scene        string
		drops              int
		maxRatio, maxHitch float64
	}{
		{"tables", gametest.RainInTables, 2000, 3.5, 3},
		{"swarm", gametest.RainInASwarm, 50_000, 0.15, math.Inf(1)},
	} {
		b.Run(c.name, func(b *testing.B) {
			m := newRainMeter(b)
			turns := map[string][]float64{}
			note := func(unit string, figure float64) { turns[unit] = append(turns[unit], figure) }
			for b.Loop() {
				love := m.love(c.drops, 60, frames)
				cpu, framesPerStep := m.paced(c.scene, c.drops, frames)
				note("love-ms", love)
				note("ms", cpu)
				note("x-love", cpu/love)
				note("frames/step", framesPerStep)
				if c.scene == gametest.RainInTables {
					floor, _ := m.perFrame(frames, "play-bare", filepath.Join(m.Scripts, "main.lua"))
					note("floor-ms", floor)
					note("floor-x-love", floor/love)
				}
				cpu, hitch := m.uncapped(c.scene, c.drops, frames)
				note("uncapped-x-love", cpu/m.love(c.drops, 0, frames))
				note("p99/median", hitch)
			}
			for unit, figures := range turns {
				b.Logf("%s: %.3g", unit, figures)
				b.ReportMetric(measure.Median(figures), unit)
			}
			measure.Report(b, measure.Median(turns["x-love"]), "x-love", 0, c.maxRatio)
			measure.Report(b, measure.Median(turns["frames/step"]), "frames/step", 0.97, 1.03)
			measure.Report(b, measure.Median(turns["p99/median"]), "p99/median", 0, c.maxHitch)
		})
	}
}

// BenchmarkRainGrowth holds ten times the drops to about ten times the cost.
func BenchmarkRainGrowth(b *testing.B) {
	for _, c := range []struct {
		name, scene string
		fewest      int
	}{{"tables", gametest.RainInTables, 1000}, {"swarm", gametest.RainInASwarm, 10_000}} {
		b.Run(c.name, func(b *testing.B) {
			m := newRainMeter(b)
			sizes := []int{c.fewest, 5 * c.fewest, 10 * c.fewest}
			costs := make([][]float64, len(sizes))
			for b.Loop() {
				for i, drops := range sizes {
					cpu, _ := m.uncapped(c.scene, drops, 600)
					costs[i] = append(costs[i], cpu)
				}
			}
			for i, drops := range sizes {
				b.ReportMetric(measure.Median(costs[i]), fmt.Sprint("ms/", drops))
			}
			measure.Report(b, measure.Median(costs[2])/measure.Median(costs[0]), "x-for-10x", 0, 12)
		})
	}
}
