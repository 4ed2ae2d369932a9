package loop

import (
	"math"
	"slices"
)

const (
	// Until it has measured the noise, a grid assumes this much, in seconds, with the weight of that many frames.
	usualNoise, usualNoiseWeight = 0.0003, 4
	// A timestamp further from its refresh than this many deviations is off the grid.
	tolerance = 5.5
)

// grid is the least-squares line through timestamps, against the count of refreshes. Times are in seconds.
type grid struct {
	frames int
	period float64
	// lateness is how far the last timestamp lies after its refresh, and noise the deviation of them all.
	lateness, noise float64
	// roughness is the Durbin-Watson statistic of the misses. It is about 2 if they are
	// noise, which cancels from frame to frame, and near 0 if the frames really vary.
	roughness float64
}

// fitGrid needs at least one frame time, and none that is 0.
func fitGrid(times []float64) grid {
	var refreshes, stamps [memory + 1]float64
	guess, points := guessPeriod(times), len(times)+1
	var meanRefresh, meanStamp float64
	for i, t := range times {
		refreshes[i+1], stamps[i+1] = refreshes[i]+math.Round(t/guess), stamps[i]+t
		meanRefresh, meanStamp = meanRefresh+refreshes[i+1]/float64(points), meanStamp+stamps[i+1]/float64(points)
	}
	var spread, covariance float64
	for i := range points {
		x := refreshes[i] - meanRefresh
		spread, covariance = spread+x*x, covariance+x*(stamps[i]-meanStamp)
	}

	g := grid{frames: len(times), period: covariance / spread}
	var misses, changes float64
	for i := range points {
		miss := stamps[i] - meanStamp - g.period*(refreshes[i]-meanRefresh)
		if i > 0 {
			changes += (miss - g.lateness) * (miss - g.lateness)
		}
		misses, g.lateness = misses+miss*miss, miss
	}
	const floor = 1e-15 // so that exact timestamps count as a grid
	g.roughness = (changes + 2*floor) / (misses + floor)
	g.noise = math.Sqrt((misses + usualNoiseWeight*usualNoise*usualNoise) / float64(points-2+usualNoiseWeight))
	return g
}

// guessPeriod is the mean of the frames that took one refresh. At least a quarter of them must have.
func guessPeriod(times []float64) float64 {
	var buffer [memory]float64
	sorted := append(buffer[:0], times...)
	slices.Sort(sorted)
	quartile, total, count := sorted[len(sorted)/4], 0.0, 0.0
	for _, t := range sorted {
		if math.Round(t/quartile) == 1 {
			total, count = total+t, count+1
		}
	}
	return total / count
}

// snap returns the whole refreshes that the next frame took, and whether it ended on the grid.
func (g grid) snap(elapsed float64) (snapped float64, fits bool) {
	snapped = max(math.Round((g.lateness+elapsed)/g.period), 1) * g.period
	// A line through few points is less sure of the next.
	reach := tolerance * g.noise * math.Sqrt(1+4/float64(g.frames))
	return snapped, math.Abs(g.lateness+elapsed-snapped) <= reach && g.noise < g.period/8
}
