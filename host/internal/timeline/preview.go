package timeline

import (
	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/script"
)

// PreviewSteps is how far a preview looks ahead.
const PreviewSteps = 2 * StepsPerSecond

// Preview is what a reload makes of a run that stands still: the picture of this
// moment under the new rules, and where things will go under the new and the old.
// It is all worked out on branches, and only when Work is called.
//
// A reload alone gives no such picture, because a number often reaches the screen
// through update(). So the preview reloads one step earlier, and plays that step again.
type Preview struct {
	tick int
	// present is the run just after the reload.
	present *Branch

	// stepEarlier is the run one step before, or nil if there is no such step to play again.
	// It gets the same reloads as the run, in the same order, so that its state is migrated alike.
	stepEarlier *Branch
	// unapplied are the reloads that stepEarlier has not had yet, and lastInput is the input of the step to play again.
	unapplied []*script.Program
	lastInput input.Step

	// pictured is the branch on show. Until hasPicture is set, it is the previous preview's branch.
	pictured   *Branch
	hasPicture bool

	future    *playback
	oldFuture *playback
	// oldTrails is nil until both futures are done.
	oldTrails Trails
}

// newPreview begins the preview of a reload that is about to be made, from before to after.
func (r *Run) newPreview(before, after *Branch) (*Preview, error) {
	present, err := after.Fork()
	if err != nil {
		return nil, err
	}
	future, err := after.Fork()
	if err != nil {
		return nil, err
	}
	p := &Preview{tick: r.Progress().Tick, present: present}
	inputs := r.inputsAhead()
	p.oldFuture = &playback{branch: before, inputs: inputs}
	p.future = &playback{branch: future, inputs: inputs}

	if earlier := r.Preview(); earlier != nil {
		p.stepEarlier = earlier.stepEarlier
		p.unapplied = earlier.unapplied
		p.lastInput = earlier.lastInput
		p.pictured = earlier.pictured
		p.oldFuture = earlier.future
	}
	if p.stepEarlier == nil && r.HasHistory() && p.tick > 0 {
		p.stepEarlier = r.ForkAt(r.History().At(p.tick - 1))
		p.unapplied = nil
		p.lastInput = r.History().Inputs.At(p.tick - 1)
	}
	if r.FollowsStatement() {
		// Playing the last step again would leave the statement out of the picture.
		p.stepEarlier = nil
	}
	p.unapplied = append(p.unapplied, after.Program())
	return p, nil
}

// inputsAhead returns the inputs of the next PreviewSteps steps: the recorded ones, and then those of a player who presses nothing new.
func (r *Run) inputsAhead() []input.Step {
	tick := r.Progress().Tick
	inputs := r.History().Inputs.Between(tick, tick+PreviewSteps)
	if failed, found := r.failedStepAfter(tick + len(inputs)); found {
		inputs = append(inputs, failed.Input)
	}

	resting := r.follower.sim.latest.Input.AtRest()
	if len(inputs) > 0 {
		resting = inputs[len(inputs)-1].AtRest()
	}
	for len(inputs) < PreviewSteps {
		inputs = append(inputs, resting)
	}
	return inputs[:PreviewSteps]
}

// Preview returns the last reload's preview if the run still stands at the reload's tick, or else nil.
func (r *Run) Preview() *Preview {
	if r.preview == nil || r.preview.tick != r.Progress().Tick {
		return nil
	}
	return r.preview
}

// Work does one slice. The picture comes first and alone, so that it is on screen as soon as it can be.
func (p *Preview) Work() {
	if !p.hasPicture {
		p.workOnPicture()
		return
	}
	for _, playback := range []*playback{p.future, p.oldFuture} {
		if playback.done {
			continue
		}
		playback.work()
		if !playback.done {
			return
		}
		playback.freeVM()
	}
	if p.oldTrails == nil {
		p.oldTrails = p.oldFuture.trails.without(p.future.trails)
	}
}

// freeVMs makes room for another reload.
func (p *Preview) freeVMs() {
	p.future.freeVM()
	p.oldFuture.freeVM()
}

// Done reports whether Work has nothing left to do.
func (p *Preview) Done() bool { return p.oldTrails != nil }

func (p *Preview) workOnPicture() {
	if p.stepEarlier != nil {
		ready, err := p.reloadStepEarlier()
		if !ready && err == nil {
			return
		}
		if err == nil && p.pictureAfter(p.stepEarlier, p.lastInput) {
			return
		}
		p.stepEarlier = nil
	}
	// With no step to play again, the next step is the nearest picture that update() has had a part in.
	if p.present.Progress().Finished || !p.pictureAfter(p.present, p.future.inputs[0]) {
		p.pictured = nil
	}
	p.hasPicture = true
}

// reloadStepEarlier does a slice of the way there, and at most one reload.
func (p *Preview) reloadStepEarlier() (ready bool, err error) {
	if arrived, err := p.stepEarlier.Reach(); !arrived {
		return false, err
	}
	if err := p.stepEarlier.Reload(p.unapplied[0], nil); err != nil {
		return false, err
	}
	// This branch is never committed, so it need not keep a state for every save.
	p.stepEarlier.changes = nil
	p.unapplied = p.unapplied[1:]
	return len(p.unapplied) == 0, p.stepEarlier.freeVM()
}

// pictureAfter takes the picture from one step after a branch, and reports whether that gave one.
func (p *Preview) pictureAfter(from *Branch, in input.Step) bool {
	branch, err := from.Fork()
	if err != nil || branch.Step(Step{in, FixedDT}) != nil || branch.freeVM() != nil {
		return false
	}
	// The step that was played again must not end a run that goes on, nor revive one that is over.
	if branch.Progress().Tick == p.tick && branch.Progress().Finished != p.present.Progress().Finished {
		return false
	}
	p.pictured = branch
	p.hasPicture = true
	return true
}

// Picture returns this moment under the new rules, or nil if the run's own picture is the best that there is.
func (p *Preview) Picture() []scene.Item {
	if p.pictured == nil {
		return nil
	}
	return p.pictured.follower.sim.items
}

// Trails returns where things go under the new rules, and where they went differently under the old.
func (p *Preview) Trails() (latest, old Trails) { return p.future.trails, p.oldTrails }

// Fault returns what will go wrong under the new rules, if anything is known to, and in which step from now.
func (p *Preview) Fault() (step int, fault error) {
	return p.future.branch.Progress().Tick - p.tick + 1, p.future.fault
}
