package main

import "math"

const sampleRate = 32000

// sound is mono samples, from -1 to 1.
type sound []float64

// synthesise fades both ends, because a sudden edge clicks.
func synthesise(seconds float64, wave func(t float64) float64) sound {
	s := make(sound, int(seconds*sampleRate))
	for i := range s {
		t := float64(i) / sampleRate
		s[i] = wave(t) * clamp(t/0.003) * clamp((seconds-t)/0.02)
	}
	return s
}

// pluck is a wooden bar: its overtone, two octaves up, dies first.
func pluck(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		phase := 2 * math.Pi * hertz * t
		return math.Sin(phase)*math.Exp(-5*t/seconds) + 0.3*math.Sin(4*phase)*math.Exp(-22*t/seconds)
	})
}

// thud is a falling tone with a burst of dull noise.
func thud(fromHertz, toHertz, seconds, noise float64) sound {
	rng := newRandom(4)
	var phase, rumble float64
	return synthesise(seconds, func(t float64) float64 {
		phase += 2 * math.Pi * fromHertz * math.Pow(toHertz/fromHertz, t/seconds) / sampleRate
		rumble += 0.25 * (rng.between(-3, 3) - rumble)
		return math.Sin(phase)*math.Exp(-4*t/seconds) + noise*rumble*math.Exp(-9*t/seconds)
	})
}

// bell has an overtone that is no harmonic, which makes it ring like metal.
func bell(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		phase := 2 * math.Pi * hertz * t
		return math.Sin(phase)*math.Exp(-5*t/seconds) + 0.35*math.Sin(2.76*phase)*math.Exp(-9*t/seconds)
	})
}

// pad swells and fades. Its two voices are a little apart, so they beat slowly.
func pad(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		phase := 2 * math.Pi * hertz * t
		return (math.Sin(phase) + math.Sin(1.004*phase) + 0.2*math.Sin(2*phase)) * math.Sin(math.Pi*t/seconds)
	})
}

// wind is noise through a resonant filter that opens and closes.
func wind(seconds float64) sound {
	rng := newRandom(6)
	var low, band float64
	return synthesise(seconds, func(t float64) float64 {
		swell := math.Sin(math.Pi * t / seconds)
		opening := 0.05 + 0.13*swell
		low += opening * band
		band += opening * (rng.between(-1, 1) - low - 0.5*band)
		return band * swell * swell
	})
}

// note returns the pitch of a MIDI note: 60 is middle C.
func note(number float64) float64 { return 440 * math.Pow(2, (number-69)/12) }

func arpeggio(voice func(hertz, seconds float64) sound, gap, ring float64, notes ...float64) (s sound) {
	for i, number := range notes {
		s = s.mixedWith(float64(i)*gap, voice(note(number), ring))
	}
	return s
}

// mixedWith adds another sound, starting at a time.
func (s sound) mixedWith(at float64, other sound) sound {
	start := int(at * sampleRate)
	s = append(s, make(sound, max(start+len(other)-len(s), 0))...)
	for i, sample := range other {
		s[start+i] += sample
	}
	return s
}

// normalized scales a sound to a level that leaves room for others beside it.
func (s sound) normalized(level float64) sound {
	peak := 0.0
	for _, sample := range s {
		peak = max(peak, math.Abs(sample))
	}
	for i := range s {
		s[i] *= level / peak
	}
	return s
}
