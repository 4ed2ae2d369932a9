package docs

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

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
	manual := testkit.Read(t, "docs/reference/rules.md")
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

	for _, call := range firstGroups("`(\\w+\\.\\w+\\(.*?\\))`", blockAfter(t, testkit.Read(t, "docs/reference/rules.md"), "| Function |")) {
		if module, _, _ := strings.Cut(call, "."); module != "events" && !strings.Contains(sourceOf(t, module), "function "+call) {
			t.Errorf("the manual's %s has other parameters", call)
		}
	}
	proofread := firstGroups(`"(\w+)"`, firstGroups(`(?s)KIND_FIELDS = \{(.*?)\}`, sourceOf(t, "proofread"))[0])
	wantSame(t, "the manual's fields of a kind", keysOf(rowsOf(t, "rules.md", "| Field of a kind")), proofread)
	wantSame(t, "the typed fields of a kind", fieldsOf(t, sourceOf(t, "kinds"), "Kind"), proofread)
}

func TestTheSmallestGameMovesItsDot(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", firstExample(t, "games.md")), 1, gametest.Options{})
	g.Input.X = 100
	g.Step(9)
	if x := g.Scene().Game[0].Current.X; x != 700 {
		t.Errorf("the dot is at %v", x)
	}
}

func TestTheManualsAdditionsJoinTheShippedGame(t *testing.T) {
	g := gametest.Start(t, gametest.Append(gametest.Shipped(t), "main.lua", firstExample(t, "rules.md")+`
		tuning.waves[1].patterns = { "plums" }
		events.on("init", function() state.perks = { "jam" } end)
		require("events").after("catch", function(catch)
			if catch.object.kind == "plum" then state.plum = state.plum or catch.value end
		end)
		function bot.play()
			for _, object in ipairs(state.objects) do
				if object.kind == "plum" then return { x = (object.x - state.basket.x) / 20 } end
			end
		end`), 1, gametest.Options{Bot: true})
	g.Step(240)
	g.Want(gametest.Numbers{"plum": 60})
}

func TestTheManualsModWrapsAnyRules(t *testing.T) {
	sources := gametest.Sources(gametest.WriteMod(t, firstExample(t, "mods.md")))
	sources.Rules = pack.Folder{Dir: gametest.Example("games/bricks")}
	g := gametest.Start(t, sources.Read().Scripts, 1, gametest.Options{})
	g.Step(7)
	if g.Scene().Game[len(g.Scene().Game)-1].Content != "7" {
		t.Errorf("got %v", g.Scene().Game)
	}
}
