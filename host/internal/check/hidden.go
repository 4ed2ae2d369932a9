package check

import (
	"bytes"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/script"
)

// State is hidden if a game that was restored has forgotten it. A view may keep
// what it likes while the picture stays the same, but init() and update() may
// leave nothing behind, other than scratch values and caches that only fill.

func isInState(d inspect.Difference) bool {
	return d.Variable == inspect.Variable{Kind: "global", Name: rules.StateName}
}

func describe(d inspect.Difference) string {
	switch {
	case isInState(d):
		return d.Path
	case d.Path == d.Variable.Name:
		return fmt.Sprintf("the %s %s", d.Variable.Kind, d.Path)
	}
	return fmt.Sprintf("%s (in the %s %s)", d.Path, d.Variable.Kind, d.Variable.Name)
}

// twin is a restored game that follows the one that it was saved from.
type twin struct {
	*trial
	original, restored *rules.Game
	// draws is set if both call snapshot().
	draws bool
	drift
}

// drift is a twin's going its own way.
type drift struct {
	from   int
	effect string
	// suspects are what the restored game lacked from the start.
	suspects []inspect.Difference
}

// restoredTwin returns nil if the state cannot be restored.
func (t *trial) restoredTwin(original *rules.Game, saved rules.Checkpoint, draws bool) *twin {
	restore := func(c rules.Checkpoint) (*rules.Game, error) { return original.Rules().RestoreWithoutSnapshot(c, nil) }
	if draws {
		restore = original.Rules().Restore
	}
	restored, err := restore(saved)
	if err != nil {
		t.found(faultFinding(err))
		return nil
	}
	return &twin{t, original, restored, draws, drift{from: saved.Tick, suspects: slices.DeleteFunc(original.Differences(restored), isInState)}}
}

// follow takes the step that the original has just taken, and reports whether they still look alike.
func (w *twin) follow(in input.Step) bool {
	step := w.restored.Update
	if w.draws {
		step = w.restored.Step
	}
	if err := step(in, timeline.FixedDT, nil); err != nil {
		w.effect = "fails with " + text.FirstLine(err.Error())
	} else if w.draws && !reflect.DeepEqual(w.original.Items(), w.restored.Items()) {
		w.effect = "looks different"
	}
	return w.effect == ""
}

// conclude compares the states, and tells the trial of a drift. One without snapshot() has fewer suspects, so it wins.
func (w *twin) conclude() {
	ours, _ := w.original.Save()
	theirs, _ := w.restored.Save()
	if !strings.HasPrefix(w.effect, "fails") && (ours.Progress != theirs.Progress || !bytes.Equal(ours.State, theirs.State)) {
		w.effect = "goes on differently"
		if differences := w.original.Differences(w.restored); len(differences) > 0 && isInState(differences[0]) {
			w.effect += " in " + differences[0].Path
		}
	}
	if w.effect != "" && (w.trial.drift == nil || !w.draws) {
		w.trial.drift = new(w.drift) // a copy, or it would keep both games
	}
}

// watchVariables plays the run's inputs again without snapshot(), so that all that a twin lacks is the work of init() and update().
func (t *trial) watchVariables(ctx context.Context) {
	if t.game == nil {
		return
	}
	original, err := t.game.Rules().StartWithoutSnapshot()
	t.game = nil // and its memory
	// known has the values that might be a cache's, by path.
	known, inputs := map[string]any{}, t.inputs[:t.run.Ticks]
	for err == nil && len(inputs) > 0 && ctx.Err() == nil {
		saved, unsavable := original.Save()
		if unsavable != nil {
			return
		}
		w, stretch := t.restoredTwin(original, saved, false), inputs[:min(t.nextGap(), len(inputs))]
		if w == nil || !w.watch(stretch, known) {
			return
		}
		inputs = inputs[len(stretch):]
	}
}

func (w *twin) watch(inputs []input.Step, known map[string]any) (alike bool) {
	for i, in := range inputs {
		if w.original.Update(in, timeline.FixedDT, nil) != nil {
			return false // these rules need their snapshot()
		}
		if !w.follow(in) {
			break
		}
		// By the end of one step, both have overwritten a scratch value alike.
		if i == 0 || i == len(inputs)-1 {
			w.judge(known)
		}
	}
	w.conclude()
	return w.effect == ""
}

func (w *twin) judge(known map[string]any) {
	differences := w.original.Differences(w.restored)
	if len(differences) > 0 && isInState(differences[0]) && w.from > 0 {
		// All that is worked out from the state differs too, so only those that differed first count.
		differences = slices.DeleteFunc(differences, func(d inspect.Difference) bool { return !w.suspected(d.Variable) })
	}
	for _, d := range slices.DeleteFunc(differences, isInState) {
		earlier, seen := known[d.Path]
		if known[d.Path] = d.Value; !d.Extra || w.from == 0 || seen && earlier != d.Value {
			w.hides(d, "changes outside state, so a reload or a rewind loses it; keep it in state")
		}
	}
}

func (d *drift) suspected(variable inspect.Variable) bool {
	return slices.ContainsFunc(d.suspects, func(suspect inspect.Difference) bool { return suspect.Variable == variable })
}

func (t *trial) hides(d inspect.Difference, complaint string) {
	if !slices.ContainsFunc(t.findings, func(f Finding) bool { return f.variable == d.Variable }) {
		t.findings = append(t.findings, Finding{Kind: HiddenState, Err: d.Fault(t.program, describe(d)+" "+complaint), variable: d.Variable})
	}
}

// driftFindings explains the trial's drift, unless one of the findings so far does.
func (t *trial) driftFindings(soFar []Finding) []Finding {
	if t.drift == nil || slices.ContainsFunc(soFar, func(f Finding) bool {
		return t.drift.suspected(f.variable) || f.Kind == Autoplay && t.run.Player == botPlayer
	}) {
		return nil
	}
	effect := fmt.Sprintf("a game that is restored at tick %d %s", t.drift.from, t.drift.effect)
	suspects := slices.DeleteFunc(slices.Clone(t.drift.suspects), func(d inspect.Difference) bool { return d.Extra })
	if len(suspects) == 0 {
		suspects = t.drift.suspects
	}
	t.findings = nil
	for _, d := range suspects {
		t.hides(d, "is outside state, and "+effect)
	}
	if len(suspects) == 0 {
		t.found(Finding{Kind: HiddenState, Err: &script.Fault{
			Message: "a game that is restored " + t.drift.effect + "; if state holds a table of a module, that becomes a copy, so store its name",
		}})
	}
	return t.findings
}
