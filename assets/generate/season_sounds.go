package main

import "math"

// heapSounds are those of the heap, and of counting a bank out. The rules raise the pitch of those that repeat.
func heapSounds() map[string]sound {
	chord := func(seconds float64, notes ...float64) sound {
		return arpeggio(horn, 0.004, seconds, notes...).normalized(1.2)
	}
	return map[string]sound{
		"heap_creak":       creak(0.17, 55, 95, 620).normalized(0.2),
		"heap_groan":       creak(0.42, 32, 70, 340).normalized(0.18),
		"heap_topple":      tumbling().normalized(0.42),
		"heap_pour":        resonance(0.4, 0.5, gliding(500, 2200, 0.4), swelling(0.4)).normalized(0.11),
		"heap_patter":      pluck(note(72), 0.08).mixedWith(0, thud(300, 180, 0.04, 0.4).normalized(0.5)).normalized(0.13),
		"heap_rescue":      gliss(0.1, gliding(390, 784, 0.1), steady(1), 1).mixedWith(0.08, bell(note(84), 0.25)).normalized(0.18),
		"heap_count":       pluck(note(72), 0.2).mixedWith(0, woodblock(note(72)).normalized(0.5)).normalized(0.2),
		"heap_count_times": bell(note(72), 0.26).mixedWith(0.03, bell(note(79), 0.23)).mixedWith(0, thud(260, 110, 0.1, 0.3)).normalized(0.23),
		"heap_total_1":     arpeggio(bell, 0.06, 0.35, 79, 84).normalized(0.16),
		"heap_total_2":     arpeggio(bell, 0.055, 0.55, 79, 84, 88, 91).mixedWith(0, chord(0.45, 60, 64, 67)).normalized(0.25),
		"heap_total_3": arpeggio(bell, 0.06, 0.7, 79, 84, 88, 91, 93, 96, 100).
			mixedWith(0, chord(0.15, 55, 62, 67)).mixedWith(0.17, chord(0.9, 48, 60, 67, 72, 76)).
			mixedWith(0.17, frameDrum()).normalized(0.34),
	}
}

func seasonSounds() map[string]sound {
	coins := func() sound { return arpeggio(bell, 0.045, 0.12, 98, 93, 100, 96, 103, 98).normalized(0.5) }
	return map[string]sound{
		"season_order_in":     arpeggio(bell, 0.13, 0.5, 88, 84).normalized(0.16),
		"season_order_met":    arpeggio(flute, 0.07, 0.12, 86, 91).normalized(0.11),
		"season_order_filled": coins().mixedWith(0.28, arpeggio(bell, 0.01, 0.6, 91, 96)).normalized(0.16),
		"season_order_lapsed": arpeggio(lute, 0.14, 0.1, 64, 57).normalized(0.15),
		"season_rent_covered": arpeggio(flute, 0.09, 0.2, 72, 79, 84).normalized(0.11),
		"season_rent_paid":    coins().mixedWith(0.3, arpeggio(lute, 0.05, 0.6, 60, 67, 72, 76)).normalized(0.22),
		"season_rent_short":   arpeggio(horn, 0.24, 0.26, 57, 56, 55).mixedWith(0.72, horn(note(54), 0.7)).normalized(0.26),
		"season_clock":        woodblock(note(79)).normalized(0.17),
		"season_feat_done":    arpeggio(musicBox, 0.1, 0.1, 79, 84, 88, 91, 88, 96).normalized(0.16),
		"season_boss_enters": arpeggio(horn, 0.005, 0.4, 45, 52).mixedWith(0.42, arpeggio(horn, 0.005, 1.1, 45, 51, 57)).
			mixedWith(0, frameDrum()).mixedWith(0.42, thud(110, 36, 1, 0.6).normalized(2)).normalized(0.38),
		"season_boss_phase": arpeggio(horn, 0.15, 0.22, 52, 52, 57).mixedWith(0.3, frameDrum()).normalized(0.22),
		"season_warn":       arpeggio(clarinet, 0.16, 0.13, 76, 76, 81).normalized(0.18),
		"season_strike":     thud(170, 50, 0.35, 0.8).normalized(0.28),
	}
}

