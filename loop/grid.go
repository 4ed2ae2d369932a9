package loop

import (
	"cmp"
	"math"
	"slices"
)

const (
	// Until it has measured the noise, a grid assumes this much, in seconds, with the weight of that many frames.
	usualNoise, usualNoiseWeight = 0.0003, 4
	// A timestamp further from its refresh than this many deviations is off the grid.
	tolerance = 5.5
)

// span is a frame's measured time, in seconds, and the refreshes that it took.
type span struct{ seconds, refreshes float64 }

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

// fitGrid needs a frame that took a refresh.
func fitGrid(frames []span) grid {
	var refreshes, stamps [memory + 1]float64
	var meanRefresh, meanStamp float64
	points := len(frames) + 1
	for i, frame := range frames {
		refreshes[i+1], stamps[i+1] = refreshes[i]+frame.refreshes, stamps[i]+frame.seconds
		meanRefresh, meanStamp = meanRefresh+refreshes[i+1], meanStamp+stamps[i+1]
	}
	meanRefresh, meanStamp = meanRefresh/float64(points), meanStamp/float64(points)
	var spread, covariance float64
	for i := range points {
		x := refreshes[i] - meanRefresh
		spread, covariance = spread+x*x, covariance+x*(stamps[i]-meanStamp)
	}

	g := grid{frames: len(frames), period: covariance / spread}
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

// guessRefreshes counts those of the first frames. At least a quarter of them must have taken one.
func guessRefreshes(frames *[usable]span) {
	sorted := *frames
	slices.SortFunc(sorted[:], func(a, b span) int { return cmp.Compare(a.seconds, b.seconds) })
	for i := range frames {
		frames[i].refreshes = math.Round(frames[i].seconds / sorted[usable/4].seconds)
	}
}

// snap returns the whole refreshes that the next frame took, and whether it ended on the grid.
func (g grid) snap(elapsed float64) (refreshes float64, fits bool) {
	refreshes = max(math.Round((g.lateness+elapsed)/g.period), 1)
	// A line through few points is less sure of the next.
	reach := tolerance * g.noise * math.Sqrt(1+4/float64(g.frames))
	return refreshes, math.Abs(g.lateness+elapsed-refreshes*g.period) <= reach && g.noise < g.period/8
}
