package rules

import (
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Start begins a new run: it loads the scripts and calls init and snapshot.
func Start(program *script.Program, asked Setup, out *Output) (*Game, Checkpoint, error) {
	g, err := loadInMode(program, asked, out)
	if err != nil {
		return nil, Checkpoint{}, err
	}
	return g.begin()
}

// StartWithSetup is Start with the setup that a run has, even if the program no longer declares its mode.
func StartWithSetup(program *script.Program, setup Setup, out *Output) (*Game, Checkpoint, error) {
	g, err := newRules(program, setup).load(out)
	if err != nil {
		return nil, Checkpoint{}, err
	}
	return g.begin()
}

// StartWithoutSnapshot returns another game at the start of the run, whose snapshot() has not been called.
func (r *Rules) StartWithoutSnapshot() (*Game, error) {
	g, err := r.load(nil)
	if err != nil {
		return nil, err
	}
	return g, g.init()
}

// loadInMode may load twice: only loading tells which modes there are, and the
// scripts must see the mode and the seed that the run has.
func loadInMode(program *script.Program, asked Setup, out *Output) (*Game, error) {
	var before Output
	if out != nil {
		before = *out
	}
	first := asked
	first.DailySeed = 0
	g, err := newRules(program, first).load(out)
	if err != nil {
		return nil, err
	}
	resolved, err := g.declared.resolveSetup(asked)
	if err != nil || resolved == first {
		return g, err
	}
	// What the first loading printed is dropped.
	if out != nil {
		*out = before
	}
	return newRules(program, resolved).load(out)
}

// load runs the top level of the rules, and then of each mod, in a fresh VM.
func (r *Rules) load(out *Output) (*Game, error) {
	if !r.program.HasModule(script.MainModule) {
		return nil, &script.Fault{Message: "there is no main.lua in the rules folder"}
	}
	if err := r.program.CheckCompiles(script.MainModule); err != nil {
		return nil, err
	}
	g := &Game{rules: r, out: out}
	g.vm = vm.New(r.program, r.setup.Seed, g.print)
	g.colors.game = g
	g.reader = snapshotReader{vm: g.vm, cache: &g.cache, colors: &g.colors, fonts: &g.fonts, isFirstEdition: g.isFirstEdition()}
	g.defineGlobals()
	if err := g.vm.LoadScripts(StateName); err != nil {
		return nil, err
	}
	g.phase = playing
	for _, name := range []string{"init", "update", "snapshot"} {
		if _, err := g.function(name); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// begin calls init() and snapshot() in a game that has just loaded, and completes its rules.
func (g *Game) begin() (*Game, Checkpoint, error) {
	if err := g.init(); err != nil {
		return nil, Checkpoint{}, err
	}
	if err := g.snapshot(); err != nil {
		return nil, Checkpoint{}, err
	}
	first, err := g.Save()
	if err != nil {
		return nil, Checkpoint{}, err
	}
	g.rules.initial = first.State
	g.declared.Fonts = g.fonts.forMenus()
	g.rules.declared = g.declared
	g.noteInitialCues()
	return g, first, nil
}

func (g *Game) init() error {
	g.clearState()
	return g.callToChange("init")
}

func (g *Game) clearState() {
	for key := range table.Of(g.stateTable()).All() {
		message := StateName + vm.PathStep(key) + " is set while the scripts load, but a run begins with state empty; set it in init"
		g.warn(Warning{What: StateName, Name: vm.Text(key), Message: message})
	}
	g.vm.Tables.Reset(table.Of(g.stateTable()), nil, 0)
	g.vm.Tables.Reset(g.vm.HostState(), nil, 0)
}
