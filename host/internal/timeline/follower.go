package timeline

import (
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// A long job is done one slice a frame, so that the window keeps answering. Work is
// counted in Lua instructions and not in time, so a slice is the same on every machine.
const (
	workPerSlice = 1_200_000
	// These are what the host's own part of a step, and the making of a VM, count for.
	workPerStep = 500
	workPerVM   = 100_000
	// Saving or restoring a state costs about one instruction for this many of its bytes.
	bytesPerWork = 4
)

// follower takes a sim to any moment of a history, by doing again what the history recorded.
type follower struct {
	sim     sim
	history *replay.History
	// edits is how many of the history's reloads the sim has had.
	edits int
	// offHistory is set while the sim is not as the history has it, and so must be restored before it follows.
	offHistory bool
	// mustRunSnapshot is set once snapshot() is suspected of changing state.
	mustRunSnapshot bool
	// skippedSnapshots is set from the first step of a fast-forward until a hash has vouched for it.
	skippedSnapshots bool

	lastVerifiedTick int
	divergence       *Divergence
	work             int64
}

func (f *follower) moment() replay.Moment {
	return replay.Moment{Tick: f.sim.tick(), Edits: f.edits}
}

// seek works for one slice towards a goal. It calls onPicture, unless that is nil, for each picture on the way.
func (f *follower) seek(goal replay.Moment, out *rules.Output, onPicture func()) (arrived bool, err error) {
	limit := f.work + workPerSlice
	for err == nil && f.work < limit {
		canSkip := out == nil && f.canFastForward(goal)
		switch {
		case f.offHistory || f.keyframeIsNearer(goal) || (f.skippedSnapshots && !canSkip):
			err = f.restoreBefore(goal)
		case f.moment() == goal:
			return true, nil
		case canSkip:
			f.fastForward(goal)
			continue
		default:
			err = f.followNext(out)
		}
		if onPicture != nil {
			onPicture()
		}
	}
	return false, err
}

// keyframeIsNearer reports whether restoring is the quicker way to a goal, or the only one.
func (f *follower) keyframeIsNearer(goal replay.Moment) bool {
	now := f.moment()
	if now.Compare(goal) > 0 {
		return true
	}
	keyframe, _ := f.history.KeyframeFor(goal)
	return keyframe.Tick > now.Tick+replay.StepsPerHash || keyframe.Edits > now.Edits
}

// restoreBefore goes to the last keyframe before a goal. If it cannot, the sim stays where it is.
func (f *follower) restoreBefore(goal replay.Moment) error {
	f.work += workPerVM
	if f.history.NeedsStart() {
		if _, _, err := f.start(); err != nil {
			return err
		}
	}
	keyframe, found := f.history.KeyframeFor(goal)
	if !found {
		return f.restart()
	}
	f.countState(keyframe.Checkpoint)
	inForce := f.sim.rules
	if inForce == nil || f.offHistory || f.edits != keyframe.Edits {
		fresh, _, err := rules.StartWithSetup(f.programAfter(keyframe.Edits), f.history.Setup, nil)
		if err != nil {
			return err
		}
		inForce = fresh.Rules()
	}
	game, err := inForce.Restore(keyframe.Checkpoint)
	if err != nil {
		return err
	}
	f.placeAt(keyframe, game)
	return nil
}

// restart goes to the start of the history, which needs no keyframe.
func (f *follower) restart() error {
	game, first, err := f.start()
	if err != nil {
		return err
	}
	f.placeAt(replay.Keyframe{Checkpoint: first}, game)
	return f.verify()
}

// start runs init() as the history did. The keyframes of a file may need what that makes.
func (f *follower) start() (*rules.Game, rules.Checkpoint, error) {
	game, first, err := rules.StartWithSetup(f.programAfter(0), f.history.Setup, nil)
	if err == nil {
		f.history.UseStart(first.State)
	}
	return game, first, err
}

func (f *follower) placeAt(keyframe replay.Keyframe, game *rules.Game) {
	f.sim.setGame(game, keyframe.Checkpoint)
	f.sim.latest = Step{keyframe.Input, FixedDT}
	f.edits = keyframe.Edits
	f.offHistory = false
	f.skippedSnapshots = false
	f.lastVerifiedTick = keyframe.Tick
}

// programAfter compiles the scripts as they were after that many edits.
func (f *follower) programAfter(edits int) *script.Program {
	earlier := &script.Program{}
	if f.sim.rules != nil {
		earlier = f.sim.rules.Program()
	}
	return vm.Recompile(earlier, f.history.Scripts(edits))
}

func (f *follower) editIsNext() bool {
	return f.edits < len(f.history.Edits) && f.history.Edits[f.edits].Tick == f.sim.tick()
}

// followNext does what the history did next: an edit or a step.
func (f *follower) followNext(out *rules.Output) error {
	if f.editIsNext() {
		if err := f.followEdit(); err != nil {
			return err
		}
		f.edits++
	} else if err := f.followStep((*rules.Game).Step, out); err != nil {
		return err
	}
	return f.verify()
}

func (f *follower) followEdit() error {
	if statement := f.history.Edits[f.edits].Statement; statement != "" {
		return f.execute(statement)
	}
	return f.reload(f.programAfter(f.edits+1), nil)
}

func (f *follower) followStep(run stepFunc, out *rules.Output) error {
	step := Step{f.history.Inputs.At(f.sim.tick()), FixedDT}
	return f.countWork(func() error { return f.sim.stepUnsaved(run, step, out) })
}

// reload carries the sim over to a program. If it cannot, the sim keeps its rules.
func (f *follower) reload(program *script.Program, out *rules.Output) error {
	return f.edit(func(before rules.Checkpoint) (*rules.Game, rules.Checkpoint, error) {
		return f.sim.rules.Reload(program, before, out)
	})
}

// execute runs a statement. If that fails, the sim stays as it was.
func (f *follower) execute(statement string) error {
	return f.edit(func(before rules.Checkpoint) (*rules.Game, rules.Checkpoint, error) {
		return f.sim.rules.Execute(statement, before, nil)
	})
}

// edit replaces the sim's game with one that is made from its state.
func (f *follower) edit(apply func(before rules.Checkpoint) (*rules.Game, rules.Checkpoint, error)) error {
	f.work += workPerVM
	before, err := f.sim.checkpoint()
	if err != nil {
		return err
	}
	game, after, err := apply(before)
	if err != nil {
		return err
	}
	f.countState(after)
	f.sim.setGame(game, after)
	return nil
}

// countWork runs a step, and adds its cost to the work done.
func (f *follower) countWork(step func() error) error {
	game := f.sim.game
	if game == nil {
		return errNoGame
	}
	before := game.Instructions()
	err := step()
	f.work += workPerStep + game.Instructions() - before
	return err
}

// countState adds the cost of saving or restoring a checkpoint to the work done.
func (f *follower) countState(c rules.Checkpoint) { f.work += int64(c.State.Effort() / bytesPerWork) }

// verify compares the state with the history's hash, if there is one for this moment.
func (f *follower) verify() error {
	want, found := f.history.OutcomeFrom(f.moment())
	if !found || want.Moment != f.moment() {
		return nil
	}
	got, err := f.sim.checkpoint()
	if err != nil {
		return err
	}
	f.countState(got)
	if want.Matches(got) {
		f.keepVerified(got)
	} else if f.divergence == nil {
		f.divergence = &Divergence{After: f.lastVerifiedTick, By: got.Tick}
	}
	return nil
}

// keepVerified gives the history a keyframe, which makes the next seek quicker.
func (f *follower) keepVerified(checkpoint rules.Checkpoint) {
	f.lastVerifiedTick = checkpoint.Tick
	f.history.AddKeyframe(replay.Keyframe{Checkpoint: checkpoint, Edits: f.edits})
}

func (f *follower) nextOutcome() (replay.Outcome, bool) {
	return f.history.OutcomeFrom(replay.Moment{Tick: f.sim.tick() + 1})
}

func (f *follower) canFastForward(goal replay.Moment) bool {
	if f.offHistory || f.mustRunSnapshot || f.editIsNext() {
		return false
	}
	next, found := f.nextOutcome()
	return found && next.Tick < goal.Tick && next.Edits == f.edits
}

// fastForward takes a step without calling snapshot(), which is most of a step's cost.
// A recorded hash then tells whether leaving it out made a difference.
func (f *follower) fastForward(goal replay.Moment) {
	want, _ := f.nextOutcome()
	f.skippedSnapshots = true
	fault := f.followStep((*rules.Game).Update, nil)
	if fault == nil && (f.sim.tick() < want.Tick || f.mayPassHash(goal)) {
		return
	}
	got, unsavable := f.sim.checkpoint()
	f.countState(got)
	if fault == nil && unsavable == nil && want.Matches(got) {
		f.skippedSnapshots = false
		f.keepVerified(got)
		return
	}
	f.mustRunSnapshot = true
	f.offHistory = true
}

// mayPassHash reports whether a later hash can vouch for the steps so far, which spares saving a large state.
// It stops halfway to the goal each time, so keyframes get closer together where a rewind would need them.
func (f *follower) mayPassHash(goal replay.Moment) bool {
	tick := f.sim.tick()
	isHalfway := tick-f.lastVerifiedTick >= goal.Tick-tick
	return f.canFastForward(goal) && !isHalfway && !f.sim.savingIsCheap()
}
