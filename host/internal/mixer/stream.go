package mixer

import (
	"context"
	"errors"
	"math"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"windfall/host/internal/audio"
)

const (
	chunkFrames = 4096
	// chunksAhead are decoded before they are needed. That is 256 KiB, and over a second at the usual rates.
	chunksAhead = 16
	// chunksToStart are enough for the first mixing, even at a high pitch.
	chunksToStart = 4
	// A loop of up to shortFrames is decoded once, since starting a decoder for each lap would cost more than the lap.
	shortFrames = 1 << 16
	// maxOpening bounds the work for a script that asks for another track in every step.
	maxOpening = 4
)

// Library finds a sound by its name. It is called on other goroutines, and may be slow.
type Library func(name string) (*audio.Track, error)

// stream decodes a track on a goroutine of its own, a little ahead of the mixing.
type stream struct {
	// chunks is closed at the end of the track, or after a failure. Rate is set before the first chunk.
	chunks chan []audio.Frame
	rate   atomic.Int64
	// ended is closed once there will be no more chunks. Then err says why, unless the track was simply over.
	ended chan struct{}
	err   error
	stop  context.CancelFunc
}

// streamRequest says what to decode.
type streamRequest struct {
	name string
	// seconds is where to begin. It goes round the track as often as it must.
	seconds float64
	repeats bool
}

func startStream(library Library, opening *semaphore.Weighted, request streamRequest) *stream {
	ctx, cancel := context.WithCancel(context.Background())
	s := &stream{chunks: make(chan []audio.Frame, chunksAhead), ended: make(chan struct{}), stop: cancel}
	go func() {
		defer close(s.chunks)
		defer close(s.ended)
		if opening.Acquire(ctx, 1) != nil {
			return
		}
		track, err := library(request.name)
		opening.Release(1)
		if err == nil {
			err = s.decode(ctx, track, request)
		}
		// A file that has changed is started again once the change is noticed.
		if !errors.Is(err, audio.ErrChanged) {
			s.err = err
		}
	}()
	return s
}

func (s *stream) decode(ctx context.Context, track *audio.Track, request streamRequest) error {
	s.rate.Store(int64(track.Rate))
	read, err := readerOf(track, request)
	if err != nil {
		return err
	}
	// Beside those in the channel, one chunk is being taken and one is being filled.
	chunks := make([]audio.Frame, (chunksAhead+2)*chunkFrames)
	for turn := 0; ctx.Err() == nil; turn++ {
		chunk := chunks[turn%(chunksAhead+2)*chunkFrames:][:chunkFrames]
		filled, err := read(chunk)
		if filled == 0 || err != nil {
			return err
		}
		select {
		case s.chunks <- chunk[:filled]:
		case <-ctx.Done():
		}
	}
	return nil
}

// readFunc is like audio.Reader's Read.
type readFunc func([]audio.Frame) (int, error)

func readerOf(track *audio.Track, request streamRequest) (readFunc, error) {
	start := int64(math.Mod(request.seconds*float64(track.Rate), float64(track.Frames)))
	from := func(frame int64) readFunc { return track.From(frame).Read }
	if !request.repeats {
		return from(start), nil
	}
	if track.Frames <= shortFrames {
		whole, err := track.First(shortFrames)
		if err != nil {
			return nil, err
		}
		from = func(frame int64) readFunc { return sliceReader(whole[min(int(frame), len(whole)):]) }
	}
	return repeating(from, start), nil
}

func sliceReader(frames []audio.Frame) readFunc {
	return func(into []audio.Frame) (int, error) {
		count := copy(into, frames)
		frames = frames[count:]
		return count, nil
	}
}

// repeating follows the last frame of a track with its first. A track always has one, or else fails.
func repeating(from func(frame int64) readFunc, start int64) readFunc {
	read := from(start)
	return func(into []audio.Frame) (filled int, err error) {
		for {
			count, err := read(into[filled:])
			filled += count
			if err != nil || filled == len(into) {
				return filled, err
			}
			read = from(0)
		}
	}
}

func (s *stream) hasEnded() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

// isReady reports whether mixing can begin without a gap.
func (s *stream) isReady() bool { return len(s.chunks) >= chunksToStart || s.hasEnded() }
