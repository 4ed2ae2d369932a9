// Package measure holds what the benchmarks and the soak share.
package measure

import (
	"slices"
	"testing"
	"time"
)

// Milliseconds returns how long some work takes.
func Milliseconds(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds() * 1000
}

// Median returns the middle value, or the higher of the two in the middle.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[len(sorted)/2]
}

// Report shows a figure in place of the time for each operation. The benchmark fails if the figure is out of bounds.
func Report(b *testing.B, figure float64, unit string, low, high float64) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(figure, unit)
	if figure < low || figure > high {
		b.Errorf("%.2f %s is not within %v to %v", figure, unit, low, high)
	}
}
