package main

import (
	"encoding/binary"
	"math"
)

const sampleRate = 32000

// sound is mono samples, from -1 to 1.
type sound []float64

func sounds() map[string]sound {
	const c4, e4, g4, c5, e5, g5, c6 = 261.63, 329.63, 392.00, 523.25, 659.26, 783.99, 1046.5
	return map[string]sound{
		"catch":  pluck(c5, 0.3).peaking(0.3),
		"bank":   arpeggio(0.055, 0.45, c5, e5, g5, c6).with(0, thud(220, 90, 0.1, 0.3)).peaking(0.4),
		"hit":    thud(190, 45, 0.45, 0.7).peaking(0.45),
		"miss":   thud(150, 80, 0.14, 0.15).peaking(0.16),
		"bounce": thud(520, 330, 0.08, 0.2).peaking(0.22),
		"finish": arpeggio(0.16, 0.9, c5, g4, e4, c4).peaking(0.35),
	}
}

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
	d, phase, rumble := newDice(4), 0.0, 0.0
	return synthesise(seconds, func(t float64) float64 {
		phase += 2 * math.Pi * fromHertz * math.Pow(toHertz/fromHertz, t/seconds) / sampleRate
		rumble += 0.25 * (d.between(-3, 3) - rumble)
		return math.Sin(phase)*math.Exp(-4*t/seconds) + noise*rumble*math.Exp(-9*t/seconds)
	})
}

func arpeggio(gap, ring float64, notes ...float64) (s sound) {
	for i, hertz := range notes {
		s = s.with(float64(i)*gap, pluck(hertz, ring))
	}
	return s
}

// with mixes in another sound, starting at a time.
func (s sound) with(at float64, other sound) sound {
	start := int(at * sampleRate)
	s = append(s, make(sound, max(start+len(other)-len(s), 0))...)
	for i, sample := range other {
		s[start+i] += sample
	}
	return s
}

// peaking scales a sound to a level that leaves room for others beside it.
func (s sound) peaking(level float64) sound {
	peak := 0.0
	for _, sample := range s {
		peak = max(peak, math.Abs(sample))
	}
	for i := range s {
		s[i] *= level / peak
	}
	return s
}

func (s sound) wav() []byte {
	le := binary.LittleEndian
	file := le.AppendUint32([]byte("RIFF"), uint32(36+2*len(s)))
	file = le.AppendUint32(append(file, "WAVEfmt "...), 16)
	file = le.AppendUint16(le.AppendUint16(file, 1), 1)                     // integer samples, one channel
	file = le.AppendUint32(le.AppendUint32(file, sampleRate), 2*sampleRate) // samples and bytes a second
	file = le.AppendUint16(le.AppendUint16(file, 2), 16)                    // bytes and bits a sample
	file = le.AppendUint32(append(file, "data"...), uint32(2*len(s)))
	for _, sample := range s {
		file = le.AppendUint16(file, uint16(int16(math.Round(sample*math.MaxInt16))))
	}
	return file
}
