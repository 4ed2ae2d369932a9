package timeline

import (
	"slices"

	"windfall/host/internal/rules"
)

// Try runs a line on a copy of the run as it stands. The run and its history stay as they are.
func (r *Run) Try(line *rules.Line, out *rules.Output) (rules.Answer, error) {
	sim := &r.follower.sim
	now, err := sim.peek()
	if err != nil {
		return rules.Answer{}, err
	}
	return sim.rules.Try(line, now, out)
}

// Complete returns the name that a line ends in the middle of, and all that it could become.
func (r *Run) Complete(line string) (begun string, names []string) {
	if game := r.follower.sim.game; game != nil {
		return game.Complete(line)
	}
	return "", nil
}

// Execute runs a statement between two steps, or returns why it cannot and changes nothing. As a reload must,
// it has to survive TrialStep, and in the past it counts only if the run plays on from there.
// With onlyShow set, it stays uncommitted at the end of the history too.
func (r *Run) Execute(statement string, bot, onlyShow bool) error {
	branch, err := r.Fork()
	if err != nil {
		return err
	}
	if err := branch.Execute(statement); err != nil {
		return err
	}
	step := r.TrialStep()
	fault := branch.Try(step, bot)
	// A step that failed already may take several statements to mend.
	if _, failedAlready := r.failedStepAfter(r.Progress().Tick); fault != nil && !failedAlready {
		return NextStepError{fault}
	}
	if r.InPast() || onlyShow {
		r.faultAfterReload = r.Fault()
		r.switchWithoutCommit(branch)
		r.preview = nil
		return nil
	}
	if err := branch.Commit(); err != nil {
		return err
	}
	if fault != nil {
		r.noteFault(fault, step)
	}
	return nil
}

// NextStepError is why a statement that worked was refused all the same: a step after it fails.
type NextStepError struct{ Fault error }

func (e NextStepError) Error() string { return e.Fault.Error() }

func (e NextStepError) Unwrap() error { return e.Fault }

// HasUncommitted reports whether the run shows changes that a seek would drop.
func (r *Run) HasUncommitted() bool { return len(r.uncommitted) > 0 }

// FollowsStatement reports whether a statement has changed the run since its latest step.
func (r *Run) FollowsStatement() bool {
	now := r.follower.moment()
	for _, edit := range slices.Backward(r.History().Edits[:now.Edits]) {
		if edit.Tick < now.Tick {
			break
		}
		if edit.IsStatement() {
			return true
		}
	}
	return slices.ContainsFunc(r.uncommitted, change.isStatement)
}

func (c change) isStatement() bool { return c.statement != "" }
