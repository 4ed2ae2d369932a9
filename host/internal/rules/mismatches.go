package rules

import (
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/trace"
)

// Mismatch is something that two games of one run, under different rules, do not agree on.
type Mismatch struct {
	// Path leads to a value in state. What a run keeps outside state is named after the function that changes it.
	Path string
	// Ours and Theirs are nil where there is no value to show.
	Ours, Theirs *trace.Value
}

// Mismatches returns at most so many values of state, and then whatever else differs. It is for games whose checkpoints differ.
// It leaves out which values are one table, where a list ends, and the names of functions and their variables.
func (g *Game) Mismatches(other *Game, limit int) (found []Mismatch) {
	for _, difference := range inspect.GlobalDifferences(g.vm, other.vm, StateName, limit) {
		mismatch := Mismatch{Path: difference.Path}
		if path, isPlain := trace.PathOf(difference.Keys); isPlain {
			mismatch.Path = path.String()
			ours, theirs := path.ValueIn(g.vm), path.ValueIn(other.vm)
			// A path through a metatable leads nowhere in either.
			if ours != lua.LNil || theirs != lua.LNil {
				mismatch.Ours = new(trace.ValueOf(g.vm, ours))
				mismatch.Theirs = new(trace.ValueOf(other.vm, theirs))
			}
		}
		found = append(found, mismatch)
	}
	if g.vm.Random() != other.vm.Random() {
		found = append(found, Mismatch{Path: "math.random"})
	}
	for _, told := range []struct {
		key      lua.LValue
		function string
	}{{musicKey, "game.music"}, {loopsKey, "game.loop"}, {savedKey, "game.save"}} {
		if !reflect.DeepEqual(g.exportTold(told.key), other.exportTold(told.key)) {
			found = append(found, Mismatch{Path: told.function})
		}
	}
	if ours, theirs := g.result(), other.result(); ours != theirs {
		found = append(found, Mismatch{"game.finish", new(trace.ValueOf(g.vm, ours)), new(trace.ValueOf(other.vm, theirs))})
	}
	return found
}

func (g *Game) exportTold(key lua.LValue) any { return inspect.Export(g.vm, g.vm.HostState().Get(key)) }

// result returns the score, or nil if the run has not finished.
func (g *Game) result() lua.LValue {
	if !g.progress.Finished {
		return lua.LNil
	}
	return lua.LNumber(g.progress.Score)
}
