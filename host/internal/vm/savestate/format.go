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
//
// A state has code if it has a function, a metatable without a name, or an item of the VM's catalog. The
// generator is then followed by a count of the modules that must be required first, and the length and key of each.
// Closures' variables are numbered with the tables, and each is one value. Whenever all that has a number is
// written, the changes to one loaded table may follow, and take the next number. They are its item, a flag and
// then a metatable if that is set, a flag for closure.Changes.ReplacesUnnamed, and the rest as for a table.
type State struct {
	Bytes []byte
	// Blocks are the trees of the large host objects, in the order in which the bytes name them by their IDs.
	Blocks []*block.Block
	// compared counts the entries of loaded tables that saving looked at.
	compared int
}

const (
	formatVersion = 1
	// versionWithHostState has the VM's host state as its second table. A state
	// has this version only if that table holds something, so other states keep their hashes.
	versionWithHostState = 2
	// versionStepForCode is added to either of those, again only if it must be.
	versionStepForCode = 2
	lastVersion        = versionWithHostState + versionStepForCode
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

// These are only in a state that has code. They count down, to leave room for more kinds of host object.
// An item is a closure.Kind in one byte, which may have asleepBit, and its ID in 8.
const (
	tagLoaded byte = 255 - iota // an item
	tagHeld                     // an item: a table that is as it was loaded, with its members, but for the changes that follow
	tagCell                     // a variable's number; the next unused one introduces a variable

	// A closure's number follows. The next unused one introduces a closure: its source, its environment or nil,
	// a count of variables, and the name and the tagCell or tagLoaded of each. A source is 0, a file's key and the
	// function's ID. Or it is a text's number from 1, the text's name and source if it is new, and the function's number.
	tagClosure
)

const asleepBit = 0x80

// HasCode reports whether the state refers to anything of its program but the names of classes.
func (s State) HasCode() bool { return len(s.Bytes) > 0 && s.Bytes[0] > versionWithHostState }

// Equal reports whether no script could tell two states apart.
func (s State) Equal(other State) bool { return bytes.Equal(s.Bytes, other.Bytes) }

// Size returns the number of bytes.
func (s State) Size() int { return len(s.Bytes) }

// Effort is what saving and restoring take time for, in bytes. Looking at an entry of a loaded table counts as one.
func (s State) Effort() int { return len(s.Bytes) + s.compared }

// Sum returns a short fingerprint.
func (s State) Sum() uint64 {
	sum := sha256.Sum256(s.Bytes)
	return binary.BigEndian.Uint64(sum[:])
}

// Hash returns Sum in hex digits.
func (s State) Hash() string { return fmt.Sprintf("%016x", s.Sum()) }
