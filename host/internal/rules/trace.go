package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/trace"
)

// These do again what a history recorded, in games of their own, while a pass watches one value.

// StartPass has a pass watch all the steps that follow.
func (g *Game) StartPass(plan trace.Plan) *trace.Pass { return trace.StartPass(g.vm, plan) }

// TraceStart begins a run, as StartWithSetup does.
func TraceStart(program *script.Program, setup Setup, plan trace.Plan) (*trace.Pass, error) {
	g, err := newRules(program, setup).load(nil)
	if err != nil {
		return nil, err
	}
	// What the scripts have put in state while loading is no part of the run.
	g.clearState()
	pass := g.StartPass(plan)
	if err := g.init(); err != nil {
		return nil, err
	}
	return pass, g.snapshot()
}

// TraceReload carries a state over to another program, as Reload does.
func (r *Rules) TraceReload(program *script.Program, from Checkpoint, plan trace.Plan) (*trace.Pass, error) {
	g, err := r.restoreUnder(program, from, nil)
	if err != nil {
		return nil, err
	}
	pass := g.StartPass(plan)
	_, err = g.migrate(r.initial)
	return pass, err
}

// TraceStatement runs some Lua between two steps, as Execute does.
func (r *Rules) TraceStatement(statement string, from Checkpoint, plan trace.Plan) (*trace.Pass, error) {
	file := compileTyped(statement)
	if file.Fault != nil {
		return nil, file.Fault
	}
	g, err := r.RestoreWithoutSnapshot(from, nil)
	if err != nil {
		return nil, err
	}
	pass := g.StartPass(plan)
	return pass, g.callTyped(&Line{file: file}, func([]lua.LValue) {})
}
