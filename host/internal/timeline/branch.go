package timeline

import (
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/script"
)

// Branch is a copy of a run, from one moment on. It takes reloads and steps of its
// own, in silence, and the run learns nothing of them unless the branch is committed.
// To drop a branch, stop using it. Drop one that has returned an error.
type Branch struct {
	run      *Run
	from     replay.Moment
	follower follower
	// changes are all that was done since from, except for the pending steps.
	changes []change
	pending pendingSteps
	uses    *uses
}

// change is one record for the history: a reload if it has a program, a statement if it has one, and otherwise some steps.
type change struct {
	program   *script.Program
	statement string
	steps     pendingSteps
	after     rules.Checkpoint
	// writesBefore is what the run had saved when a statement came.
	writesBefore savedata.Set
}

// pendingSteps have been played, and wait for the hash that they are recorded with.
type pendingSteps struct {
	inputs []input.Step
	work   int64
}

func (p *pendingSteps) add(in input.Step, game *rules.Game) {
	p.inputs = append(p.inputs, in)
	p.work += game.UpdateInstructions()
}

// Fork returns a branch from where the run stands. It fails if the state cannot be saved.
func (r *Run) Fork() (*Branch, error) {
	if _, err := r.Checkpoint(); err != nil {
		return nil, err
	}
	return &Branch{
		run:      r,
		from:     r.follower.moment(),
		follower: follower{sim: r.follower.sim.copyAtKeyframe()},
		changes:  slices.Clone(r.uncommitted),
		uses:     r.uses.forBranch(),
	}, nil
}

// ForkAt returns a branch from a moment of the history. Call Reach until it has arrived there.
func (r *Run) ForkAt(moment replay.Moment) *Branch {
	return &Branch{run: r, from: moment, uses: r.uses.forBranch(), follower: follower{
		// The run's rules are only there so that their compiled files are used again.
		sim:             sim{rules: r.Rules()},
		history:         r.History(),
		offHistory:      true,
		mustRunSnapshot: r.follower.mustRunSnapshot,
	}}
}

// Reach works for one slice towards the moment of the fork. Once there, it does nothing.
func (b *Branch) Reach() (arrived bool, err error) {
	if b.follower.history == nil {
		return true, nil
	}
	arrived, err = b.follower.seek(b.from, nil, nil)
	if arrived {
		b.follower.history = nil
	}
	return arrived, err
}

// reachNow goes all the way to the moment of the fork, however long that takes.
func (b *Branch) reachNow() error {
	for {
		if arrived, err := b.Reach(); arrived || err != nil {
			return err
		}
	}
}

// Fork returns a copy of the branch, with all its changes so far.
func (b *Branch) Fork() (*Branch, error) {
	if err := b.checkpoint(); err != nil {
		return nil, err
	}
	uses := b.uses.forBranch()
	uses.addAll(b.uses)
	return &Branch{
		run:      b.run,
		from:     b.from,
		follower: follower{sim: b.follower.sim.copyAtKeyframe()},
		changes:  slices.Clone(b.changes),
		uses:     uses,
	}, nil
}

// Program returns the scripts that the branch runs.
func (b *Branch) Program() *script.Program { return b.follower.sim.rules.Program() }

// Progress returns the branch's tick and result.
func (b *Branch) Progress() rules.Progress { return b.follower.sim.progress() }

// Items returns the branch's picture.
func (b *Branch) Items() []scene.Item { return b.follower.sim.items }

// Reload goes on under another program. What the scripts print while they load goes to out.
func (b *Branch) Reload(program *script.Program, out *rules.Output) error {
	if err := b.checkpoint(); err != nil {
		return err
	}
	if err := b.follower.reload(program, out); err != nil {
		return err
	}
	b.changes = append(b.changes, change{program: program, after: b.follower.sim.keyframe})
	b.uses.addPicture(&b.follower.sim)
	return nil
}

