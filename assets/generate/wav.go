package main

import (
	"encoding/binary"
	"math"
)

// wav returns the sound as a WAV file of 16-bit samples.
func (s sound) wav() []byte {
	const integerSamples, channels, bytesPerSample = 1, 1, 2
	dataSize := uint32(bytesPerSample * len(s))
	le := binary.LittleEndian

	file := []byte("RIFF")
	file = le.AppendUint32(file, 36+dataSize) // The size of all that follows.
	file = append(file, "WAVEfmt "...)
	file = le.AppendUint32(file, 16) // The size of the next six fields.
	file = le.AppendUint16(file, integerSamples)
	file = le.AppendUint16(file, channels)
	file = le.AppendUint32(file, sampleRate)
	file = le.AppendUint32(file, sampleRate*bytesPerSample)
	file = le.AppendUint16(file, bytesPerSample)
	file = le.AppendUint16(file, 8*bytesPerSample)
	file = append(file, "data"...)
	file = le.AppendUint32(file, dataSize)
	for _, sample := range s {
		file = le.AppendUint16(file, uint16(int16(math.Round(sample*math.MaxInt16))))
	}
	return file
}
