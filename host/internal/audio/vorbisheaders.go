package audio

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
)

// The library believes what the headers say. A false count makes it ask for more memory than there is, or
// never return, and neither can be recovered from. So those counts are checked first. The layout is that of
// the Vorbis I specification, sections 3.2.1, 4.2, 5.2.1, 6.2.1, 7.2.2 and 8.6.1.

// The usual encoders stay under a quarter of these, in all the codebooks together.
const (
	maxCodebookEntries = 1 << 17
	maxCodebookValues  = 1 << 21
)

// checkVorbisHeaders returns the rate. A header that is too short makes it panic, as it would the library.
func checkVorbisHeaders(headers [][]byte) (rate int, err error) {
	if len(headers) < vorbisHeaders {
		return 0, errDamaged
	}
	identity := headers[0]
	comments, isComments := bytes.CutPrefix(headers[1], []byte("\x03vorbis"))
	setup, isSetup := bytes.CutPrefix(headers[2], []byte("\x05vorbis"))
	// The two sizes of a block are powers of two, from 64 to 8192.
	shortBlock, longBlock := identity[28]&0x0F, identity[28]>>4
	hasBlocks := 6 <= shortBlock && shortBlock <= longBlock && longBlock <= 13
	if !isComments || !isSetup || !hasBlocks || !areCommentsSound(comments) || !isSetupSound(setup) {
		return 0, errDamaged
	}
	rate = int(binary.LittleEndian.Uint32(identity[12:]))
	return rate, checkLayout(int(identity[11]), rate)
}

func areCommentsSound(header []byte) bool {
	const leastCommentBytes = 4
	vendorLength := binary.LittleEndian.Uint32(header)
	list := header[4:][vendorLength:]
	return int64(binary.LittleEndian.Uint32(list)) <= int64(len(list)/leastCommentBytes)
}

// setupReader reads the bits of the third header, lowest first.
type setupReader struct {
	header []byte
	at     int
	// isUsable says of each codebook whether decoding with it would get anywhere.
	isUsable        []bool
	entries, values int
	isUnsound       bool
}

func (r *setupReader) read(length int) (value int) {
	for i := range length {
		value |= int(r.header[r.at/8]>>(r.at%8)&1) << i
		r.at++
	}
	return value
}

func (r *setupReader) skip(length int) { r.at += length }

func (r *setupReader) require(condition bool) { r.isUnsound = r.isUnsound || !condition }

func (r *setupReader) useBook(number int) { r.require(r.isUsable[number]) }

func isSetupSound(header []byte) bool {
	r := &setupReader{header: header}
	for books := r.read(8) + 1; books > 0 && !r.isUnsound; books-- {
		r.readCodebook()
	}
	if r.isUnsound {
		return false
	}
	r.skip(16 * (r.read(6) + 1)) // These are placeholders for transforms.
	for range r.read(6) + 1 {
		if r.read(16) == 0 {
			r.readFloor0()
		} else {
			r.readFloor1()
		}
	}
	for range r.read(6) + 1 {
		r.readResidue()
	}
	return !r.isUnsound
}

func (r *setupReader) readCodebook() {
	r.skip(24)
	dimensions := r.read(16)
	entries := r.read(24)
	r.entries += entries
	r.values += entries * dimensions
	r.require(entries > 0 && r.entries <= maxCodebookEntries && r.values <= maxCodebookValues)
	if r.isUnsound {
		return
	}
	hasCode := r.readCodeLengths(entries)
	r.isUsable = append(r.isUsable, hasCode && dimensions > 0)

	lookup := r.read(4)
	if lookup == 0 {
		return
	}
	r.require(dimensions > 0)
	r.skip(64)
	valueBits := r.read(4) + 1
	r.skip(1)
	values := entries * dimensions
	if lookup == 1 {
		// The library takes this root in the same way, so the two agree on where the next field is.
		values = int(math.Floor(math.Pow(float64(entries), 1/float64(dimensions))))
	}
	r.skip(values * valueBits)
}

// readCodeLengths reports whether any entry has a code.
func (r *setupReader) readCodeLengths(entries int) (hasCode bool) {
	if isOrdered := r.read(1) == 1; isOrdered {
		length := r.read(5) + 1
		for left := entries; left > 0 && !r.isUnsound; length++ {
			left -= r.read(bits.Len(uint(left)))
			r.require(left >= 0 && length <= 32)
		}
		return true
	}
	isSparse := r.read(1) == 1
	for range entries {
		if !isSparse || r.read(1) == 1 {
			r.skip(5)
			hasCode = true
		}
	}
	return hasCode
}

func (r *setupReader) readFloor0() {
	r.skip(8 + 16 + 16 + 6 + 8)
	for range r.read(4) + 1 {
		r.useBook(r.read(8))
	}
}

func (r *setupReader) readFloor1() {
	classOfPartition := make([]int, r.read(5))
	classes := 0
	for i := range classOfPartition {
		classOfPartition[i] = r.read(4)
		classes = max(classes, classOfPartition[i]+1)
	}
	dimensions := make([]int, classes)
	for class := range dimensions {
		dimensions[class] = r.read(3) + 1
		subclassBits := r.read(2)
		if subclassBits > 0 {
			r.useBook(r.read(8))
		}
		for range 1 << subclassBits {
			if book := r.read(8) - 1; book >= 0 {
				r.useBook(book)
			}
		}
	}
	r.skip(2)
	rangeBits := r.read(4)
	for _, class := range classOfPartition {
		r.skip(dimensions[class] * rangeBits)
	}
}

func (r *setupReader) readResidue() {
	r.skip(16)
	begin := r.read(24)
	end := r.read(24)
	r.require(begin <= end)
	r.skip(24)
	classes := r.read(6) + 1
	r.useBook(r.read(8))
	books := 0
	for range classes {
		books += bits.OnesCount(uint(r.read(3)))
		if r.read(1) == 1 {
			books += bits.OnesCount(uint(r.read(5)))
		}
	}
	for range books {
		r.useBook(r.read(8))
	}
}
