package replay

import (
	"slices"

	"windfall/host/internal/rules"
	"windfall/host/internal/vm/savestate"
)

// record is one change to a history. It never changes, so a recorder may encode it later.
type record interface {
	applyTo(*History)
	// encode writes the payload. decodeRecord is its inverse.
	encode(*encoder) kind
}

type kind byte

const (
	kindStart     kind = 'B'
	kindSteps     kind = 'S'
	kindEdit      kind = 'E'
	kindKeyframe  kind = 'K'
	kindCut       kind = 'C'
	kindFault     kind = 'F'
	kindNotes     kind = 'N'
	kindVersion   kind = 'V'
	kindStatement kind = 'X'
	kindAsset     kind = 'A'
	kindAssetSum  kind = 'H'
	kindCredits   kind = 'G'
	kindInclusion kind = 'I'
	kindLayout    kind = 'L'
	kindModData   kind = 'M'
)

func (k kind) isKnown() bool {
	return slices.Contains([]kind{
		kindStart, kindSteps, kindEdit, kindKeyframe, kindCut, kindFault, kindNotes,
		kindVersion, kindStatement, kindAsset, kindAssetSum, kindCredits, kindInclusion, kindLayout, kindModData,
	}, k)
}

// decodeRecord also checks that the record can come next in d's history.
func decodeRecord(k kind, d *decoder) record {
	h := d.history
	d.require((k == kindStart) == (h.scripts == nil), "the run must begin once, and first")
	switch k {
	case kindStart:
		return d.start()
	case kindVersion:
		return d.newVersion()
	case kindSteps:
		return stepsRecord{d.inputs(d.count(1, StepsPerHash)), d.outcome()}
	case kindEdit:
		return editRecord{changes: d.changes(), after: d.outcome()}
	case kindStatement:
		r := editRecord{statement: d.text(), after: d.outcome()}
		d.require(r.statement != "", "a statement is empty")
		return r
	case kindModData:
		options, saved := d.startingData()
		return modDataRecord{options, saved}
	case kindAsset, kindAssetSum:
		return d.asset(k)
	case kindCredits:
		return d.credits()
	case kindInclusion:
		return d.inclusion()
	case kindLayout:
		return d.layout()
	case kindKeyframe:
		r := keyframeRecord{state: savestate.State{Bytes: d.keyframe()}}
		d.require(h.endsIn(r.state), "a keyframe is not the state that the run had")
		if !d.isEarly() && len(d.rest) > 0 {
			r.patch = d.unpack(nil)
		}
		return r
	case kindCut:
		tick := d.count(0, h.Inputs.Len())
		earliest := 0
		if tick > 0 {
			earliest = h.At(tick - 1).Edits
		}
		return cutRecord{tick, d.count(earliest, h.At(tick).Edits)}
	case kindFault:
		return faultRecord{d.inputs(1), d.text()}
	}
	return notesRecord(d.count(0, int(Practice|Bot)))
}

// outcome is enough of a checkpoint to tell it from any other.
type outcome struct {
	hash     uint64
	finished bool
}

func outcomeOf(c rules.Checkpoint) outcome { return outcome{c.State.Sum(), c.Finished} }

type stepsRecord struct {
	inputs packedInputs
	after  outcome
}

func (r stepsRecord) applyTo(h *History) {
	h.Inputs.add(r.inputs)
	h.addOutcome(r.after)
}

func (r stepsRecord) encode(e *encoder) kind {
	e.count(r.inputs.count)
	e.inputs(r.inputs)
	e.outcome(r.after)
	return kindSteps
}

// editRecord has a statement, or else the changes of a reload.
type editRecord struct {
	changes   []change
	statement string
	after     outcome
}

func (r editRecord) applyTo(h *History) {
	if !h.Finished {
		h.Notes |= Edited
	}
	h.Edits = append(h.Edits, Edit{Tick: h.Inputs.Len(), Statement: r.statement, changes: r.changes})
	redo(h.scripts, r.changes)
	h.noteMods()
	h.addOutcome(r.after)
}

func (r editRecord) encode(e *encoder) kind {
	if r.statement != "" {
		e.text(r.statement)
		e.outcome(r.after)
		return kindStatement
	}
	e.changes(r.changes)
	e.outcome(r.after)
	return kindEdit
}

type keyframeRecord struct {
	state savestate.State
	// patch stands for the state's blocks, in a record that was read.
	patch []byte
}

func (r keyframeRecord) applyTo(h *History) {
	h.addReadKeyframe(patchedKeyframe{frame: h.keyframeAt(h.End(), r.state), patch: r.patch})
	h.storedBytes += h.sizeToStore(r.state) + len(r.patch)
	if len(r.state.Blocks) > 0 {
		h.storedBlocks = r.state.Blocks
	}
	h.stored = append(h.stored, h.End())
	h.workSinceStored = 0
}

func (r keyframeRecord) encode(e *encoder) kind {
	e.packState(r.state.Bytes, e.keyframes)
	e.rememberKeyframe(r.state.Bytes)
	if patch := e.patchFor(r.state); patch != nil {
		e.packState(patch, nil)
		e.blocks = r.state.Blocks
	}
	return kindKeyframe
}

type cutRecord Moment

func (r cutRecord) applyTo(h *History) {
	to := Moment(r)
	undo(h.scripts, h.Edits[to.Edits:])
	h.Inputs.cut(to.Tick)
	h.Edits = slices.Delete(h.Edits, to.Edits, len(h.Edits))
	h.Faults = dropLater(h.Faults, func(f Fault) bool { return f.Tick > to.Tick })
	h.outcomes = dropLater(h.outcomes, func(o Outcome) bool { return o.Compare(to) > 0 })
	h.stored = dropLater(h.stored, func(m Moment) bool { return m.Compare(to) > 0 })
	h.guessWorkSinceStored()
	h.keyframes.cut(to)
	h.voidPatchedAfter(to)
	h.Finished = h.outcomes[len(h.outcomes)-1].finished
	h.Notes |= Rewound
	h.cutTicks = append(h.cutTicks, to.Tick)
	h.Cuts++
}

func (r cutRecord) encode(e *encoder) kind {
	e.count(r.Tick)
	e.count(r.Edits)
	return kindCut
}

type faultRecord struct {
	input   packedInputs
	message string
}

func (r faultRecord) applyTo(h *History) {
	h.Faults = append(h.Faults, Fault{h.Inputs.Len(), r.input.unpack(h.Inputs.layouts)[0], r.message})
}

func (r faultRecord) encode(e *encoder) kind {
	e.inputs(r.input)
	e.text(r.message)
	return kindFault
}

type notesRecord Notes

func (r notesRecord) applyTo(h *History) { h.Notes |= Notes(r) }

func (r notesRecord) encode(e *encoder) kind {
	e.count(int(r))
	return kindNotes
}
