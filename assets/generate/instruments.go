package main

import "math"

// These are the voices of the season's music and sounds, beside those in synth.go.

// instrument plays a note of a pitch and a length.
type instrument func(hertz, seconds float64) sound

// harmonics adds up a tone's partials, whose levels are given from the lowest.
func harmonics(phase float64, levels ...float64) (sum float64) {
	for i, level := range levels {
		sum += level * math.Sin(float64(i+1)*phase)
	}
	return sum
}

// blown is the phase and the level of a wind instrument's note. Its vibrato sets in late, as a player's does.
func blown(hertz, seconds, t float64) (phase, level float64) {
	vibrato := 0.005 * hertz / 5.3 * math.Sin(2*math.Pi*5.3*t) * clamp(t/0.5)
	return 2*math.Pi*hertz*t + vibrato, clamp(t/0.04) * clamp((seconds-t)/0.08) * (0.65 + 0.35*math.Exp(-3*t))
}

func flute(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		phase, level := blown(hertz, seconds, t)
		return level * harmonics(phase, 1, 0.2, 0.07)
	})
}

// clarinet has mostly odd partials, which sound hollow.
func clarinet(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		phase, level := blown(hertz, seconds, t)
		return level * harmonics(phase, 1, 0.06, 0.42, 0.04, 0.16, 0, 0.05)
	})
}

// squeezebox has two reeds that are a little out of tune with each other.
func squeezebox(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		phase, level := blown(hertz, seconds, t)
		return level * (harmonics(phase, 1, 0.5, 0.3, 0.15, 0.08) + 0.5*harmonics(1.005*phase, 1, 0.4, 0.2))
	})
}

// horn is brighter while it is louder, as brass is.
func horn(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		phase, level := blown(hertz, seconds, t)
		return level * harmonics(phase, 1, 0.7*level, 0.55*level, 0.35*level*level, 0.2*level*level, 0.1*level*level)
	})
}

// lute is a plucked string, whose higher partials die sooner. It rings on a little past its note.
func lute(hertz, seconds float64) sound {
	ring := seconds + 0.3
	return synthesise(ring, func(t float64) float64 {
		fade := math.Exp(-4 * t)
		levels := []float64{1, 0.6 * fade, 0.4 * fade * fade, 0.22 * fade * fade * fade, 0.1 * fade * fade * fade}
		return harmonics(2*math.Pi*hertz*t, levels...) * math.Exp(-3.5*t/ring)
	})
}

// bassString has enough upper partials to be heard from small speakers.
func bassString(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		return harmonics(2*math.Pi*hertz*t, 1, 0.55, 0.25*math.Exp(-6*t)) * math.Exp(-2.2*t/seconds)
	})
}

func marimba(hertz, seconds float64) sound { return pluck(hertz, seconds+0.45) }

func musicBox(hertz, seconds float64) sound {
	ring := seconds + 1.1
	return synthesise(ring, func(t float64) float64 {
		phase := 2 * math.Pi * hertz * t
		return (math.Sin(phase)+0.2*math.Sin(2*phase))*math.Exp(-4.5*t/ring) + 0.14*math.Sin(5.4*phase)*math.Exp(-16*t)
	})
}

// resonance is noise that rings at a pitch, which may change with time. A lower damping makes it more of a tone.
func resonance(seconds, damping float64, hertz, level func(t float64) float64) sound {
	rng := newRandom(11)
	var low, band float64
	return synthesise(seconds, func(t float64) float64 {
		opening := 2 * math.Sin(math.Pi*hertz(t)/sampleRate)
		low += opening * band
		band += opening * (rng.between(-1, 1) - low - damping*band)
		return band * level(t)
	}).normalized(1)
}

func steady(value float64) func(float64) float64 { return func(float64) float64 { return value } }

func dying(rate float64) func(float64) float64 {
	return func(t float64) float64 { return math.Exp(-rate * t) }
}

// swelling rises and falls once in that many seconds.
func swelling(seconds float64) func(float64) float64 {
	return func(t float64) float64 { return math.Pow(math.Sin(math.Pi*t/seconds), 2) }
}

// gliding goes evenly, by ear, from one pitch to another.
func gliding(fromHertz, toHertz, seconds float64) func(float64) float64 {
	return func(t float64) float64 { return fromHertz * math.Pow(toHertz/fromHertz, t/seconds) }
}

// gliss is a tone whose pitch and level change with time.
func gliss(seconds float64, hertz, level func(t float64) float64, partials ...float64) sound {
	var phase float64
	return synthesise(seconds, func(t float64) float64 {
		phase += 2 * math.Pi * hertz(t) / sampleRate
		return harmonics(phase, partials...) * level(t)
	}).normalized(1)
}

func shaker() sound { return resonance(0.09, 0.7, steady(4200), dying(45)) }

func brush() sound { return resonance(0.18, 0.9, steady(1900), dying(22)) }

func frameDrum() sound { return thud(130, 58, 0.22, 0.15).normalized(1) }

func woodblock(hertz float64) sound {
	return gliss(0.07, steady(hertz), dying(60), 1, 0.15, 0.3).mixedWith(0, resonance(0.03, 0.5, steady(2400), dying(120)).normalized(0.3))
}
