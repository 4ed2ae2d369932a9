// Package timeline plays a run: onwards into its history, back to any moment in it,
// or off to the side on a Branch. A reload, a recovery, a rewind and a replay are
// one operation here: make a fresh VM, restore a state, feed it inputs.
package timeline

import (
	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/text"
	"windfall/host/internal/vm/script"
)

// StepsPerSecond is the rate of every run that has a history.
const StepsPerSecond = 60

// FixedDT is the length of a step at that rate.
const FixedDT = 1.0 / StepsPerSecond

// Run is a history, and a game at some moment of it. A step from a moment in
// the past cuts off what came after.
type Run struct {
	follower follower
	// keepsHistory is false for a run that nobody will go back in.
	keepsHistory bool
	// pending are the steps since the end of the history.
	pending pendingSteps
	// uncommitted are reloads and statements made in the past. They count only if the run plays on from there.
	uncommitted []change
	// fault lasts until the run gets past it or its history is rewritten. Looking at the past does not clear it.
	fault *stepFault
	// faultAfterReload is what is left of that fault under the uncommitted reloads.
	faultAfterReload error
	// codeByEdits has the fingerprint of the code after so many edits, which spares compiling it again for a score.
	codeByEdits map[int]string

	preview  *Preview
	frames   frameCache
	hitboxes hitboxCache
	score    scoreCache
	writes   writeWatch
	uses     *uses
	// hadStatement stands in for the history of a run that keeps none.
	hadStatement bool
}

// stepFault is a step that failed. It would have come after tick.
type stepFault struct {
	err  error
	step Step
	tick int
}

// Start begins a run. If it keeps a history, each of its steps must last FixedDT.
func Start(program *script.Program, setup rules.Setup, keepHistory bool, out *rules.Output) (*Run, error) {
	game, first, err := rules.Start(program, setup, out)
	if err != nil {
		return nil, err
	}
	history := replay.New(game.Rules().Setup(), program.Files(), first)
	r := &Run{follower: follower{history: history}, keepsHistory: keepHistory}
	r.follower.placeAt(replay.Keyframe{Checkpoint: first}, game)
	return r, nil
}

// Open takes up a history, at or before a tick. Seek goes the rest of the way.
func Open(history *replay.History, tick int) (*Run, error) {
	r := &Run{follower: follower{history: history}, keepsHistory: true}
	if err := r.follower.restoreBefore(history.At(tick)); err != nil {
		return nil, err
	}
	return r, nil
}

// Step advances the run. After a fault, the run is at the last good step.
func (r *Run) Step(step Step, out *rules.Output) error {
	cutsHistory := r.InPast()
	r.rewriteHistory(r.follower.moment(), r.uncommitted)
	sim := &r.follower.sim
	if fault := r.uses.step(sim, step, out); fault != nil {
		return r.stopAt(fault)
	}
	if r.keepsHistory {
		r.pending.add(step.Input, sim.game)
	}
	// A cut may leave the history with no hash at its end, and a resume point needs one.
	if sim.hashIsDue() || cutsHistory {
		_, err := r.Checkpoint()
		return err
	}
	return nil
}

// Autoplay returns the bot's input for the next step.
func (r *Run) Autoplay(out *rules.Output) (input.Step, error) {
	r.History().AddNotes(replay.Bot)
	in, fault := r.follower.sim.autoplay(out)
	if fault != nil {
		return in, r.stopAt(fault)
	}
	return in, nil
}

// Checkpoint saves the run as it stands, and brings the history up to it. If the state cannot
// be saved, the run goes back to the last step that can, and that step is returned with the fault.
func (r *Run) Checkpoint() (rules.Checkpoint, error) {
	checkpoint, fault := r.follower.sim.checkpoint()
	if fault != nil {
		return checkpoint, r.stopAt(fault)
	}
	r.recordPending()
	return checkpoint, nil
}

// Reload goes on under another program, or returns why it cannot and stays at the last good step.
// The program must survive TrialStep first. With bot set, its autoplay() chooses that step's input.
func (r *Run) Reload(program *script.Program, bot bool, out *rules.Output) error {
	if r.preview != nil {
		r.preview.freeVMs()
	}
	before, err := r.Fork()
	if err != nil {
		return err
	}
	after, err := before.Fork()
	if err != nil {
		return err
	}
	if err := after.Reload(program, out); err != nil {
		return err
	}
	if err := after.Try(r.TrialStep(), bot); err != nil {
		return err
	}
	preview, err := r.newPreview(before, after)
	if err != nil {
		return err
	}
	if r.InPast() {
		r.switchWithoutCommit(after)
		r.faultAfterReload = r.retryFault(program, bot)
	} else if err := after.Commit(); err != nil {
		return err
	}
	r.preview = preview
	return nil
}

