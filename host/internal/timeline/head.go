package timeline

import (
	"errors"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/script"
)

// A keyframe is due after every step while the state is small. A larger state
// waits for the end of a stride, or until the steps have cost much more than
// saving it will.
const (
	smallState          = 1024 // bytes
	instructionsPerByte = 16
)

var errLost = errors.New("the run could not be restored, and waits for new rules")

// Step is what one update is given.
type Step struct {
	Input input.Step
	DT    float64
}

// head is a game, its latest keyframe and the steps since. Whatever the scripts
// do, it can go back to the last good step.
type head struct {
	rules *rules.Rules
	// game is nil if it failed and could not be restored. A reload brings it back.
	game           *rules.Game
	keyframe       rules.Checkpoint
	workAtKeyframe int64
	since          []Step
	// latest is the step that ran last or, after a fault, the one that failed.
	latest Step
	items  []scene.Item
}

// step advances the game. After a fault, it is at the last good step.
func (h *head) step(step Step, out *rules.Output) error {
	if err := h.advance((*rules.Game).Step, step, out); err != nil || !h.keyframeDue() {
		return err
	}
	_, err := h.checkpoint()
	return err
}

// advance is a step that saves nothing.
func (h *head) advance(by func(*rules.Game, input.Step, float64, *rules.Output) error, step Step, out *rules.Output) error {
	h.latest = step
	if h.game == nil {
		return errLost
	}
	if err := by(h.game, step.Input, step.DT, out); err != nil {
		return h.recoverFrom(err)
	}
	h.since = append(h.since, step)
	h.takeItems()
	return nil
}

func (h *head) autoplay(out *rules.Output) (input.Step, error) {
	if h.game == nil {
		return input.Step{}, errLost
	}
	in, err := h.game.Autoplay(out)
	if err != nil {
		return in, h.recoverFrom(err)
	}
	return in, nil
}

// checkpoint saves the game as it stands. If its state cannot be saved, the game
// goes back to the last step that can, and the fault comes with that step.
func (h *head) checkpoint() (rules.Checkpoint, error) {
	if len(h.since) == 0 {
		return h.keyframe, nil
	}
	checkpoint, err := h.game.Save()
	if err != nil {
		err = h.recoverFrom(err)
		return h.keyframe, err
	}
	h.adopt(h.game, checkpoint)
	return checkpoint, nil
}

// reload needs the keyframe to be of the present step.
func (h *head) reload(program *script.Program, bot bool, out *rules.Output) error {
	trial := &rules.Trial{Input: h.latest.Input, DT: h.latest.DT, Autoplay: bot}
	game, migrated, err := h.rules.Reload(program, h.keyframe, trial, out)
	if err == nil {
		h.adopt(game, migrated)
	}
	return err
}

func (h *head) progress() rules.Progress {
	if h.game == nil {
		return h.keyframe.Progress
	}
	return h.game.Progress()
}

func (h *head) keyframeDue() bool {
	size := int64(len(h.keyframe.State))
	return size <= smallState ||
		h.endsStride() ||
		h.game.Instructions()-h.workAtKeyframe >= instructionsPerByte*size
}

// endsStride reports whether the history wants a checkpoint of this step.
func (h *head) endsStride() bool {
	progress := h.progress()
	return progress.Tick%replay.StepsPerHash == 0 || progress.Finished
}

func (h *head) adopt(game *rules.Game, keyframe rules.Checkpoint) {
	h.rules, h.game = game.Rules(), game
	h.keyframe, h.workAtKeyframe, h.since = keyframe, game.Instructions(), h.since[:0]
	h.takeItems()
}

// takeItems keeps the last picture if the game has none.
func (h *head) takeItems() {
	if items := h.game.Items(); items != nil {
		h.items = items
	}
}

// recoverFrom goes back to the last step that ran and can be saved. It returns
// the earliest fault.
func (h *head) recoverFrom(fault error) error {
	steps := h.since
	h.game, h.since = nil, nil // its memory may be the fault
	for len(steps) > 0 {
		var earlier error
		if steps, earlier = h.rerun(steps); earlier != nil {
			fault = earlier
		}
	}
	game, err := h.rules.Restore(h.keyframe)
	if err != nil {
		return errors.Join(fault, err)
	}
	h.adopt(game, h.keyframe)
	return fault
}

// rerun runs steps from the keyframe in silence, and moves the keyframe along.
// Saving a large state is slow, so it saves at doubling intervals. On a fault it
// returns the steps before it, of which some may yet be good.
func (h *head) rerun(steps []Step) (unsaved []Step, fault error) {
	game, err := h.rules.Restore(h.keyframe)
	if err != nil {
		return nil, err
	}
	saved := 0
	for i, step := range steps {
		err := game.Step(step.Input, step.DT, nil)
		if err == nil && (i == 2*saved || i == len(steps)-1) {
			var next rules.Checkpoint
			if next, err = game.Save(); err == nil {
				h.keyframe, saved = next, i+1
			}
		}
		if err != nil {
			h.latest = step
			return steps[saved:i], err
		}
	}
	return nil, nil
}
