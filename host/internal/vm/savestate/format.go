// Package savestate turns a Lua table and all that it reaches into bytes, and back.
package savestate

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"windfall/host/internal/block"
)

// State is a table, all that it reaches, and the random generator. Tables that
// no script could tell apart give equal bytes, whatever their history.
//
// The bytes are a version, the generator, and then the tables in the order in
// which they are first mentioned, starting with the root. A table is its
// metatable, the length of its list, its number of fields, the list's values
// and each field's key and value. Counts are uvarints. A value is a tag and
// what the tag says follows.
type State struct {
	Bytes []byte
	// Blocks are the trees of the large host objects, in the order in which the bytes name them by their IDs.
	Blocks []*block.Block
}

const (
	formatVersion = 1
	// versionWithHostState has the VM's host state as its second table. A state
	// has this version only if that table holds something, so other states keep their hashes.
	versionWithHostState = 2
)

// generatorSize is the length of a marshalled rand.PCG.
const generatorSize = 20

const (
	tagNil byte = iota
	tagFalse
	tagTrue
	tagInteger   // a varint
	tagFloat     // 8 bytes, little-endian
	tagNewString // a length and the bytes; it gets the next string number
	tagString    // a string's number
	tagTable     // a table's number; the next unused one introduces a table
	tagNamed     // a string value, the table's name

	// The tag of a host object is tagObject plus the ID of its kind. The object's number among
	// those of its kind follows. The next unused number introduces an object, whose own bytes follow.
	// If it has a tree, that tree's ID comes before them.
	tagObject
)

// Equal reports whether no script could tell two states apart.
func (s State) Equal(other State) bool { return bytes.Equal(s.Bytes, other.Bytes) }

// Size returns the number of bytes, which is what saving and restoring take time for.
func (s State) Size() int { return len(s.Bytes) }

// Sum returns a short fingerprint.
func (s State) Sum() uint64 {
	sum := sha256.Sum256(s.Bytes)
	return binary.BigEndian.Uint64(sum[:])
}

// Hash returns Sum in hex digits.
func (s State) Hash() string { return fmt.Sprintf("%016x", s.Sum()) }
