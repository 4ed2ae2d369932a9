package typeface

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// Work is counted in bytes that are read.
const (
	maxOpenWork  = 8 << 20
	maxGlyphWork = 1 << 20
	workPerRead  = 64
	workPerPoint = 32
)

var errTooIntricate = errors.New("an outline is too intricate")

// meteredSource bounds the work of package sfnt. A small glyph can use others, which use others, billions of times
// in all. sfnt reads each part whenever it uses it, so refusing to be read any more stops that.
type meteredSource struct {
	content   *bytes.Reader
	allowance int
	// TrueType's outlines lie between these offsets.
	glyphsStart, glyphsEnd int64
}

func newMeteredSource(t tables) *meteredSource {
	file, starts := t.file()
	return &meteredSource{
		content: bytes.NewReader(file), allowance: maxOpenWork,
		glyphsStart: int64(starts["glyf"]), glyphsEnd: int64(starts["glyf"] + len(t["glyf"])),
	}
}

func (s *meteredSource) allow(work int) {
	if s != nil {
		s.allowance = work
	}
}

func (s *meteredSource) ReadAt(into []byte, offset int64) (int, error) {
	n, err := s.content.ReadAt(into, offset)
	s.allowance -= workPerRead + n
	if offset >= s.glyphsStart && offset < s.glyphsEnd {
		s.allowance -= workPerPoint * pointsOf(into[:n])
	}
	if s.allowance < 0 {
		return 0, errTooIntricate
	}
	return n, err
}

// pointsOf returns how many points a TrueType glyph has. Two bytes can stand for 256 of them.
func pointsOf(glyph []byte) int {
	const glyphHeaderBytes = 10
	if len(glyph) < glyphHeaderBytes {
		return 0
	}
	contours := int(int16(binary.BigEndian.Uint16(glyph)))
	lastEndAt := glyphHeaderBytes + 2*(contours-1)
	if contours <= 0 || lastEndAt+2 > len(glyph) {
		return 0
	}
	return 1 + int(binary.BigEndian.Uint16(glyph[lastEndAt:]))
}
