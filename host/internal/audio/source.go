package audio

import (
	"bytes"
	"fmt"
	"io"
)

// source is a sound's file. It remembers a failure to read, which a decoder would report as damage or not at all.
type source struct {
	name    string
	file    io.ReaderAt
	size    int64
	failure error
}

func (s *source) ReadAt(into []byte, offset int64) (int, error) {
	if s.failure != nil {
		return 0, s.failure
	}
	count, err := s.file.ReadAt(into, offset)
	if err != nil && err != io.EOF {
		s.failure = err
	}
	return count, err
}

// bytesAt returns fewer bytes than length if the file ends or fails.
func (s *source) bytesAt(offset int64, length int) []byte {
	content := make([]byte, length)
	count, _ := s.ReadAt(content, offset) // A failure is remembered.
	return content[:count]
}

// explain is deferred around all decoding. It turns a decoder's panic into an error, and names the file.
func (s *source) explain(err *error) {
	if recover() != nil {
		*err = errDamaged
	}
	if s.failure != nil {
		*err = s.failure
	} else if *err != nil {
		*err = fmt.Errorf("%s %w", s.name, *err)
	}
}

// skipID3 returns the place after any ID3v2 tags that begin at an offset. They hold titles and cover art.
func (s *source) skipID3(offset int64) int64 {
	const headerBytes, hasFooter = 10, 0x10
	for {
		header := s.bytesAt(offset, headerBytes)
		if len(header) < headerBytes || !bytes.HasPrefix(header, []byte("ID3")) {
			return offset
		}
		var size int64
		for _, sevenBits := range header[6:] {
			size = size<<7 | int64(sevenBits&0x7F)
		}
		offset += headerBytes + size
		if header[5]&hasFooter != 0 {
			offset += headerBytes
		}
	}
}
