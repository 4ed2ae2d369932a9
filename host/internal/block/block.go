// Package block holds large data as trees of small blocks that never change.
//
// A changed copy of a tree shares all but a few blocks with the original. So a history
// can keep thousands of versions, and a file needs only the differences between them.
package block

import (
	"crypto/sha256"
	"encoding/binary"
)

// ID is a fingerprint of a block and all that is below it.
type ID [16]byte

// Block is a node of a tree. Any goroutine may read one. A nil block is an empty tree.
type Block struct {
	id       ID
	data     []byte
	children []*Block
}

// New takes its arguments over. They must not be changed afterwards.
func New(data []byte, children []*Block) *Block {
	content := make([]byte, 0, binary.MaxVarintLen64+len(data)+len(children)*len(ID{}))
	content = binary.AppendUvarint(content, uint64(len(data)))
	content = append(content, data...)
	for _, child := range children {
		id := child.ID()
		content = append(content, id[:]...)
	}
	sum := sha256.Sum256(content)
	return &Block{id: ID(sum[:len(ID{})]), data: data, children: children}
}

// ID is all zeros for an empty tree.
func (b *Block) ID() ID {
	if b == nil {
		return ID{}
	}
	return b.id
}

// Data returns the block's own bytes, which must not be changed.
func (b *Block) Data() []byte {
	if b == nil {
		return nil
	}
	return b.data
}

// Children returns the blocks below this one, in a list that must not be changed.
func (b *Block) Children() []*Block {
	if b == nil {
		return nil
	}
	return b.children
}

// Child returns nil for an index that the block does not have.
func (b *Block) Child(i int) *Block {
	if children := b.Children(); i < len(children) {
		return children[i]
	}
	return nil
}

// memory returns about how many bytes the block takes, without those below it.
func (b *Block) memory() int {
	const header, pointer = 64, 8
	return header + len(b.data) + pointer*len(b.children)
}

// Growth returns about how much memory some trees take, beyond what they share with earlier ones.
func Growth(earlier, trees []*Block) (bytes int) {
	for i, base := range chooseBases(earlier, trees) {
		bytes += growth(baseAt(earlier, base), trees[i])
	}
	return bytes
}

func growth(base, b *Block) int {
	if b == nil || b.ID() == base.ID() {
		return 0
	}
	bytes := b.memory()
	for i, child := range b.children {
		bytes += growth(base.Child(i), child)
	}
	return bytes
}

// chooseBases returns, for each tree, the earlier one that it most likely came from. They are counted from 1, and 0 is none.
// Trees that have not changed find themselves, and the others are paired off in order.
func chooseBases(earlier, trees []*Block) []int {
	numbers := make(map[ID]int, len(earlier))
	for i, tree := range earlier {
		numbers[tree.ID()] = i + 1
	}
	bases := make([]int, len(trees))
	taken := make([]bool, len(earlier)+1)
	for i, tree := range trees {
		bases[i] = numbers[tree.ID()]
		taken[bases[i]] = true
	}
	next := 1
	for i := range trees {
		for next <= len(earlier) && taken[next] {
			next++
		}
		if bases[i] == 0 && next <= len(earlier) {
			bases[i] = next
			next++
		}
	}
	return bases
}

func baseAt(earlier []*Block, number int) *Block {
	if number == 0 {
		return nil
	}
	return earlier[number-1]
}
