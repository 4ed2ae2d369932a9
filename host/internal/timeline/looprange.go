package timeline

import (
	"cmp"
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/vm/script"
)

// LoopRange is a stretch of a run whose inputs can be played again under other rules.
// That happens on a branch, which is committed only if all of its steps work.
type LoopRange struct {
	run *Run
	// from lies before the reloads that resimulating adds, so that each replaces the last.
	from replay.Moment
	// inputs are a copy, since the history loses some if the run finishes early under new rules.
	inputs []input.Step
	// statements come from the console, and are run again at their ticks.
	statements []replay.Edit
	// failedStep is the one right after the range, if the run had stopped on a fault there.
	failedStep *Step

	// wanted is the program being resimulated, or nil, and playback is its progress.
	wanted   *script.Program
	playback playback
	// shown is the program of the last resimulation that worked.
	shown     *script.Program
	trails    Trails
	oldTrails Trails
	printed   Printout
}

// LoopRange returns the steps up to a tick, or nil if there are none. Call Checkpoint first.
func (r *Run) LoopRange(to, steps int) *LoopRange {
	history := r.History()
	from := history.At(to - steps)
	inputs := history.Inputs.Between(from.Tick, to)
	if len(inputs) == 0 {
		return nil
	}
	l := &LoopRange{run: r, from: from, inputs: inputs}
	for _, edit := range history.Edits[from.Edits:history.At(to).Edits] {
		if edit.IsStatement() {
			l.statements = append(l.statements, edit)
		}
	}
	if step, failed := r.failedStepAfter(to); failed {
		l.failedStep = &step
	}
	return l
}

// Span returns the first and the last tick, as the history now has them.
func (l *LoopRange) Span() (from, to int) {
	return l.from.Tick, l.run.History().At(l.lastTick()).Tick
}

func (l *LoopRange) lastTick() int { return l.from.Tick + len(l.inputs) }

// Trails returns the trails of the last resimulation, and where the one before it went differently.
func (l *LoopRange) Trails() (latest, old Trails) { return l.trails, l.oldTrails }

// Resimulate begins to play the range under a program, in place of any that is under way. Work carries it out.
func (l *LoopRange) Resimulate(program *script.Program) {
	l.wanted = program
	l.playback = playback{branch: l.run.ForkAt(l.from), inputs: l.inputs, statements: l.statements, printed: &Printout{}}
}

// Execute adds a statement at a tick, and plays the whole range again at once. If that fails, nothing has changed.
func (l *LoopRange) Execute(statement string, tick int) error {
	before, interrupted := l.statements, l.wanted
	place := slices.IndexFunc(before, func(other replay.Edit) bool { return other.Tick > tick })
	if place < 0 {
		place = len(before)
	}
	l.statements = slices.Insert(slices.Clone(before), place, replay.Edit{Tick: tick, Statement: statement})
	l.Resimulate(cmp.Or(l.shown, l.run.Program()))
	var refusal error
	for l.wanted != nil {
		_, refusal = l.Work()
	}
	if refusal != nil {
		l.statements = before
		refusal = NextStepError{refusal}
	}
	if interrupted != nil {
		l.Resimulate(interrupted)
	}
	return refusal
}

// TakePrinted returns what the scripts printed in the last resimulation that changed the run, and forgets it.
func (l *LoopRange) TakePrinted() Printout {
	printed := l.printed
	l.printed = Printout{}
	return printed
}

// Shows reports whether the last resimulation was of these very scripts, and no other is under way.
func (l *LoopRange) Shows(program *script.Program) bool {
	return l.wanted == nil && l.shown != nil && len(program.Changes(l.shown)) == 0
}

// IsTryingEdit reports whether a resimulation under other scripts than the run's is under way.
func (l *LoopRange) IsTryingEdit() bool {
	return l.wanted != nil && len(l.wanted.Changes(l.run.Program())) > 0
}

// Work does a slice of the resimulation. When that ends, it returns its program, and the fault if it was refused.
func (l *LoopRange) Work() (ended *script.Program, refusal error) {
	if l.wanted == nil {
		return nil, nil
	}
	done, refusal := l.workOnBranch()
	if !done && refusal == nil {
		return nil, nil
	}
	if refusal == nil {
		refusal = l.commit()
	}
	ended = l.wanted
	l.wanted = nil
	l.playback = playback{}
	return ended, refusal
}

func (l *LoopRange) workOnBranch() (done bool, err error) {
	branch := l.playback.branch
	if arrived, err := branch.Reach(); !arrived {
		return false, err
	}
	if branch.Program() != l.wanted && len(l.wanted.Changes(branch.Program())) > 0 {
		if err := branch.Reload(l.wanted, nil); err != nil {
			return false, err
		}
	}
	l.playback.work()
	return l.playback.done, l.playback.fault
}

func (l *LoopRange) commit() error {
	branch := l.playback.branch
	// A branch that changed nothing is dropped, so that the run keeps what comes after the range.
	if !branch.repeatsHistory() {
		fault := l.remainingFault(branch)
		if err := branch.Commit(); err != nil {
			return err
		}
		l.printed = *l.playback.printed
		if fault != nil {
			l.run.noteFault(fault, *l.failedStep)
		}
	}
	l.shown = l.wanted
	l.oldTrails = l.trails.without(l.playback.trails)
	l.trails = l.playback.trails
	return nil
}

// remainingFault tries the step that had failed, so that a save which is no fix does not hide the fault.
func (l *LoopRange) remainingFault(branch *Branch) error {
	if l.failedStep == nil {
		return nil
	}
	return branch.Try(*l.failedStep, l.run.wasPlayedByBot())
}
