package compat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// releasedModules returns the name of every module that a mod could require in the release, apart from main.
func releasedModules(t *testing.T) (names []string) {
	scripts, err := pack.Folder{Dir: fixture("released", "scripts")}.ReadScripts()
	testkit.Must(t, err)
	for file := range scripts {
		name := strings.TrimSuffix(strings.TrimSuffix(file, ".lua"), "/init")
		if name != "main" {
			names = append(names, strings.ReplaceAll(name, "/", "."))
		}
	}
	return names
}

// luaExports requires modules from a mod, and returns a line for each module and for each of its keys.
// It fails the test if the mod gets anything other than what the rules got while they loaded.
func luaExports(t *testing.T, rules pack.Folder, modules []string) (exports []string) {
	mod := `
		local function describe(name)
			local module = require(name)
			assert(used_by_rules[module], "the game does not use what a mod gets for " .. name)
			assert(module == require("rules." .. name), "rules." .. name .. " is something else")
			print(name .. " is a " .. type(module))
			for key, value in pairs(type(module) == "table" and module or {}) do
				print(name .. "." .. key .. " is a " .. type(value))
			end
		end`
	for _, name := range modules {
		mod += fmt.Sprintf("\ndescribe %q", name)
	}
	sources := gametest.Sources(gametest.WriteMod(t, mod))
	sources.Rules = rules
	reading := sources.Read()
	testkit.Must(t, reading.Err)

	const startSpying = `
		used_by_rules = {}
		local plain_require = require
		function require(name)
			local module = plain_require(name)
			used_by_rules[module] = true
			return module
		end
	`
	reading.Scripts["main.lua"] = []byte(startSpying + string(reading.Scripts["main.lua"]) + "\nrequire = plain_require")
	gametest.Start(t, reading.Scripts, 1, gametest.Options{Print: func(line string) { exports = append(exports, line) }})
	return exports
}

func TestEveryReleasedModuleKeepsItsNameAndItsExports(t *testing.T) {
	t.Parallel()
	modules := releasedModules(t)
	released := luaExports(t, pack.Folder{Dir: fixture("released", "scripts")}, modules)
	if !slices.Contains(released, "view.hud.notes is a function") {
		t.Fatalf("the release's exports are %q", released)
	}
	today := luaExports(t, gametest.Sources().Rules, modules)
	for _, export := range released {
		if !slices.Contains(today, export) {
			t.Errorf("it is no longer true that %s", export)
		}
	}
}

func TestModsOfTheReleaseWorkUnderTodaysRules(t *testing.T) {
	t.Parallel()
	mods := []string{fixture("released", "crow"), fixture("released", "options")}
	if findings := gametest.Findings(t, gametest.Sources(mods...), 200); findings != nil {
		t.Error(findings)
	}

	// The crow's wave is the fourth, and it ends only when the crow is beaten.
	g := gametest.Start(t, gametest.Shipped(t, append(mods, gametest.WriteMod(t, gametest.FewPictures))...), 1, gametest.Options{Bot: true})
	g.Step(20_000)
	if !g.Progress().Finished || g.Number("wave.number") <= 4 {
		t.Errorf("the run stands at %+v, in wave %v", g.Progress(), g.Number("wave.number"))
	}
}
