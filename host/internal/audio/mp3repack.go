package audio

import (
	"encoding/binary"
	"slices"
)

// maxLead is how many bytes of a packet's data may lie in the packets before it, below 32000 Hz.
const maxLead = 255

// repacker moves the data of a file below 32000 Hz into packets of the largest size, with no padding.
// The library takes some padded packets for a byte shorter than they are, which garbles much of a file
// at 22050 Hz. And it refuses 11025 and 12000 Hz, though those decode exactly as 16000 Hz does.
type repacker struct {
	source func() []byte
	// earlier is the end of the data in the packets that have been read.
	earlier []byte
	// pending is the packet to give next. Its spare bytes may yet take the start of the following one's data.
	pending []byte
	spare   int
}

// next returns a packet, or nil at the end.
func (r *repacker) next() []byte {
	if r.pending == nil {
		r.repackOne()
	}
	ready := r.pending
	r.repackOne()
	return ready
}

func (r *repacker) repackOne() {
	packet := r.source()
	if packet == nil {
		r.pending = nil
		return
	}
	h := packetHeader(binary.BigEndian.Uint32(packet))
	side, data := r.unpack(h, packet)
	lead := min(maxLead, r.spare, len(data))
	copy(r.pending[len(r.pending)-lead:], data)
	side[0] = byte(lead)

	h = largestLike(h)
	r.pending = make([]byte, h.size())
	binary.BigEndian.PutUint32(r.pending, uint32(h))
	used := 4 + copy(r.pending[4:], side)
	used += copy(r.pending[used:], data[lead:])
	r.spare = len(r.pending) - used
}

// unpack returns a packet's side information and its own data. One whose data begins before a seek becomes silence.
func (r *repacker) unpack(h packetHeader, packet []byte) (side, data []byte) {
	side = packet[h.sideStart():][:h.sideSize()]
	start := len(r.earlier) - int(side[0])
	all := slices.Concat(r.earlier, packet[h.sideStart()+len(side):])
	r.earlier = all[max(len(all)-maxLead, 0):]
	if start < 0 {
		return make([]byte, len(side)), nil
	}
	return side, all[start:min(start+dataSize(h, side), len(all))]
}

// dataSize adds up the lengths that begin the 63 bits of side information for each channel.
func dataSize(h packetHeader, side []byte) int {
	lengthAt := func(bit int) int { return int(binary.BigEndian.Uint32(side[bit/8:])>>(20-bit%8)) & 0xFFF }
	if h.isMono() {
		return (lengthAt(9) + 7) / 8
	}
	return (lengthAt(10) + lengthAt(10+63) + 7) / 8
}

func largestLike(h packetHeader) packetHeader {
	const (
		hasNoChecksum  = 1 << 16
		highestBitrate = 14 << 12
		rateField      = 3 << 10
		rateOf16000    = 2 << 10
		syncAndLayer   = 0xFFE60000
		channelFields  = 0xFF
	)
	rate := h & rateField
	if h.version() == mpeg25 {
		rate = rateOf16000
	}
	return h&(syncAndLayer|channelFields) | mpeg2<<19 | hasNoChecksum | highestBitrate | rate
}
