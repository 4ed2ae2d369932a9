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

	manual := testkit.Read(t, "docs/scripting.md")
	globals := rowsOf(t, "scripting.md", "| Global |")
	documented := strings.Join(keysOf(globals), " ")
	wantSame(t, "the manual's fields of game", firstGroups(`game\.(\w+)`, documented), actual["game"])
	wantSame(t, "the manual's fields of input", firstGroups(`input\.(\w+)`, documented), actual["input"])
	wantSame(t, "the manual's fields of the pointer", codeNames(globals["input.pointer"]), actual["pointer"])
	wantSame(t, "the manual's buttons", codeNames(globals["input.held"]), actual["Buttons"])
	wantSame(t, "the manual's options of game.play", codeNames(globals["game.play"]), actual["options"])
	wantSame(t, "the manual's fields of a result", append(codeNames(globals["game.finish"]), "score"), actual["Result"])
	wantSame(t, "the manual's declarations", keysOf(rowsOf(t, "scripting.md", "of the same name.\n\n")), actual["Declaration"])
	wantSame(t, "the manual's fields of a mode", strings.Split(firstGroups("`\\{ (name, .*?) \\}`", manual)[0], ", "), actual["DeclaredMode"])
	wantSame(t, "the manual's expectations", keysOf(rowsOf(t, "scripting.md", "#windfall-check).\n\n")), actual["Expectation"])
	itemFields := codeNames(blockAfter(t, manual, "An item has one of") + blockAfter(t, manual, "| Kind |") + blockAfter(t, manual, "\nWith "))
	wantSame(t, "the manual's fields of an item", itemFields, actual["Item"])

	callbacks := keysOf(rowsOf(t, "scripting.md", "| Function |"))
	wantSame(t, "the editor's globals", firstGroups(`"(\w+)"`, blockAfter(t, testkit.Read(t, "host/internal/starter/luarc.json"), `"diagnostics.globals"`)), callbacks)
	library := rowsOf(t, "lua.md", "| Table |")
	wantSame(t, "the manual's globals", slices.Concat(
		firstGroups("`(\\w+)`", firstGroups(`\| Globals \|(.*)`, testkit.Read(t, "docs/lua.md"))[0]), keysOf(library),
		strings.Fields("state input game init update snapshot"),
	), actual["_G"])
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
	wantSame(t, "the manual's fields of a body", keysOf(rowsOf(t, "swarms.md", "| Field |")), actual["Body"])
	wantSame(t, "the manual's methods", keysOf(rowsOf(t, "swarms.md", "| Method |")), actual["Swarm"])

	g := gametest.Start(t, testkit.Files("main.lua", firstGroups("(?s)```lua\n(.*?)```", testkit.Read(t, "docs/swarms.md"))[0]), 1, gametest.Options{})
	g.Step(150)
	if items := g.Scene().Game; len(items[0].Bodies) < 4000 || items[2].Content == "0" {
		t.Errorf("the manual's game has %d sparks, and has caught %s", len(items[0].Bodies), items[2].Content)
	}
}

func emittedEvents(scripts pack.Scripts) (names []string) {
	for _, source := range scripts {
		names = append(names, firstGroups(`events\.emit\("(\w+)"`, string(source))...)
	}
	return names
}

