package timeline

import (
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// Long jobs go in slices, so that the window keeps listening. Work is counted in
// Lua instructions and not in time, so a slice ends at the same step on every machine.
const (
	sliceWork  = 1_200_000
	stepWork   = 500
	reloadWork = 100_000
)

// cursor is a game that follows a history.
type cursor struct {
	head
	history *replay.History
	// edits is how many of the history's the game has had.
	edits int
	// astray is set while the game is not as the history has it.
	astray bool
	// thorough is set once snapshot() is suspected of changing state.
	thorough bool
	// agreed is the tick of the last outcome that the game has matched.
	agreed     int
	divergence *Divergence
	work       int64
}

func (c *cursor) moment() replay.Moment {
	return replay.Moment{Tick: c.progress().Tick, Edits: c.edits}
}

// approach works for one slice towards a goal. It calls each after every step that has a picture.
func (c *cursor) approach(goal replay.Moment, out *rules.Output, each func()) (arrived bool, err error) {
	for limit := c.work + sliceWork; err == nil && c.work < limit; {
		switch {
		case c.astray || c.isFarFrom(goal):
			err = c.restore(goal)
		case c.moment() == goal:
			return true, nil
		case out == nil && c.canSkimTo(goal):
			c.skim()
			continue
		default:
			err = c.follow(out)
		}
		if each != nil {
			each()
		}
	}
	return false, err
}

func (c *cursor) isFarFrom(goal replay.Moment) bool {
	at := c.moment()
	frame, _ := c.history.KeyframeFor(goal)
	return at.Compare(goal) > 0 || frame.Tick > at.Tick+replay.StepsPerHash || frame.Edits > at.Edits
}

// restore goes to the last keyframe before a goal. If it cannot, the cursor is untouched.
func (c *cursor) restore(goal replay.Moment) error {
	c.work += reloadWork
	frame, found := c.history.KeyframeFor(goal)
	if !found {
		return c.begin()
	}
	inForce := c.rules
	if inForce == nil || c.astray || c.edits != frame.Edits {
		fresh, _, err := rules.StartWithSetup(c.compile(frame.Edits), c.history.Setup, nil)
		if err != nil {
			return err
		}
		inForce = fresh.Rules()
	}
	game, err := inForce.Restore(frame.Checkpoint)
	if err == nil {
		c.place(game, frame)
	}
	return err
}

// begin goes to the start, which needs no keyframe.
func (c *cursor) begin() error {
	game, first, err := rules.StartWithSetup(c.compile(0), c.history.Setup, nil)
	if err != nil {
		return err
	}
	c.place(game, replay.Keyframe{Checkpoint: first})
	return c.check()
}

func (c *cursor) place(game *rules.Game, frame replay.Keyframe) {
	c.adopt(game, frame.Checkpoint)
	c.edits, c.astray, c.agreed = frame.Edits, false, frame.Tick
	c.latest = Step{frame.Input, FixedDT}
}

func (c *cursor) compile(edits int) *script.Program {
	earlier := &script.Program{}
	if c.rules != nil {
		earlier = c.rules.Program()
	}
	return vm.Recompile(earlier, c.history.Scripts(edits))
}

func (c *cursor) editIsNext() bool {
	return c.edits < len(c.history.Edits) && c.history.Edits[c.edits].Tick == c.progress().Tick
}

func (c *cursor) nextStep() Step { return Step{c.history.Inputs[c.progress().Tick], FixedDT} }

// follow does what the history did next: a reload or a step.
func (c *cursor) follow(out *rules.Output) error {
	if c.editIsNext() {
		if err := c.followEdit(); err != nil {
			return err
		}
	} else if err := c.metered(func() error { return c.advance((*rules.Game).Step, c.nextStep(), out) }); err != nil {
		return err
	}
	return c.check()
}

// followEdit has no trial: these rules did take over, and the history has the step that came next.
func (c *cursor) followEdit() error {
	c.work += reloadWork
	from, err := c.checkpoint()
	if err != nil {
		return err
	}
	game, migrated, err := c.rules.Reload(c.compile(c.edits+1), from, nil, nil)
	if err == nil {
		c.adopt(game, migrated)
		c.edits++
	}
	return err
}

func (c *cursor) metered(step func() error) error {
	game := c.game
	if game == nil {
		return errLost
	}
	before := game.Instructions()
	err := step()
	c.work += stepWork + game.Instructions() - before
	return err
}

// check compares the game with the history, if that has an outcome for this
// moment. A game that matches makes a keyframe.
func (c *cursor) check() error {
	want, found := c.history.OutcomeFrom(c.moment())
	if !found || want.Moment != c.moment() {
		return nil
	}
	got, err := c.checkpoint()
	switch {
	case err != nil:
	case want.Matches(got):
		c.agreed = got.Tick
		c.history.AddKeyframe(replay.Keyframe{Checkpoint: got, Edits: c.edits})
	case c.divergence == nil:
		c.divergence = &Divergence{After: c.agreed, By: got.Tick}
	}
	return err
}

func (c *cursor) canSkimTo(goal replay.Moment) bool {
	next, found := c.history.OutcomeFrom(replay.Moment{Tick: c.progress().Tick + 1})
	return found && next.Tick < goal.Tick && next.Edits == c.edits && !c.editIsNext() && !c.thorough
}

// skim goes to the next outcome without snapshot(), which is most of a step's
// cost. The outcome tells whether that made a difference.
func (c *cursor) skim() {
	want, _ := c.history.OutcomeFrom(replay.Moment{Tick: c.progress().Tick + 1})
	var err error
	for err == nil && c.progress().Tick < want.Tick {
		err = c.metered(func() error { return c.advance((*rules.Game).Update, c.nextStep(), nil) })
	}
	if got, unsaved := c.checkpoint(); err == nil && unsaved == nil && want.Matches(got) {
		c.agreed = got.Tick
		c.history.AddKeyframe(replay.Keyframe{Checkpoint: got, Edits: c.edits})
	} else {
		c.thorough, c.astray = true, true
	}
}
