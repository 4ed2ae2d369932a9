package soak

import (
	"encoding/json"
	"fmt"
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
	s.resume()
	s.settledUse() // This leaves a profile of the heap with the history in it.
	s.press("ctrl+b")
	if !s.restart() {
		s.T.Error("the run has not restarted")
	}
	time.Sleep(2 * time.Second)
	return s.settledUse()
}

func reportUse(b *testing.B, uses []usage, early, late usage) {
	for _, figure := range []struct {
		unit   string
		of     func(usage) float64
		growth float64
	}{
		{"resident-MiB", func(u usage) float64 { return u.Resident }, 100},
		{"files-MiB", func(u usage) float64 { return u.MappedFiles }, 100},
		{"outside-Go-MiB", func(u usage) float64 { return u.OutsideGo }, 100},
		{"live-in-C-MiB", func(u usage) float64 { return u.LiveInC }, 100},
		{"Go-MiB", func(u usage) float64 { return u.Go }, 100},
		{"live-in-Go-MiB", func(u usage) float64 { return u.LiveInGo }, 100},
		{"files", func(u usage) float64 { return u.Files }, 100},
		{"threads", func(u usage) float64 { return u.Threads }, 100},
		{"goroutines", func(u usage) float64 { return u.Goroutines }, 100},
	} {
		var lows, highs []float64
		for sixth := range slices.Chunk(uses, (len(uses)+5)/6) {
			var values []float64
			for _, use := range sixth {
				values = append(values, figure.of(use))
			}
			lows, highs = append(lows, slices.Min(values)), append(highs, slices.Max(values))
		}
		println(figure.unit, fmt.Sprintf("least %.0f, most %.0f; new runs %.1f %.1f", lows, highs, figure.of(early), figure.of(late)))
		measure.Report(b, figure.of(late)-figure.of(early), "more-"+figure.unit, math.Inf(-1), figure.growth)
	}
}
