package pack

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// Wave is a sound as interleaved 16-bit little-endian samples.
type Wave struct {
	Rate, Channels int
	PCM            []byte
}

// Frames returns the number of samples in each channel.
func (w Wave) Frames() int { return len(w.PCM) / 2 / w.Channels }

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xFFFE
)

var errRareWAV = errors.New("is compressed or in a rare format; save it as 16-bit PCM in a plain WAV file")

// decodeWAV exists because raylib's loader accepts damaged files.
// Its errors read as the rest of a sentence about the file.
func decodeWAV(file []byte) (Wave, error) {
	format, data, err := wavChunks(file)
	if err != nil {
		return Wave{}, err
	}
	le := binary.LittleEndian
	encoding := le.Uint16(format)
	bits := int(le.Uint16(format[14:]))
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	wave := Wave{Channels: int(le.Uint16(format[2:])), Rate: int(le.Uint32(format[4:]))}
	if wave.Channels < 1 || wave.Channels > 2 || wave.Rate < 4000 || wave.Rate > 192_000 {
		return Wave{}, fmt.Errorf("has %d channels at %d Hz; use 1 or 2, at 4000 to 192000 Hz", wave.Channels, wave.Rate)
	}
	sample := sampleReader(encoding, bits)
	if sample == nil {
		return Wave{}, errRareWAV
	}
	width := bits / 8
	frames := len(data) / width / wave.Channels
	count := frames * wave.Channels
	if count == 0 {
		return Wave{}, errors.New("holds no sound")
	}
	wave.PCM = make([]byte, 0, 2*count)
	for i := range count {
		wave.PCM = le.AppendUint16(wave.PCM, sample(data[i*width:][:width]))
	}
	return wave, nil
}

// wavChunks returns the bodies of the format chunk and of the data chunk that follows it.
func wavChunks(file []byte) (format, data []byte, err error) {
	if len(file) < 12 || string(file[8:12]) != "WAVE" {
		return nil, nil, wrongFormat(file, "WAV")
	}
	// The kinds for big-endian samples and for huge files begin with RIFX and RF64.
	if string(file[:4]) != "RIFF" {
		return nil, nil, errRareWAV
	}
	for rest := file[12:]; len(rest) >= 8; {
		id := string(rest[:4])
		size := int64(binary.LittleEndian.Uint32(rest[4:]))
		body := rest[8:]
		if id == "data" && isPlaceholderSize(size, file) {
			size = int64(len(body))
		}
		if size > int64(len(body)) {
			break
		}
		if id == "fmt " && size >= 16 {
			format = body[:size]
		} else if id == "data" && format != nil {
			return format, body[:size], nil
		}
		// A chunk is padded to an even length.
		rest = body[min(size+size%2, int64(len(body))):]
	}
	return nil, nil, errors.New("is damaged or cut short")
}

// isPlaceholderSize reports whether the size of the data chunk means "up to the end of the file".
// A program that writes to a pipe cannot go back to fill in the size. It leaves a huge one, or else zero.
func isPlaceholderSize(size int64, file []byte) bool {
	const huge = 1 << 30
	statedFileSize := 8 + int64(binary.LittleEndian.Uint32(file[4:]))
	return size >= huge || (size == 0 && statedFileSize != int64(len(file)))
}

// sampleReader returns a function that turns a sample into 16 bits, or nil for an encoding that it does not know.
func sampleReader(encoding uint16, bits int) func(sample []byte) uint16 {
	switch {
	case encoding == wavInteger && bits == 8:
		return func(sample []byte) uint16 { return uint16(sample[0]^0x80) << 8 }
	case encoding == wavInteger && (bits == 16 || bits == 24 || bits == 32):
		return func(sample []byte) uint16 { return binary.LittleEndian.Uint16(sample[len(sample)-2:]) }
	case encoding == wavFloat && bits == 32:
		return func(sample []byte) uint16 {
			level := math.Float32frombits(binary.LittleEndian.Uint32(sample))
			return sampleOf(float64(level))
		}
	case encoding == wavFloat && bits == 64:
		return func(sample []byte) uint16 {
			level := math.Float64frombits(binary.LittleEndian.Uint64(sample))
			return sampleOf(level)
		}
	}
	return nil
}

// sampleOf turns a level from -1 to 1 into 16 bits.
func sampleOf(level float64) uint16 { return uint16(int16(min(max(level, -1), 1) * math.MaxInt16)) }
