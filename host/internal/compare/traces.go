package compare

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"windfall/loop"
)

// Trace is the frames of a display.
type Trace struct {
	Name string
	// Measured is how long each frame seemed to the game, and True how long it was on screen.
	Measured, True []time.Duration
	Basis          Basis
}

// Basis is where a trace's true times come from.
type Basis string

const (
	synthetic  Basis = "synthetic"
	onGrid     Basis = "grid"
	asMeasured Basis = "measured"
)

// jitter is the deviation of a timestamp, in seconds.
const jitter = 0.0003

// BuiltIn returns synthetic traces of about that length. They are the same every time.
func BuiltIn(length time.Duration) []Trace {
	random := rand.New(rand.NewPCG(1, 1))
	seconds := length.Seconds()
	// refreshesAt says for how many refreshes the frame that begins at a time is on screen.
	synthesize := func(name string, hertz, jitter float64, refreshesAt func(now float64) int) Trace {
		t := Trace{Name: name, Basis: synthetic}
		earlierNoise := 0.0
		for done := 0; float64(done) < seconds*hertz-1e-3; {
			refreshes := refreshesAt(float64(done) / hertz)
			// Each end is rounded up, so that an exact trace never falls a nanosecond short of a step.
			frame := time.Duration(math.Ceil(float64(done+refreshes)*1e9/hertz) - math.Ceil(float64(done)*1e9/hertz))
			noise := random.NormFloat64() * jitter
			t.True = append(t.True, frame)
			t.Measured = append(t.Measured, frame+time.Duration((noise-earlierNoise)*1e9))
			earlierNoise = noise
			done += refreshes
		}
		return t
	}
	one := func(float64) int { return 1 }
	stalled := false
	return []Trace{
		synthesize("steady", 60, 0, one),
		// One frame in fifty misses a refresh.
		synthesize("jittery", 60, jitter, func(float64) int { return 1 + random.IntN(50)/49 }),
		synthesize("144 Hz", 144, jitter, one),
		synthesize("long gap", 60, jitter, func(now float64) int {
			if stalled || now < seconds/2 {
				return 1
			}
			stalled = true
			return 120
		}),
		synthesize("overload", 60, jitter, func(now float64) int {
			if now < seconds/3 || now > seconds*2/3 {
				return 1
			}
			return 5 + random.IntN(11)
		}),
	}
}

// Recorded makes a trace of a real display's frames, whose true lengths nobody knows. If the
// frames fit one refresh rate, it takes them to be whole refreshes, and otherwise as measured.
func Recorded(name string, measured []time.Duration) Trace {
	middle := median(measured)
	deviations := make([]time.Duration, len(measured))
	for i, frame := range measured {
		deviations[i] = (frame - middle).Abs()
	}
	// A frame that misses by far more than is usual is a hitch, and no noise.
	period := middle.Seconds()
	tolerance := min(8*median(deviations).Seconds()+1e-4, period/3)
	refreshesIn := func(frame time.Duration) (refreshes float64, fits bool) {
		refreshes = math.Round(frame.Seconds() / period)
		return refreshes, refreshes >= 1 && math.Abs(frame.Seconds()-refreshes*period) < tolerance
	}
	unfitted := Trace{name, measured, measured, asMeasured}
	var seconds, refreshes float64
	for _, frame := range measured {
		// The refreshes of a long stall could be miscounted.
		if n, fits := refreshesIn(frame); fits && n < 10 {
			seconds += frame.Seconds()
			refreshes += n
		}
	}
	if refreshes == 0 {
		return unfitted
	}
	period = seconds / refreshes

	fitted := Trace{name, measured, slices.Clone(measured), onGrid}
	offGrid := 0
	var earlierMiss, squares, products float64
	for i, frame := range measured {
		n, fits := refreshesIn(frame)
		if !fits {
			offGrid++
			continue
		}
		fitted.True[i] = loop.Seconds(n * period)
		miss := frame.Seconds() - n*period
		squares += miss * miss
		products += miss * earlierMiss
		earlierMiss = miss
	}
	// Noise on a timestamp lengthens one frame and shortens the next. Frames that really vary do not do that.
	if offGrid > len(measured)/10 || products > -squares/4 {
		return unfitted
	}
	return fitted
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// Cut returns the frames that begin within a length of time.
func (t Trace) Cut(length time.Duration) Trace {
	end := 0
	for ; end < len(t.True) && length > 0; end++ {
		length -= t.True[end]
	}
	return Trace{t.Name, t.Measured[:end], t.True[:end], t.Basis}
}
