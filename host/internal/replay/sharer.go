package replay

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"windfall/host/internal/pack"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// MaxCarriedBytes is how much the assets of one replay may take. They stay in memory while it is watched.
const MaxCarriedBytes = 128 << 20

// Sharer turns the bytes of a replay into those of one for other people. It puts in
// the assets that the replay only names, and leaves out the scripts that no run can load.
type Sharer struct {
	// Fetch returns the bytes of an asset. A recorder calls it on its own goroutine.
	Fetch func(Asset) ([]byte, error)
	// Compiled, if it is set, spares compiling its files again.
	Compiled *script.Program

	// source reads the plain bytes, and shared is what a reader will make of content.
	source  *decoder
	shared  *History
	encoder encoder
	content []byte
	// err ends the sharing for good.
	err error

	carriedBytes int
	// leftOut has an error for each asset that is only named, by its key.
	leftOut map[string]error
}

// Convert takes the whole records of a replay, and may be called again as those grow.
func (s *Sharer) Convert(plain []byte) ([]byte, error) {
	if s.source == nil {
		s.source = &decoder{history: &History{}}
		s.shared = &History{}
		s.leftOut = map[string]error{}
		s.Compiled = cmp.Or(s.Compiled, &script.Program{})
	}
	r := reader{bufio.NewReader(bytes.NewReader(plain[s.source.size:])), s.source}
	if s.source.size == 0 {
		s.err = r.preamble()
		s.content = slices.Clone(plain[:s.source.size])
		s.encoder.tail = s.source.tail
	}
	for s.err == nil {
		start := s.source.size
		next, err := r.record()
		if err == io.EOF {
			return s.content, nil
		}
		s.err = err
		if err == nil {
			s.convert(next, plain[start:s.source.size])
		}
	}
	return s.content, fmt.Errorf("the replay %w", s.err)
}

// LeftOut returns a reason for each asset that the replay names but does not carry. No recorder must be using the sharer.
func (s *Sharer) LeftOut() (reasons []error) {
	for _, key := range slices.Sorted(maps.Keys(s.leftOut)) {
		reasons = append(reasons, s.leftOut[key])
	}
	return reasons
}

// convert is given a record that has just been read, and its bytes.
func (s *Sharer) convert(next record, frame []byte) {
	switch r := next.(type) {
	case startRecord:
		r.scripts = changesBetween(nil, s.neededScripts(nil))
		s.write(r)
		return
	case editRecord:
		if r.statement == "" {
			r.changes = changesBetween(s.shared.scripts, s.neededScripts(nil))
			s.write(r)
			return
		}
		s.includeScripts(compileStatement(r.statement))
	case inclusionRecord:
		return // The statement that comes next brings those scripts again.
	case assetRecord:
		s.write(s.withContent(r))
		return
	}
	s.write(copiedRecord{next, kind(frame[0]), frame[headerSize : len(frame)-checksumSize]})
}

func (s *Sharer) write(r record) {
	frame, err := s.encoder.frame(r)
	s.err = cmp.Or(s.err, err)
	if s.err != nil {
		return
	}
	s.content = append(s.content, frame...)
	s.encoder.version = s.source.version
	// The bytes of an asset are in the content now, and need not stay in memory twice.
	if _, isAsset := r.(assetRecord); !isAsset {
		r.applyTo(s.shared)
	}
}

func (s *Sharer) neededScripts(typed *compile.Chunk) pack.Scripts {
	s.Compiled = vm.Recompile(s.Compiled, maps.Clone(s.source.history.scripts))
	return s.Compiled.NeededFiles(s.shared.scripts, typed)
}

func (s *Sharer) includeScripts(typed *compile.Chunk) {
	if typed == nil || len(typed.Requests) == 0 {
		return
	}
	if added := changesBetween(s.shared.scripts, s.neededScripts(typed)); len(added) > 0 {
		s.write(inclusionRecord(added))
	}
}

// compileStatement takes an expression too, as the console does. It returns nil for what is neither.
func compileStatement(statement string) *compile.Chunk {
	for _, source := range []string{statement, "return " + statement} {
		if code, err := vm.NewCompiler().Compile("console", source); err == nil {
			return code
		}
	}
	return nil
}

// withContent returns the record as it is if the asset cannot be carried.
func (s *Sharer) withContent(r assetRecord) assetRecord {
	content := r.Content
	var err error
	if content == nil {
		content, err = s.Fetch(Asset(r))
	}
	if err == nil && s.carriedBytes+len(content) > MaxCarriedBytes {
		err = fmt.Errorf("with it, the assets take more than %d MiB, which is the limit", MaxCarriedBytes>>20)
	}
	key := pack.AssetKeyOf(r.Path)
	if err != nil {
		s.leftOut[key] = fmt.Errorf("the replay does not carry %.100s: %w", r.Path, err)
		return assetRecord{Path: r.Path, Sum: r.Sum}
	}
	delete(s.leftOut, key)
	s.carriedBytes += len(content)
	return assetRecord{r.Path, r.Sum, content}
}

// copiedRecord keeps the payload that a record was read from.
type copiedRecord struct {
	record
	kind    kind
	payload []byte
}

func (r copiedRecord) encode(e *encoder) kind {
	e.out = r.payload
	return r.kind
}

// inclusionRecord has scripts that the rules in force have had all along, and that were left out until a statement required them.
type inclusionRecord []change

// applyTo makes them part of the last reload, so that a rewind to before that takes them out again.
func (r inclusionRecord) applyTo(h *History) {
	redo(h.scripts, r)
	for i, edit := range slices.Backward(h.Edits) {
		if !edit.IsStatement() {
			h.Edits[i].changes = slices.Concat(edit.changes, r)
			return
		}
	}
}

func (r inclusionRecord) encode(e *encoder) kind {
	e.changes(r)
	return kindInclusion
}

func (d *decoder) inclusion() inclusionRecord {
	changes := d.changes()
	d.require(!slices.ContainsFunc(changes, func(c change) bool { return c.before != nil }), "a script is included twice")
	return changes
}

// sharedTarget passes what a recorder writes through a sharer.
type sharedTarget struct {
	target
	sharer *Sharer
}

func (t sharedTarget) update(plain []byte) error {
	content, err := t.sharer.Convert(plain)
	return cmp.Or(t.target.update(content), err)
}
