package rules

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
)

// Checkpoint is all that a run needs to go on from a step, but its rules.
type Checkpoint struct {
	Progress
	Input input.Step
	State savestate.State
}

// Save returns a checkpoint, or a fault that names what cannot be saved.
func (g *Game) Save() (Checkpoint, error) {
	table, ok := g.global(StateName).(*lua.LTable)
	if !ok {
		return Checkpoint{}, g.vm.FaultAtFunction(nil, "state must be a table, but it is "+vm.Describe(g.global(StateName)))
	}
	g.encoder.Initial = g.rules.initial
	state, err := g.encoder.Encode(g.vm, table, StateName)
	err = g.placeError(g.global(g.lastChanger), err)
	if fault, ok := errors.AsType[*script.Fault](err); ok {
		fault.Unsavable = true
	}
	return Checkpoint{Progress: g.progress, Input: g.input, State: state}, err
}

// Restore continues from a checkpoint in a fresh VM.
func (r *Rules) Restore(from Checkpoint) (*Game, error) {
	g, err := r.RestoreWithoutSnapshot(from, nil)
	if err != nil {
		return nil, err
	}
	// A snapshot gives a paused game something to show. It is no part of the run,
	// so it may fail, and whatever it changed is undone.
	_ = g.callToDraw("snapshot")
	return g, g.restoreInPlace(from)
}

// RestoreWithoutSnapshot is Restore with no snapshot. What the scripts print while they load goes to out.
func (r *Rules) RestoreWithoutSnapshot(from Checkpoint, out *Output) (*Game, error) {
	g, err := r.load(out)
	if err != nil {
		return nil, err
	}
	return g, g.restoreInPlace(from)
}

func (g *Game) restoreInPlace(c Checkpoint) error {
	g.moveTo(c)
	return savestate.Decode(g.vm, c.State, g.stateTable())
}

// moveTo restores all of a checkpoint but its state.
func (g *Game) moveTo(c Checkpoint) {
	g.progress = c.Progress
	g.input = c.Input
	g.cache = callCache{}
	g.updateGlobals()
	if c.State.Effort() > smallState {
		g.putOffWatching(c.State.Effort())
	}
}

// stateTable returns the table to fill. Keeping the one that the scripts saw
// while loading lets a module hold it in a local.
func (g *Game) stateTable() *lua.LTable {
	table, ok := g.global(StateName).(*lua.LTable)
	if !ok {
		table = g.vm.NewTable()
		g.vm.L.G.Global.RawSetString(StateName, table)
	}
	return table
}
