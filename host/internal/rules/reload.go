package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
)

// Reload carries a run over to another program, in a new game. It touches no running one.
// What the new scripts print while they load and migrate goes to out.
func (r *Rules) Reload(program *script.Program, from Checkpoint, out *Output) (*Game, Checkpoint, error) {
	scratch, err := r.restoreUnder(program, from, out)
	if err != nil {
		return nil, Checkpoint{}, err
	}
	migrated, err := scratch.migrate(r.initial)
	if err != nil {
		return nil, Checkpoint{}, err
	}
	g, err := scratch.rules.Restore(migrated)
	return g, migrated, err
}

// restoreUnder returns a game of another program, whose state is still as these rules left it.
func (r *Rules) restoreUnder(program *script.Program, from Checkpoint, out *Output) (*Game, error) {
	var started Output
	fresh, _, err := StartWithSetup(program, r.setup, &started)
	if out != nil {
		out.Warnings = append(out.Warnings, started.Warnings...)
	}
	if err != nil {
		return nil, err
	}
	// Only the rules are kept, so that the memory of the fresh game can be freed.
	scratch, err := fresh.rules.takeOver(r, from, out)
	if err != nil {
		return nil, err
	}
	scratch.migrateCues(r)
	return scratch, nil
}

// takeOver is RestoreWithoutSnapshot for a checkpoint that other rules made.
func (r *Rules) takeOver(old *Rules, from Checkpoint, out *Output) (*Game, error) {
	if !from.State.HasCode() {
		return r.RestoreWithoutSnapshot(from, out)
	}
	before, err := old.RestoreWithoutSnapshot(from, nil)
	if err != nil {
		return nil, err
	}
	g, err := r.load(out)
	if err != nil {
		return nil, err
	}
	g.moveTo(from)
	return g, savestate.DecodeAfterEdit(g.vm, from.State, g.stateTable(), before.vm)
}

// migrate adds the fields that the new init() makes, and calls reloaded().
func (g *Game) migrate(oldInitial savestate.State) (Checkpoint, error) {
	done := g.vm.Writing(nil, nil)
	err := savestate.AddNewFields(g.vm, g.stateTable(), oldInitial, g.rules.initial)
	done()
	if err != nil {
		return Checkpoint{}, err
	}
	if g.global("reloaded") != lua.LNil {
		if err := g.callToChange("reloaded"); err != nil {
			return Checkpoint{}, err
		}
	}
	return g.Save()
}
