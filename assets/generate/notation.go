package main

import (
	"log"
	"math"
	"strings"
)

// song is a loop of music that is being written. Its bars are divided into equal steps.
type song struct {
	stepSeconds float64
	stepsPerBar int
	// swing delays every second step by this fraction of a step.
	swing float64
	// chords has a name in chordNotes for each bar.
	chords  []string
	samples sound
}

// chordNotes has each chord's bass note, the fifth above that, and three notes for the middle voices.
var chordNotes = map[string]string{
	"C": "C3 G3 G3 C4 E4", "Dm": "D3 A3 A3 D4 F4", "Em": "E2 B2 G3 B3 E4", "E": "E2 B2 G#3 B3 E4",
	"F": "F2 C3 A3 C4 F4", "Fmaj7": "F2 C3 A3 C4 E4", "G": "G2 D3 G3 B3 D4", "G7": "G2 D3 B3 D4 F4",
	"Am": "A2 E3 A3 C4 E4", "D7": "D3 A3 A3 C4 F#4",
}

func newSong(stepSeconds float64, stepsPerBar int, chords string) *song {
	s := &song{stepSeconds: stepSeconds, stepsPerBar: stepsPerBar, chords: strings.Fields(chords)}
	s.samples = make(sound, int(math.Round(float64(len(s.chords)*stepsPerBar)*stepSeconds*sampleRate)))
	return s
}

// pitchOf reads a name such as "G#4".
func pitchOf(name string) float64 {
	semitone := strings.IndexByte("C D EF G A B", name[0]) + strings.Count(name, "#")
	octave := int(name[len(name)-1] - '0')
	return note(float64(12*(octave+1) + semitone))
}

// add mixes a sound in at a step. What rings on past the end sounds over the beginning, so the loop has no seam.
func (s *song) add(step int, played sound, level float64) {
	start := int((float64(step) + s.swing*float64(step%2)) * s.stepSeconds * sampleRate)
	for i, sample := range played {
		s.samples[(start+i)%len(s.samples)] += level * sample
	}
}

// eachNote reads a word for each step from a bar on: "." is a rest, "-" holds the note before, and "|" ends a bar.
func (s *song) eachNote(firstBar int, text string, play func(word string, step int, seconds float64)) {
	var words []string
	for bar := range strings.SplitSeq(text, "|") {
		if len(strings.Fields(bar)) != s.stepsPerBar {
			log.Fatalf("the bar %q does not have %d steps", bar, s.stepsPerBar)
		}
		words = append(words, strings.Fields(bar)...)
	}
	for i, word := range words {
		if word == "." || word == "-" {
			continue
		}
		steps := 1
		for i+steps < len(words) && words[i+steps] == "-" {
			steps++
		}
		play(word, firstBar*s.stepsPerBar+i, float64(steps)*s.stepSeconds)
	}
}

// stress makes the first note of a bar a little louder, and those between beats a little softer.
func (s *song) stress(step int) float64 {
	if step%s.stepsPerBar == 0 {
		return 1
	}
	return 0.9 - 0.1*float64(step%2)
}

// melody plays named notes from a bar on, which is counted from 0.
func (s *song) melody(firstBar int, voice instrument, level float64, notes string) {
	s.eachNote(firstBar, notes, func(name string, step int, seconds float64) {
		s.add(step, voice(pitchOf(name), seconds).normalized(1), level*s.stress(step))
	})
}

// accompany repeats a bar's pattern from one bar up to another. Each digit of a word is a note of that bar's chord.
func (s *song) accompany(fromBar, toBar int, voice instrument, level, octaves float64, pattern string) {
	for bar := fromBar; bar < toBar; bar++ {
		names := strings.Fields(chordNotes[s.chords[bar]])
		s.eachNote(bar, pattern, func(digits string, step int, seconds float64) {
			for _, digit := range digits {
				hertz := pitchOf(names[digit-'1']) * math.Pow(2, octaves)
				s.add(step, voice(hertz, seconds).normalized(1), level*s.stress(step))
			}
		})
	}
}

// drum repeats a bar's pattern from one bar up to another. "X" is a loud stroke, and "x" a soft one.
func (s *song) drum(fromBar, toBar int, stroke sound, level float64, pattern string) {
	strengths := map[string]float64{"X": 1, "x": 0.5}
	for bar := fromBar; bar < toBar; bar++ {
		s.eachNote(bar, pattern, func(word string, step int, _ float64) { s.add(step, stroke, level*strengths[word]) })
	}
}

// inRoom returns the music with the echoes of a room, which go round the loop too.
func (s *song) inRoom(wetness float64) sound {
	const echoes, longestSeconds = 24, 0.9
	rng := newRandom(12)
	mixed := append(sound{}, s.samples...)
	for range echoes {
		seconds := rng.between(0.03, longestSeconds)
		level := wetness * math.Exp(-3.5*seconds) * math.Copysign(1, rng.between(-1, 1))
		delay := int(seconds * sampleRate)
		for i, sample := range s.samples {
			mixed[(i+delay)%len(mixed)] += level * sample
		}
	}
	return mixed
}
