// Package audio decodes WAV, OGG Vorbis and MP3 files piece by piece, from any place in them.
// A damaged file gives an error, and does not crash it or make it take much memory.
package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
)

const (
	minRate = 4000
	maxRate = 192_000
)

// These errors read as the rest of a sentence about the file.
var (
	// ErrUnknownFormat is for a file that is none of the three.
	ErrUnknownFormat = errors.New("is not a WAV, OGG or MP3 file")
	// ErrChanged is for a file to return when it is no longer the one that was opened.
	ErrChanged = errors.New("has changed")
	errDamaged = errors.New("is damaged or cut short")
	errNoSound = errors.New("holds no sound")
)

// Frame is the left and the right sample of one instant. In a mono sound they are the same.
type Frame [2]int16

// Track is a sound whose file has been looked through, and is not decoded yet. One goroutine may use it at a time.
type Track struct {
	// Rate is the frames in a second, and Frames is how many there are.
	Rate   int
	Frames int64

	file *source
	// decodeFrom starts a fresh decoder at a frame.
	decodeFrom func(frame int64) (decoder, error)
}

// decoder returns the next frames, which are valid until its next call. At the end it returns io.EOF.
type decoder func() ([]Frame, error)

// Open tells a file's format from its content, and checks its structure. Errors begin with the name.
func Open(name string, file io.ReaderAt, size int64) (track *Track, err error) {
	s := &source{name: name, file: file, size: size}
	defer s.explain(&err)
	start := s.skipID3(0)
	switch head := s.bytesAt(start, 12); {
	case start == 0 && len(head) == 12 && string(head[8:]) == "WAVE":
		track, err = openWAV(s)
	case bytes.HasPrefix(head, []byte(oggMark)):
		track, err = openOgg(s, start)
	default:
		track, err = openMP3(s, start)
	}
	if err != nil {
		return nil, err
	}
	if track.Frames <= 0 {
		return nil, errNoSound
	}
	track.file = s
	return track, nil
}

func checkLayout(channels, rate int) error {
	if channels < 1 || channels > 2 || rate < minRate || rate > maxRate {
		return fmt.Errorf("has %d channels at %d Hz; use 1 or 2, at %d to %d Hz", channels, rate, minRate, maxRate)
	}
	return nil
}

// Seconds returns the track's length.
func (t *Track) Seconds() float64 { return float64(t.Frames) / float64(t.Rate) }

// Reader gives a track's frames in order.
type Reader struct {
	track *Track
	// decode is nil before the first Read.
	decode decoder
	// next is the place in the track of the first frame of decoded.
	next    int64
	decoded []Frame
}

// From returns a reader that begins at a frame.
func (t *Track) From(frame int64) *Reader { return &Reader{track: t, next: frame} }

// Read fills frames, and returns how many it filled. That is fewer only at the end of the track, or with an error.
func (r *Reader) Read(frames []Frame) (filled int, err error) {
	defer r.track.file.explain(&err)
	if r.decode == nil {
		r.decode, err = r.track.decodeFrom(r.next)
	}
	frames = frames[:min(int64(len(frames)), max(r.track.Frames-r.next, 0))]
	for err == nil && filled < len(frames) {
		if len(r.decoded) == 0 {
			r.decoded, err = r.decode()
		}
		count := copy(frames[filled:], r.decoded)
		r.decoded = r.decoded[count:]
		r.next += int64(count)
		filled += count
	}
	// A file may state a length that it does not have, but it must have something.
	if err == nil || err == io.EOF && r.next > 0 {
		return filled, nil
	}
	return filled, errDamaged
}

// First decodes the beginning of a track, or all of it if it has no more than that many frames.
func (t *Track) First(count int64) ([]Frame, error) {
	frames := make([]Frame, min(count, t.Frames))
	filled, err := t.From(0).Read(frames)
	return frames[:filled], err
}

// sampleOf turns a level from -1 to 1 into 16 bits.
func sampleOf(level float64) int16 { return int16(min(max(level, -1), 1) * math.MaxInt16) }
