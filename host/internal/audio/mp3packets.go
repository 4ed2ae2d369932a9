package audio

import (
	"bytes"
	"encoding/binary"
)

// An MP3 file is a row of what its standard calls frames. Here they are packets, since a frame is one instant.

// These are the values of a header's version field.
const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

// id3v1Bytes is the size of the kind of tag that ends a file.
const id3v1Bytes = 128

// packetHeader is the first four bytes of a packet.
type packetHeader uint32

func (h packetHeader) field(shift, length int) int { return int(h>>shift) & (1<<length - 1) }

func (h packetHeader) version() int      { return h.field(19, 2) }
func (h packetHeader) bitrateIndex() int { return h.field(12, 4) }
func (h packetHeader) rateIndex() int    { return h.field(10, 2) }
func (h packetHeader) isMono() bool      { return h.field(6, 2) == 3 }

// isValid is true only of layer III at a stated bitrate.
func (h packetHeader) isValid() bool {
	isLayer3 := h.field(21, 11) == 0x7FF && h.field(17, 2) == 1
	hasReservedValue := h.version() == 1 || h.rateIndex() == 3 || h.field(0, 2) == 2
	return isLayer3 && !hasReservedValue && h.bitrateIndex() != 0 && h.bitrateIndex() != 15
}

func (h packetHeader) rate() int {
	halvings := [...]int{mpeg1: 0, mpeg2: 1, mpeg25: 2}[h.version()]
	return [...]int{44100, 48000, 32000}[h.rateIndex()] >> halvings
}

func (h packetHeader) frames() int {
	if h.version() == mpeg1 {
		return 1152
	}
	return 576
}

func (h packetHeader) size() int {
	kilobits := [...]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	if h.version() == mpeg1 {
		kilobits = [...]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	}
	padding := h.field(9, 1)
	return h.frames()/8*1000*kilobits[h.bitrateIndex()]/h.rate() + padding
}

// sideStart is the place of the side information, which follows the header and any checksum.
func (h packetHeader) sideStart() int { return 4 + 2*(1-h.field(16, 1)) }

func (h packetHeader) sideSize() int {
	switch {
	case h.version() == mpeg1 && !h.isMono():
		return 32
	case h.version() != mpeg1 && h.isMono():
		return 9
	}
	return 17
}

// headerAt returns false unless a whole packet lies at an offset.
func (s *source) headerAt(offset int64) (packetHeader, bool) {
	content := s.bytesAt(offset, 4)
	if len(content) < 4 {
		return 0, false
	}
	h := packetHeader(binary.BigEndian.Uint32(content))
	return h, h.isValid() && offset+int64(h.size()) <= s.size
}

// skipTags returns the place after the tags at an offset. Files that were joined have those between their packets.
func (s *source) skipTags(offset int64) int64 {
	if string(s.bytesAt(offset, 3)) == "TAG" {
		offset += id3v1Bytes
	}
	return s.skipID3(offset)
}

// findPackets looks for the start of a row of packets, within 64 KiB of an offset.
func (s *source) findPackets(offset int64) (start int64, found bool) {
	for i, b := range s.bytesAt(offset, 64<<10) {
		if b == 0xFF && s.beginsRow(offset+int64(i)) {
			return offset + int64(i), true
		}
	}
	return 0, false
}

// beginsRow asks for several packets, because other bytes may well look like one header.
func (s *source) beginsRow(offset int64) bool {
	first, _ := s.headerAt(offset)
	for count := range 4 {
		h, ok := s.headerAt(offset)
		if !ok || h.rate() != first.rate() {
			// A very short file has fewer, and then ends or has its last tag.
			return count > 1 && (offset == s.size || offset == s.size-id3v1Bytes)
		}
		offset += int64(h.size())
	}
	return true
}

// encoderInfo is what an encoder may put in a first packet that has no sound.
type encoderInfo struct {
	// packets is how many follow, or 0 if that is not stated.
	packets int64
	// lead and padding are the frames that decoding gives before and after the sound itself.
	lead, padding int64
}

// readEncoderInfo reads a Xing or Info packet, with LAME's addition to it. It returns false for a packet of sound.
func readEncoderInfo(h packetHeader, packet []byte) (info encoderInfo, found bool) {
	// A decoder's own filters put the sound off by this many frames.
	const decoderDelay = 529
	// Zeros stand in for the fields that a short packet lacks.
	packet = append(packet, make([]byte, 256)...)
	if bytes.HasPrefix(packet[36:], []byte("VBRI")) {
		return info, true
	}
	tag := packet[4+h.sideSize():]
	if !bytes.HasPrefix(tag, []byte("Xing")) && !bytes.HasPrefix(tag, []byte("Info")) {
		return info, false
	}
	flags := tag[7]
	tag = tag[8:]
	if flags&1 != 0 {
		info.packets = int64(binary.BigEndian.Uint32(tag))
	}
	// The optional fields are the count of packets, that of bytes, a table for seeking, and a quality.
	for bit, size := range []int{4, 4, 100, 4} {
		if flags>>bit&1 != 0 {
			tag = tag[size:]
		}
	}
	if hasEncodersName := tag[0] != 0; hasEncodersName {
		both := int64(binary.BigEndian.Uint32(tag[20:]))
		info.lead = both>>12&0xFFF + decoderDelay
		info.padding = max(both&0xFFF-decoderDelay, 0)
	}
	return info, true
}
