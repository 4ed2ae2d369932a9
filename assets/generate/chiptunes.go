package main

import "math"

// This file has the sounds and the music of the example games, in the voices of an old sound chip.

func platformerSounds() map[string]sound {
	return map[string]sound{
		"jump":   sweep(260, 620, 0.14).normalized(0.16),
		"spring": sweep(160, 900, 0.3).normalized(0.2),
		"acorn":  arpeggio(square, 0.06, 0.14, 83, 88).normalized(0.16),
		"stomp":  sweep(500, 120, 0.14).mixedWith(0, hiss(0.08)).normalized(0.24),
		"ouch":   sweep(420, 70, 0.4).normalized(0.26),
		"flag":   arpeggio(square, 0.07, 0.16, 72, 76, 79).normalized(0.2),
		"home":   arpeggio(square, 0.11, 0.35, 67, 72, 76, 79, 76, 84).normalized(0.26),
	}
}

func arenaSounds() map[string]sound {
	return map[string]sound{
		"shot":  sweep(1300, 380, 0.07).normalized(0.08),
		"dash":  wind(0.25).normalized(0.25),
		"burst": thud(260, 60, 0.22, 0.9).normalized(0.3),
		"wreck": thud(160, 30, 0.8, 1.2).normalized(0.55),
		"wave":  arpeggio(square, 0.08, 0.22, 69, 76, 81).normalized(0.2),
		"hum":   hum().normalized(0.14),
	}
}

// softSquare has only a square wave's first harmonics, so that high notes are not harsh.
func softSquare(phase float64) float64 {
	return math.Sin(phase) + math.Sin(3*phase)/3 + math.Sin(5*phase)/5
}

func square(hertz, seconds float64) sound {
	return synthesise(seconds, func(t float64) float64 {
		return softSquare(2*math.Pi*hertz*t) * math.Exp(-2.5*t/seconds)
	})
}

func sweep(fromHertz, toHertz, seconds float64) sound {
	var phase float64
	return synthesise(seconds, func(t float64) float64 {
		phase += 2 * math.Pi * fromHertz * math.Pow(toHertz/fromHertz, t/seconds) / sampleRate
		return softSquare(phase) * (1 - t/seconds)
	})
}

func hiss(seconds float64) sound {
	rng := newRandom(8)
	return synthesise(seconds, func(t float64) float64 { return rng.between(-1, 1) * math.Exp(-6*t/seconds) })
}

// hum holds a whole number of each of its waves, so it loops with no click.
func hum() sound {
	s := make(sound, sampleRate/2)
	for i := range s {
		phase := 2 * math.Pi * float64(i) / sampleRate
		s[i] = softSquare(110*phase) + softSquare(112*phase) + 0.4*math.Sin(330*phase)
	}
	return s
}

// part is one instrument of a tune. It has a note for each half beat, or 0 for a rest, and repeats until the tune ends.
type part struct {
	voice   func(hertz, seconds float64) sound
	seconds float64
	level   float64
	notes   []float64
}

// tune mixes parts for a number of half beats, so that the end joins up with the beginning.
func tune(beatsPerMinute float64, halfBeats int, parts ...part) sound {
	halfBeat := 30 / beatsPerMinute
	end := int(math.Round(float64(halfBeats) * halfBeat * sampleRate))
	s := make(sound, end)
	for _, p := range parts {
		for i := range halfBeats {
			if number := p.notes[i%len(p.notes)]; number != 0 {
				s = s.mixedWith(float64(i)*halfBeat, p.voice(note(number), p.seconds).normalized(p.level))
			}
		}
	}
	return s[:end].mixedWith(0, s[end:])
}

func kick(hertz, seconds float64) sound { return thud(3*hertz, hertz, seconds, 0.1) }

func cymbal(_, seconds float64) sound { return hiss(seconds) }

func strollMusic() sound {
	melody := []float64{
		72, 0, 76, 79, 0, 76, 79, 0, 81, 0, 79, 76, 0, 72, 0, 0,
		77, 0, 81, 77, 0, 72, 74, 76, 74, 0, 71, 67, 0, 0, 0, 0,
		72, 0, 76, 79, 0, 76, 79, 0, 81, 0, 84, 81, 0, 76, 0, 0,
		77, 0, 76, 74, 0, 72, 69, 0, 67, 0, 71, 74, 72, 0, 0, 0,
	}
	bass := []float64{48, 0, 55, 0, 48, 0, 55, 0, 45, 0, 52, 0, 45, 0, 52, 0, 41, 0, 48, 0, 41, 0, 48, 0, 43, 0, 50, 0, 43, 0, 47, 0}
	return tune(116, len(melody),
		part{square, 0.3, 0.5, melody},
		part{pluck, 0.6, 0.9, bass},
		part{cymbal, 0.05, 0.1, []float64{0, 1}},
	).normalized(0.24)
}

// arenaChords are shared by both of the arena's tunes, so that either can fade into the other.
func arenaChords(pattern ...float64) (notes []float64) {
	for _, root := range []float64{45, 41, 48, 43} {
		for i := range 16 {
			notes = append(notes, root+pattern[i%len(pattern)])
		}
	}
	return notes
}

func calmMusic() sound {
	return tune(128, 64, part{pad, 0.9, 0.4, arenaChords(12, 19)}, part{bell, 0.7, 0.25, arenaChords(24, 31, 36, 31)}).normalized(0.2)
}

func battleMusic() sound {
	return tune(128, 64,
		part{square, 0.2, 0.6, arenaChords(0, 0, 12, 0)},
		part{square, 0.16, 0.25, arenaChords(24, 31, 36, 31, 38, 36, 31, 26)},
		part{kick, 0.18, 1, []float64{33, 0}},
		part{cymbal, 0.07, 0.16, []float64{0, 1}},
	).normalized(0.28)
}
