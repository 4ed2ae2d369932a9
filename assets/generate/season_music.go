package main

// All of these keep to the white keys, or nearly, so that the pentatonic sounds of the game agree with them.
func seasonMusic() map[string]sound {
	return map[string]sound{
		"season_summer": summerMusic().normalized(0.25),
		"season_autumn": autumnMusic().normalized(0.25),
		"season_winter": winterMusic().normalized(0.24),
		"season_boss":   bossMusic().normalized(0.33),
		"season_market": marketMusic().normalized(0.3),
	}
}

// summerMusic is a jig in C major, for flute and lute.
func summerMusic() sound {
	const (
		opening = "E5 - G5 G5 E5 C5 | A4 - C5 F5 - A5 | G5 - E5 C5 D5 E5 | D5 - - G4 - - | E5 - G5 G5 E5 C5 | A4 C5 F5 A5 - C6 |"
		asks    = opening + "G5 E5 C5 E5 - G5 | D5 - - - . ."
		answers = opening + "B5 A5 G5 D5 - B4 | C5 - - - . ."
		middle  = "A5 - - E5 - A5 | G5 - - E5 - B4 | C5 F5 A5 C6 - A5 | G5 - - E5 - - |" +
			"F5 - A5 D5 - F5 | E5 - A5 C5 - E5 | F5 E5 F5 A5 G5 F5 | D5 - - G4 B4 D5"
		askChords, answerChords = "C F C G C F C G ", "C F C G C F G C "
	)
	s := newSong(0.235, 6, askChords+answerChords+"Am Em F C Dm Am F G "+answerChords)
	s.melody(0, marimba, 0.75, asks)
	s.melody(8, flute, 0.5, answers)
	s.melody(16, flute, 0.5, middle)
	s.melody(24, flute, 0.42, answers)
	s.melody(24, marimba, 0.3, answers)
	s.accompany(0, 32, bassString, 0.6, 0, "1 - - 2 - -")
	s.accompany(0, 16, lute, 0.16, 0, ". . 345 . . 345")
	s.accompany(16, 24, lute, 0.28, 0, "3 4 5 4 5 4")
	s.accompany(24, 32, lute, 0.16, 0, ". 45 345 . 45 345")
	s.accompany(16, 32, pad, 0.09, 0, "345 - - - - -")
	s.drum(0, 32, shaker(), 0.12, "X . x X . x")
	s.drum(8, 16, frameDrum(), 0.3, "X . . x . .")
	s.drum(24, 32, frameDrum(), 0.3, "X . . x . x")
	return s.inRoom(0.11)
}

// autumnMusic is a slow air in the Dorian mode on D. The marimba is the rain.
func autumnMusic() sound {
	const (
		verse = "A4 - - D5 F5 - E5 D5 | E5 - - C5 G4 - - . | B4 - - D5 G5 - F5 E5 | D5 - - - A4 - - . |" +
			"A4 - C5 F5 A5 - G5 F5 | G5 - - E5 C5 - D5 E5 | E5 - C5 - A4 - B4 C5 | D5 - - - - - . ."
		refrain = "A5 - - - C6 - A5 G5 | G5 - E5 - - - C5 E5 | D5 - G5 - B5 - A5 G5 | A5 - - - E5 - - . |" +
			"F5 - A5 - C6 - A5 F5 | G5 - - D5 B4 - D5 G5 | E5 - - C5 A4 - C5 E5 | D5 - - - - - . ."
		chords = "Dm C G Dm F C Am Dm "
	)
	s := newSong(0.32, 8, chords+"F C G Am F G Am Dm "+chords)
	s.melody(0, clarinet, 0.45, verse)
	s.melody(8, flute, 0.42, refrain)
	s.melody(8, clarinet, 0.2, "C5 - - - A4 - - - | C5 - - - G4 - - - | B4 - - - D5 - - - | C5 - - - - - - . |"+
		"A4 - - - C5 - - - | B4 - - - G4 - - - | A4 - - - E4 - - - | F4 - - - - - . .")
	s.melody(16, lute, 0.62, verse)
	s.accompany(0, 24, bassString, 0.58, 0, "1 - - 1 2 - - -")
	s.accompany(0, 24, marimba, 0.27, 0, "3 5 4 5 3 5 4 5")
	s.accompany(16, 24, pluck, 0.1, 2, ". . . 4 . . 5 .")
	s.accompany(8, 24, pad, 0.1, 0, "345 - - - - - - -")
	s.drum(0, 24, brush(), 0.1, ". . X . . x X .")
	return s.inRoom(0.14)
}

