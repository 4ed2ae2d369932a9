package loop_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"windfall/loop"
)

const usualJitter = 0.0003

func smoothed(config loop.Config) loop.Config {
	config.Smooth = true
	return config
}

// trace is how long each frame really is, and how long it seems, in seconds.
type trace struct{ real, measured []float64 }

// jittered puts noise on each timestamp, so a frame that seems long makes the next seem short.
func jittered(real []float64, jitter float64, seed uint64) trace {
	random := rand.New(rand.NewPCG(seed, 7))
	noise := 0.0
	measured := make([]float64, len(real))
	for i := range real {
		before := noise
		noise = random.NormFloat64() * jitter
		measured[i] = real[i] + noise - before
	}
	return trace{real, measured}
}

func steady(hertz, seconds float64) []float64 {
	return slices.Repeat([]float64{1 / hertz}, int(hertz*seconds))
}

// smoothness is what a player saw from some frame on.
type smoothness struct {
	judder, unevenShare, worstDrift float64
}

func measure(t *testing.T, config loop.Config, frames trace, from int) (v smoothness) {
	p := started(t, config)
	shown := p.Stats().Owed.Seconds()
	var wall, squares, counted float64
	for i, measured := range frames.measured {
		before := shown
		dropped := p.Stats().Dropped
		p.Advance(loop.Seconds(measured))
		shown = (float64(p.updates) + p.last.Alpha) / 60
		wall += measured
		v.worstDrift = max(v.worstDrift, math.Abs(shown-wall))
		if i >= from && p.Stats().Dropped == dropped {
			squares += math.Pow(shown-before-frames.real[i], 2)
			counted++
			if p.last.Steps != 1 {
				v.unevenShare++
			}
		}
	}
	v.judder = math.Sqrt(squares / counted)
	v.unevenShare /= counted
	return v
}

// gain is how many times lower the judder is with smoothing.
func gain(t *testing.T, frames trace, from int) float64 {
	return measure(t, loop.Fixed(), frames, from).judder / measure(t, smoothed(loop.Fixed()), frames, from).judder
}

func TestSmoothingCutsJudderFortyfoldAtAnyRateWithinASecond(t *testing.T) {
	for _, hertz := range []float64{30, 59.94, 60, 75, 120, 144, 165, 240} {
		var gains []float64
		for seed := range uint64(20) {
			gains = append(gains, gain(t, jittered(steady(hertz, 10), usualJitter, seed), int(hertz)))
		}
		slices.Sort(gains)
		t.Logf("%v Hz: at least %.0f×, median %.0f×", hertz, gains[0], gains[len(gains)/2])
		if gains[0] < 40 {
			t.Fail()
		}
	}
}

func TestSmoothingTakesOutHeavyNoiseToo(t *testing.T) {
	if got := gain(t, jittered(steady(60, 20), 0.0015, 1), 300); got < 40 {
		t.Errorf("judder is only %.0f× lower", got)
	}
}

func TestSmoothingGivesOneStepAFrameAtSixtyHertz(t *testing.T) {
	afterAPanic := slices.Concat([]float64{1}, steady(60, 60))
	for name, real := range map[string][]float64{"60 Hz": steady(60, 60), "59.94 Hz": steady(59.94, 60), "after a panic": afterAPanic} {
		frames := jittered(real, usualJitter, 1)
		with := measure(t, smoothed(loop.Fixed()), frames, 0).unevenShare
		without := measure(t, loop.Fixed(), frames, 0).unevenShare
		t.Logf("%s: %.2f%% of frames ran 0 or 2 steps, and %.1f%% without smoothing", name, 100*with, 100*without)
		if with > 0.002 || without < 0.01 {
			t.Fail()
		}
	}
}

func TestSmoothingStaysWithinAStepOfTheWallClock(t *testing.T) {
	wandering := steady(60, 600)
	for i := range wandering {
		wandering[i] *= 1 + 0.05*math.Sin(float64(i)/2000)
	}
	for name, real := range map[string][]float64{"an hour at 59.94 Hz": steady(59.94, 3600), "a wandering rate": wandering} {
		drift := measure(t, smoothed(loop.Fixed()), jittered(real, usualJitter, 1), 0).worstDrift * 60
		t.Logf("%s: %.2f steps", name, drift)
		if drift > 1 {
			t.Fail()
		}
	}
}

func TestSmoothingFollowsAMoveToAnotherMonitor(t *testing.T) {
	for _, hertz := range [][2]float64{{60, 144}, {144, 60}, {60, 120}, {120, 60}, {144, 165}, {165, 144}, {60, 75}, {60, 59.94}} {
		for seed := range uint64(5) {
			first := steady(hertz[0], 5)
			frames := jittered(slices.Concat(first, steady(hertz[1], 15)), usualJitter, seed)
			if got := gain(t, frames, len(first)+int(2*hertz[1])); got < 40 {
				t.Errorf("from %v to %v Hz, seed %d: judder is only %.0f× lower two seconds later", hertz[0], hertz[1], seed, got)
			}
		}
	}
}

func TestSmoothingCountsMissedRefreshesAndOutlastsStalls(t *testing.T) {
	for _, hertz := range []float64{60, 144} {
		real := steady(hertz, 20)
		random := rand.New(rand.NewPCG(1, 1))
		for i := range real {
			if random.IntN(10) == 0 {
				real[i] *= float64(2 + random.IntN(3))
			}
		}
		real[0] = 2 / hertz
		real[len(real)/2] = 2
		if got := gain(t, jittered(real, usualJitter, 1), int(hertz)); got < 40 {
			t.Errorf("%v Hz: judder is only %.0f× lower", hertz, got)
		}
	}
}

func TestALateWakeUpCostsSmoothingTwoFrames(t *testing.T) {
	frames := jittered(steady(60, 10), usualJitter, 1)
	frames.measured[300] += 0.005
	frames.measured[301] -= 0.005
	if got := gain(t, frames, 302); got < 40 {
		t.Errorf("judder is only %.0f× lower afterwards", got)
	}
}

func TestSmoothingIsNoWorseWhereThereIsNoGrid(t *testing.T) {
	for name, length := range map[string]func(frame int, r *rand.Rand) float64{
		"variable refresh":      func(_ int, r *rand.Rand) float64 { return 0.007 + 0.013*r.Float64() },
		"a narrow range":        func(_ int, r *rand.Rand) float64 { return 0.010 + 0.002*r.Float64() },
		"a load that swells":    func(i int, r *rand.Rand) float64 { return 0.012 + 0.004*math.Sin(float64(i)/50) + 0.001*r.Float64() },
		"hitches under the cap": func(_ int, r *rand.Rand) float64 { return max(1.0/144, 0.02*math.Pow(r.Float64(), 30)) },
		"no vsync":              func(_ int, r *rand.Rand) float64 { return 0.002 + 0.001*r.ExpFloat64() },
	} {
		for seed := range uint64(20) {
			real := make([]float64, 3000)
			random := rand.New(rand.NewPCG(seed, 1))
			for i := range real {
				real[i] = length(i, random)
			}
			frames := jittered(real, usualJitter, seed)
			// The first frames may look like a grid by chance.
			if whole, later := gain(t, frames, 0), gain(t, frames, 60); whole < 0.985 || later < 0.99 {
				t.Errorf("%s, seed %d: judder is %.3f times that without smoothing, and %.3f after 60 frames", name, seed, 1/whole, 1/later)
			}
		}
	}
}
