package replay

import (
	"slices"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/script"
)

// startRecord is all that a run begins with.
type startRecord struct {
	setup   rules.Setup
	scripts []change
	after   outcome
}

func (r startRecord) applyTo(h *History) {
	h.Setup = r.setup
	h.scripts = pack.Scripts{}
	redo(h.scripts, r.scripts)
	h.noteMods()
	h.addOutcome(r.after)
}

func (r startRecord) encode(e *encoder) kind {
	e.varint(r.setup.Seed)
	e.text(r.setup.Mode)
	if e.isEarly() {
		// The reader adds that file again.
		r.scripts = slices.DeleteFunc(slices.Clone(r.scripts), func(c change) bool { return c.path == script.EditionFile })
	} else {
		e.startingData(r.setup.Options, r.setup.Saved)
	}
	e.changes(r.scripts)
	e.outcome(r.after)
	return kindStart
}

func (d *decoder) start() startRecord {
	var r startRecord
	r.setup.Seed = d.varint()
	r.setup.Mode = d.text()
	if !d.isEarly() {
		r.setup.Options, r.setup.Saved = d.startingData()
	}
	r.scripts = d.changes()
	r.after = d.outcome()
	if d.isEarly() {
		r.scripts = append(r.scripts, change{path: script.EditionFile, after: []byte(script.FirstEditionMark)})
	}
	return r
}

// versionRecord comes where a run from an earlier version is continued. The records after it have this version.
type versionRecord int

func (versionRecord) applyTo(*History) {}

func (r versionRecord) encode(e *encoder) kind {
	e.count(int(r))
	return kindVersion
}

func (d *decoder) newVersion() versionRecord {
	found := d.count(max(d.version, lastEarlyVersion)+1, 1<<16)
	if found > version {
		d.fail(fromNewerWindfall(found))
	}
	d.version = found
	return versionRecord(found)
}
