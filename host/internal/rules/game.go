package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/savestate"
)

// Output collects what scripts print and play. A nil *Output discards it, for
// trial steps and steps that are run again.
type Output struct {
	Lines  []string
	Sounds []scene.Sound
	// Shake is the strongest shake that was asked for, in units of the field.
	Shake    float32
	Warnings []Warning
	// Hints are the messages that were given to game.hint.
	Hints []string
}

// Progress is how far a run has come.
type Progress struct {
	Tick     int
	Finished bool
	Score    float64
	// Title and Summary are the scripts' words on how the run ended, if any.
	Title, Summary string
	// Practice is set if the scripts said that the score does not count.
	Practice bool
}

// Game is a run in one VM. After an error from any method it may
// be half-way through a step: restore a checkpoint instead of going on.
type Game struct {
	rules    *Rules
	vm       *vm.VM
	globals  globals
	phase    phase
	declared Declaration
	// layout is that of the declared buttons.
	layout   input.Layout
	out      *Output
	progress Progress
	input    input.Step
	reader   snapshotReader
	cache    callCache
	items    []scene.Item
	colors   colorWatch
	fonts    fonts
	watch    snapshotWatch
	encoder  savestate.Encoder
	// savedCopies are what game.saved has given to the game and to each mod, during the running call. No copy
	// is given again in a later call, so a script that changes one cannot carry that from step to step.
	savedCopies map[string]lua.LValue
	// optionValues has the value of each option that was declared.
	optionValues map[optionName]lua.LValue
	// lastChanger is the function that last had the job of changing state. A state that cannot be saved is placed at it.
	lastChanger        string
	updateInstructions int64
	profiling          profiling
	// soundsPlayed counts the calls of game.play in the running call. One Output may gather several steps.
	soundsPlayed int
	// mayChangeRun is set while the running call is one that the history does again.
	mayChangeRun bool
	// typed is the latest line from the console that the game has run.
	typed typedFunction
}

// phase limits what the functions of game may do.
type phase int

const (
	loading phase = iota
	playing
	autoplaying
)

// Step runs update and snapshot once.
func (g *Game) Step(in input.Step, dt float64, out *Output) error {
	defer g.startProfiling()()
	if err := g.Update(in, dt, out); err != nil {
		return err
	}
	return g.snapshot()
}

// Update is a Step without its snapshot. It gives the same state only if snapshot() changes nothing.
func (g *Game) Update(in input.Step, dt float64, out *Output) error {
	g.out = out
	g.progress.Tick++
	g.input = in
	g.updateGlobals()
	before := g.Instructions()
	err := g.callToChange("update", lua.LNumber(dt))
	g.updateInstructions = g.Instructions() - before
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
func (g *Game) UpdateInstructions() int64 { return g.updateInstructions }
