package audio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"sort"
)

// An OGG file is a row of pages, as RFC 3533 describes. The library takes every page for one of Vorbis,
// though cover art may be a stream of its own, and it panics on an empty page. So it is given only the right ones.

const (
	oggMark        = "OggS"
	oggHeaderBytes = 27
	// These are flags of a page.
	beginsStream = 2
	endsStream   = 4
	// A packet ends with the first of its segments that is shorter than this.
	fullSegment = 255

	vorbisHeaders = 3
	// maxHeaderBytes bounds the headers, which may hold cover art and which the library reads whole.
	maxHeaderBytes = 16 << 20
)

var (
	errOpus       = errors.New("holds Opus, and only Vorbis is read from an OGG file; convert it")
	errNoVorbis   = errors.New("holds no Vorbis sound, which is all that is read from an OGG file; convert it")
	errChainedOgg = errors.New("holds several tracks, one after another; save it again as one")
	errHugeTags   = errors.New("has more than 16 MiB of tags and cover art; remove those")
)

type oggPage struct {
	flags  byte
	stream uint32
	// position counts the frames up to the page's last whole packet, or is -1 if it has none.
	position       int64
	segments, body []byte
}

func (p oggPage) size() int64 { return int64(oggHeaderBytes + len(p.segments) + len(p.body)) }

// pageReader reads pages and checks their sums.
type pageReader struct {
	file   *source
	buffer [oggHeaderBytes + fullSegment + fullSegment*fullSegment]byte
	// remainders is the table for OGG's CRC. That shifts the other way than those of hash/crc32.
	remainders [256]uint32
}

func newPageReader(file *source) *pageReader {
	const polynomial = 0x04C11DB7
	r := &pageReader{file: file}
	for i := range r.remainders {
		remainder := uint32(i) << 24
		for range 8 {
			remainder = remainder<<1 ^ polynomial*(remainder>>31)
		}
		r.remainders[i] = remainder
	}
	return r
}

// pageAt returns a page that is valid until the next call, or false if there is no whole and sound one.
func (r *pageReader) pageAt(offset int64) (page oggPage, ok bool) {
	read := r.buffer[:0]
	take := func(length int) []byte {
		part := read[len(read):][:length]
		r.file.ReadAt(part, offset+int64(len(read))) // What is not read fails the tests below.
		read = read[:len(read)+length]
		return part
	}
	header := take(oggHeaderBytes)
	le := binary.LittleEndian
	page = oggPage{flags: header[5], position: int64(le.Uint64(header[6:])), stream: le.Uint32(header[14:])}
	page.segments = take(int(header[26]))
	length := 0
	for _, segment := range page.segments {
		length += int(segment)
	}
	page.body = take(length)

	statedSum := le.Uint32(header[22:])
	clear(header[22:26])
	return page, offset+page.size() <= r.file.size && bytes.HasPrefix(header, []byte(oggMark)) && r.sumOf(read) == statedSum
}

func (r *pageReader) sumOf(page []byte) (sum uint32) {
	for _, b := range page {
		sum = sum<<8 ^ r.remainders[byte(sum>>24)^b]
	}
	return sum
}

// oggScan is what a look through a file has found of its Vorbis stream.
type oggScan struct {
	pages   joinedParts
	headers [][]byte
	// unfinished is the part of a header that has been read.
	unfinished   []byte
	lastPosition int64
}

func scanOgg(file *source, offset int64) (*oggScan, error) {
	scan := &oggScan{pages: joinedParts{file: file}}
	reader := newPageReader(file)
	var stream uint32
	var isFound, hasEnded bool
	whyNotFound := errNoVorbis
	for offset < file.size {
		page, ok := reader.pageAt(offset)
		if !ok && hasEnded {
			break // Some programs add tags of their own.
		}
		begins := page.flags&beginsStream != 0
		switch {
		case !ok:
			return nil, errDamaged
		case begins && hasEnded:
			return nil, errChainedOgg
		case begins && bytes.HasPrefix(page.body, []byte("OpusHead")):
			whyNotFound = errOpus
		case begins && !isFound && bytes.HasPrefix(page.body, []byte("\x01vorbis")):
			stream = page.stream
			isFound = true
		}
		if isFound && !hasEnded && page.stream == stream {
			if err := scan.add(page, offset); err != nil {
				return nil, err
			}
			hasEnded = page.flags&endsStream != 0
		}
		offset += page.size()
	}
	if !isFound {
		return nil, whyNotFound
	}
	return scan, nil
}

func (s *oggScan) add(page oggPage, offset int64) error {
	if len(page.segments) == 0 {
		return nil
	}
	s.pages.add(offset, page.size())
	if len(s.pages.parts) > maxParts {
		return errDamaged
	}
	s.lastPosition = max(s.lastPosition, page.position)
	body := page.body
	for _, length := range page.segments {
		if len(s.headers) == vorbisHeaders {
			return nil
		}
		s.unfinished = append(s.unfinished, body[:length]...)
		body = body[length:]
		if length < fullSegment {
			s.headers = append(s.headers, s.unfinished)
			s.unfinished = nil
		}
	}
	if s.pages.size > maxHeaderBytes {
		return errHugeTags
	}
	return nil
}

// maxParts is enough for a day of sound whose pages take turns with those of a video.
const maxParts = 100_000

// joinedParts reads some parts of a file as if they were all of it.
type joinedParts struct {
	file  *source
	parts []filePart
	size  int64
}

// filePart lies at offset in the file, and at start among the joined parts.
type filePart struct{ start, offset, length int64 }

func (j *joinedParts) add(offset, length int64) {
	last := len(j.parts) - 1
	if last >= 0 && j.parts[last].offset+j.parts[last].length == offset {
		j.parts[last].length += length
	} else {
		j.parts = append(j.parts, filePart{j.size, offset, length})
	}
	j.size += length
}

func (j *joinedParts) ReadAt(into []byte, at int64) (total int, err error) {
	first := sort.Search(len(j.parts), func(i int) bool { return j.parts[i].start+j.parts[i].length > at })
	for _, part := range j.parts[first:] {
		within := at + int64(total) - part.start
		length := min(int64(len(into)-total), part.length-within)
		count, err := j.file.ReadAt(into[total:][:length], part.offset+within)
		total += count
		if total == len(into) {
			return total, nil
		}
		if int64(count) < length {
			return total, err
		}
	}
	return total, io.EOF
}
