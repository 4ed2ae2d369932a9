package host

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/loop"
)

// Helpers for the tests that play the shipped rules.

func builtinSources(mods ...string) pack.Sources {
	embedded := os.DirFS(testkit.Repository())
	return pack.Sources{Embedded: embedded, Rules: pack.Builtin(embedded, "scripts"), Selection: pack.Selection{Named: mods}}
}

// shipped returns the shipped rules, under the mods at some paths.
func shipped(t testing.TB, mods ...string) pack.Scripts {
	reading := builtinSources(mods...).Read()
	testkit.Must(t, reading.Err)
	return reading.Scripts
}

func appended(scripts pack.Scripts, file, source string) pack.Scripts {
	scripts = maps.Clone(scripts)
	scripts[file] = slices.Concat(scripts[file], []byte("\n"+source))
	return scripts
}

// staged returns the shipped rules with no spawner, and with setup run after init.
func staged(t *testing.T, setup string) pack.Scripts {
	return appended(shipped(t), "main.lua", `
		local tuning, events, kinds = require "tuning", require "events", require "kinds"
		require("spawner").update = function() end
		local function carry(count)
			for _ = 1, count do table.insert(state.basket.load, { kind = "apple", value = 10 }) end
		end
		local function drop(kind, dx, height)
			objects.drop { kind = kind, x = state.basket.x + dx, on_path = kind == "apple" or nil }.y = state.basket.y - height
		end
		local plain_init = init
		function init() plain_init() `+setup+` end`)
}

type game struct {
	*session.Session
	t     testing.TB
	input input.Step
}

func play(t testing.TB, scripts pack.Scripts, seed int64, options session.Options) *game {
	t.Helper()
	g := &game{t: t}
	if options.Scheduler == (loop.Config{}) {
		options.Scheduler = loop.Fixed()
	}
	if options.Input == nil {
		options.Input = func() input.Step { return g.input }
	}
	var err error
	g.Session, err = session.New(options)
	testkit.Must(t, err)
	testkit.Must(t, g.Start(vm.Compile(scripts), rules.Setup{Seed: seed, Mode: rules.DefaultMode}))
	return g
}

// steps runs that many steps, or until the run ends. A press lasts for one.
func (g *game) steps(count int) {
	g.t.Helper()
	goal := g.Progress().Tick + count
	for elapsed := range oneStepAFrame {
		if !g.Playing() || g.Progress().Tick == goal {
			break
		}
		g.Advance(elapsed)
		g.input.Pressed = input.Buttons{}
	}
	testkit.Must(g.t, g.Fault())
}

func (g *game) summary() session.Summary {
	g.t.Helper()
	summary, err := g.Summarize()
	testkit.Must(g.t, err)
	return summary
}

// number follows a path through state. A table counts as its size.
func (g *game) number(path string) float64 {
	value := g.summary().State
	for key := range strings.SplitSeq(path, ".") {
		value = value.(map[string]any)[key]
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

type numbers = map[string]float64

func (g *game) want(wanted numbers) {
	g.t.Helper()
	for path, want := range wanted {
		if got := g.number(path); got < want-1e-6 || got > want+1e-6 {
			g.t.Errorf("at tick %d, %s is %v, want %v", g.Progress().Tick, path, got, want)
		}
	}
}
