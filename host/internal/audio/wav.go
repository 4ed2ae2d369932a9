package audio

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
)

const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xFFFE
)

var errRareWAV = errors.New("is compressed or in a rare format; save it as 16-bit PCM in a plain WAV file")

// wavSamples says where a file's samples are, and how to read them.
type wavSamples struct {
	*io.SectionReader
	channels int
	// width is the bytes of one sample.
	width  int
	sample func([]byte) int16
}

func openWAV(file *source) (*Track, error) {
	format, data, err := wavChunks(file)
	if err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	encoding := le.Uint16(format)
	channels := int(le.Uint16(format[2:]))
	rate := int(le.Uint32(format[4:]))
	bits := int(le.Uint16(format[14:]))
	if encoding == wavExtensible && len(format) >= 26 {
		encoding = le.Uint16(format[24:])
	}
	if err := checkLayout(channels, rate); err != nil {
		return nil, err
	}
	samples := wavSamples{data, channels, bits / 8, sampleReader(encoding, bits)}
	if samples.sample == nil {
		return nil, errRareWAV
	}
	return &Track{Rate: rate, Frames: data.Size() / int64(samples.width*channels), decodeFrom: samples.decodeFrom}, nil
}

func (w wavSamples) decodeFrom(frame int64) (decoder, error) {
	frameBytes := w.width * w.channels
	offset := frame * int64(frameBytes)
	frames := make([]Frame, 1024)
	content := make([]byte, len(frames)*frameBytes)
	return func() ([]Frame, error) {
		length, err := w.ReadAt(content, offset)
		offset += int64(length)
		count := length / frameBytes
		if count == 0 {
			return nil, err
		}
		for i := range count {
			both := content[i*frameBytes:][:frameBytes]
			left := w.sample(both[:w.width])
			frames[i] = Frame{left, left}
			if w.channels == 2 {
				frames[i][1] = w.sample(both[w.width:])
			}
		}
		return frames[:count], nil
	}, nil
}

// wavChunks returns the start of the format chunk, and the data chunk that follows it.
func wavChunks(file *source) (format []byte, data *io.SectionReader, err error) {
	const headerBytes, usedFormatBytes = 8, 26
	header := file.bytesAt(0, headerBytes)
	// The kinds for big-endian samples and for huge files begin with RIFX and RF64.
	if string(header[:4]) != "RIFF" {
		return nil, nil, errRareWAV
	}
	statesItsSize := headerBytes+int64(binary.LittleEndian.Uint32(header[4:])) == file.size
	for offset := int64(12); ; {
		header = file.bytesAt(offset, headerBytes)
		if len(header) < headerBytes {
			return nil, nil, errDamaged
		}
		id := string(header[:4])
		size := int64(binary.LittleEndian.Uint32(header[4:]))
		body := offset + headerBytes
		if id == "data" && isPlaceholderSize(size, statesItsSize) {
			size = file.size - body
		}
		switch {
		case size > file.size-body:
			return nil, nil, errDamaged
		case id == "fmt " && size >= 16:
			format = file.bytesAt(body, int(min(size, usedFormatBytes)))
		case id == "data" && format != nil:
			return format, io.NewSectionReader(file, body, size), nil
		}
		// A chunk is padded to an even length.
		offset = body + size + size%2
	}
}

// isPlaceholderSize reports whether the size of the data chunk means "up to the end of the file".
// A program that writes to a pipe cannot go back to fill in the size. It leaves a huge one, or else zero.
func isPlaceholderSize(size int64, fileStatesItsSize bool) bool {
	const huge = 1 << 30
	return size >= huge || (size == 0 && !fileStatesItsSize)
}

// sampleReader returns a function that turns a sample into 16 bits, or nil for an encoding that it does not know.
func sampleReader(encoding uint16, bits int) func(sample []byte) int16 {
	switch {
	case encoding == wavInteger && bits == 8:
		return func(sample []byte) int16 { return int16(sample[0]^0x80) << 8 }
	case encoding == wavInteger && (bits == 16 || bits == 24 || bits == 32):
		return func(sample []byte) int16 { return int16(binary.LittleEndian.Uint16(sample[len(sample)-2:])) }
	case encoding == wavFloat && bits == 32:
		return func(sample []byte) int16 {
			level := math.Float32frombits(binary.LittleEndian.Uint32(sample))
			return sampleOf(float64(level))
		}
	case encoding == wavFloat && bits == 64:
		return func(sample []byte) int16 {
			level := math.Float64frombits(binary.LittleEndian.Uint64(sample))
			return sampleOf(level)
		}
	}
	return nil
}
