package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"

	"windfall/host/internal/input"
)

// encoder turns records into the bytes that follow its tail.
type encoder struct {
	tail
	out []byte
}

func (e *encoder) preamble() []byte {
	preamble := binary.LittleEndian.AppendUint16([]byte(magic), version)
	e.sum(preamble)
	return preamble
}

// frame returns a whole record. It refuses one that would make the file unreadable.
func (e *encoder) frame(r record) ([]byte, error) {
	e.out = nil
	kind := r.encode(e)
	if e.unpacked += entryWeight + len(e.out); e.unpacked > maxUnpacked {
		return nil, errTooLarge
	}
	order := binary.LittleEndian
	frame := order.AppendUint32([]byte{byte(kind)}, uint32(len(e.out)))
	frame = order.AppendUint32(frame, e.sum(frame))
	return order.AppendUint32(append(frame, e.out...), e.sum(e.out)), nil
}

func (e *encoder) count(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) text(s string) {
	e.count(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) outcome(o outcome) {
	e.out = append(binary.BigEndian.AppendUint64(e.out, o.hash), 0)
	if o.finished {
		e.out[len(e.out)-1] = 1
	}
}

// inputs writes an even number for twice a change of value, and an odd one for a run without any.
func (e *encoder) inputs(steps []input.Step) {
	e.unpacked += stepWeight * len(steps)
	for column := range len(row{}) {
		var last int64
		for rest := steps; len(rest) > 0; {
			same := 0
			for same < len(rest) && rowOf(rest[same])[column] == last {
				same++
			}
			if same > 0 {
				e.out, rest = binary.AppendVarint(e.out, int64(2*same-1)), rest[same:]
				continue
			}
			value := rowOf(rest[0])[column]
			e.out, rest, last = binary.AppendVarint(e.out, 2*(value-last)), rest[1:], value
		}
	}
}

func (e *encoder) changes(changes []change) {
	var contents []byte
	e.unpacked += entryWeight * len(changes)
	e.count(len(changes))
	for _, c := range changes {
		if e.text(c.path); c.after == nil {
			e.count(0)
		} else {
			e.count(len(c.after) + 1)
		}
		contents = append(contents, c.after...)
	}
	e.pack(contents, dictionaryFor(changes), flate.BestCompression)
}

func (e *encoder) pack(content, dictionary []byte, level int) {
	var packed bytes.Buffer
	// Nothing here can fail: the level is valid, and a buffer takes all that it is given.
	packer, _ := flate.NewWriterDict(&packed, level, dictionary)
	_, _ = packer.Write(content)
	_ = packer.Close()
	e.unpacked += len(content)
	e.count(len(content))
	e.text(packed.String())
}