// winterMusic is a lullaby in A minor, for a music box and sleigh bells.
func winterMusic() sound {
	const (
		opening = "E5 - A5 - B5 - | C6 - - B5 A5 - | G5 - E5 - G5 - | D5 - - - - - |"
		asks    = opening + "F5 - A5 - D6 - | C6 - - B5 A5 - | A5 - E5 - F5 - | E5 - - - - -"
		answers = opening + "D5 - F5 - A5 - | C6 - B5 - A5 - | B5 - - A5 G#5 - | A5 - - - - -"
		middle  = "A4 - C5 - E5 - | D5 - - - B4 - | G4 - B4 - E5 - | C5 - - - A4 - |" +
			"D5 - - E5 F5 - | G5 - E5 - C5 - | A4 - C5 - E5 - | B4 - - - - ."
	)
	s := newSong(0.34, 6, "Am Fmaj7 C G Dm Am Fmaj7 Em  Fmaj7 G Em Am Dm C Fmaj7 Em  Am Fmaj7 C G Dm Am E Am")
	s.melody(0, musicBox, 0.6, asks)
	s.melody(8, flute, 0.4, middle)
	s.melody(16, musicBox, 0.6, answers)
	s.accompany(0, 24, bassString, 0.45, 0, "1 - - - - -")
	s.accompany(0, 24, pad, 0.13, 0, "345 - - - - -")
	s.accompany(0, 8, musicBox, 0.2, 0, ". . 4 . 5 .")
	s.accompany(8, 16, musicBox, 0.13, 1, "3 4 5 4 5 4")
	s.accompany(16, 24, lute, 0.22, 0, "2 3 4 5 4 3")
	sleighBells := arpeggio(bell, 0.012, 0.14, 105, 108, 103, 107).normalized(1)
	s.drum(8, 24, sleighBells, 0.07, "X . x x X .")
	return s.inRoom(0.18)
}

// bossMusic is a chase in A minor, whose beats fall in threes and twos.
func bossMusic() sound {
	const (
		opening = "A4 - - C5 - - E5 - | A5 - G5 E5 - C5 D5 E5 | F5 - - C5 - - A4 - | B4 - - D5 - - G5 - |"
		asks    = opening + "A4 - - C5 - - E5 - | A5 - G5 E5 - G5 A5 B5 | C6 - - A5 - - F5 - | E5 - - - G#5 - B5 -"
		answers = opening + "F5 - - D5 - - A5 - | E5 - - C5 - - A4 - | B4 - E5 - G#5 - B5 - | A5 - - - - - . ."
		middle  = "D5 - - - F5 - - - | E5 - - - C5 - - - | D5 - - - A5 - - - | A5 - - G5 E5 - - - |" +
			"F5 - - - A5 - - - | G5 - - - B5 - - - | B5 - - G#5 - - E5 - | E5 F5 E5 D5 C5 B4 G#4 B4"
		askChords, answerChords = "Am Am F G Am Am F E ", "Am Am F G Dm Am E Am "
	)
	s := newSong(0.2, 8, askChords+answerChords+"Dm Am Dm Am F G E E "+answerChords)
	s.melody(0, lute, 0.7, asks)
	s.melody(8, horn, 0.55, answers)
	s.melody(16, squeezebox, 0.5, middle)
	s.melody(24, horn, 0.5, answers)
	s.melody(24, marimba, 0.3, answers)
	s.accompany(0, 32, bassString, 0.62, 0, "1 1 2 1 1 2 1 2")
	s.accompany(0, 16, horn, 0.13, 0, "345 . . 345 . . 345 .")
	s.accompany(16, 32, marimba, 0.24, 0, "3 4 5 3 4 5 3 5")
	s.drum(0, 32, frameDrum(), 0.55, "X . . X . . X .")
	s.drum(8, 32, brush(), 0.3, ". . X . . x . X")
	s.drum(0, 32, shaker(), 0.12, "x X x x X x x X")
	return s.inRoom(0.08)
}

// marketMusic is an easy stroll in C major, with a swing.
func marketMusic() sound {
	const (
		opening = "E5 G5 . E5 C5 - D5 E5 | C5 - A4 - . . A4 C5 | D5 F5 . D5 A4 - C5 D5 | B4 - G4 - . . . . |"
		asks    = opening + "E5 G5 . E5 C5 - E5 G5 | A5 - E5 - . . C5 E5 | F#5 - D5 - A4 - C5 - | B4 - D5 - G5 - . ."
		answers = opening + "E5 G5 . E5 C5 - E5 G5 | A5 - F5 - . . A5 F5 | G5 F5 D5 B4 G4 - B4 D5 | C5 - - - . . . ."
		middle  = "A5 - - F5 C5 - F5 A5 | G5 - - E5 C5 - - . | F#5 - - D5 A4 - D5 F#5 | G5 - F5 - D5 - B4 -"
	)
	s := newSong(0.28, 8, "C Am Dm G7 C Am D7 G  F C D7 G7  C Am Dm G7 C F G7 C")
	s.swing = 0.28
	s.melody(0, squeezebox, 0.5, asks)
	s.melody(8, clarinet, 0.42, middle)
	s.melody(12, marimba, 0.7, answers)
	s.accompany(0, 20, bassString, 0.62, 0, "1 - . . 2 - . .")
	s.accompany(0, 20, lute, 0.17, 0, ". . 345 . . . 345 .")
	s.accompany(12, 20, squeezebox, 0.09, 0, "45 - - - - - - .")
	s.drum(0, 20, brush(), 0.1, "x . X x x . X x")
	s.drum(8, 20, woodblock(note(79)), 0.09, ". . . . . . X x")
	return s.inRoom(0.08)
}
