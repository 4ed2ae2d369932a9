// Package timeline plays a run: onwards into its history, and to any moment in it.
// A reload, a recovery, a rewind and a replay are one operation here: make a
// fresh VM, restore a state, feed it inputs.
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
	cursor
	// forgets is set for a run that nobody will go back in.
	forgets bool
	// pending are the inputs since the end of the history. They join it with the next checkpoint.
	pending     []input.Step
	pendingWork int64
	// drafts are reloads in the past. They count only if the run plays on from them.
	drafts   []draft
	reel     reel
	hitboxes hitboxes
}

type draft struct {
	program *script.Program
	after   rules.Checkpoint
}

// Start begins a run. With keep set it has a history, and each of its steps must last FixedDT.
func Start(program *script.Program, setup rules.Setup, keep bool, out *rules.Output) (*Run, error) {
	game, first, err := rules.Start(program, setup, out)
	if err != nil {
		return nil, err
	}
	r := &Run{forgets: !keep}
	r.history = replay.New(game.Rules().Setup(), program.Files(), first)
	r.place(game, replay.Keyframe{Checkpoint: first})
	return r, nil
}

// Open takes up a history, at or before a tick. Seek goes the rest of the way.
func Open(history *replay.History, tick int) (*Run, error) {
	r := &Run{cursor: cursor{history: history}}
	if err := r.restore(history.At(tick)); err != nil {
		return nil, err
	}
	return r, nil
}

// Step advances the run. After a fault, the run is at the last good step.
func (r *Run) Step(step Step, out *rules.Output) error {
	r.branch()
	fault := r.step(step, out)
	if fault == nil && !r.forgets {
		r.pending, r.pendingWork = append(r.pending, step.Input), r.pendingWork+r.game.UpdateInstructions()
	}
	if fault != nil || r.endsStride() {
		r.commit(fault)
	}
	return fault
}

// Autoplay returns the bot's input for the next step.
func (r *Run) Autoplay(out *rules.Output) (input.Step, error) {
	r.history.AddNotes(replay.Bot)
	in, fault := r.autoplay(out)
	if fault != nil {
		r.commit(fault)
	}
	return in, fault
}

// Checkpoint saves the run as it stands, and brings the history up to it. If the state cannot
// be saved, the run goes back to the last step that can, and the fault comes with that step.
func (r *Run) Checkpoint() (rules.Checkpoint, error) {
	checkpoint, fault := r.checkpoint()
	r.commit(fault)
	return checkpoint, fault
}

// Reload continues under another program, or returns why it cannot and stays
// at the last good step. The trial step repeats the latest one, so a fix is tried on
// the very step that failed; with bot set, the new autoplay() chooses it.
func (r *Run) Reload(program *script.Program, bot bool, out *rules.Output) error {
	if _, err := r.Checkpoint(); err != nil {
		return err
	}
	if err := r.reload(program, bot, out); err != nil {
		return err
	}
	r.drafts, r.astray = append(r.drafts, draft{program, r.keyframe}), true
	if !r.InPast() {
		r.branch()
	}
	return nil
}

// InPast reports whether the history goes on beyond the game.
func (r *Run) InPast() bool { return r.moment().Compare(r.history.End()) < 0 }

// branch makes the game's moment the end of the history.
func (r *Run) branch() {
	if r.InPast() {
		r.history.Cut(r.moment())
	}
	for _, d := range r.drafts {
		if r.forgets {
			r.history.AddNotes(replay.Edited)
		} else {
			r.history.AddEdit(d.program.Files(), d.after)
			r.edits++
		}
	}
	r.drafts, r.astray, r.reel = nil, false, reel{}
}

// commit needs the keyframe to be of the present step. After a fault that may be before some of the pending inputs.
func (r *Run) commit(fault error) {
	if r.forgets {
		return
	}
	if gained := r.keyframe.Tick - r.history.End().Tick; gained > 0 {
		r.history.AddSteps(r.pending[:gained], r.pendingWork, r.keyframe)
	}
	r.pending, r.pendingWork = r.pending[:0], 0
	if fault != nil && !r.InPast() {
		r.history.AddFault(r.latest.Input, text.FirstLine(fault.Error()))
	}
}

// History returns the history. Checkpoint brings it up to date.
func (r *Run) History() *replay.History { return r.history }

// HasHistory reports whether the run can go back.
func (r *Run) HasHistory() bool { return !r.forgets }

// Rules returns the rules in force.
func (r *Run) Rules() *rules.Rules { return r.rules }

// HasAutoplay reports whether there is a bot to ask.
func (r *Run) HasAutoplay() bool { return r.game != nil && r.game.HasAutoplay() }

// Latest returns the step that ran last or, after a fault, the one that failed.
func (r *Run) Latest() Step { return r.latest }

// Progress returns the tick and the result.
func (r *Run) Progress() rules.Progress { return r.progress() }

// Items returns what to show.
func (r *Run) Items() []scene.Item { return r.items }

// ExportState returns the scripts' state in the types of encoding/json.
func (r *Run) ExportState() any {
	if r.game == nil {
		return nil
	}
	return r.game.ExportState()
}
