// Package trials shows that the shipped game is fair and has depth. A bot is an
// autoplay(), so the host gives it the player's inputs and nothing else.
package trials

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/vm/script"
	"windfall/host/tests/internal/gametest"
	"windfall/loop"
)

//go:embed testdata/outcome.lua
var printOutcome string

var seeds = flag.Int("seeds", 3, "how many seeds each bot plays")

// firstSeed and those after it were never played while the game was tuned.
const firstSeed = 301

// trial is a bot in a situation.
type trial struct {
	// bot is "autoplay", or a file in testdata. The default is "player".
	bot string
	// mode is "harvest" by default.
	mode string
	// device, bank and buy are Lua values for the fields that player.lua describes.
	device, bank, buy string
	// setup is Lua that runs after the rules have loaded.
	setup string
}

// Setups that several trials share.
const (
	noDraft     = `function draft.open() return false end `
	endlessLife = `events.on("hit", function(hit) hit.lives = 0 end) `
	oneWave     = `events.after("wave_end", function() game.finish { score = state.score } end) `
)

// outcome is how a run ended.
type outcome struct {
	Score                       float64
	HasWon                      bool
	Cleared                     int
	Hits, Topples, Banks        int
	PathFruit, PathCaught       int
	Attacks, UnannouncedAttacks int
	Perks                       []string
	// Family is the one that the build had most perks of.
	Family string
}

func (tr trial) program(t testing.TB) *script.Program {
	player := fmt.Sprintf(`TRIAL = { device = %q, bank = %s, buy = %q }`,
		cmp.Or(tr.device, "stick"), cmp.Or(tr.bank, `"mindful"`), cmp.Or(tr.buy, "well"))
	scripts := gametest.WithBot(t, cmp.Or(tr.bot, "player"))
	scripts["effects/feedback.lua"] = []byte("-- Nobody hears the sounds or sees the particles.")
	scripts = gametest.Append(scripts, "main.lua", printOutcome)
	return gametest.Compile(gametest.Append(scripts, "main.lua", `local tuning = require "tuning" `+player+"\n"+tr.setup))
}

// play plays that many seeds to their ends, on all cores.
func (tr trial) play(t testing.TB, seeds int) outcomes {
	program := tr.program(t)
	all := make(outcomes, seeds)
	var started atomic.Int64
	var workers sync.WaitGroup
	for range runtime.NumCPU() {
		workers.Go(func() {
			for i := started.Add(1) - 1; i < int64(seeds); i = started.Add(1) - 1 {
				setup := rules.Setup{Seed: firstSeed + i, Mode: cmp.Or(tr.mode, "harvest")}
				if err := all[i].play(program, setup); err != nil {
					t.Errorf("seed %d: %v", setup.Seed, err)
				}
			}
		})
	}
	workers.Wait()
	return all
}

func (o *outcome) play(program *script.Program, setup rules.Setup) error {
	var printed string
	s, err := session.New(session.Options{Scheduler: loop.Fixed(), Bot: true})
	if err != nil {
		return err
	}
	if err := s.Start(program, setup); err != nil {
		return err
	}
	for s.Playing() {
		for _, event := range s.Advance(loop.Seconds(0.1), nil) {
			if line, ok := event.(session.Printed); ok {
				printed = line.Line
			}
		}
	}
	if s.Fault() != nil {
		return s.Fault()
	}
	return json.Unmarshal([]byte(printed), o)
}

type outcomes []outcome

func (all outcomes) count(holds func(outcome) bool) int {
	n := 0
	for _, o := range all {
		if holds(o) {
			n++
		}
	}
	return n
}

func (all outcomes) wins() int { return all.count(func(o outcome) bool { return o.HasWon }) }

func (all outcomes) clearing(wave int) int {
	return all.count(func(o outcome) bool { return o.Cleared >= wave })
}

func (all outcomes) mean(of func(outcome) float64) (mean float64) {
	for _, o := range all {
		mean += of(o) / float64(len(all))
	}
	return mean
}

func (all outcomes) meanScore() float64 {
	return all.mean(func(o outcome) float64 { return o.Score })
}

// report prints a figure. The output of a benchmark's Log would be cut short.
func report(format string, values ...any) { fmt.Printf(format+"\n", values...) }