func TestTheReferenceAndTheTypesHaveEveryEvent(t *testing.T) {
	t.Parallel()
	scripts := gametest.Append(gametest.Shipped(t), "main.lua", `
		local tuning = require "tuning"
		tuning.wave.seconds, tuning.lives = 8, 99
		for _, name in ipairs(events.NAMES) do
			print("NAMES", name)
			events.after(name, function(event)
				for key in pairs(type(event) == "table" and event or {}) do print(name, key) end
			end)
		end
		events.on("step", function()
			if game.tick % 20 > 0 then return end
			local kind, aside = game.tick % 60 == 0 and "leaf" or "burr", game.tick % 100 == 0 and 300 or 0
			objects.drop { kind = kind, x = state.basket.x + aside }.y = state.basket.y - 1
			objects.drop { kind = "apple", x = 0, on_path = true }
		end)`)
	g, actual := startAndCollect(t, scripts)
	g.Step(100)
	state := g.Summary().State.(map[string]any)
	g.Step(10_000)

	source := sourceOf(t, "events")
	events := rowsOf(t, "rules.md", "| Event |")
	maps.Copy(events, rowsOf(t, "season.md", "| Event |"))
	wantSame(t, "the events that the rules emit", emittedEvents(scripts), actual["NAMES"])
	wantSame(t, "the manual's events", keysOf(events), actual["NAMES"])
	wantSame(t, "the typed listeners", fieldsOf(t, source, "Listeners"), actual["NAMES"])
	wantSame(t, "the overloads", firstGroups(`"(\w+)"`, strings.Join(firstGroups(`@overload (.*)`, source), " ")), actual["NAMES"])
	for _, name := range strings.Fields("rest catch miss deflect pass hit appraise bank bonus pick finish draw") {
		class := firstGroups(`---@field `+name+`\? fun\(\w+: (\w+)`, source)[0]
		types := source + sourceOf(t, "path") + sourceOf(t, "bank") + testkit.Read(t, "host/internal/starter/windfall.lua")
		// The rules themselves decide whether a result is practice, after the event.
		typed := slices.DeleteFunc(fieldsOf(t, types, class), func(field string) bool { return field == "practice" })
		wantSame(t, "the typed fields of "+name, typed, actual[name])
		wantSame(t, "the manual's fields of "+name, codeNames(events[name]), actual[name])
	}

	parts := rowsOf(t, "rules.md", "| In `state` |")
	wantAmong(t, "the manual's parts of state", keysOf(parts), keysOf(state))
	for _, part := range []string{"basket", "wave", "tally"} {
		wantAmong(t, "the manual's fields of "+part, codeNames(parts[part]), keysOf(state[part].(map[string]any)))
	}
	wantAmong(t, "the manual's fields of an object", codeNames(parts["objects"]), append(actual["drop"], "gone"))
}

func TestTheReferenceHasEveryAsset(t *testing.T) {
	assets := gametest.Assets(t)
	manual := testkit.Read(t, "docs/rules.md")
	listed := codeNames(blockAfter(t, manual, "| Kind | Names"))
	prefixes := firstGroups("`(\\w+_)`", blockAfter(t, manual, "The names of all the others"))
	actual := slices.DeleteFunc(append(assets.Names(pack.Sprites), assets.Names(pack.Sounds)...), func(name string) bool {
		hasPrefix := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		return hasPrefix && !slices.Contains(listed, name)
	})
	wantSame(t, "the manual's assets", listed, actual)
}

func TestTheReferenceHasEveryFunctionOfTheModulesThatItNames(t *testing.T) {
	notForMods := strings.Fields(`events.on_all waves.init waves.next waves.update path.init path.is_in_the_way objects.init objects.update objects.forget_lost_kinds
		basket.init basket.update basket.measure score.init score.extend_streak effects.init effects.update heap.new heap.update
		build.init build.available build.can_offer build.family_sizes build.set_factor players.controls players.basket_passed_by
		bot.play bot.sliding_distance effects.fly effects.jump_perk effects.say effects.squash_basket`)
	documented := keysOf(rowsOf(t, "rules.md", "| Function |"))
	scripts := gametest.Shipped(t)
	list := `for name in pairs(require "kinds") do if not name:find "^season_" then print("kinds", name) end end`
	for _, module := range firstGroups(`(\w+)\.`, strings.Join(documented, " ")) {
		list += strings.ReplaceAll(` for name, f in pairs(require "M") do if type(f) == "function" then print("functions", "M." .. name) end end`, "M", module)
	}
	_, actual := startAndCollect(t, gametest.Append(scripts, "main.lua", list))
	wantSame(t, "the manual's functions", append(documented, notForMods...), actual["functions"])
	wantSame(t, "the manual's kinds", codeNames(rowsOf(t, "rules.md", "| Module |")["kinds"]), actual["kinds"])

	for _, call := range firstGroups("`(\\w+\\.\\w+\\(.*?\\))`", blockAfter(t, testkit.Read(t, "docs/rules.md"), "| Function |")) {
		if module, _, _ := strings.Cut(call, "."); module != "events" && !strings.Contains(sourceOf(t, module), "function "+call) {
			t.Errorf("the manual's %s has other parameters", call)
		}
	}
	proofread := firstGroups(`"(\w+)"`, firstGroups(`(?s)KIND_FIELDS = \{(.*?)\}`, sourceOf(t, "proofread"))[0])
	wantSame(t, "the manual's fields of a kind", keysOf(rowsOf(t, "rules.md", "| Field of a kind")), proofread)
	wantSame(t, "the typed fields of a kind", fieldsOf(t, sourceOf(t, "kinds"), "Kind"), proofread)
}
