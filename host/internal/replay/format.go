package replay

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"

	"windfall/host/internal/input"
)

const (
	// The first byte keeps editors from taking the file for text.
	magic = "\x89WINDFALL REPLAY\n"
	// All versions have the same records. 2 keeps a Windfall that knows no mods from playing, and 3 one that knows no swarms.
	version = 3

	// A record's header is its kind, the length of its payload, and a checksum.
	headerSize   = 1 + 4 + checksumSize
	checksumSize = 4

	// maxUnpacked bounds the memory and the time that reading a file takes.
	maxUnpacked = 256 << 20
	// Small things count as much as they take in memory.
	entryWeight, stepWeight = 256, 12

	// dictionarySize is as far back as DEFLATE can refer.
	dictionarySize = 32 << 10
)

var errTooLarge = fmt.Errorf("unpacks to more than %d MiB, which is the limit for a replay", maxUnpacked>>20)

// tail is what the next record needs to know of the file before it.
type tail struct {
	size     int64
	unpacked int
	// checksum runs over the whole file, so no record can be lost or moved unnoticed.
	checksum uint32
	// keyframes are the latest ones, against which the next is packed.
	keyframes []byte
}

func (t *tail) sum(bytes []byte) uint32 {
	t.checksum = crc32.Update(t.checksum, crc32.IEEETable, bytes)
	return t.checksum
}

func (t *tail) rememberKeyframe(state []byte) {
	t.keyframes = dictionaryOf(slices.Concat(t.keyframes, dictionaryOf(state)))
}

func dictionaryOf(earlier []byte) []byte { return earlier[max(len(earlier)-dictionarySize, 0):] }

// dictionaryFor is the start of the changed files as they were, which is what their new text begins like.
func dictionaryFor(changes []change) (earlier []byte) {
	for _, c := range changes {
		if c.after != nil {
			earlier = append(earlier, c.before[:min(len(c.before), dictionarySize-len(earlier))]...)
		}
	}
	return earlier
}

// row is a step's input as numbers. Stored a column at a time, they are mostly runs of one value.
type row [5]int64

func flagsOf(in *input.Step) [5]*bool {
	return [...]*bool{&in.Pointer.Active, &in.Held.Primary, &in.Held.Secondary, &in.Pressed.Primary, &in.Pressed.Secondary}
}

func rowOf(in input.Step) row {
	r := row{int64(in.X), int64(in.Y), int64(in.Pointer.X), int64(in.Pointer.Y)}
	for bit, flag := range flagsOf(&in) {
		if *flag {
			r[4] |= 1 << bit
		}
	}
	return r
}

// input reports whether the row is one that rowOf can give.
func (r row) input() (in input.Step, ok bool) {
	in.X, in.Y, in.Pointer.X, in.Pointer.Y = input.Axis(r[0]), input.Axis(r[1]), int16(r[2]), int16(r[3])
	for bit, flag := range flagsOf(&in) {
		*flag = r[4]&(1<<bit) != 0
	}
	return in, rowOf(in) == r && math.Abs(in.X.Float()) <= 1 && math.Abs(in.Y.Float()) <= 1
}
