package docs

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/tests/internal/gametest"
)

// These tests ask the running game what its API is, and hold the manual and the type definitions to that.

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// after returns the paragraph or the table that begins with some words.
func after(t *testing.T, text, beginning string) string {
	t.Helper()
	_, rest, found := strings.Cut(text, beginning)
	if !found {
		t.Fatalf("nothing begins with %q", beginning)
	}
	block, _, _ := strings.Cut(rest, "\n\n")
	return block
}

// quoted returns the names that begin a span of code.
func quoted(markdown string) (names []string) {
	for _, code := range matches("`([^`]*)`", markdown) {
		names = append(names, matches(`^([a-z_][a-z_.]*)`, code)...)
	}
	return names
}

// rowsOf maps each name in a table's first column to its last.
func rowsOf(t *testing.T, page, header string) map[string]string {
	rows := map[string]string{}
	for line := range strings.Lines(after(t, testkit.Read(t, "docs/"+page), header)) {
		if cells := strings.Split(line, "|"); len(cells) > 3 {
			for _, name := range quoted(cells[1]) {
				rows[name] = cells[len(cells)-2]
			}
		}
	}
	return rows
}

// sourceOf returns the text of a shipped module, whichever folder it is in.
func sourceOf(t *testing.T, module string) string {
	t.Helper()
	files, _ := fs.Glob(os.DirFS(testkit.Repository()), "scripts/*/"+module+".lua") // the pattern is valid
	files = slices.DeleteFunc(files, func(file string) bool { return strings.HasPrefix(file, "scripts/view/") })
	if len(files) != 1 {
		t.Fatalf("the module %s is in %v", module, files)
	}
	return testkit.Read(t, files[0])
}

func keysOf[V any](m map[string]V) []string { return slices.Collect(maps.Keys(m)) }

// fieldsOf returns those of a class or an alias.
func fieldsOf(t *testing.T, source, name string) []string {
	if alias := matches(`---@alias `+name+` \{(.*?)\}`, source); alias != nil {
		return matches(`(\w+)\??:`, alias[0])
	}
	return matches(`---@field (\w+)`, after(t, source, regexp.MustCompile(`---@class `+name+`\b`).FindString(source)))
}

func wantSame(t *testing.T, what string, told, real []string) {
	t.Helper()
	told, real = slices.Compact(slices.Sorted(slices.Values(told))), slices.Compact(slices.Sorted(slices.Values(real)))
	if len(real) == 0 || !slices.Equal(told, real) {
		t.Errorf("%s are\n%v, and the real ones\n%v", what, told, real)
	}
}

func wantAmong(t *testing.T, what string, some, all []string) {
	t.Helper()
	wantSame(t, what, some, slices.DeleteFunc(slices.Clone(some), func(name string) bool { return !slices.Contains(all, name) }))
}

// listening plays scripts that print pairs of a heading and a name, and gathers the names.
func listening(t *testing.T, scripts pack.Scripts) (*gametest.Game, map[string][]string) {
	heard := map[string][]string{}
	return gametest.Start(t, scripts, 1, session.Options{Bot: true, Print: func(line string) {
		if heading, name, _ := strings.Cut(line, "\t"); !slices.Contains(heard[heading], name) {
			heard[heading] = append(heard[heading], name)
		}
	}}), heard
}

