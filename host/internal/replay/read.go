package replay

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

var (
	errNoReplay = errors.New("is not a Windfall replay")
	errNoRun    = errors.New("is cut short before its run begins")
	errCutShort = errors.New("is cut short")
)

func damage(offset int64, what string) error {
	return fmt.Errorf("is damaged at byte %d: %s", offset, what)
}

func fromNewerWindfall(found int) error {
	return fmt.Errorf("is from a newer Windfall: it has version %d, and this one reads up to %d", found, version)
}

// Load reads a replay file. Its errors begin with name.
func Load(path, name string) (*History, error) { return loadNamed(path, name, io.Discard) }

// LoadToContinue is Load for a history that will be recorded further, which needs the file's bytes.
func LoadToContinue(path, name string) (*History, error) {
	var content bytes.Buffer
	h, err := loadNamed(path, name, &content)
	if err != nil {
		return nil, err
	}
	h.content = content.Bytes()[:h.Size()]
	return h, nil
}

func loadNamed(path, name string, copyTo io.Writer) (*History, error) {
	h, err := load(path, copyTo)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s cannot be read: %w", name, failure.Err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %w", name, err)
	}
	return h, nil
}

func load(path string, copyTo io.Writer) (*History, error) {
	// Opening a pipe could wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%w: it is not a plain file", errNoReplay)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(io.TeeReader(file, copyTo))
}

// Read reads a history, up to the last whole record. Its errors read as the rest of a sentence about the file.
func Read(source io.Reader) (*History, error) {
	h := &History{}
	r := reader{bufio.NewReader(source), &decoder{history: h}}
	err := r.preamble()
	for err == nil {
		_, err = r.record()
	}
	switch {
	case err != io.EOF && err != errCutShort:
		return nil, err
	case h.scripts == nil:
		return nil, errNoRun
	}
	h.guessWorkSinceStored()
	h.CutShort = err == errCutShort
	h.tail = r.tail
	if err := h.checkAssets(); err != nil {
		return nil, err
	}
	return h, nil
}

type reader struct {
	source *bufio.Reader
	*decoder
}

// take reads n bytes. With errCutShort, it returns those that there were.
// It takes memory only as the bytes arrive, since n comes from the file.
func (r reader) take(n int) ([]byte, error) {
	var taken bytes.Buffer
	_, err := io.CopyN(&taken, r.source, int64(n))
	if err == io.EOF {
		err = errCutShort
	}
	return taken.Bytes(), err
}

func (r reader) preamble() error {
	preamble, err := r.take(len(magic) + 2)
	switch {
	case len(preamble) == 0 && err == errCutShort:
		return fmt.Errorf("%w: it is empty", errNoReplay)
	case !strings.HasPrefix(magic, string(preamble[:min(len(preamble), len(magic))])):
		return errNoReplay
	case err != nil:
		return err
	}
	r.version = int(binary.LittleEndian.Uint16(preamble[len(magic):]))
	if r.version > version {
		return fromNewerWindfall(r.version)
	}
	r.addToChecksum(preamble)
	r.size = int64(len(preamble))
	return nil
}

// record applies the next record, and returns it. If that is cut short, the tail stays before it.
func (r reader) record() (record, error) {
	next := r.tail
	header, err := r.take(headerSize)
	switch {
	case len(header) == 0 && err == errCutShort:
		return nil, io.EOF
	case isAllZeros(header) && r.restIsAllZeros():
		return nil, errCutShort // A file system may leave zeros when the power fails.
	case len(header) > 0 && !kind(header[0]).isKnown():
		return nil, damage(r.size, "no record begins there")
	case err != nil:
		return nil, err
	case !next.verify(header):
		return nil, damage(r.size, "the checksum of a record's header is wrong")
	}
	length := int(binary.LittleEndian.Uint32(header[1:]))
	next.unpacked += entryCost + length
	if next.unpacked > maxUnpacked {
		return nil, errTooLarge
	}
	payload, err := r.take(length + checksumSize)
	if err != nil {
		return nil, err
	}
	if !next.verify(payload) {
		return nil, damage(r.size, "the checksum of a record is wrong")
	}

	r.tail = next
	r.rest = payload[:length]
	applied, err := r.apply(kind(header[0]))
	r.size += int64(len(header) + len(payload))
	return applied, err
}

func (r reader) apply(k kind) (record, error) {
	record := decodeRecord(k, r.decoder)
	r.require(len(r.rest) == 0, "a record is longer than its contents")
	if r.err != nil {
		return nil, r.err
	}
	record.applyTo(r.history)
	if k == kindStart || k == kindEdit || k == kindInclusion {
		if err := r.history.scripts.CheckSize(); err != nil {
			return nil, fmt.Errorf("cannot be played: %w", err)
		}
	}
	return record, nil
}

// verify reports whether bytes end in the right checksum.
func (t *tail) verify(bytes []byte) bool {
	end := len(bytes) - checksumSize
	return t.addToChecksum(bytes[:end]) == binary.LittleEndian.Uint32(bytes[end:])
}

func isAllZeros(content []byte) bool { return len(bytes.TrimLeft(content, "\x00")) == 0 }

func (r reader) restIsAllZeros() bool {
	const mostZeros = 1 << 20
	rest, err := r.take(mostZeros)
	return err == errCutShort && isAllZeros(rest)
}
