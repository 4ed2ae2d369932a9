package timeline

import (
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/script"
)

// Experiment plays one stretch of a run under program after program, as while a number is dragged.
// It is never committed. Once it is made it shares nothing with the run, so any one goroutine may use it.
type Experiment struct {
	start  *Branch
	inputs []input.Step
	// pictureTick is the tick on show, and the trails begin after trailsAfter.
	pictureTick, trailsAfter int
	mustRunSnapshot          bool
}

// Result is what one program has made of an experiment.
type Result struct {
	// Picture is nil if the steps did not get that far.
	Picture []scene.Item
	Trails  Trails
	// OldTrails is where things went differently before the experiment.
	OldTrails Trails
	// Fault is why the program was refused, or ended early.
	Fault error
}

// Experiment returns one that shows what a Preview would: the last step again, and the seconds after it.
func (r *Run) Experiment() (*Experiment, error) {
	present, err := r.Fork()
	if err != nil {
		return nil, err
	}
	tick := r.Progress().Tick
	e := &Experiment{start: present, inputs: r.inputsAhead(PreviewSteps), pictureTick: tick + 1, trailsAfter: tick}
	if r.HasHistory() && tick > 0 && !r.hadStatementAt(tick) {
		e.start = r.ForkAt(r.History().At(tick - 1))
		e.inputs = append([]input.Step{r.History().Inputs.At(tick - 1)}, e.inputs...)
		e.pictureTick = tick
	}
	return e, e.prepare()
}

// hadStatementAt reports whether playing the last step again would leave out something that was typed after it.
func (r *Run) hadStatementAt(tick int) bool {
	wasRecorded := slices.ContainsFunc(r.History().Edits, func(edit replay.Edit) bool { return edit.Tick == tick && edit.Statement != "" })
	return wasRecorded || slices.ContainsFunc(r.uncommitted, func(c change) bool { return c.statement != "" })
}

// Experiment returns one that shows what Resimulate would, with the picture of one of the range's ticks.
func (l *LoopRange) Experiment(tick int) (*Experiment, error) {
	e := &Experiment{start: l.run.ForkAt(l.from), inputs: l.inputs, pictureTick: tick, trailsAfter: l.from.Tick}
	return e, e.prepare()
}

// prepare does all that needs the run or its history.
func (e *Experiment) prepare() error {
	for arrived := false; !arrived; {
		var err error
		arrived, err = e.start.Reach()
		if err != nil {
			return err
		}
	}
	e.mustRunSnapshot = e.start.follower.mustRunSnapshot
	return e.start.freeVM()
}

// Play plays the stretch under a program. Before each step it asks goOn, which is told
// how many slices of work have been done since the picture was taken.
func (e *Experiment) Play(program *script.Program, goOn func(slices int) bool) (result Result) {
	branch, err := e.start.Fork()
	if err == nil {
		err = branch.Reload(program, nil)
	}
	if err != nil {
		return Result{Fault: err}
	}
	game := branch.follower.sim.game
	workAtPicture := game.Instructions()
	for _, in := range e.inputs {
		if progress := game.Progress(); progress.Finished || !goOn(int((game.Instructions()-workAtPicture)/workPerSlice)) {
			break
		}
		if err := e.step(game, in, &result); err != nil {
			result.Fault = err
			break
		}
		if game.Progress().Tick <= e.pictureTick {
			workAtPicture = game.Instructions()
		}
	}
	if result.Picture == nil && game.Progress().Finished {
		result.Picture = cloneItems(game.Items())
	}
	return result
}

// step calls snapshot() only where a picture is needed, since that is most of a step's cost.
func (e *Experiment) step(game *rules.Game, in input.Step, result *Result) error {
	tick := game.Progress().Tick + 1
	isPictured := result.Picture == nil && tick >= e.pictureTick
	if !isPictured && tick%ticksPerPoint != 0 && !e.mustRunSnapshot {
		return game.Update(in, FixedDT, nil)
	}
	if err := game.Step(in, FixedDT, nil); err != nil {
		return err
	}
	if isPictured {
		result.Picture = cloneItems(game.Items())
	}
	if tick > e.trailsAfter {
		result.Trails.add(tick, game.Items())
	}
	return nil
}

// ComparedWith returns the result with the trails of another, where those differ.
func (r Result) ComparedWith(before Result) Result {
	r.OldTrails = before.Trails.without(r.Trails)
	return r
}
