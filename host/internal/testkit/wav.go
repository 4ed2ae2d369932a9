package testkit

import (
	"encoding/binary"
	"math"
)

// WAV returns a file of 16-bit stereo. It asks for the two levels, from -1 to 1, at each moment.
func WAV(rate int, seconds float64, levels func(seconds float64) (left, right float64)) string {
	le := binary.LittleEndian
	frames := int(math.Round(seconds * float64(rate)))
	file := le.AppendUint32([]byte("RIFF"), uint32(36+4*frames))
	file = le.AppendUint32(append(file, "WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00"...), uint32(rate))
	file = le.AppendUint32(file, uint32(4*rate))
	file = le.AppendUint32(append(file, "\x04\x00\x10\x00data"...), uint32(4*frames))
	sample := func(level float64) uint16 { return uint16(int16(min(math.Round(level*(1<<15)), math.MaxInt16))) }
	for i := range frames {
		left, right := levels(float64(i) / float64(rate))
		file = le.AppendUint16(le.AppendUint16(file, sample(left)), sample(right))
	}
	return string(file)
}

// SteadyWAV is a sound whose levels never change, so that each sample of a mix tells how loud it is there.
func SteadyWAV(seconds, left, right float64) string {
	return WAV(8000, seconds, func(float64) (float64, float64) { return left, right })
}
