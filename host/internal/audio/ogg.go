package audio

import (
	"io"

	"github.com/jfreymuth/oggvorbis"
)

// vorbisStream is the Vorbis pages of an OGG file.
type vorbisStream struct {
	pages *joinedParts
	// first is the number that the stream gives to its first frame. It is not 0 in a piece that was cut from a longer one.
	first int64
}

func openOgg(file *source, start int64) (*Track, error) {
	scan, err := scanOgg(file, start)
	if err != nil {
		return nil, err
	}
	rate, err := checkVorbisHeaders(scan.headers)
	if err != nil {
		return nil, err
	}
	if scan.lastPosition <= 0 {
		return nil, errNoSound
	}
	stream := vorbisStream{pages: &scan.pages}
	reader, err := stream.readerAt(0)
	if err != nil {
		return nil, errDamaged
	}
	stream.first = max(reader.Position(), 0)
	return &Track{Rate: rate, Frames: scan.lastPosition - stream.first, decodeFrom: stream.decodeFrom}, nil
}

func (s vorbisStream) readerAt(frame int64) (*oggvorbis.Reader, error) {
	pages := io.NewSectionReader(s.pages, 0, s.pages.size)
	if frame == 0 {
		// Given a file in which it can seek, the library goes to the end first, which is slow in a zip.
		return oggvorbis.NewReader(struct{ io.Reader }{pages})
	}
	reader, err := oggvorbis.NewReader(pages)
	if err != nil {
		return nil, err
	}
	return reader, reader.SetPosition(s.first + frame)
}

func (s vorbisStream) decodeFrom(frame int64) (decoder, error) {
	reader, err := s.readerAt(frame)
	if err != nil {
		return nil, err
	}
	channels := reader.Channels()
	frames := make([]Frame, 512)
	levels := make([]float32, len(frames)*channels)
	return func() ([]Frame, error) {
		length, err := reader.Read(levels)
		count := length / channels
		for i := range count {
			left, right := levels[i*channels], levels[i*channels+channels-1]
			frames[i] = Frame{sampleOf(float64(left)), sampleOf(float64(right))}
		}
		return frames[:count], err
	}, nil
}
