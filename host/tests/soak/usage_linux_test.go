package soak

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"windfall/host/tests/internal/measure"
)

// usage is the resident MiB, those of them that are live in Go's heap, and the open files.
type usage [3]float64

func (s *soak) use() usage {
	process := filepath.Join("/proc", strconv.Itoa(s.Process.Pid))
	files, listErr := os.ReadDir(filepath.Join(process, "fd"))
	sizes, readErr := os.ReadFile(filepath.Join(process, "statm"))
	var pages, resident int
	_, scanErr := fmt.Sscan(string(sizes), &pages, &resident)
	if cmp.Or(listErr, readErr, scanErr) != nil {
		s.T.Fatalf("the game is gone: %s", s.Stderr.Tail(10_000))
	}
	collections := regexp.MustCompile(`->(\d+) MB, `).FindAllStringSubmatch(s.Stderr.Tail(100_000), -1)
	live, _ := strconv.ParseFloat(collections[len(collections)-1][1], 64)
	return usage{float64(resident*os.Getpagesize()) / (1 << 20), live, float64(len(files))}
}

// reportGrowth compares the lowest use in each sixth of the time, since a runaway script takes hundreds of MiB for a while.
func reportGrowth(b *testing.B, uses []usage) {
	// The caches fill until the long run has met the last wave's sprites. After that only its history grows.
	const firstFullSixth = 3
	for i, level := range []struct {
		unit   string
		growth float64
	}{{"resident-MiB", 40}, {"heap-MiB", 16}, {"files", 0}} {
		var lows, highs []float64
		for sixth := range slices.Chunk(uses, (len(uses)+5)/6) {
			byUse := func(a, b usage) int { return cmp.Compare(a[i], b[i]) }
			lows = append(lows, slices.MinFunc(sixth, byUse)[i])
			highs = append(highs, slices.MaxFunc(sixth, byUse)[i])
		}
		b.Logf("%s in each sixth: least %.0f, most %.0f", level.unit, lows, highs)
		measure.Report(b, lows[len(lows)-1]-lows[firstFullSixth], "more-"+level.unit, math.Inf(-1), level.growth)
	}
}
