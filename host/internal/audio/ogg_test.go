package audio

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"windfall/host/internal/testkit"
)

// pagesOf cuts a file into its whole pages, and returns what is left too.
func pagesOf(file []byte) (pages [][]byte, rest []byte) {
	reader := newPageReader(&source{file: bytes.NewReader(file)})
	for offset := 0; ; {
		page, _ := reader.pageAt(int64(offset))
		end := offset + int(page.size())
		if end > len(file) || !bytes.HasPrefix(file[offset:], []byte(oggMark)) {
			return pages, file[offset:]
		}
		pages = append(pages, slices.Clone(file[offset:end]))
		offset = end
	}
}

// withRightSums lets a change to an OGG file get as far as the decoder.
func withRightSums(file []byte) []byte {
	pages, rest := pagesOf(file)
	reader := newPageReader(nil)
	for _, page := range pages {
		clear(page[22:26])
		binary.LittleEndian.PutUint32(page[22:], reader.sumOf(page))
	}
	return append(slices.Concat(pages...), rest...)
}

func pageOf(stream []byte, flags byte, packets ...string) []byte {
	page := make([]byte, oggHeaderBytes)
	copy(page, oggMark)
	copy(page[14:18], stream)
	page[5], page[26] = flags, byte(len(packets))
	for _, packet := range packets {
		page = append(page, byte(len(packet)))
	}
	for _, packet := range packets {
		page = append(page, packet...)
	}
	return page
}

func TestAnOggIsReadAmongOtherStreamsAndTags(t *testing.T) {
	plain := fixture(t, "44100-stereo.ogg")
	pages, _ := pagesOf(plain)
	video := []byte("\x01\x02\x03\x04")
	withCover := slices.Concat(
		pageOf(video, beginsStream, "\x80theora"), pages[0], pageOf(video, 0, "tables"), pages[1], pages[2],
		pageOf(video, endsStream, "a picture"), slices.Concat(pages[3:]...))
	wantSameSound(t, "cover art as a video", withRightSums(withCover), plain)
	wantSameSound(t, "ID3 tags", slices.Concat([]byte("ID3\x03\x00\x00\x00\x00\x00\x02ab"), plain, []byte("TAGSweep")), plain)

	pages[len(pages)-1][5] &^= endsStream
	wantSameSound(t, "an empty last page", withRightSums(slices.Concat(append(pages, pageOf(plain[14:], endsStream))...)), plain)
}

func TestFalseCountsInAnOggsHeadersAreRefusedBeforeMemoryIsTaken(t *testing.T) {
	plain := fixture(t, "22050-mono.ogg")
	vendor := bytes.Index(plain, []byte("\x03vorbis")) + 7
	comments := vendor + 4 + int(binary.LittleEndian.Uint32(plain[vendor:]))
	firstBook := bytes.Index(plain, []byte("\x05vorbis")) + 8
	for at, bytesThere := range map[int]string{comments: "\xFF\xFF\xFF\xFF", firstBook + 3: "\xFF\xFF\xFF\xFF\xFF"} {
		file := slices.Clone(plain)
		copy(file[at:], bytesThere)
		_, err := open(withRightSums(file))
		testkit.WantError(t, err, "is damaged")
	}
}
