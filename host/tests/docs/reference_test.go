package docs

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/gametest"
)

// These tests ask the running game what its API is, and hold the manual and the type definitions to that.

// sourceOf returns the text of a shipped module, whichever folder it is in.
func sourceOf(t *testing.T, module string) string {
	t.Helper()
	files, _ := fs.Glob(os.DirFS(testkit.Repository()), "scripts/*/"+module+".lua") // The pattern is valid.
	files = slices.DeleteFunc(files, func(file string) bool {
		return strings.HasPrefix(file, "scripts/view/") || strings.HasPrefix(file, "scripts/season/")
	})
	if len(files) != 1 {
		t.Fatalf("the module %s is in %v", module, files)
	}
	return testkit.Read(t, files[0])
}

func keysOf[V any](m map[string]V) []string { return slices.Collect(maps.Keys(m)) }

// wantSame fails the test unless two lists have the same names, in any order, and are not empty.
func wantSame(t *testing.T, what string, stated, actual []string) {
	t.Helper()
	stated = slices.Compact(slices.Sorted(slices.Values(stated)))
	actual = slices.Compact(slices.Sorted(slices.Values(actual)))
	if len(actual) == 0 || !slices.Equal(stated, actual) {
		t.Errorf("%s have %v too many, and lack %v of the %d real ones", what, without(stated, actual), without(actual, stated), len(actual))
	}
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// wantAmong fails the test unless some are all among the others.
func wantAmong(t *testing.T, what string, some, all []string) {
	t.Helper()
	wantSame(t, what, some, slices.DeleteFunc(slices.Clone(some), func(name string) bool { return !slices.Contains(all, name) }))
}

// startAndCollect plays scripts that print pairs of a heading and a name, and gathers the names.
func startAndCollect(t *testing.T, scripts pack.Scripts) (*gametest.Game, map[string][]string) {
	heard := map[string][]string{}
	return gametest.Start(t, scripts, 1, gametest.Options{Bot: true, Print: func(line string) {
		heading, name, _ := strings.Cut(line, "\t")
		if !slices.Contains(heard[heading], name) {
			heard[heading] = append(heard[heading], name)
		}
	}}), heard
}

func TestTheReferenceAndTheTypesHaveEveryGlobalAndEveryField(t *testing.T) {
	g, actual := startAndCollect(t, testkit.Main(`
		local function spy(class, values)
			return setmetatable({}, { __index = function(_, key) print(class, key) return values[key] end })
		end
		game.declare { aim = true }
		for heading, t in pairs { _G = _G, game = game, input = input, pointer = input.pointer, Buttons = input.held } do
			for name in pairs(t) do print(heading, name) end
		end
		game.declare(spy("Declaration", { modes = { spy("DeclaredMode", { name = "a" }) } }))
		if game.saved then print("game", "saved") end
		game.expect(spy("Expectation", { among = {} }))
		function autoplay() return spy("BotInput", {}) end
		function update() game.play("a", spy("options", {})) game.finish(spy("Result", { score = 1 })) end
		function snapshot()
			local items = {}
			for i, kind in ipairs { { sprite = "a" }, { shape = "rect" }, { shape = "circle" }, { text = "a" } } do
				kind.x, kind.y, kind.w, kind.h, kind.r = 0, 0, 1, 1, 1
				items[i] = spy("Item", kind)
			end
			return items
		end`))
	g.Step(1)

	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	for _, class := range strings.Fields("Item Buttons BotInput Result Declaration DeclaredMode Expectation") {
		wantSame(t, "the fields of the type "+class, fieldsOf(t, types, class), actual[class])
	}
	wantSame(t, "the typed fields of game", append(fieldsOf(t, types, "Game"), firstGroups(`function game\.(\w+)`, types)...), actual["game"])
	wantSame(t, "the typed fields of input", append(fieldsOf(t, types, "Input"), fieldsOf(t, types, "Controls")...), actual["input"])
	wantSame(t, "the typed options of game.play", firstGroups(`(\w+)\?: number`, blockAfter(t, types, "---@param options?")), actual["options"])

	globals := manual.Listed(t, "scripting-globals")
	documented := strings.Join(globals.Names(), " ")
	wantSame(t, "the manual's fields of game", firstGroups(`game\.(\w+)`, documented), actual["game"])
	wantSame(t, "the manual's fields of input", firstGroups(`input\.(\w+)`, documented), actual["input"])
	wantSame(t, "the manual's fields of the pointer", globals.Mentions("input.pointer"), actual["pointer"])
	wantSame(t, "the manual's buttons", globals.Mentions("input.held"), actual["Buttons"])
	for list, class := range map[string]string{
		"sound-play-options":    "options",
		"scripting-result":      "Result",
		"scripting-declaration": "Declaration",
		"scripting-mode":        "DeclaredMode",
		"scripting-expectation": "Expectation",
	} {
		wantSame(t, "the names in the manual's list "+list, manual.Listed(t, list).Names(), actual[class])
	}
	itemFields := manual.Listed(t, "scripting-item-fields").Names()
	for _, kind := range manual.Listed(t, "scripting-item-kinds") {
		itemFields = append(itemFields, kind.Mentions...)
	}
	wantSame(t, "the manual's fields of an item", itemFields, actual["Item"])

	callbacks := manual.Listed(t, "scripting-callbacks").Names()
	wantSame(t, "the editor's globals", firstGroups(`"(\w+)"`, blockAfter(t, testkit.Read(t, "host/internal/starter/luarc.json"), `"diagnostics.globals"`)), callbacks)
	library := manual.Listed(t, "lua-globals").Names()
	wantSame(t, "the manual's globals", append(library, strings.Fields("state input game init update snapshot")...), actual["_G"])
}

func TestTheReferenceAndTheTypesHaveAllOfASwarm(t *testing.T) {
	_, actual := startAndCollect(t, testkit.Main(`
		local s = game.swarm()
		for name in pairs(s:get(s:add {})) do print("Body", name) end
		local _, complaint = pcall(function() return s.anything end)
		for name in complaint:match("choices are (.*)"):gmatch("%w+") do print("Swarm", name) end`))
	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	wantSame(t, "the typed fields of a body", fieldsOf(t, types, "SwarmBody"), actual["Body"])
	wantSame(t, "the typed methods", firstGroups(`function Swarm:(\w+)`, types), actual["Swarm"])
	wantSame(t, "the manual's fields of a body", manual.Listed(t, "swarms-body-fields").Names(), actual["Body"])
	wantSame(t, "the manual's methods", manual.Listed(t, "swarms-methods").Names(), actual["Swarm"])

	g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, "swarms-game")), 1, gametest.Options{})
	g.Step(150)
	if items := g.Scene().Game; items[0].Bodies.Len() < 4000 || items[2].Content == "0" {
		t.Errorf("the manual's game has %d sparks, and has caught %s", items[0].Bodies.Len(), items[2].Content)
	}
}
