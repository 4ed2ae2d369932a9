package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
)

// Reload carries a run over to another program, in a new game. It touches no running one.
// What the new scripts print while they load and migrate goes to out.
func (r *Rules) Reload(program *script.Program, from Checkpoint, out *Output) (*Game, Checkpoint, error) {
	var started Output
	fresh, _, err := StartWithSetup(program, r.setup, &started)
	if out != nil {
		out.Warnings = append(out.Warnings, started.Warnings...)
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
	scratch.migrateCues(r)
	migrated, err := scratch.migrate(r.initial)
	if err != nil {
		return nil, Checkpoint{}, err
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
