package timeline

import (
	"errors"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
)

// A small state is saved after every step. A larger one is saved when the history
// needs its hash, or once the steps have cost much more than saving it will.
const (
	smallStateBytes     = 1024
	instructionsPerByte = 16
)

var errNoGame = errors.New("the run could not be restored, and waits for new rules")

// Step is what one update is given.
type Step struct {
	Input input.Step
	DT    float64
}

// stepFunc is rules.Game.Step, or rules.Game.Update, which leaves out the picture.
type stepFunc func(*rules.Game, input.Step, float64, *rules.Output) error

// sim is a running game that can always go back to its last good step.
// It keeps the latest saved state and the steps since, and runs those again after a fault.
type sim struct {
	rules *rules.Rules
	// game is nil until restore is called, and after a restore that failed.
	game *rules.Game

	keyframe       rules.Checkpoint
	workAtKeyframe int64
	sinceKeyframe  []Step

	// latest is the step that ran last or, after a fault, the one that failed.
	latest Step
	items  []scene.Item
}

// step advances the game. After a fault, the game is at the last good step.
func (s *sim) step(step Step, out *rules.Output) error {
	if err := s.stepUnsaved((*rules.Game).Step, step, out); err != nil {
		return err
	}
	if !s.keyframeIsDue() {
		return nil
	}
	_, err := s.checkpoint()
	return err
}

// stepUnsaved is step without the saving of a keyframe.
func (s *sim) stepUnsaved(run stepFunc, step Step, out *rules.Output) error {
	s.latest = step
	if s.game == nil {
		return errNoGame
	}
	if err := run(s.game, step.Input, step.DT, out); err != nil {
		return s.recoverFrom(err)
	}
	s.sinceKeyframe = append(s.sinceKeyframe, step)
	s.takeItems()
	return nil
}

func (s *sim) autoplay(out *rules.Output) (input.Step, error) {
	if s.game == nil {
		return input.Step{}, errNoGame
	}
	in, err := s.game.Autoplay(out)
	if err != nil {
		return in, s.recoverFrom(err)
	}
	return in, nil
}

// checkpoint saves the game as it stands. If its state cannot be saved, the game
// goes back to the last step that can, and that step is returned with the fault.
func (s *sim) checkpoint() (rules.Checkpoint, error) {
	if len(s.sinceKeyframe) == 0 {
		return s.keyframe, nil
	}
	checkpoint, err := s.game.Save()
	if err != nil {
		err = s.recoverFrom(err)
		return s.keyframe, err
	}
	s.setGame(s.game, checkpoint)
	return checkpoint, nil
}

// peek is checkpoint for one who only looks: whether it fails or not, the sim stays as it is.
func (s *sim) peek() (rules.Checkpoint, error) {
	if len(s.sinceKeyframe) == 0 {
		return s.keyframe, nil
	}
	return s.game.Save()
}

// copyAtKeyframe returns a sim that has no VM until it is restored or reloaded, so an unused copy costs nothing.
func (s *sim) copyAtKeyframe() sim {
	return sim{rules: s.rules, keyframe: s.keyframe, latest: s.latest, items: s.items}
}

// restore goes back to the keyframe, in a fresh VM.
func (s *sim) restore() error {
	game, err := s.rules.Restore(s.keyframe)
	if err != nil {
		return err
	}
	s.setGame(game, s.keyframe)
	return nil
}

func (s *sim) progress() rules.Progress {
	if s.game == nil {
		return s.keyframe.Progress
	}
	return s.game.Progress()
}

func (s *sim) tick() int { return s.progress().Tick }

func (s *sim) keyframeIsDue() bool { return s.savingIsCheap() || s.hashIsDue() }

// savingIsCheap compares saving with the steps since the keyframe.
func (s *sim) savingIsCheap() bool {
	size := int64(s.keyframe.State.Effort())
	workSince := s.game.Instructions() - s.workAtKeyframe
	return size <= smallStateBytes || workSince >= instructionsPerByte*size
}

// hashIsDue reports whether a history records the state after this step.
func (s *sim) hashIsDue() bool {
	progress := s.progress()
	return progress.Tick%replay.StepsPerHash == 0 || progress.Finished
}

// setGame takes a game that stands at a keyframe.
func (s *sim) setGame(game *rules.Game, keyframe rules.Checkpoint) {
	s.rules = game.Rules()
	s.game = game
	s.keyframe = keyframe
	s.workAtKeyframe = game.Instructions()
	s.sinceKeyframe = s.sinceKeyframe[:0]
	s.takeItems()
}

// takeItems keeps the last picture if the game has none.
func (s *sim) takeItems() {
	if items := s.game.Items(); items != nil {
		s.items = items
	}
}

// recoverFrom goes back to the last step that ran and can be saved. It returns the earliest fault.
func (s *sim) recoverFrom(fault error) error {
	steps := s.sinceKeyframe
	s.sinceKeyframe = nil
	// The fault may be that memory ran out, so the failed game goes before another is made.
	s.game = nil
	for len(steps) > 0 {
		unsaved, earlierFault := s.rerun(steps)
		if earlierFault != nil {
			fault = earlierFault
		}
		steps = unsaved
	}
	if err := s.restore(); err != nil {
		return errors.Join(fault, err)
	}
	return fault
}

// rerun runs steps from the keyframe in silence, and moves the keyframe along.
// Saving a large state is slow, so it saves at doubling intervals. On a fault it
// returns the steps between the keyframe and the fault, of which some may be good.
func (s *sim) rerun(steps []Step) (unsaved []Step, fault error) {
	game, err := s.rules.RestoreWithoutSnapshot(s.keyframe, nil)
	if err != nil {
		return nil, err
	}
	saved := 0
	for i, step := range steps {
		err := game.Step(step.Input, step.DT, nil)
		if err == nil && (i == 2*saved || i == len(steps)-1) {
			var next rules.Checkpoint
			next, err = game.Save()
			if err == nil {
				s.keyframe = next
				saved = i + 1
			}
		}
		if err != nil {
			s.latest = step
			return steps[saved:i], err
		}
	}
	return nil, nil
}
