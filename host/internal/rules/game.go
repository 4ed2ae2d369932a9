// Package rules is the contract between the host and the scripts: init, update
// and snapshot, and the globals state, input and game.
package rules

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

const mainModule = "main"

// StateName is the global that holds all that changes.
const StateName = "state"

// Setup is what is fixed for a whole run.
type Setup struct {
	Seed int64
	Mode string
	// DailySeed, unless it is 0, replaces Seed in a daily mode.
	DailySeed int64
}

// Output collects what scripts print and play. A nil *Output discards it, for
// trial steps and steps that are run again.
type Output struct {
	Lines  []string
	Sounds []scene.Sound
	// Shake is the strongest that was asked for, in units of the field.
	Shake        float32
	NameWarnings []NameWarning
}

// Rules are a program that is known to start a run. They never change.
type Rules struct {
	program *script.Program
	setup   Setup
	// initial is the state that init made. A reload compares it with the new one.
	initial  savestate.State
	declared Declaration
}

// Program returns the scripts.
func (r *Rules) Program() *script.Program { return r.program }

// Setup returns the run's mode and seed, as the scripts see them.
func (r *Rules) Setup() Setup { return r.setup }

// Declared returns what the scripts declared while they loaded.
func (r *Rules) Declared() Declaration { return r.declared }

// Progress is how far a run has come.
type Progress struct {
	Tick     int
	Finished bool
	Score    float64
	// Title and Summary are the scripts' words on how the run ended, if any.
	Title, Summary string
}

// Game is a run in one VM. After an error from any method it may
// be half-way through a step: restore a checkpoint instead of going on.
type Game struct {
	rules    *Rules
	vm       *vm.VM
	globals  globals
	phase    phase
	declared Declaration
	out      *Output
	progress Progress
	input    input.Step
	reader   snapshotReader
	items    []scene.Item
	encoder  savestate.Encoder
	// changer is the function that last had the job of changing state.
	changer    string
	updateWork int64
}

// phase limits what the functions of game may do.
type phase int

const (
	loading phase = iota
	playing
	autoplaying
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
	g, err := (&Rules{program: program, setup: setup}).load(out)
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

func (g *Game) init() error {
	for key := range table.Of(g.stateTable()).All() {
		g.doubt(NameWarning{What: StateName, Name: vm.Text(key), Message: StateName + vm.PathStep(key) +
			" is set while the scripts load, but a run begins with state empty; set it in init"})
	}
	g.vm.Tables.Reset(table.Of(g.stateTable()), nil, 0)
	return g.change("init")
}

func (g *Game) begin() (*Game, Checkpoint, error) {
	if err := g.init(); err != nil {
		return nil, Checkpoint{}, err
	}
	if err := g.draw("snapshot"); err != nil {
		return nil, Checkpoint{}, err
	}
	first, err := g.Save()
	if err != nil {
		return nil, Checkpoint{}, err
	}
	g.rules.initial, g.rules.declared = first.State, g.declared
	return g, first, nil
}

// loadInMode may load twice: only loading tells which modes there are, and the
// scripts must see the mode and the seed that the run has.
func loadInMode(program *script.Program, asked Setup, out *Output) (*Game, error) {
	var before Output
	if out != nil {
		before = *out
	}
	first := Setup{Seed: asked.Seed, Mode: asked.Mode}
	g, err := (&Rules{program: program, setup: first}).load(out)
	if err != nil {
		return nil, err
	}
	settled, err := g.declared.settle(asked)
	if err != nil || settled == first {
		return g, err
	}
	if out != nil {
		*out = before
	}
	return (&Rules{program: program, setup: settled}).load(out)
}

// load runs the top level of the rules, and then of each mod, in a fresh VM.
func (r *Rules) load(out *Output) (*Game, error) {
	if !r.program.HasModule(mainModule) {
		return nil, &script.Fault{Message: "there is no main.lua in the rules folder"}
	}
	if err := r.program.CheckCompiles(mainModule); err != nil {
		return nil, err
	}
	g := &Game{rules: r, out: out}
	g.vm = vm.New(r.program, r.setup.Seed, g.print)
	g.reader.vm = g.vm
	g.defineGlobals()
	err := g.vm.Protect(func() error {
		g.vm.Require(mainModule)
		for _, mod := range r.program.Mods() {
			g.vm.LoadMod(mod)
		}
		return nil
	})
	if err != nil {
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

// Step runs update and snapshot once.
func (g *Game) Step(in input.Step, dt float64, out *Output) error {
	if err := g.Update(in, dt, out); err != nil {
		return err
	}
	return g.draw("snapshot")
}

// Update is a Step without its snapshot. It gives the same state only if snapshot() changes nothing.
func (g *Game) Update(in input.Step, dt float64, out *Output) error {
	g.out = out
	g.progress.Tick++
	g.input = in
	g.publish()
	before := g.Instructions()
	err := g.change("update", lua.LNumber(dt))
	g.updateWork = g.Instructions() - before
	return err
}

// Rules returns the rules that the game runs under.
func (g *Game) Rules() *Rules { return g.rules }

// Progress returns the tick and, once the scripts have finished, the score.
func (g *Game) Progress() Progress { return g.progress }

// Items returns the last good snapshot, or nil if there has been none. It is
// valid until the step after next.
func (g *Game) Items() []scene.Item { return g.items }

// Instructions returns the number of Lua instructions that the game has run.
func (g *Game) Instructions() int64 { return g.vm.Instructions() }

// UpdateInstructions returns the instructions of the latest update.
func (g *Game) UpdateInstructions() int64 { return g.updateWork }

// ExportState returns state in the types of encoding/json.
func (g *Game) ExportState() any { return inspect.Export(g.vm, g.global(StateName)) }

// change calls a global function whose job is to change state.
func (g *Game) change(name string, args ...lua.LValue) error {
	g.changer = name
	return g.call(name, func(lua.LValue) error { return nil }, args...)
}

// draw calls a global function that returns items.
func (g *Game) draw(name string) error {
	return g.call(name, func(result lua.LValue) error {
		items, err := g.reader.read(name, result)
		if err == nil {
			g.items = items
		}
		return withSuspect(err, g.rules.program)
	})
}

// call calls a global function and hands its result to use. What use finds
// wrong with it is blamed on the function.
func (g *Game) call(name string, use func(result lua.LValue) error, args ...lua.LValue) error {
	fn, err := g.function(name)
	if err != nil {
		return err
	}
	return g.blame(fn, g.vm.Protect(func() error { return use(g.vm.Call(fn, args...)) }))
}

// blame gives an error that has no line the first one of a function.
func (g *Game) blame(culprit lua.LValue, err error) error {
	switch fault, ok := errors.AsType[*script.Fault](err); {
	case err == nil || ok && fault.File != "":
		return err
	case ok:
		return g.vm.FaultAtFunction(culprit, fault.Message)
	}
	return g.vm.FaultAtFunction(culprit, err.Error())
}

func (g *Game) function(name string) (*lua.LFunction, error) {
	switch value := g.global(name).(type) {
	case *lua.LFunction:
		return value, nil
	case *lua.LNilType:
		return nil, g.vm.FaultAtFunction(nil, fmt.Sprintf("main.lua does not define the global function %s()", name))
	default:
		return nil, g.vm.FaultAtFunction(nil, fmt.Sprintf("main.lua must define %s as a function, but it is %s", name, vm.Describe(value)))
	}
}

// global reads raw, because a script may guard _G with a metatable.
func (g *Game) global(name string) lua.LValue { return g.vm.L.G.Global.RawGetString(name) }
