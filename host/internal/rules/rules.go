// Package rules is the contract between the host and the scripts: init, update
// and snapshot, and the globals state, input and game.
package rules

import (
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
)

// StateName is the global that holds all that changes.
const StateName = "state"

// Setup is what is fixed for a whole run.
type Setup struct {
	Seed int64
	Mode string
	// DailySeed, unless it is 0, replaces Seed in a daily mode.
	DailySeed int64
	// Options and Saved are the run's starting data, each a savedata.Set. They are text so that setups can be compared.
	Options, Saved string
}

// Rules are a program that is known to start a run. They never change.
type Rules struct {
	program *script.Program
	setup   Setup
	start   *startingData
	// initial is the state that init made. A reload compares it with the new one.
	initial  savestate.State
	declared Declaration
	// initialCues are the music and the loops that init asked for.
	initialCues initialCues
}

func newRules(program *script.Program, setup Setup) *Rules {
	return &Rules{program: program, setup: setup, start: readStartingData(setup)}
}

// Program returns the scripts.
func (r *Rules) Program() *script.Program { return r.program }

// Setup returns the run's mode and seed, as the scripts see them.
func (r *Rules) Setup() Setup { return r.setup }

// Declared returns what the scripts declared while they loaded.
func (r *Rules) Declared() Declaration { return r.declared }