// bossSounds has a call for each boss's warning, and a noise for its strike.
func bossSounds() map[string]sound {
	chatter := resonance(0.06, 0.12, gliding(2300, 1700, 0.06), dying(25))
	grunt := creak(0.2, 85, 48, 260).mixedWith(0, resonance(0.2, 0.6, steady(700), swelling(0.2)).normalized(0.4))
	hoot := func(seconds float64) sound {
		return gliss(seconds, gliding(415, 370, seconds), swelling(seconds), 1, 0.08)
	}
	return map[string]sound{
		"season_magpie_warn":   repeated(chatter, 6, 0.085).normalized(0.22),
		"season_magpie_strike": resonance(0.3, 0.4, gliding(2600, 500, 0.3), swelling(0.3)).mixedWith(0.12, chatter).normalized(0.24),
		"season_boar_warn":     repeated(grunt, 2, 0.26).mixedWith(0.5, repeated(frameDrum().normalized(0.6), 6, 0.15)).normalized(0.25),
		"season_boar_strike":   thud(120, 34, 0.6, 0.9).mixedWith(0.05, creak(0.35, 70, 30, 420).normalized(0.6)).normalized(0.33),
		"season_gale_warn":     resonance(1.4, 0.06, gliding(380, 1000, 1.4), swelling(1.4)).normalized(0.22),
		"season_gale_strike":   resonance(2.8, 0.45, gliding(950, 300, 2.8), swelling(2.8)).normalized(0.24),
		"season_wasp_warn":     buzzing(1.6, 150, 235).normalized(0.16),
		"season_wasp_strike":   buzzing(0.7, 330, 190).mixedWith(0, buzzing(0.7, 262, 165)).normalized(0.22),
		"season_frost_warn": arpeggio(bell, 0.08, 0.4, 100, 95, 98, 93, 96, 88).
			mixedWith(0, resonance(1, 0.3, gliding(1500, 3600, 1), swelling(1))).normalized(0.17),
		"season_frost_strike": arpeggio(bell, 0.018, 0.3, 99, 104, 94, 101, 106, 97).mixedWith(0, hiss(0.2).normalized(2)).normalized(0.22),
		"season_owl_warn":     hoot(0.24).mixedWith(0.36, hoot(0.14)).mixedWith(0.52, hoot(0.55)).normalized(0.2),
		"season_owl_strike":   arpeggio(musicBox, 0.13, 0.05, 88, 84, 81, 76, 69).normalized(0.2),
	}
}

func repeated(s sound, times int, gap float64) (all sound) {
	for i := range times {
		all = all.mixedWith(float64(i)*gap, s)
	}
	return all
}

// creak is wicker that sticks and slips: a quick run of clicks, each of which rings the wood.
func creak(seconds, fromRate, toRate, woodHertz float64) (s sound) {
	rng := newRandom(13)
	rate := gliding(fromRate, toRate, seconds)
	for t := 0.0; t < seconds; t += rng.between(0.85, 1.15) / rate(t) {
		click := gliss(0.03, steady(woodHertz*(1+0.25*t/seconds)), dying(170), 1, 0.5, 0.6, 0.2)
		s = s.mixedWith(t, click.normalized(0.3+math.Sin(math.Pi*t/seconds)))
	}
	return s.normalized(1)
}

// tumbling is a crack, a falling whistle, and fruit that thumps on the ground.
func tumbling() sound {
	rng := newRandom(14)
	s := creak(0.12, 120, 60, 480).mixedWith(0, brush()).mixedWith(0.04, gliss(0.5, gliding(880, 200, 0.5), dying(3), 1, 0.2).normalized(0.5))
	for i := range 14 {
		hertz := rng.between(130, 290)
		s = s.mixedWith(0.28+0.055*float64(i)+rng.between(0, 0.04), thud(hertz, hertz/2, 0.12, 0.4).normalized(1.2-0.07*float64(i)))
	}
	return s
}

func buzzing(seconds, fromHertz, toHertz float64) sound {
	glide := gliding(fromHertz, toHertz, seconds)
	wavering := func(t float64) float64 { return glide(t) * (1 + 0.035*math.Sin(2*math.Pi*11*t)) }
	return gliss(seconds, wavering, swelling(seconds), 0.6, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15)
}
