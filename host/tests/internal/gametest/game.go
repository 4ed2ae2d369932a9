// Package gametest plays rules with no window, for the tests of the shipped game and its mods.
package gametest

import (
	"cmp"
	"math"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
	"windfall/loop"
)

// Options say how a test's run is played. Any function may be nil.
type Options struct {
	// Mode is the default one, unless this names another.
	Mode string
	// Saved is the game's saved data.
	Saved savedata.Values
	// Scheduler is the fixed one, unless this names another.
	Scheduler   loop.Config
	Bot         bool
	KeepHistory bool
	MaxSteps    *int
	// Input takes the place of Game.Input.
	Input func() input.Step

	Print func(line string)
	Play  func(scene.Sound)
	Warn  func(error)
}

// Game is a run that a test drives. A fault in the rules ends the test.
type Game struct {
	*session.Session
	// Input is what each step gets, unless the options name another source.
	Input input.Step

	t       testing.TB
	options Options
}

// Start begins a run.
func Start(t testing.TB, scripts pack.Scripts, seed int64, options Options) *Game {
	t.Helper()
	return StartProgram(t, Compile(scripts), seed, options)
}

// StartProgram begins a run of scripts that are compiled already.
func StartProgram(t testing.TB, program *script.Program, seed int64, options Options) *Game {
	t.Helper()
	g := &Game{t: t, options: options}
	var err error
	g.Session, err = session.New(session.Options{
		Scheduler:   cmp.Or(options.Scheduler, loop.Fixed()),
		Input:       g.nextInput,
		Bot:         options.Bot,
		MaxSteps:    options.MaxSteps,
		KeepHistory: options.KeepHistory,
	})
	testkit.Must(t, err)
	setup := rules.Setup{Seed: seed, Mode: cmp.Or(options.Mode, rules.DefaultMode), Saved: savedata.Set{Game: options.Saved}.String()}
	testkit.Must(t, g.Start(program, setup))
	g.deliver(g.TakeEvents())
	return g
}

func (g *Game) nextInput(float64) input.Step {
	if g.options.Input != nil {
		return g.options.Input()
	}
	return g.Input
}

// Advance runs a frame that took elapsed.
func (g *Game) Advance(elapsed time.Duration) { g.deliver(g.Session.Advance(elapsed, nil)) }

// Reload swaps the running rules, or returns why it cannot.
func (g *Game) Reload(program *script.Program) error {
	err := g.Session.Reload(program)
	g.deliver(g.TakeEvents())
	return err
}

func (g *Game) deliver(events []session.Event) {
	for _, event := range events {
		if printed, ok := event.(session.Printed); ok && g.options.Print != nil {
			g.options.Print(printed.Line)
		}
		if played, ok := event.(session.Played); ok && g.options.Play != nil {
			g.options.Play(played.Sound)
		}
		if warned, ok := event.(session.Warned); ok && g.options.Warn != nil {
			g.options.Warn(warned.Err)
		}
	}
}

// Step runs that many steps, or until the run ends. A press lasts for one step.
func (g *Game) Step(count int) {
	g.t.Helper()
	// A step is no whole number of nanoseconds, so a frame is rounded up.
	const frame = time.Second/session.StepsPerSecond + 1
	goal := g.Progress().Tick + count
	for g.Playing() && g.Progress().Tick != goal {
		g.Advance(frame)
		g.Input = g.Input.WithPressesOf(nil)
	}
	testkit.Must(g.t, g.Fault())
}

// Summary returns how the run stands.
func (g *Game) Summary() session.Summary {
	g.t.Helper()
	summary, err := g.Summarize()
	testkit.Must(g.t, err)
	return summary
}

// Number returns the value at a path in state, such as "basket.x". A table counts as its size.
func (g *Game) Number(path string) float64 {
	value := g.Summary().State
	for key := range strings.SplitSeq(path, ".") {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	switch v := value.(type) {
	case []any:
		return float64(len(v))
	case map[string]any:
		return float64(len(v))
	}
	number, ok := value.(float64)
	if !ok {
		g.t.Fatalf("at tick %d, %s is %v", g.Progress().Tick, path, value)
	}
	return number
}

// Numbers maps paths in state to their values.
type Numbers = map[string]float64

// Want fails the test unless state has these numbers.
func (g *Game) Want(wanted Numbers) {
	g.t.Helper()
	for path, want := range wanted {
		if got := g.Number(path); math.Abs(got-want) > 1e-6 {
			g.t.Errorf("at tick %d, %s is %v, want %v", g.Progress().Tick, path, got, want)
		}
	}
}
