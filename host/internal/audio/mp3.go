package audio

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/hajimehoshi/go-mp3"
)

// The library is given whole packets only, and never seeks. Left to itself it takes cover art at a file's end
// for sound, plays the silence that an encoder adds, and after a seek decodes without the data of earlier packets.

// packetsPerMark is how often the place of a packet is remembered.
const packetsPerMark = 64

// warmUpPackets are decoded and dropped before the first that is wanted. A packet's data may begin
// 511 bytes before it, which is nine of the smallest, and its sound overlaps that of two more.
const warmUpPackets = 12

var (
	errLowRateMP3   = errors.New("is an MP3 at 8000 Hz, which is not read; save it at 11025 Hz or more")
	errChangingRate = errors.New("changes its rate on the way; save it again at one rate")
)

// mp3Packets is where a file's packets of sound are.
type mp3Packets struct {
	file  *source
	first packetHeader
	count int64
	// marks has the offset of every packetsPerMark-th one.
	marks []int64
	info  encoderInfo
}

func openMP3(file *source, offset int64) (*Track, error) {
	start, found := file.findPackets(offset)
	if !found {
		return nil, ErrUnknownFormat
	}
	p := &mp3Packets{file: file}
	p.first, _ = file.headerAt(start)
	if p.first.rate() == 8000 {
		return nil, errLowRateMP3
	}
	p.info, found = readEncoderInfo(p.first, file.bytesAt(start, p.first.size()))
	if found {
		start += int64(p.first.size())
	}
	if err := p.scan(start); err != nil {
		return nil, err
	}
	frames := p.count*int64(p.first.frames()) - p.info.lead - p.info.padding
	return &Track{Rate: p.first.rate(), Frames: frames, decodeFrom: p.decodeFrom}, nil
}

func (p *mp3Packets) scan(offset int64) error {
	for {
		h, start, ok := p.packetFrom(offset)
		if !ok {
			break
		}
		if h.rate() != p.first.rate() {
			return errChangingRate
		}
		if p.count%packetsPerMark == 0 {
			p.marks = append(p.marks, start)
		}
		p.count++
		offset = start + int64(h.size())
	}
	// What follows the last packet may be any kind of tag, but not more sound.
	_, goesOn := p.file.findPackets(offset)
	// Some encoders count the packet of information too.
	if goesOn || p.count+1 < p.info.packets {
		return errDamaged
	}
	return nil
}

// packetFrom returns the packet at an offset, or else the one after any tags there.
func (p *mp3Packets) packetFrom(offset int64) (h packetHeader, start int64, ok bool) {
	h, ok = p.file.headerAt(offset)
	if !ok {
		offset = p.file.skipTags(offset)
		h, ok = p.file.headerAt(offset)
	}
	return h, offset, ok
}

// packetsFrom returns a function that gives each packet from a number on, and then nil.
func (p *mp3Packets) packetsFrom(number int64) func() []byte {
	offset := p.marks[number/packetsPerMark]
	next := func() []byte {
		h, start, ok := p.packetFrom(offset)
		if !ok {
			return nil
		}
		offset = start + int64(h.size())
		return p.file.bytesAt(start, h.size())
	}
	for range number % packetsPerMark {
		next()
	}
	return next
}

func (p *mp3Packets) decodeFrom(frame int64) (decoder, error) {
	const frameBytes = 4
	framesPerPacket := int64(p.first.frames())
	frame += p.info.lead
	firstPacket := max(frame/framesPerPacket-warmUpPackets, 0)
	next := p.packetsFrom(firstPacket)
	if p.first.version() != mpeg1 {
		next = (&repacker{source: next}).next
	}
	samples, err := mp3.NewDecoder(&packetReader{next: next})
	if err != nil {
		return nil, err
	}
	if _, err := io.CopyN(io.Discard, samples, (frame-firstPacket*framesPerPacket)*frameBytes); err != nil {
		return nil, err
	}
	frames := make([]Frame, framesPerPacket)
	content := make([]byte, len(frames)*frameBytes)
	return func() ([]Frame, error) {
		length, err := samples.Read(content)
		count := length / frameBytes
		for i := range count {
			both := binary.LittleEndian.Uint32(content[i*frameBytes:])
			frames[i] = Frame{int16(both), int16(both >> 16)}
		}
		return frames[:count], err
	}, nil
}

// packetReader gives packets as one row of bytes.
type packetReader struct {
	next   func() []byte
	unread []byte
}

func (r *packetReader) Read(into []byte) (int, error) {
	if len(r.unread) == 0 {
		r.unread = r.next()
	}
	if len(r.unread) == 0 {
		return 0, io.EOF
	}
	count := copy(into, r.unread)
	r.unread = r.unread[count:]
	return count, nil
}
