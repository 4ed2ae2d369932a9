package soak

import (
	"encoding/json"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/measure"
)

func (s *soak) readMeter(file string) (uses []usage) {
	for line := range strings.Lines(contentOf(filepath.Join(s.meterDir, file))) {
		var use usage
		if strings.HasSuffix(line, "\n") {
			testkit.Must(s.T, json.Unmarshal([]byte(line), &use))
			uses = append(uses, use)
		}
	}
	return uses
}

// uses returns one for each second so far.
func (s *soak) uses() []usage { return s.readMeter(secondsFile) }

// settledUse has the game collect its garbage first.
func (s *soak) settledUse() usage {
	before := len(s.readMeter(settledFile))
	testkit.Must(s.T, s.Process.Signal(syscall.SIGUSR1))
	s.Await("the meter", func() bool { return len(s.readMeter(settledFile)) > before })
	return s.readMeter(settledFile)[before]
}

// useOfNewRun restarts the run, so that its history does not count.
func (s *soak) useOfNewRun() usage {
	s.resumeAtUsualSize()
	s.settledUse() // This leaves a profile of the heap with the history in it.
	s.enter("unwatch")
	s.press("ctrl+b")
	if !s.restart() {
		s.T.Error("the run has not restarted")
	}
	time.Sleep(2 * time.Second)
	return s.settledUse()
}

// timeToLevel is how long a soak must be for its last third to count. Until then the caches are still filling.
const timeToLevel = 20 * time.Minute

// reportLevels compares the lowest use in each sixth of the time, since a runaway script takes hundreds of MiB for a while.
func reportLevels(b *testing.B, uses []usage) {
	for _, figure := range []struct {
		unit string
		of   func(usage) float64
		// growth is how much the last third may add.
		growth float64
	}{
		{"resident-MiB", func(u usage) float64 { return u.Resident }, math.Inf(1)},
		// This leaves room for two pages of glyphs, which come and go.
		{"outside-Go-MiB", func(u usage) float64 { return u.OutsideGo }, 40},
		{"live-in-C-MiB", func(u usage) float64 { return u.LiveInC }, math.Inf(1)},
		// The run's history grows, and Go lets its heap get to twice what is live.
		{"in-Go-MiB", func(u usage) float64 { return u.Go }, 40},
		{"live-in-Go-MiB", func(u usage) float64 { return u.LiveInGo }, 16},
	} {
		var lows, highs []float64
		for sixth := range 6 {
			var values []float64
			for _, use := range uses[sixth*len(uses)/6 : (sixth+1)*len(uses)/6] {
				values = append(values, figure.of(use))
			}
			lows, highs = append(lows, slices.Min(values)), append(highs, slices.Max(values))
		}
		b.Logf("%s in each sixth: least %.0f, most %.0f", figure.unit, lows, highs)
		if *soakDuration < timeToLevel {
			figure.growth = math.Inf(1)
		}
		measure.Report(b, lows[5]-lows[3], "more-"+figure.unit, math.Inf(-1), figure.growth)
	}
}

// reportLeftovers compares the new runs before and after the long one. What that has left behind is no part of its history.
func reportLeftovers(b *testing.B, before, after usage) {
	for _, figure := range []struct {
		unit                string
		before, after, most float64
	}{
		{"live-in-Go-MiB", before.LiveInGo, after.LiveInGo, 12},
		{"files", before.Files, after.Files, 3},
		{"goroutines", before.Goroutines, after.Goroutines, 4},
		{"threads", before.Threads, after.Threads, 8},
	} {
		b.Logf("%s in a new run: %.0f before the long one, and %.0f after", figure.unit, figure.before, figure.after)
		measure.Report(b, figure.after-figure.before, "leftover-"+figure.unit, math.Inf(-1), figure.most)
	}
}
