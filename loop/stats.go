package loop

import (
	"math"
	"time"
)

// Stats are a loop's totals since New; Start and Stop reset none of them.
// At full speed, all the time that reached the loop while it ran unpaused is
// Simulated, Owed or Dropped, each rounded down to a nanosecond. With
// Config.Smooth, that holds to within a step for each Start.
type Stats struct {
	// FPS is the frame rate over the last full half second of measured time.
	FPS float64
	// Panics counts the frames in which the overload policy gave time up.
	Steps, Frames, Panics    int
	Simulated, Owed, Dropped time.Duration
}

// Stats returns the totals so far.
func (l *Loop) Stats() Stats {
	return Stats{
		FPS:       l.fps.rate,
		Steps:     l.steps,
		Frames:    l.frames,
		Panics:    l.panics,
		Simulated: l.simulated.total,
		Owed:      time.Duration(l.owed / l.unitsPerNano),
		Dropped:   l.dropped.total,
	}
}

// timeSum sums time exactly, by carrying what is less than a nanosecond.
type timeSum struct {
	total time.Duration
	carry int64
}

func (t *timeSum) addUnits(units, unitsPerNano int64) {
	units += t.carry
	t.addDuration(time.Duration(units / unitsPerNano))
	t.carry = units % unitsPerNano
}

func (t *timeSum) addDuration(d time.Duration) { t.total = saturatingSum(t.total, d) }

const fpsWindow = time.Second / 2

// fpsMeter measures the frame rate.
type fpsMeter struct {
	rate    float64
	frames  int
	elapsed time.Duration
}

func (m *fpsMeter) add(elapsed time.Duration) {
	m.frames++
	m.elapsed = saturatingSum(m.elapsed, elapsed)
	if m.elapsed >= fpsWindow {
		*m = fpsMeter{rate: float64(m.frames) / m.elapsed.Seconds()}
	}
}

func saturatingSum(a, b time.Duration) time.Duration {
	return a + min(b, math.MaxInt64-a)
}