// switchWithoutCommit makes the run show a branch that has taken no step. A step commits its changes, and a seek drops them.
func (r *Run) switchWithoutCommit(branch *Branch) {
	r.follower.sim = branch.follower.sim
	r.follower.offHistory = true
	r.uncommitted = branch.changes
	r.uses.addAll(branch.uses)
}

// TrialStep returns the step that failed here, so that a fix is tried on that very step, or else the latest one.
func (r *Run) TrialStep() Step {
	if step, failed := r.failedStepAfter(r.Progress().Tick); failed {
		return step
	}
	return r.follower.sim.latest
}

func (r *Run) failedStepAfter(tick int) (step Step, failed bool) {
	if r.fault == nil || r.fault.tick != tick {
		return Step{}, false
	}
	return r.fault.step, true
}

// retryFault returns what a program makes of the step that failed. That is nil if it is a fix, or if no step failed.
func (r *Run) retryFault(program *script.Program, bot bool) error {
	if r.fault == nil {
		return nil
	}
	branch := r.ForkAt(r.History().At(r.fault.tick))
	if err := branch.reachNow(); err != nil {
		return err
	}
	if err := branch.Reload(program, nil); err != nil {
		return err
	}
	return branch.Try(r.fault.step, bot)
}

// Fault returns the fault that the run has not got past, or nil.
func (r *Run) Fault() error {
	switch {
	case r.fault == nil:
		return nil
	case len(r.uncommitted) > 0:
		return r.faultAfterReload
	}
	return r.fault.err
}

// InPast reports whether the history goes on beyond the game.
func (r *Run) InPast() bool { return r.follower.moment().Compare(r.History().End()) < 0 }

// rewriteHistory replaces all that came after a moment with some changes. The game must stand at their end.
func (r *Run) rewriteHistory(from replay.Moment, changes []change) {
	history := r.History()
	if from.Compare(history.End()) < 0 {
		history.Cut(from)
	}
	for _, c := range changes {
		if c.isStatement() {
			r.stopWrites(c.writesBefore)
		}
		switch {
		case !r.keepsHistory:
			history.AddNotes(replay.Edited)
		case c.program != nil:
			history.AddEdit(c.program.Files(), c.after)
			r.rememberCode(c.program)
		case c.isStatement():
			history.AddStatement(c.statement, c.after)
		default:
			history.AddSteps(c.steps.inputs, c.steps.work, c.after)
		}
	}
	r.follower.edits = len(history.Edits)
	r.follower.offHistory = false
	r.uncommitted = nil
	r.fault = nil
	r.preview = nil
	r.frames = frameCache{}
}

// recordPending adds the steps up to the keyframe to the history. A fault has undone any after that.
func (r *Run) recordPending() {
	history := r.History()
	keyframe := r.follower.sim.keyframe
	r.noteWrites()
	if count := keyframe.Tick - history.End().Tick; r.keepsHistory && count > 0 {
		history.AddSteps(r.pending.inputs[:count], r.pending.work, keyframe)
	}
	r.pending = pendingSteps{inputs: r.pending.inputs[:0]}
}

// stopAt notes a fault that the sim has just recovered from, and returns it.
func (r *Run) stopAt(fault error) error {
	r.recordPending()
	r.noteFault(fault, r.follower.sim.latest)
	return fault
}

func (r *Run) noteFault(err error, step Step) {
	r.fault = &stepFault{err: err, step: step, tick: r.Progress().Tick}
	if r.keepsHistory && !r.InPast() {
		r.History().AddFault(step.Input, text.FirstLine(err.Error()))
	}
}

// History returns the history. Checkpoint brings it up to date.
func (r *Run) History() *replay.History { return r.follower.history }

// HasHistory reports whether the run can go back.
func (r *Run) HasHistory() bool { return r.keepsHistory }

// Rules returns the rules in force.
func (r *Run) Rules() *rules.Rules { return r.follower.sim.rules }

// Program returns the scripts in force.
func (r *Run) Program() *script.Program { return r.Rules().Program() }

// HasAutoplay reports whether there is a bot to ask.
func (r *Run) HasAutoplay() bool {
	game := r.follower.sim.game
	return game != nil && game.HasAutoplay()
}

func (r *Run) wasPlayedByBot() bool { return r.History().Notes&replay.Bot != 0 && r.HasAutoplay() }

// Progress returns the tick and the result.
func (r *Run) Progress() rules.Progress { return r.follower.sim.progress() }

// Items returns what to show.
func (r *Run) Items() []scene.Item { return r.follower.sim.items }

// Cues returns the music and the loops that should be playing.
func (r *Run) Cues() rules.Cues {
	if game := r.follower.sim.game; game != nil {
		return game.Cues()
	}
	return rules.Cues{}
}
