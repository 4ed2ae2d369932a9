// Package timeline keeps a run safe: whatever the scripts do, it can go back
// to the last good step, and on from there under other rules.
package timeline

import (
	"errors"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
)

// A keyframe is due after every step while the state is small. A larger state
// waits until the steps have cost much more than saving it will.
const (
	smallState          = 1024 // bytes
	instructionsPerByte = 16
	maxStepsPerKeyframe = 60
)

var errLost = errors.New("the run could not be restored, and waits for new rules")

// Step is what one update is given.
type Step struct {
	Input input.Step
	DT    float64
}

// Run is a game, its latest keyframe and the steps since.
type Run struct {
	rules *rules.Rules
	// game is nil if it failed and could not be restored. A reload brings it back.
	game           *rules.Game
	keyframe       rules.Checkpoint
	workAtKeyframe int64
	since          []Step
	latest         Step
	items          []scene.Item
}

// Start begins a run. A reload before the first step is tried with dt.
func Start(program *vm.Program, setup rules.Setup, dt float64, out *rules.Output) (*Run, error) {
	game, first, err := rules.Start(program, setup, out)
	if err != nil {
		return nil, err
	}
	r := &Run{latest: Step{DT: dt}}
	r.adopt(game, first)
	return r, nil
}

// Step advances the run. After a fault, the run is at the last good step.
func (r *Run) Step(step Step, out *rules.Output) error {
	r.latest = step
	if r.game == nil {
		return errLost
	}
	if err := r.game.Step(step.Input, step.DT, out); err != nil {
		return r.recoverFrom(err)
	}
	r.since = append(r.since, step)
	r.items = r.game.Items()
	if !r.keyframeDue() {
		return nil
	}
	_, err := r.Checkpoint()
	return err
}

// Rules returns the rules in force.
func (r *Run) Rules() *rules.Rules { return r.rules }

// HasAutoplay reports whether there is a bot to ask.
func (r *Run) HasAutoplay() bool { return r.game != nil && r.game.HasAutoplay() }

// Autoplay returns the bot's input for the next step.
func (r *Run) Autoplay(out *rules.Output) (input.Step, error) {
	if r.game == nil {
		return input.Step{}, errLost
	}
	in, err := r.game.Autoplay(out)
	if err != nil {
		return in, r.recoverFrom(err)
	}
	return in, nil
}

// Checkpoint saves the run as it stands. If its state cannot be saved, the run
// goes back to the last step that can, and the fault comes with that step.
func (r *Run) Checkpoint() (rules.Checkpoint, error) {
	if len(r.since) == 0 {
		return r.keyframe, nil
	}
	checkpoint, err := r.game.Save()
	if err != nil {
		err = r.recoverFrom(err)
		return r.keyframe, err
	}
	r.adopt(r.game, checkpoint)
	return checkpoint, nil
}

// Reload continues under another program, or returns why it cannot and stays
// at the last good step. The trial step repeats the latest one, so a fix is tried on
// the very step that failed; with bot set, the new autoplay() chooses it.
func (r *Run) Reload(program *vm.Program, bot bool, out *rules.Output) error {
	from, err := r.Checkpoint()
	if err != nil {
		return err
	}
	trial := rules.Trial{Input: r.latest.Input, DT: r.latest.DT, Autoplay: bot}
	game, migrated, err := r.rules.Reload(program, from, trial, out)
	if err == nil {
		r.adopt(game, migrated)
	}
	return err
}

// Latest returns the step that ran last or, after a fault, the one that failed.
func (r *Run) Latest() Step { return r.latest }

// Progress returns the tick and the result.
func (r *Run) Progress() rules.Progress {
	if r.game == nil {
		return r.keyframe.Progress
	}
	return r.game.Progress()
}

// Items returns what to show.
func (r *Run) Items() []scene.Item { return r.items }

// ExportState returns the scripts' state in the types of encoding/json.
func (r *Run) ExportState() any {
	if r.game == nil {
		return nil
	}
	return r.game.ExportState()
}

func (r *Run) keyframeDue() bool {
	size := int64(len(r.keyframe.State))
	return size <= smallState ||
		len(r.since) >= maxStepsPerKeyframe ||
		r.game.Work()-r.workAtKeyframe >= instructionsPerByte*size ||
		r.game.Progress().Finished
}

func (r *Run) adopt(game *rules.Game, keyframe rules.Checkpoint) {
	r.rules, r.game = game.Rules(), game
	r.keyframe, r.workAtKeyframe, r.since = keyframe, game.Work(), r.since[:0]
	if items := game.Items(); items != nil {
		r.items = items
	}
}

// recoverFrom goes back to the last step that ran and can be saved. It returns
// the earliest fault.
func (r *Run) recoverFrom(fault error) error {
	steps := r.since
	r.game, r.since = nil, nil // its memory may be the fault
	for len(steps) > 0 {
		var earlier error
		if steps, earlier = r.rerun(steps); earlier != nil {
			fault = earlier
		}
	}
	game, err := r.rules.Restore(r.keyframe)
	if err != nil {
		return errors.Join(fault, err)
	}
	r.adopt(game, r.keyframe)
	return fault
}

// rerun runs steps from the keyframe in silence, and moves the keyframe along.
// Saving a large state is slow, so it saves at doubling intervals. On a fault it
// returns the steps before it, of which some may yet be good.
func (r *Run) rerun(steps []Step) (unsaved []Step, fault error) {
	game, err := r.rules.Restore(r.keyframe)
	if err != nil {
		return nil, err
	}
	saved := 0
	for i, step := range steps {
		err := game.Step(step.Input, step.DT, nil)
		if err == nil && (i == 2*saved || i == len(steps)-1) {
			var next rules.Checkpoint
			if next, err = game.Save(); err == nil {
				r.keyframe, saved = next, i+1
			}
		}
		if err != nil {
			r.latest = step
			return steps[saved:i], err
		}
	}
	return nil, nil
}
