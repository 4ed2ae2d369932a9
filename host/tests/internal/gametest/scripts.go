package gametest

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"sync"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// Sources returns those of the shipped game, with the mods at some paths.
func Sources(mods ...string) pack.Sources {
	embedded := os.DirFS(testkit.Repository())
	return pack.Sources{Embedded: embedded, Rules: pack.Builtin(embedded, "scripts"), Selection: pack.Selection{Named: mods}}
}

// Shipped returns the shipped rules, with the mods at some paths.
func Shipped(t testing.TB, mods ...string) pack.Scripts {
	reading := Sources(mods...).Read()
	testkit.Must(t, reading.Err)
	return reading.Scripts
}

// shippedProgram never changes once it is made. Compiling it takes longer than most tests do.
var shippedProgram = sync.OnceValue(func() *script.Program { return vm.Compile(Sources().Read().Scripts) })

// Compile compiles only those of the scripts that differ from the shipped rules.
func Compile(scripts pack.Scripts) *script.Program { return vm.Recompile(shippedProgram(), scripts) }

// Assets returns the shipped sprites and sounds.
func Assets(t testing.TB) pack.Assets {
	reading := Sources().Read()
	testkit.Must(t, reading.Assets.Err)
	return reading.Assets
}

// Append returns a copy of scripts, with more source at the end of one file.
func Append(scripts pack.Scripts, file, source string) pack.Scripts {
	scripts = maps.Clone(scripts)
	scripts[file] = slices.Concat(scripts[file], []byte("\n"+source))
	return scripts
}

// Staged returns the shipped rules with no spawner, and with setup run after init.
// The setup may call carry(count) to fill the basket, and drop(kind, dx, height) to put something above it.
func Staged(t testing.TB, setup string) pack.Scripts {
	return Append(Shipped(t), "main.lua", `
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

// WithBot returns the shipped rules, played by one of the trials' bots or by their own "autoplay".
func WithBot(t testing.TB, bot string) pack.Scripts {
	scripts := Shipped(t)
	if bot == "autoplay" {
		return scripts
	}
	scripts["trial_bot.lua"] = []byte(testkit.Read(t, "host/tests/trials/testdata/"+bot+".lua"))
	return Append(scripts, "main.lua", `autoplay = require "trial_bot"`)
}

// NamesIn returns the keys of a module of the shipped rules, such as "perks", sorted.
func NamesIn(t testing.TB, module string) []string {
	var names []string
	scripts := Append(Shipped(t), "main.lua", `for name in pairs(require "`+module+`") do print(name) end`)
	Start(t, scripts, 1, Options{Print: func(name string) { names = append(names, name) }})
	if len(names) == 0 {
		t.Fatalf("%s is empty", module)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// The same scene of falling drops, written in two ways.
const (
	RainInTables = "host/internal/vm/testdata/rain.lua"
	RainInASwarm = "examples/games/rain/main.lua"
)

// Rain returns the source of a rain scene, with that many drops.
func Rain(t testing.TB, scene string, drops int) string {
	count := regexp.MustCompile(`(local DROPS.*?= )\d+`)
	return count.ReplaceAllString(testkit.Read(t, scene), fmt.Sprint("${1}", drops))
}

// These are for Append. None of them changes the run.
const (
	// NoPicture halves the time of a step, for a test that never looks at the picture.
	NoPicture = "function snapshot() return {} end"
	// FewPictures is nearly as quick, and still runs the code that draws each part of a long game.
	FewPictures = "local draw = snapshot function snapshot() return game.tick % 16 == 0 and draw() or {} end"
	// Uncached makes the rules build their whole picture in each step.
	Uncached = "game.cached = function(draw, ...) return (draw(...)) end"
)