// Execute runs some Lua between two steps. What it prints is dropped.
func (b *Branch) Execute(statement string) error {
	if err := b.checkpoint(); err != nil || statement == "" {
		return err
	}
	sim, err := b.runningSim()
	if err != nil {
		return err
	}
	writesBefore := sim.game.Writes()
	if err := b.follower.execute(statement); err != nil {
		return err
	}
	b.changes = append(b.changes, change{statement: statement, after: sim.keyframe, writesBefore: writesBefore})
	b.uses.addPicture(sim)
	return nil
}

// Step advances the branch.
func (b *Branch) Step(step Step) error { return b.step(step, nil) }

func (b *Branch) step(step Step, out *rules.Output) error {
	sim, err := b.runningSim()
	if err != nil {
		return err
	}
	if err := b.follower.countWork(func() error { return b.uses.step(sim, step, out) }); err != nil {
		return err
	}
	b.pending.add(step.Input, sim.game)
	if sim.hashIsDue() {
		return b.checkpoint()
	}
	return nil
}

// Try reports what would go wrong in one more step, which it takes on a branch of its own.
// With bot set, the scripts' autoplay() chooses the input.
func (b *Branch) Try(step Step, bot bool) error {
	if b.Progress().Finished {
		return nil
	}
	trial, err := b.Fork()
	if err != nil {
		return err
	}
	if bot {
		step.Input, err = trial.autoplay()
		if err != nil {
			return err
		}
	}
	if err := trial.Step(step); err != nil {
		return err
	}
	return trial.checkpoint()
}

// Commit makes the branch the run. It replaces the history from the moment of the fork on.
func (b *Branch) Commit() error {
	sim, err := b.runningSim()
	if err != nil {
		return err
	}
	if err := b.checkpoint(); err != nil {
		return err
	}
	b.run.follower.sim = *sim
	b.run.uses.addAll(b.uses)
	if b.run.keepsWritesAt(b.from) && !slices.ContainsFunc(b.changes, change.isStatement) {
		b.run.writes.note(sim.game)
	}
	b.run.rewriteHistory(b.from, b.changes)
	return nil
}

// Detach turns the branch into a run of its own, which keeps no history.
func (b *Branch) Detach() (*Run, error) {
	sim, err := b.runningSim()
	if err != nil {
		return nil, err
	}
	history := replay.New(sim.rules.Setup(), b.Program().Files(), sim.keyframe)
	return &Run{follower: follower{sim: *sim, history: history}}, nil
}

// runningSim makes the branch's VM when it is first needed.
func (b *Branch) runningSim() (*sim, error) {
	sim := &b.follower.sim
	if sim.game != nil {
		return sim, nil
	}
	b.follower.work += workPerVM
	return sim, sim.restore()
}

func (b *Branch) autoplay() (input.Step, error) {
	sim, err := b.runningSim()
	if err != nil {
		return input.Step{}, err
	}
	return sim.autoplay(nil)
}

// checkpoint saves the state, and adds the pending steps to the changes.
func (b *Branch) checkpoint() error {
	after, err := b.follower.sim.checkpoint()
	if err != nil {
		return err
	}
	if len(b.pending.inputs) > 0 {
		b.follower.countState(after)
		b.changes = append(b.changes, change{steps: b.pending, after: after})
		b.pending = pendingSteps{}
	}
	return nil
}

// freeVM saves the branch and lets its VM go, until it is next needed.
// The limit on the scripts' memory is the whole process's, so an idle branch must not use it up.
func (b *Branch) freeVM() error {
	err := b.checkpoint()
	b.follower.sim = b.follower.sim.copyAtKeyframe()
	return err
}

// repeatsHistory reports whether a branch that was given the recorded inputs has changed nothing.
func (b *Branch) repeatsHistory() bool {
	history := b.run.History()
	recorded := history.Edits[b.from.Edits:history.At(b.Progress().Tick).Edits]
	made := slices.DeleteFunc(slices.Clone(b.changes), func(c change) bool { return c.program == nil && !c.isStatement() })
	return b.Progress().Tick <= history.End().Tick && slices.EqualFunc(made, recorded, func(c change, edit replay.Edit) bool {
		return c.isStatement() && c.statement == edit.Statement && c.after.Tick == edit.Tick
	})
}
