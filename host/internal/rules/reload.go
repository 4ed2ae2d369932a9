package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
)

// Trial is the step that new rules must survive before they take over.
type Trial struct {
	Input input.Step
	DT    float64
	// Autoplay asks the new rules for the input instead.
	Autoplay bool
}

// Reload carries a run over to another program. It touches no running game:
// the caller swaps only if there is no error. What the new scripts print while
// they load and migrate goes to out, and the trial step, if any, is silent.
func (r *Rules) Reload(program *script.Program, from Checkpoint, trial *Trial, out *Output) (*Game, Checkpoint, error) {
	var started Output
	fresh, _, err := StartWithSetup(program, r.setup, &started)
	if out != nil {
		out.NameWarnings = append(out.NameWarnings, started.NameWarnings...)
	}
	if err != nil {
		return nil, Checkpoint{}, err
	}
	// Only the rules are kept, so that the memory of the fresh game can be freed.
	next := fresh.rules
	scratch, err := next.RestoreWithoutSnapshot(from, out)
	if err != nil {
		return nil, Checkpoint{}, err
	}
	migrated, err := scratch.migrate(r.initial)
	if err != nil {
		return nil, Checkpoint{}, err
	}
	if trial != nil {
		if err := scratch.RunTrial(*trial); err != nil {
			return nil, Checkpoint{}, err
		}
	}
	g, err := next.Restore(migrated)
	return g, migrated, err
}

// migrate adds the fields that the new init() makes, and calls reloaded().
func (g *Game) migrate(oldInitial savestate.State) (Checkpoint, error) {
	if err := savestate.AddNewFields(g.vm, g.stateTable(), oldInitial, g.rules.initial); err != nil {
		return Checkpoint{}, err
	}
	if g.global("reloaded") != lua.LNil {
		if err := g.callToChange("reloaded"); err != nil {
			return Checkpoint{}, err
		}
	}
	return g.Save()
}

// RunTrial takes one more step in silence, and saves it, to see whether that works.
func (g *Game) RunTrial(trial Trial) (err error) {
	if g.progress.Finished {
		return nil
	}
	if trial.Autoplay {
		trial.Input, err = g.Autoplay(nil)
		if err != nil {
			return err
		}
	}
	if err := g.Step(trial.Input, trial.DT, nil); err != nil {
		return err
	}
	_, err = g.Save()
	return err
}
