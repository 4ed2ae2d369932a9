package rules

import (
	"slices"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/vmtest"
)

func TestEachModsModulesAreItsOwn(t *testing.T) {
	var out Output
	_, _, err := Start(vmtest.Program(`print(require "util", (pcall(require, "only")), (pcall(require, "[a] util")))`,
		"util.lua", `return "rules"`, "perks.lua", `return "perks"`,
		"[a] main.lua", `function lazy() return require "util" end return "a"`,
		"[a] util.lua", `return "a's"`, "[a] only.lua", "",
		"[b] main.lua", `print(require "util", lazy(), require "rules.util", require "A", require "a.util", require "perks", require(... .. ".util"))
			print(select(2, pcall(require, "util")), (pcall(require, "only")))`,
		"[b] util/init.lua", `return "b's"`, "[b] perks.lua", `return "more " .. require "perks"`,
	), Setup{}, &out)
	testkit.Must(t, err)
	wantLines(t, out, "rules\tfalse\tfalse", "b's\ta's\trules\ta\ta's\tmore perks\tb's", "b's\tfalse")
}

func TestAnErrorNamesItsMod(t *testing.T) {
	for want, files := range map[string][]string{
		"[a] util.lua:2: boom":         {"[a] main.lua", `require "util"`, "[a] util.lua", "\nerror 'boom'"},
		"[a] lazy.lua:1: syntax":       {"[a] main.lua", `function later() require "lazy" end`, "[a] lazy.lua", "x ="},
		"called from [a] main.lua:1":   {"[a] main.lua", `half("x")`},
		"mods in use: a, b":            {"[a] main.lua", `number = {}`, "[b] main.lua", ""},
		"is 5\n        mods in use: a": {"[a] main.lua", `update = 5`},
		"the mod b loads later":        {"[a] main.lua", `require "b"`, "[b] main.lua", ""},
	} {
		_, _, err := Start(vmtest.Program(`number = 1 function half(n) return n / 2 end function init() half(number) end`, files...), Setup{}, nil)
		testkit.WantError(t, err, want)
	}
}

func TestARunOutlastsTheModOfItsModeAndOfItsClass(t *testing.T) {
	const rules = `game.declare { modes = { { name = "plain" } } }`
	vector := func(mod string) []string {
		return []string{"[" + mod + "] main.lua", `
			local Vec = game.class("Vec", { __index = { says = function() return "` + mod + `" end } })
			local plain_init, plain_update = init, update
			function init() plain_init() state.` + mod + ` = setmetatable({}, Vec) end
			function update() plain_update() print(game.mode, state.` + mod + `.says()) end
			game.declare { modes = { { name = "` + mod + `" } } }`}
	}
	both := vmtest.Program(rules, slices.Concat(vector("a"), vector("b"))...)
	g, saved, err := Start(both, Setup{Mode: "b"}, nil)
	testkit.Must(t, err)
	var out Output
	for _, program := range []*script.Program{vmtest.Program(rules, vector("a")...), vmtest.Program(rules), both} {
		g, saved, err = g.Rules().Reload(program, saved, nil)
		testkit.Must(t, err)
		testkit.Must(t, g.Step(input.Step{}, 0, &out))
	}
	wantLines(t, out, "b\ta", "b\ta", "b\tb")
}

func TestExpectWarnsOfUnknownNames(t *testing.T) {
	var out Output
	start(t, `
		print(game.expect { what = "tool", name = "rake", among = { "rake" } }, game.expect { name = "rake", among = { rake = 1 } })
		print(game.expect { what = "tool", name = "hoe", among = { "rake" }, open = true }, game.expect { what = "sprite", name = "x" })
		print(game.expect { what = "tool", name = "raek", among = { "rake" }, open = true })
		print(pcall(game.expect, { what = "tool", name = "hoe" }))`, &out)
	const message = `there is no tool called "raek"; did you mean "rake"?`
	wantLines(t, out, "nil\tnil", "nil\tnil", message, "false\t"+`game.expect: among must be a table, unless what is "sprite" or "sound", but it is missing`)
	if want := []Warning{{What: "sprite", Name: "x"}, {What: "tool", Name: "raek", Message: message}}; !slices.Equal(out.Warnings, want) {
		t.Errorf("got %v", out.Warnings)
	}
}

func TestTheManualStatesTheLimits(t *testing.T) {
	manual.WantLimit(t, "scripting-items", maxEntries)
	manual.WantLimit(t, "scripting-nesting", maxNesting)
	manual.WantLimit(t, "scripting-text-bytes", maxTextBytes)
	manual.WantLimit(t, "sound-per-step", maxSounds)
	manual.WantLimit(t, "scripting-name-bytes", maxNameLength)
	manual.WantLimit(t, "scripting-shake", maxShake)
	manual.WantLimit(t, "scripting-modes", maxModes)
}
