package check

import (
	"reflect"
	"slices"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/inspect"
)

// twin is a restored game that takes the same steps as the game that it was saved from.
type twin struct {
	playtest           *playtest
	original, restored *rules.Game
	// withSnapshot is set if both games call snapshot().
	withSnapshot bool
	// failed is set once the restored game has met a fault.
	failed     bool
	divergence divergence
}

// divergence is how a restored game differs from its original.
type divergence struct {
	restoredAt int
	// effect ends a sentence about the restored game, such as "looks different". It is empty while the two are alike.
	effect string
	// suspects are what differed outside state right after the restore.
	suspects []inspect.Difference
	// copies names the tables from loading that the restore has replaced with copies.
	copies []string
}

func (d *divergence) hasSuspect(variable inspect.Variable) bool {
	return slices.ContainsFunc(d.suspects, func(suspect inspect.Difference) bool { return suspect.Variable == variable })
}

// newTwin returns nil if the state cannot be restored.
func (p *playtest) newTwin(original *rules.Game, saved rules.Checkpoint, withSnapshot bool) *twin {
	t := &twin{playtest: p, original: original, withSnapshot: withSnapshot}
	var err error
	if withSnapshot {
		t.restored, err = original.Rules().Restore(saved)
	} else {
		t.restored, err = original.Rules().RestoreWithoutSnapshot(saved, nil)
	}
	if err != nil {
		p.addFinding(faultFinding(err))
		return nil
	}
	t.divergence.restoredAt = saved.Tick
	t.divergence.suspects = slices.DeleteFunc(original.Differences(t.restored), isInState)
	t.divergence.copies = original.TablesCopiedIn(t.restored)
	return t
}

// follow takes the step that the original has just taken, and reports whether the two still look alike.
func (t *twin) follow(in input.Step) bool {
	step := t.restored.Update
	if t.withSnapshot {
		step = t.restored.Step
	}
	if err := step(in, timeline.FixedDT, nil); err != nil {
		t.failed = true
		t.divergence.effect = "fails with " + text.FirstLine(err.Error())
	} else if t.withSnapshot && !reflect.DeepEqual(t.original.Items(), t.restored.Items()) {
		t.divergence.effect = "looks different"
	}
	return t.isAlike()
}

func (t *twin) isAlike() bool { return t.divergence.effect == "" }

// finish compares the states, and tells the playtest of a divergence.
func (t *twin) finish() {
	if !t.failed && !t.hasSameState() {
		t.divergence.effect = "goes on differently"
		differences := t.original.Differences(t.restored)
		if len(differences) > 0 && isInState(differences[0]) {
			t.divergence.effect += " in " + describe(differences[0])
		}
	}
	// A divergence without snapshot() has fewer suspects, so it replaces an earlier one.
	if !t.isAlike() && (t.playtest.divergence == nil || !t.withSnapshot) {
		// A pointer into the twin would keep both games in memory.
		t.playtest.divergence = new(t.divergence)
	}
}

func (t *twin) hasSameState() bool {
	original, _ := t.original.Save()
	restored, _ := t.restored.Save()
	return original.Progress == restored.Progress && original.State.Equal(restored.State)
}
