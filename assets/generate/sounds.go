package main

import "math"

// Everything is in C major's pentatonic scale, so any sounds that meet agree.
// The levels leave room for sounds to coincide, which a test of whole games checks.
func sounds() map[string]sound {
	snap := func() sound { return thud(220, 90, 0.1, 0.3) }
	return map[string]sound{
		"catch":   pluck(note(72), 0.3).normalized(0.35),
		"sparkle": arpeggio(bell, 0.04, 0.3, 88, 91, 96).normalized(0.22),
		"coin":    arpeggio(bell, 0.06, 0.2, 86, 91).normalized(0.14),
		"slow":    arpeggio(bell, 0.13, 0.5, 84, 79, 76, 72).normalized(0.29),
		"bank":    arpeggio(pluck, 0.055, 0.45, 72, 76, 79).mixedWith(0, snap()).normalized(0.42),
		"jackpot": arpeggio(pluck, 0.055, 0.6, 72, 76, 79, 84, 88).mixedWith(0, snap()).mixedWith(0.28, bell(note(96), 0.6)).normalized(0.48),
		"hit":     thud(190, 45, 0.45, 0.7).normalized(0.61),
		"miss":    thud(150, 80, 0.14, 0.15).normalized(0.22),
		"bounce":  thud(520, 330, 0.08, 0.2).normalized(0.22),
		"gust":    wind(1.4).normalized(0.19),
		"cleared": arpeggio(pluck, 0.11, 0.7, 67, 72, 76, 79).normalized(0.35),
		"perk":    arpeggio(bell, 0.07, 0.6, 72, 79, 84).normalized(0.38),
		"victory": arpeggio(pluck, 0.13, 1.1, 60, 64, 67, 72, 67, 72, 76, 84).normalized(0.48),
		"finish":  arpeggio(pluck, 0.18, 0.9, 72, 69, 64, 57).normalized(0.48),
		"tick":    pluck(note(79), 0.08).normalized(0.19),
		"select":  arpeggio(pluck, 0.05, 0.18, 76, 84).normalized(0.26),
		"music":   music().normalized(0.26),
	}
}

// music is sixteen bars of a slow waltz that loops without a seam.
func music() sound {
	const beat, bar = 0.625, 3 * 0.625
	c, am, f, g := [3]float64{48, 55, 64}, [3]float64{45, 52, 60}, [3]float64{41, 57, 60}, [3]float64{43, 55, 62}
	// A bar's tune has a note for each half beat, or 0.
	bars := []struct {
		chord [3]float64
		tune  [6]float64
	}{
		{c, [6]float64{76, 0, 0, 74, 72, 0}}, {am, [6]float64{69, 0, 0, 0, 72, 0}},
		{f, [6]float64{69, 0, 67, 69, 72, 0}}, {g, [6]float64{74}},
		{c, [6]float64{76, 0, 0, 79, 76, 0}}, {am, [6]float64{72, 0, 0, 74, 76, 0}},
		{g, [6]float64{74, 0, 69, 0, 67, 0}}, {c, [6]float64{72}},
		{am, [6]float64{0, 0, 76, 79, 81, 0}}, {f, [6]float64{81, 0, 0, 79, 76, 0}},
		{c, [6]float64{79, 0, 0, 76, 72, 0}}, {g, [6]float64{74}},
		{am, [6]float64{76, 0, 74, 72, 69, 0}}, {f, [6]float64{72, 0, 0, 0, 69, 0}},
		{g, [6]float64{67, 0, 69, 0, 74, 0}}, {g, [6]float64{}},
	}
	var s sound
	for i, b := range bars {
		start := float64(i) * bar
		for count, number := range b.chord {
			s = s.mixedWith(start+float64(count)*beat, pluck(note(number), 1.6).normalized(0.88))
			s = s.mixedWith(start, pad(note(number+12), bar+beat).normalized(0.16))
		}
		for half, number := range b.tune {
			if number != 0 {
				s = s.mixedWith(start+float64(half)*beat/2, pluck(note(number), 1.3).normalized(0.64))
				s = s.mixedWith(start+float64(half+3)*beat/2, pluck(note(number), 1.3).normalized(0.14)) // This is the echo.
			}
		}
	}
	// What rings on past the end sounds over the beginning.
	end := int(math.Round(float64(len(bars)) * bar * sampleRate))
	return s[:end].mixedWith(0, s[end:])
}
