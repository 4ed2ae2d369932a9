// Package replay holds a run's history, and keeps it in a file. It runs no Lua.
//
// A History changes only by records, and its file is those same records in
// order. docs/dev/formats.md describes the bytes.
package replay

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"windfall/host/internal/block"
	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/text"
)

// StepsPerHash is the most steps between two hashes, and so the most that a crash loses.
const StepsPerHash = 30

// Moment is a point in a history: after so many steps, and so many edits of the rules.
type Moment struct{ Tick, Edits int }

// Compare orders two moments of one history.
func (m Moment) Compare(other Moment) int {
	return cmp.Or(cmp.Compare(m.Tick, other.Tick), cmp.Compare(m.Edits, other.Edits))
}

// Notes is a set of things that happened to a run. The file stores these values.
type Notes uint8

const (
	Rewound Notes = 1 << iota
	Edited
	Slowed
	// Bot is set if autoplay() chose any of the inputs.
	Bot

	// Practice is the notes that keep a run off the main score table.
	Practice = Rewound | Edited | Slowed
)

// Fault is a step that failed. It would have come after Tick.
type Fault struct {
	Tick    int
	Input   input.Step
	Message string
}

const maxMessageLength = 200

// History is a run as it now stands: what was rewound and played over is gone.
// Read its fields, and change them through its methods.
type History struct {
	Setup    rules.Setup
	Inputs   Inputs
	Edits    []Edit
	Faults   []Fault
	Notes    Notes
	Finished bool
	// Credits are nil in an older replay. They are replaced, and never changed.
	Credits *Credits
	// NamesItsAssets is set if all that the run has used is built in, or else is among Assets.
	NamesItsAssets bool
	// Cuts counts the times that the end was cut off.
	Cuts int
	// CutShort is set if the history's file ended in the middle of a record.
	CutShort bool

	assets []Asset
	// cutTicks has the tick of each cut.
	cutTicks []int
	// scripts are those after the last edit.
	scripts   pack.Scripts
	outcomes  []Outcome
	keyframes keyframes
	// modsSoFar has the folded name of each mod that has ever been on. It is replaced and never changed.
	modsSoFar map[string]bool
	// stored lists the keyframes that are in the file too.
	stored []Moment
	// workSinceStored counts the instructions since the last stored keyframe.
	workSinceStored int64
	// storedBytes is the size of all the file's keyframes, void ones too.
	storedBytes int
	// storedBlocks come from the file's last keyframe that has blocks, or else from the start.
	storedBlocks []*block.Block
	// patched are the keyframes that wait for UseStart, and hasStart is set once UseStart has been called.
	patched  []patchedKeyframe
	hasStart bool
	// usualSize is a running mean of the states' sizes.
	usualSize int

	// A recorder begins its file with first, or else with content, which ends in tail.
	first     record
	content   []byte
	tail      tail
	recorders []*Recorder
}

// New begins the history of a run. First is the run as init() left it.
func New(setup rules.Setup, scripts pack.Scripts, first rules.Checkpoint) *History {
	h := &History{first: startRecord{setupFor(scripts, setup), changesBetween(nil, scripts), outcomeOf(first)}}
	h.first.applyTo(h)
	h.Setup = setup
	h.UseStart(first.State)
	return h
}

// Copy returns a history that can be changed without changing this one, and that no file records.
func (h *History) Copy() *History {
	copied := *h
	copied.Inputs = h.Inputs.clone()
	copied.Edits = slices.Clone(h.Edits)
	copied.Faults = slices.Clone(h.Faults)
	copied.assets = slices.Clone(h.assets)
	copied.cutTicks = slices.Clone(h.cutTicks)
	copied.scripts = maps.Clone(h.scripts)
	copied.outcomes = slices.Clone(h.outcomes)
	copied.keyframes.list = slices.Clone(h.keyframes.list)
	copied.stored = slices.Clone(h.stored)
	copied.patched = slices.Clone(h.patched)
	copied.recorders = nil
	return &copied
}

