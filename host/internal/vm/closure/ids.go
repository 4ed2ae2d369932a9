package closure

import (
	"encoding/binary"
	"hash/fnv"
	"strconv"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// ID stands for an item of a catalog, or for a function of a file. Comments, white space and
// the order of named definitions have no part in it.
type ID uint64

// with returns the ID of what some words lead to from id.
func (id ID) with(words ...string) ID {
	var room [128]byte
	bytes := binary.LittleEndian.AppendUint64(room[:0], uint64(id))
	for _, word := range words {
		bytes = append(binary.AppendUvarint(bytes, uint64(len(word))), word...)
	}
	hash := fnv.New64a()
	hash.Write(bytes)
	return ID(hash.Sum64())
}

func (id ID) String() string { return strconv.FormatUint(uint64(id), 16) }

func hashOf(words ...string) ID { return ID(0).with(words...) }

// IDOf returns what a state calls an item.
func (c *Catalog) IDOf(item *Item) ID {
	c.identify()
	return item.id
}

func (c *Catalog) identify() {
	c.list()
	if c.byID == nil {
		c.byID = make(map[ID]*Item, len(c.items))
	}
	for _, item := range c.items[c.identified:] {
		if name := c.rootName(item); name != "" {
			item.id = hashOf(name)
		} else {
			item.id = item.parent.id.with(strconv.Itoa(int(item.step.kind)), item.step.name, strconv.Itoa(item.step.position))
		}
		c.byID[item.id] = item
	}
	c.identified = len(c.items)
}

// rootName returns "" for an item that is only known by its parent.
func (c *Catalog) rootName(item *Item) string {
	switch {
	case item.local.Chunk != nil:
		return "local " + item.local.Name + " in " + c.fileOf(item.local.Chunk).Key()
	case item.parent == nil:
		return item.step.name
	}
	return ""
}

// positionedOnWayTo returns the last item on the way that is known by its position, or nil if the way is all names.
func (c *Catalog) positionedOnWayTo(item *Item) *Item {
	for at := item; c.rootName(at) == ""; at = at.parent {
		if at.step.position > 0 {
			return at
		}
	}
	return nil
}

// chunkIDs are those of a chunk's functions, by their numbers.
type chunkIDs struct {
	ids []ID
	// sleepingIDs are for the time that a mod is off, when there is no earlier source to match an edit
	// with. So they cover the tokens too, for a function that only its position tells from others.
	sleepingIDs []ID
	numbers     map[ID]int
}

// idsOf names each function by its label, after the labels of the functions around it.
func (c *Catalog) idsOf(chunk *compile.Chunk) *chunkIDs {
	if known := c.codeIDs[chunk]; known != nil {
		return known
	}
	outlines := chunk.Outline()
	made := &chunkIDs{ids: make([]ID, len(outlines)), sleepingIDs: make([]ID, len(outlines)), numbers: map[ID]int{}}
	for outer, outline := range outlines {
		made.numbers[made.ids[outer]] = outer
		made.numbers[made.sleepingIDs[outer]] = outer
		total, seen := map[string]int{}, map[string]int{}
		for _, inner := range outline.Inner {
			total[outlines[inner].Label]++
		}
		for _, inner := range outline.Inner {
			label := outlines[inner].Label
			seen[label]++
			made.ids[inner] = made.ids[outer].with(label, strconv.Itoa(seen[label]))
			made.sleepingIDs[inner] = made.sleepingIDs[outer].with(label, strconv.Itoa(seen[label]), "asleep")
			if total[label] > 1 {
				made.sleepingIDs[inner] = made.sleepingIDs[inner].with(outlines[inner].Tokens...)
			}
		}
	}
	c.codeIDs[chunk] = made
	return made
}

// functionWithID returns nil for an unknown ID, and for a file that is nil or does not compile.
func (c *Catalog) functionWithID(file *script.File, id ID) *compile.Function {
	if file == nil || file.Code == nil {
		return nil
	}
	if number, found := c.idsOf(file.Code).numbers[id]; found {
		return file.Code.Functions[number]
	}
	return nil
}
