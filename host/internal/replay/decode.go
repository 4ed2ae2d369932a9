package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"io"
	"io/fs"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
)

// decoder reads the payloads of a history's records. After an error it reads
// harmless values, so only the end of a record needs to check.
type decoder struct {
	tail
	history  *History
	rest     []byte
	err      error
	unpacker io.Reader
}

func (d *decoder) require(holds bool, otherwise string) {
	if !holds {
		d.fail(damage(d.size, otherwise))
	}
}

func (d *decoder) fail(err error) {
	if d.rest = nil; d.err == nil {
		d.err = err
	}
}

// afford must come before the memory is taken.
func (d *decoder) afford(bytes int) bool {
	if d.unpacked += min(bytes, maxUnpacked+1); d.unpacked > maxUnpacked {
		d.fail(errTooLarge)
	}
	return d.err == nil
}

func (d *decoder) bytes(n int) (taken []byte) {
	if d.require(n >= 0 && n <= len(d.rest), "a record is shorter than its contents"); d.err == nil {
		taken, d.rest = d.rest[:n], d.rest[n:]
	}
	return taken
}

func (d *decoder) varint() int64 {
	n, size := binary.Varint(d.rest)
	d.require(size > 0, "a number is not whole")
	d.bytes(size)
	return n
}

func (d *decoder) count(low, high int) int {
	n, size := binary.Uvarint(d.rest)
	d.require(size > 0 && n >= uint64(low) && n <= uint64(high), "a number is out of range")
	if d.bytes(size); d.err != nil {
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

func (d *decoder) inputs(count int) []input.Step {
	d.afford(stepWeight * count)
	rows := make([]row, count)
	for column := range len(row{}) {
		var value int64
		for rest := rows; len(rest) > 0 && d.err == nil; {
			code, same := d.varint(), int64(1)
			if code%2 == 0 {
				value += code / 2
			} else {
				same = code/2 + 1
				d.require(code > 0 && same <= int64(len(rest)), "a run of inputs is too long")
			}
			for ; same > 0 && d.err == nil; same-- {
				rest[0][column], rest = value, rest[1:]
			}
		}
	}
	steps := make([]input.Step, count)
	for i, r := range rows {
		var possible bool
		steps[i], possible = r.input()
		d.require(possible, "an input is out of range")
	}
	return steps
}

func (d *decoder) changes() (changes []change) {
	var sizes []int
	total := 0
	for range d.count(0, 2*pack.MaxFiles) {
		c, size := change{path: d.text()}, d.length()-1
		d.require(fs.ValidPath(c.path) && (changes == nil || changes[len(changes)-1].path < c.path), "a script has a bad name")
		if c.before = d.history.scripts[c.path]; size >= 0 {
			c.after, total = []byte{}, total+min(size, maxUnpacked+1)
		}
		if !d.afford(entryWeight) {
			return nil
		}
		changes, sizes = append(changes, c), append(sizes, size)
	}
	contents := d.unpack(dictionaryFor(changes))
	if d.require(len(contents) == total, "the scripts are not as long as they should be"); d.err != nil {
		return nil
	}
	for i, size := range sizes {
		if size > 0 {
			changes[i].after, contents = contents[:size:size], contents[size:]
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
	d.afford(size)
	packed := bytes.NewReader(d.bytes(d.length()))
	if d.err != nil {
		return nil
	}
	if d.unpacker == nil {
		d.unpacker = flate.NewReaderDict(packed, dictionary)
	} else {
		_ = d.unpacker.(flate.Resetter).Reset(packed, dictionary) // it always succeeds
	}
	content, err := io.ReadAll(io.LimitReader(d.unpacker, int64(size)+1))
	d.require(len(content) <= size, "a record inflates to more than it says")
	d.require(err == nil && len(content) == size, "a record cannot be unpacked")
	return content
}