func TestTheReferenceAndTheTypesHaveEveryGlobalAndEveryField(t *testing.T) {
	g, real := listening(t, testkit.Main(`
		local function spy(class, values)
			return setmetatable({}, { __index = function(_, key) print(class, key) return values[key] end })
		end
		for heading, t in pairs { _G = _G, game = game, input = input, pointer = input.pointer, Buttons = input.held } do
			for name in pairs(t) do print(heading, name) end
		end
		game.declare(spy("Declaration", { modes = { spy("DeclaredMode", { name = "a" }) } }))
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
		wantSame(t, "the fields of the type "+class, fieldsOf(t, types, class), real[class])
	}
	wantSame(t, "the typed fields of game", append(fieldsOf(t, types, "Game"), matches(`function game\.(\w+)`, types)...), real["game"])
	wantSame(t, "the typed fields of input", fieldsOf(t, types, "Input"), real["input"])
	wantSame(t, "the typed options of game.play", matches(`(\w+)\?: number`, after(t, types, "---@param options?")), real["options"])

	manual, globals := testkit.Read(t, "docs/scripting.md"), rowsOf(t, "scripting.md", "| Global |")
	documented := strings.Join(keysOf(globals), " ")
	wantSame(t, "the manual's fields of game", matches(`game\.(\w+)`, documented), real["game"])
	wantSame(t, "the manual's fields of input", matches(`input\.(\w+)`, documented), real["input"])
	wantSame(t, "the manual's fields of the pointer", quoted(globals["input.pointer"]), real["pointer"])
	wantSame(t, "the manual's buttons", quoted(globals["input.held"]), real["Buttons"])
	wantSame(t, "the manual's options of game.play", quoted(globals["game.play"]), real["options"])
	wantSame(t, "the manual's fields of a result", append(quoted(globals["game.finish"]), "score"), real["Result"])
	wantSame(t, "the manual's declarations", keysOf(rowsOf(t, "scripting.md", "of the same name.\n\n")), real["Declaration"])
	wantSame(t, "the manual's fields of a mode", strings.Split(matches("`\\{ (name, .*?) \\}`", manual)[0], ", "), real["DeclaredMode"])
	wantSame(t, "the manual's expectations", keysOf(rowsOf(t, "scripting.md", "#windfall-check).\n\n")), real["Expectation"])
	itemFields := quoted(after(t, manual, "An item has one of") + after(t, manual, "| Kind |") + after(t, manual, "\nWith "))
	wantSame(t, "the manual's fields of an item", itemFields, real["Item"])

	callbacks := keysOf(rowsOf(t, "scripting.md", "| Function |"))
	wantSame(t, "the editor's globals", matches(`"(\w+)"`, after(t, testkit.Read(t, "host/internal/starter/luarc.json"), `"diagnostics.globals"`)), callbacks)
	library := rowsOf(t, "lua.md", "| Table |")
	wantSame(t, "the manual's globals", slices.Concat(
		matches("`(\\w+)`", matches(`\| Globals \|(.*)`, testkit.Read(t, "docs/lua.md"))[0]), keysOf(library),
		strings.Fields("state input game init update snapshot"),
	), real["_G"])
}

func TestTheReferenceAndTheTypesHaveAllOfASwarm(t *testing.T) {
	_, real := listening(t, testkit.Main(`
		local s = game.swarm()
		for name in pairs(s:get(s:add {})) do print("Body", name) end
		local _, complaint = pcall(function() return s.anything end)
		for name in complaint:match("choices are (.*)"):gmatch("%w+") do print("Swarm", name) end`))
	types := testkit.Read(t, "host/internal/starter/windfall.lua")
	wantSame(t, "the typed fields of a body", fieldsOf(t, types, "SwarmBody"), real["Body"])
	wantSame(t, "the typed methods", matches(`function Swarm:(\w+)`, types), real["Swarm"])
	wantSame(t, "the manual's fields of a body", keysOf(rowsOf(t, "swarms.md", "| Field |")), real["Body"])
	wantSame(t, "the manual's methods", keysOf(rowsOf(t, "swarms.md", "| Method |")), real["Swarm"])

	g := gametest.Start(t, testkit.Files("main.lua", matches("(?s)```lua\n(.*?)```", testkit.Read(t, "docs/swarms.md"))[0]), 1, session.Options{})
	g.Step(150)
	if items := g.Scene().Game; len(items[0].Bodies) < 4000 || items[2].Content == "0" {
		t.Errorf("the manual's game has %d sparks, and has caught %s", len(items[0].Bodies), items[2].Content)
	}
}

func TestTheReferenceAndTheTypesHaveEveryEvent(t *testing.T) {
	t.Parallel()
	scripts := gametest.Append(gametest.Shipped(t), "main.lua", `
		local tuning = require "tuning"
		tuning.wave.seconds, tuning.lives = 8, 99
		for _, name in ipairs(events.NAMES) do
			print("NAMES", name)
			events.after(name, function(event)
				print("heard", name)
				for key in pairs(type(event) == "table" and event or {}) do print(name, key) end
			end)
		end
		events.on("step", function()
			if game.tick % 20 > 0 then return end
			local kind, aside = game.tick % 60 == 0 and "leaf" or "burr", game.tick % 100 == 0 and 300 or 0
			objects.drop { kind = kind, x = state.basket.x + aside }.y = state.basket.y - 1
			objects.drop { kind = "apple", x = 0, on_path = true }
		end)
		events.on("hitboxes", function(items) items[1] = { text = "heard", x = 0, y = 0 } end)`)
	g, real := listening(t, scripts)
	g.Step(100)
	testkit.Must(t, g.Reload(vm.Compile(scripts)))
	if boxes := g.Hitboxes(); len(boxes) > 1 && boxes[0].Content == "heard" {
		real["heard"] = append(real["heard"], "hitboxes")
	}
	state := g.Summary().State.(map[string]any)
	g.Step(10_000)

	source, events := sourceOf(t, "events"), rowsOf(t, "rules.md", "| Event |")
	wantSame(t, "the events that came", real["heard"], real["NAMES"])
	wantSame(t, "the manual's events", keysOf(events), real["NAMES"])
	wantSame(t, "the typed listeners", fieldsOf(t, source, "Listeners"), real["NAMES"])
	wantSame(t, "the overloads", matches(`"(\w+)"`, strings.Join(matches(`@overload (.*)`, source), " ")), real["NAMES"])
	for _, name := range strings.Fields("rest catch miss deflect pass hit bank bonus pick finish draw") {
		class := matches(`---@field `+name+`\? fun\(\w+: (\w+)`, source)[0]
		types := source + sourceOf(t, "path") + testkit.Read(t, "host/internal/starter/windfall.lua")
		wantSame(t, "the typed fields of "+name, fieldsOf(t, types, class), real[name])
		wantSame(t, "the manual's fields of "+name, quoted(events[name]), real[name])
	}

	parts := rowsOf(t, "rules.md", "| In `state` |")
	wantAmong(t, "the manual's parts of state", keysOf(parts), keysOf(state))
	for _, part := range []string{"basket", "wave", "tally"} {
		wantAmong(t, "the manual's fields of "+part, quoted(parts[part]), keysOf(state[part].(map[string]any)))
	}
	wantAmong(t, "the manual's fields of an object", quoted(parts["objects"]), append(real["drop"], "gone"))
}

func TestTheReferenceHasEveryAsset(t *testing.T) {
	assets := gametest.Assets(t)
	wantSame(t, "the manual's assets", quoted(after(t, testkit.Read(t, "docs/rules.md"), "| Kind | Names")),
		append(assets.Names(pack.Sprites), assets.Names(pack.Sounds)...))
}

func TestTheReferenceHasEveryFunctionOfTheModulesThatItNames(t *testing.T) {
	notForMods := strings.Fields(`events.on_all waves.init waves.next waves.update path.init path.is_in_the_way objects.init objects.update objects.forget_lost_kinds
		basket.init basket.update basket.measure score.init score.extend_streak effects.init effects.update`)
	documented := keysOf(rowsOf(t, "rules.md", "| Function |"))
	scripts, list := gametest.Shipped(t), `for name in pairs(require "kinds") do print("kinds", name) end`
	for _, module := range matches(`(\w+)\.`, strings.Join(documented, " ")) {
		list += strings.ReplaceAll(` for name, f in pairs(require "M") do if type(f) == "function" then print("functions", "M." .. name) end end`, "M", module)
	}
	_, real := listening(t, gametest.Append(scripts, "main.lua", list))
	wantSame(t, "the manual's functions", append(documented, notForMods...), real["functions"])
	wantSame(t, "the manual's kinds", quoted(rowsOf(t, "rules.md", "| Module |")["kinds"]), real["kinds"])

	for _, call := range matches("`(\\w+\\.\\w+\\(.*?\\))`", after(t, testkit.Read(t, "docs/rules.md"), "| Function |")) {
		if module, _, _ := strings.Cut(call, "."); module != "events" && !strings.Contains(sourceOf(t, module), "function "+call) {
			t.Errorf("the manual's %s has other parameters", call)
		}
	}
	for thing, class := range map[string]string{"kind": "Kind", "perk": "Perk"} {
		proofread := matches(`"(\w+)"`, matches(strings.ToUpper(thing)+`_FIELDS = (.*)`, sourceOf(t, "proofread"))[0])
		wantSame(t, "the manual's fields of a "+thing, keysOf(rowsOf(t, "rules.md", "| Field of a "+thing)), proofread)
		wantSame(t, "the typed fields of a "+thing, fieldsOf(t, sourceOf(t, thing+"s"), class), proofread)
	}
}
