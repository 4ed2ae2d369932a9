package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"io/fs"

	"windfall/host/internal/pack"
	"windfall/host/internal/vm/script"
)

// decoder reads the payloads of a history's records. After an error it reads
// harmless values, so only the end of a record needs to check.
type decoder struct {
	tail
	history  *History
	rest     []byte
	err      error
	inflater io.Reader
}

// require marks the file as damaged unless a condition holds.
func (d *decoder) require(holds bool, problem string) {
	if !holds {
		d.fail(damage(d.size, problem))
	}
}

func (d *decoder) fail(err error) {
	d.rest = nil
	if d.err == nil {
		d.err = err
	}
}

// reserve counts bytes towards the limit, and reports whether there is no error. Call it before taking the memory.
func (d *decoder) reserve(bytes int) bool {
	d.unpacked += min(bytes, maxUnpacked+1)
	if d.unpacked > maxUnpacked {
		d.fail(errTooLarge)
	}
	return d.err == nil
}

func (d *decoder) bytes(n int) []byte {
	d.require(n >= 0 && n <= len(d.rest), "a record is shorter than its contents")
	if d.err != nil {
		return nil
	}
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) varint() int64 {
	n, size := binary.Varint(d.rest)
	d.require(size > 0, "a number is not whole")
	d.bytes(size)
	return n
}

// count reads a number that must be within bounds.
func (d *decoder) count(low, high int) int {
	n, size := binary.Uvarint(d.rest)
	d.require(size > 0 && n >= uint64(low) && n <= uint64(high), "a number is out of range")
	d.bytes(size)
	if d.err != nil {
		return low
	}
	return int(n)
}

// length reads a size that has no bound but the limit on unpacking.
func (d *decoder) length() int { return d.count(0, 1<<62) }

func (d *decoder) text() string { return string(d.bytes(d.length())) }

func (d *decoder) outcome() (o outcome) {
	if hash := d.bytes(8); hash != nil {
		o.hash = binary.BigEndian.Uint64(hash)
	}
	o.finished = d.count(0, 1) == 1
	return o
}

func (d *decoder) changes() (changes []change) {
	var sizes []int
	total := 0
	// An edit may remove all the scripts and attachments, and add as many.
	for range d.count(0, 4*pack.MaxFiles) {
		c := change{path: d.text()}
		size := d.length() - 1 // It is -1 for a file that was removed.
		isInOrder := changes == nil || changes[len(changes)-1].path < c.path
		d.require((fs.ValidPath(c.path) || script.IsAttached(c.path)) && isInOrder, "a script has a bad name")
		c.before = d.history.scripts[c.path]
		if size >= 0 {
			c.after = []byte{}
			total += min(size, maxUnpacked+1)
		}
		if !d.reserve(entryCost) {
			return nil
		}
		changes = append(changes, c)
		sizes = append(sizes, size)
	}
	contents := d.unpack(dictionaryFor(changes))
	d.require(len(contents) == total, "the scripts are not as long as they should be")
	if d.err != nil {
		return nil
	}
	for i, size := range sizes {
		if size > 0 {
			changes[i].after = contents[:size:size]
			contents = contents[size:]
		}
	}
	return changes
}

func (d *decoder) keyframe() []byte {
	state := d.unpack(d.keyframes)
	d.rememberKeyframe(state)
	return state
}

func (d *decoder) unpack(dictionary []byte) []byte {
	size := d.length()
	d.reserve(size)
	packed := bytes.NewReader(d.bytes(d.length()))
	if d.err != nil {
		return nil
	}
	if d.inflater == nil {
		d.inflater = flate.NewReaderDict(packed, dictionary)
	} else {
		_ = d.inflater.(flate.Resetter).Reset(packed, dictionary) // It always succeeds.
	}
	content, err := io.ReadAll(io.LimitReader(d.inflater, int64(size)+1))
	d.require(len(content) <= size, "a record inflates to more than it says")
	d.require(err == nil && len(content) == size, "a record cannot be unpacked")
	return content
}