// End returns the latest moment.
func (h *History) End() Moment { return Moment{h.Inputs.Len(), len(h.Edits)} }

// At returns the last moment of a tick. A tick outside the history counts as its start or its end.
func (h *History) At(tick int) Moment {
	tick = min(max(tick, 0), h.Inputs.Len())
	edits := sort.Search(len(h.Edits), func(i int) bool { return h.Edits[i].Tick > tick })
	return Moment{tick, edits}
}

// AddSteps adds at most StepsPerHash steps, whose updates ran that many instructions and led to after.
func (h *History) AddSteps(inputs []input.Step, work int64, after rules.Checkpoint) {
	h.add(stepsRecord{h.pack(inputs...), outcomeOf(after)})
	steps := int64(len(inputs))
	work = min(max(work, leastStepWork*steps), mostStepWork*steps)
	h.addEndKeyframe(after, work)
}

// AddEdit adds a reload, which left the run as after.
func (h *History) AddEdit(scripts pack.Scripts, after rules.Checkpoint) {
	h.addModData(scripts)
	h.add(editRecord{changes: changesBetween(h.scripts, scripts), after: outcomeOf(after)})
	h.addEndKeyframe(after, editWork)
}

// AddStatement adds some Lua that ran between two steps, and left the run as after. It must not be empty.
func (h *History) AddStatement(statement string, after rules.Checkpoint) {
	h.add(editRecord{statement: statement, after: outcomeOf(after)})
	h.addEndKeyframe(after, editWork)
}

// AddFault marks the end as the place of a fault, unless that one is marked already.
func (h *History) AddFault(in input.Step, message string) {
	fault := Fault{h.Inputs.Len(), in, text.Shorten(message, maxMessageLength)}
	if n := len(h.Faults); n == 0 || h.Faults[n-1] != fault {
		h.add(faultRecord{h.pack(in), fault.Message})
	}
}

// FinalFault returns the fault that the history ends on, if it does.
func (h *History) FinalFault() (Fault, bool) {
	if n := len(h.Faults); n > 0 && h.Faults[n-1].Tick == h.Inputs.Len() {
		return h.Faults[n-1], true
	}
	return Fault{}, false
}

// AddNotes notes what the history cannot tell by itself.
func (h *History) AddNotes(notes Notes) {
	if notes&^h.Notes != 0 {
		h.add(notesRecord(notes))
	}
}

// Cut drops all that came after a moment.
func (h *History) Cut(to Moment) {
	if to != h.End() {
		h.add(cutRecord(to))
		h.offerResumePoint()
	}
}

// EarliestCutAfter returns the earliest tick that the end was cut back to, since Cuts had a lesser value.
func (h *History) EarliestCutAfter(cuts int) int { return slices.Min(h.cutTicks[cuts:]) }

func (h *History) add(r record) {
	r.applyTo(h)
	for _, recorder := range h.recorders {
		recorder.add(r)
	}
}

// Outcome is how the run stood at a moment, when it was played.
type Outcome struct {
	Moment
	outcome
}

// Matches reports whether a checkpoint is the one that the run had.
func (o Outcome) Matches(c rules.Checkpoint) bool { return o.outcome == outcomeOf(c) }

// OutcomeFrom returns the first outcome that is not before a moment.
func (h *History) OutcomeFrom(m Moment) (Outcome, bool) {
	i, _ := slices.BinarySearchFunc(h.outcomes, m, Outcome.Compare)
	if i == len(h.outcomes) {
		return Outcome{}, false
	}
	return h.outcomes[i], true
}

func (h *History) addOutcome(o outcome) {
	h.outcomes = append(h.outcomes, Outcome{h.End(), o})
	h.Finished = o.finished
}

// dropLater drops the end of a list that is in order of time.
func dropLater[T any](list []T, isLater func(T) bool) []T {
	firstLater := sort.Search(len(list), func(i int) bool { return isLater(list[i]) })
	return slices.Delete(list, firstLater, len(list))
}
