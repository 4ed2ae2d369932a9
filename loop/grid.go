package loop

import (
	"cmp"
	"math"
	"slices"
)

const (
	// usualNoise, in seconds, is assumed until the noise has been measured. It counts as usualNoiseWeight frames.
	usualNoise       = 0.0003
	usualNoiseWeight = 4
	// A timestamp further from its refresh than this many deviations is off the grid.
	tolerance = 5.5
)

// sample is a frame's measured time, in seconds, and the refreshes that it took.
type sample struct{ seconds, refreshes float64 }

// grid is the least-squares line through timestamps, against the count of refreshes. Times are in seconds.
type grid struct {
	frames int
	period float64
	// lateness is how far the last timestamp lies after its refresh, and noise the deviation of them all.
	lateness, noise float64
	// roughness is the Durbin-Watson statistic of the residuals. It is about 2 if they are
	// noise, which cancels from frame to frame, and near 0 if the frames really vary.
	roughness float64
}

// fitGrid fits the line. At least one of the frames must have taken a refresh.
func fitGrid(frames []sample) grid {
	var refreshes, stamps [maxFrames + 1]float64
	var meanRefresh, meanStamp float64
	points := len(frames) + 1
	for i, frame := range frames {
		refreshes[i+1] = refreshes[i] + frame.refreshes
		stamps[i+1] = stamps[i] + frame.seconds
		meanRefresh += refreshes[i+1]
		meanStamp += stamps[i+1]
	}
	meanRefresh /= float64(points)
	meanStamp /= float64(points)
	var spread, covariance float64
	for i := range points {
		x := refreshes[i] - meanRefresh
		spread += x * x
		covariance += x * (stamps[i] - meanStamp)
	}

	g := grid{frames: len(frames), period: covariance / spread}
	var sumOfSquares, sumOfSquaredChanges float64
	for i := range points {
		residual := stamps[i] - meanStamp - g.period*(refreshes[i]-meanRefresh)
		if i > 0 {
			sumOfSquaredChanges += (residual - g.lateness) * (residual - g.lateness)
		}
		sumOfSquares += residual * residual
		g.lateness = residual
	}
	const floor = 1e-15 // This makes exact timestamps count as a grid.
	g.roughness = (sumOfSquaredChanges + 2*floor) / (sumOfSquares + floor)
	g.noise = math.Sqrt((sumOfSquares + usualNoiseWeight*usualNoise*usualNoise) / float64(points-2+usualNoiseWeight))
	return g
}

// guessRefreshes fills in the refreshes of the first frames, before there is a grid.
// It assumes that at least a quarter of them took one refresh.
func guessRefreshes(frames *[minFrames]sample) {
	sorted := *frames
	slices.SortFunc(sorted[:], func(a, b sample) int { return cmp.Compare(a.seconds, b.seconds) })
	for i := range frames {
		frames[i].refreshes = math.Round(frames[i].seconds / sorted[minFrames/4].seconds)
	}
}

// snap returns the whole refreshes that the next frame took, and whether it ended on the grid.
func (g grid) snap(elapsed float64) (refreshes float64, fits bool) {
	refreshes = max(math.Round((g.lateness+elapsed)/g.period), 1)
	// A line through few points is less sure of the next.
	reach := tolerance * g.noise * math.Sqrt(1+4/float64(g.frames))
	offGrid := math.Abs(g.lateness + elapsed - refreshes*g.period)
	return refreshes, offGrid <= reach && g.noise < g.period/8
}
