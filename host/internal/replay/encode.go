package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
)

// encoder turns records into the bytes that come next in a file. Out is the payload of the current record.
type encoder struct {
	tail
	out []byte
}

func (e *encoder) preamble() []byte {
	preamble := binary.LittleEndian.AppendUint16([]byte(magic), version)
	e.addToChecksum(preamble)
	e.version = version
	return preamble
}

// frame returns a whole record. It refuses one that would make the file unreadable.
func (e *encoder) frame(r record) ([]byte, error) {
	e.out = nil
	kind := r.encode(e)
	e.unpacked += entryCost + len(e.out)
	if e.unpacked > maxUnpacked {
		return nil, errTooLarge
	}
	order := binary.LittleEndian
	frame := order.AppendUint32([]byte{byte(kind)}, uint32(len(e.out)))
	frame = order.AppendUint32(frame, e.addToChecksum(frame))
	frame = append(frame, e.out...)
	return order.AppendUint32(frame, e.addToChecksum(e.out)), nil
}

func (e *encoder) count(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) varint(n int64) { e.out = binary.AppendVarint(e.out, n) }

func (e *encoder) text(s string) {
	e.count(len(s))
	e.out = append(e.out, s...)
}

func (e *encoder) outcome(o outcome) {
	e.out = binary.BigEndian.AppendUint64(e.out, o.hash)
	if o.finished {
		e.count(1)
	} else {
		e.count(0)
	}
}

func (e *encoder) changes(changes []change) {
	var contents []byte
	e.unpacked += entryCost * len(changes)
	e.count(len(changes))
	for _, c := range changes {
		e.text(c.path)
		if c.after == nil {
			e.count(0)
		} else {
			e.count(len(c.after) + 1)
		}
		contents = append(contents, c.after...)
	}
	e.pack(contents, dictionaryFor(changes), flate.BestCompression)
}

func (e *encoder) packState(content, dictionary []byte) {
	level := flate.BestCompression
	// A large state is mostly numbers, which no effort would pack much better.
	if len(content) > dictionarySize {
		level = flate.BestSpeed
	}
	e.pack(content, dictionary, level)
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
