package replay

import (
	"fmt"
	"hash/crc32"
	"slices"

	"windfall/host/internal/block"
)

const (
	// The first byte keeps editors from taking the file for text.
	magic   = "\x89WINDFALL REPLAY\n"
	version = 4
	// Versions up to this one have the same records, and their scripts see the first edition of the Lua.
	lastEarlyVersion = 3

	// A record's header is its kind, the length of its payload, and a checksum.
	headerSize   = 1 + 4 + checksumSize
	checksumSize = 4

	// maxUnpacked bounds the memory and the time that reading a file takes.
	maxUnpacked = 256 << 20
	// A record and a changed file count towards that limit with the bytes that they take in memory.
	entryCost = 256
	// A step stays packed, so its bytes are counted with its record. This bounds the time to play it.
	stepCost = 12

	// dictionarySize is as far back as DEFLATE can refer.
	dictionarySize = 32 << 10
)

var errTooLarge = fmt.Errorf("unpacks to more than %d MiB, which is the limit for a replay", maxUnpacked>>20)

// tail is what the next record needs to know of the file before it.
type tail struct {
	// version is that of the next record.
	version  int
	size     int64
	unpacked int
	// checksum runs over the whole file, so no record can be lost or moved unnoticed.
	checksum uint32
	// keyframes are the latest ones, against which the next is packed.
	keyframes []byte
	// blocks are the base of the next patch.
	blocks []*block.Block
}

func (t *tail) isEarly() bool { return t.version <= lastEarlyVersion }

func (t *tail) addToChecksum(bytes []byte) uint32 {
	t.checksum = crc32.Update(t.checksum, crc32.IEEETable, bytes)
	return t.checksum
}

func (t *tail) rememberKeyframe(state []byte) {
	t.keyframes = dictionaryOf(slices.Concat(t.keyframes, dictionaryOf(state)))
}

// dictionaryOf returns as much of the end of earlier bytes as DEFLATE can use.
func dictionaryOf(earlier []byte) []byte { return earlier[max(len(earlier)-dictionarySize, 0):] }

// dictionaryFor returns the start of the changed files as they were, since their new text most likely begins alike.
func dictionaryFor(changes []change) (earlier []byte) {
	for _, c := range changes {
		if c.after != nil {
			room := dictionarySize - len(earlier)
			earlier = append(earlier, c.before[:min(len(c.before), room)]...)
		}
	}
	return earlier
}
