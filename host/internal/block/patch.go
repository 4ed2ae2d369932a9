package block

import (
	"bytes"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"errors"
)

// A patch turns one list of trees into another. docs/dev/formats.md describes its bytes.
const (
	tagSame = iota
	tagEmpty
	tagNew

	checksumSize = 8
	// maxDepth keeps a damaged patch from using up the stack.
	maxDepth = 16
)

var errBadPatch = errors.New("the patch is damaged, or is for other blocks")

// Diff returns the patch that leads from the earlier trees to these.
func Diff(earlier, trees []*Block) []byte {
	patch := binary.AppendUvarint(nil, uint64(len(trees)))
	for i, base := range chooseBases(earlier, trees) {
		patch = binary.AppendUvarint(patch, uint64(base))
		patch = appendDifference(patch, baseAt(earlier, base), trees[i])
	}
	return append(patch, checksum(trees)...)
}

func appendDifference(patch []byte, base, b *Block) []byte {
	switch {
	case b.ID() == base.ID():
		return append(patch, tagSame)
	case b == nil:
		return append(patch, tagEmpty)
	}
	patch = binary.AppendUvarint(append(patch, tagNew), uint64(len(b.data)))
	patch = append(patch, xor(b.data, base.Data())...)
	patch = binary.AppendUvarint(patch, uint64(len(b.children)))
	for i, child := range b.children {
		patch = appendDifference(patch, base.Child(i), child)
	}
	return patch
}

// xor leaves zeros where nothing has changed, and those pack to almost nothing.
func xor(data, base []byte) []byte {
	result := bytes.Clone(data)
	if len(base) == len(data) {
		subtle.XORBytes(result, data, base)
	}
	return result
}

func checksum(trees []*Block) []byte {
	hash := sha256.New()
	for _, tree := range trees {
		id := tree.ID()
		hash.Write(id[:])
	}
	return hash.Sum(nil)[:checksumSize]
}

// Apply is the inverse of Diff. It returns the memory that the new blocks take, and fails before that passes maxBytes.
func Apply(earlier []*Block, patch []byte, maxBytes int) (trees []*Block, bytesUsed int, err error) {
	r := patchReader{rest: patch, room: maxBytes}
	for range r.count(len(patch)) {
		base := baseAt(earlier, r.count(len(earlier)))
		trees = append(trees, r.block(base, 0))
	}
	if r.damaged || !bytes.Equal(r.rest, checksum(trees)) {
		return nil, maxBytes - r.room, errBadPatch
	}
	return trees, maxBytes - r.room, nil
}

// patchReader reads zeros once it has met damage, so only the end needs to check for that.
type patchReader struct {
	rest    []byte
	room    int
	damaged bool
}

func (r *patchReader) count(most int) int {
	n, size := binary.Uvarint(r.rest)
	if r.damaged || size <= 0 || most < 0 || n > uint64(most) {
		r.damaged = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

// length reads a count of things that each take at least one of the bytes after it.
func (r *patchReader) length() int {
	n := r.count(r.room)
	if n > len(r.rest) {
		r.damaged = true
		return 0
	}
	return n
}

func (r *patchReader) block(base *Block, depth int) *Block {
	switch r.count(tagNew) {
	case tagSame:
		return base
	case tagEmpty:
		return nil
	}
	size := r.length()
	b := Block{data: xor(r.rest[:size], base.Data())}
	r.rest = r.rest[size:]
	b.children = make([]*Block, r.length())
	r.room -= b.memory()
	r.damaged = r.damaged || r.room < 0 || depth == maxDepth
	for i := range b.children {
		b.children[i] = r.block(base.Child(i), depth+1)
	}
	return New(b.data, b.children)
}
