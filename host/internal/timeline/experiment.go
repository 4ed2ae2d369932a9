package timeline

import (
	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/script"
)

// Experiment plays one stretch of a run under program after program, as while a number is dragged.
// It is never committed. Once it is made it shares nothing with the run, so any goroutines may use it.
type Experiment struct {
	// WithHitboxes asks for the picture's hitboxes too, which takes another VM.
	WithHitboxes bool

	start  *Branch
	inputs []input.Step
	// statements come from the console, and are run again at their ticks.
	statements []replay.Edit
	// pictureTick is the tick on show, and the trails begin after trailsAfter.
	pictureTick, trailsAfter int
	mustRunSnapshot          bool
}

// Result is what one program has made of an experiment.
type Result struct {
	// Picture is nil if the steps did not get that far.
	Picture, Hitboxes []scene.Item
	Trails            Trails
	// OldTrails is where things went differently before the experiment.
	OldTrails Trails
	// Fault is why the program was refused, or ended early.
	Fault error
}

// Experiment returns an experiment that shows what a Preview would: the last step again, and the seconds after it.
func (r *Run) Experiment() (*Experiment, error) {
	present, err := r.Fork()
	if err != nil {
		return nil, err
	}
	tick := r.Progress().Tick
	e := &Experiment{start: present, inputs: r.inputsAhead(), pictureTick: tick + 1, trailsAfter: tick}
	// Playing the last step again would leave out a statement that came after it.
	if r.HasHistory() && tick > 0 && !r.FollowsStatement() {
		e.start = r.ForkAt(r.History().At(tick - 1))
		e.inputs = append([]input.Step{r.History().Inputs.At(tick - 1)}, e.inputs...)
		e.pictureTick = tick
	}
	return e, e.prepare()
}

// Experiment returns an experiment that shows what Resimulate would, with the picture of one of the range's ticks.
func (l *LoopRange) Experiment(tick int) (*Experiment, error) {
	e := &Experiment{start: l.run.ForkAt(l.from), inputs: l.inputs, statements: l.statements, pictureTick: tick, trailsAfter: l.from.Tick}
	return e, e.prepare()
}

// prepare does all that needs the run or its history.
func (e *Experiment) prepare() error {
	if err := e.start.reachNow(); err != nil {
		return err
	}
	e.mustRunSnapshot = e.start.follower.mustRunSnapshot
	return e.start.freeVM()
}

// StateSize returns the bytes of the state that each Play begins with.
func (e *Experiment) StateSize() int { return e.start.follower.sim.keyframe.State.Size() }

// Play plays the stretch under a program. Before each step it asks goOn, which is told
// how many slices of work have been done since the picture was taken.
func (e *Experiment) Play(program *script.Program, goOn func(slices int) bool) Result {
	branch, err := e.start.Fork()
	if err == nil {
		err = branch.Reload(program, nil)
	}
	if err != nil {
		return Result{Fault: err}
	}
	a := attempt{Experiment: e, game: branch.follower.sim.game}
	for _, in := range e.inputs {
		if a.result.Fault != nil || a.game.Progress().Finished || !goOn(int(a.workSincePicture/workPerSlice)) {
			break
		}
		a.result.Fault = a.step(in)
	}
	if a.result.Picture == nil && a.game.Progress().Finished {
		a.takePicture()
	}
	return a.result
}

// attempt is one Play. It drives a game with no sim around it, since it needs neither keyframes nor a way back from a fault.
type attempt struct {
	*Experiment
	game             *rules.Game
	result           Result
	workSincePicture int64
}

func (a *attempt) step(in input.Step) error {
	tick := a.game.Progress().Tick + 1
	isPictured := a.result.Picture == nil && tick >= a.pictureTick
	// snapshot() is half of a step's cost, so it is called only where a picture is needed.
	var run stepFunc = (*rules.Game).Update
	if isPictured || tick%ticksPerPoint == 0 || a.mustRunSnapshot {
		run = (*rules.Game).Step
	}
	workBefore := a.game.Instructions()
	if err := run(a.game, in, FixedDT, nil); err != nil {
		return err
	}
	if a.result.Picture != nil {
		a.workSincePicture += workPerStep + a.game.Instructions() - workBefore
	}
	if tick > a.trailsAfter {
		a.result.Trails.add(tick, a.game.Items())
	}
	if err := a.runStatementsAt(tick); err != nil {
		return err
	}
	if isPictured {
		a.takePicture()
	}
	return nil
}

func (a *attempt) takePicture() {
	a.result.Picture = scene.CloneItems(a.game.Items())
	if !a.WithHitboxes {
		return
	}
	// A fault here only leaves them out. The run tells of it, if the value is kept.
	if now, err := a.game.Save(); err == nil {
		a.result.Hitboxes, _ = new(rules.HitboxRunner).Hitboxes(a.game.Rules(), now)
	}
}

func (a *attempt) runStatementsAt(tick int) error {
	for _, edit := range a.statements {
		if edit.Tick != tick || a.game.Progress().Finished {
			continue
		}
		before, err := a.game.Save()
		if err != nil {
			return err
		}
		changed, _, err := a.game.Rules().Execute(edit.Statement, before, nil)
		if err != nil {
			return err
		}
		a.game = changed
	}
	return nil
}

// ComparedWith returns the result with the trails of another, where those differ.
func (r Result) ComparedWith(before Result) Result {
	r.OldTrails = before.Trails.without(r.Trails)
	return r
}
