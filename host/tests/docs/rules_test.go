package docs

import (
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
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
		for _, name in ipairs(events.NAMES) do
			print("NAMES", name)
			events.after(name, function(event)
				for key in pairs(type(event) == "table" and event or {}) do print(name, key) end
			end)
		end
		local function drop_at_rim(kind, aside)
			objects.drop { kind = kind, x = state.basket.x + aside, y = state.basket.y - 1 }
		end
		-- These make the rules emit each event soon, so that the test need not play a whole run.
		local actions = {
			function() drop_at_rim("burr", 300) end,
			function() drop_at_rim("burr", 0) end,
			function() objects.drop { kind = "apple", x = 0, y = game.height, on_path = true } end,
			function() drop_at_rim("apple", 0) end,
			function() score.bonus(1, state.basket) end,
			function() require("bank").cash_in() end,
			function() state.basket.shut = 1 drop_at_rim("apple", 0) end,
			function() require("build").add("magnet") end,
			function() for _ = 1, 4 do require("path").fruit(0) end end,
			waves.finish,
		}
		events.on("step", function()
			if actions[game.tick] then actions[game.tick]() end
		end)`)
	g, actual := startAndCollect(t, scripts)
	g.Step(1)
	state := g.Summary().State.(map[string]any)
	g.Step(300)

	source := sourceOf(t, "events")
	events := manual.Listed(t, "events")
	wantSame(t, "the events that the rules emit", emittedEvents(scripts), actual["NAMES"])
	wantSame(t, "the manual's events", events.Names(), actual["NAMES"])
	wantSame(t, "the typed listeners", fieldsOf(t, source, "Listeners"), actual["NAMES"])
	wantSame(t, "the overloads", firstGroups(`"(\w+)"`, strings.Join(firstGroups(`@overload (.*)`, source), " ")), actual["NAMES"])
	for _, name := range strings.Fields("rest catch miss deflect pass hit appraise bank bonus pick finish draw") {
		class := firstGroups(`---@field `+name+`\? fun\(\w+: (\w+)`, source)[0]
		types := source + sourceOf(t, "path") + sourceOf(t, "bank") + testkit.Read(t, "host/internal/starter/windfall.lua")
		// The rules themselves decide whether a result is practice, after the event.
		typed := slices.DeleteFunc(fieldsOf(t, types, class), func(field string) bool { return field == "practice" })
		wantSame(t, "the typed fields of "+name, typed, actual[name])
		wantSame(t, "the manual's fields of "+name, events.Mentions(name), actual[name])
	}

	parts := manual.Listed(t, "state-fields")
	wantAmong(t, "the manual's parts of state", parts.Names(), keysOf(state))
	for _, part := range []string{"basket", "wave", "tally"} {
		wantAmong(t, "the manual's fields of "+part, parts.Mentions(part), keysOf(state[part].(map[string]any)))
	}
	wantAmong(t, "the manual's fields of an object", parts.Mentions("objects"), append(actual["drop"], "gone"))
}

func TestTheReferenceHasEveryAsset(t *testing.T) {
	assets := gametest.Assets(t)
	listed := manual.Listed(t, "assets").Names()
	prefixes := manual.Listed(t, "asset-prefixes").Names()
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
	functions := manual.Listed(t, "rules-functions")
	documented := functions.Names()
	scripts := gametest.Shipped(t)
	list := `for name in pairs(require "kinds") do if not name:find "^season_" then print("kinds", name) end end`
	for _, module := range firstGroups(`(\w+)\.`, strings.Join(documented, " ")) {
		list += strings.ReplaceAll(` for name, f in pairs(require "M") do if type(f) == "function" then print("functions", "M." .. name) end end`, "M", module)
	}
	_, actual := startAndCollect(t, gametest.Append(scripts, "main.lua", list))
	wantSame(t, "the manual's functions", append(documented, notForMods...), actual["functions"])
	wantSame(t, "the manual's kinds", manual.Listed(t, "kinds").Names(), actual["kinds"])

	for _, function := range functions {
		module, _, _ := strings.Cut(function.Name, ".")
		if module != "events" && !strings.Contains(sourceOf(t, module), "function "+function.Code) {
			t.Errorf("the manual's %s has other parameters", function.Code)
		}
	}
	proofread := firstGroups(`"(\w+)"`, firstGroups(`(?s)KIND_FIELDS = \{(.*?)\}`, sourceOf(t, "proofread"))[0])
	wantSame(t, "the manual's fields of a kind", manual.Listed(t, "kind-fields").Names(), proofread)
	wantSame(t, "the typed fields of a kind", fieldsOf(t, sourceOf(t, "kinds"), "Kind"), proofread)
}

func TestTheSmallestGameMovesItsDot(t *testing.T) {
	g := gametest.Start(t, testkit.Files("main.lua", manual.Example(t, "games-dot")), 1, gametest.Options{})
	g.Input.X = 100
	g.Step(9)
	if x := g.Scene().Game[0].Current.X; x != 700 {
		t.Errorf("the dot is at %v", x)
	}
}

func TestTheManualsAdditionsJoinTheShippedGame(t *testing.T) {
	g := gametest.Start(t, gametest.Append(gametest.Shipped(t), "main.lua", manual.Example(t, "rules-plums")+`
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

func TestTheExamplesForTheShippedRulesDoWhatTheySay(t *testing.T) {
	t.Parallel()
	type numbers = gametest.Numbers
	// The setup runs after init, with no spawner, and may call carry and drop.
	for _, example := range []struct {
		label, mode, setup string
		want               numbers
	}{
		{"rules-tuning", "", `state.speed = require("pace").fall_speed()`, numbers{"lives": 5, "speed": 400}},
		{"rules-kind", "", `state.lives, state.objects[1].y = 1, state.basket.y - 1`, numbers{"lives": 2}},
		{"rules-events", "", `carry(2) drop("burr", 0, 1)`, numbers{"lives_lost": 1, "basket.load": 2}},
		{"rules-draw", "", `state.notes = #events.emit("draw", { back = {}, field = {}, hud = {}, notes = {} }).notes`, numbers{"notes": 1}},
		{"rules-own-event", "", `carry(1) require("bank").cash_in()`, numbers{"score": 20}},
		{"rules-path", "", `state.path.drops = {} require("patterns").lure()`, numbers{"path.drops": 4}},
		{"rules-objects", "", `drop("burr", 200, 400) drop("apple", 300, -100)`, numbers{"tally.drop": 3, "tally.hit": 1}},
		{"rules-bank", "", `carry(6)`, numbers{"tally.bank": 1}},
		{"rules-heap", "", `carry(9) state.basket.heap.lean = 0.9 events.on("heap_pour", function() state.pours = 1 end)`, numbers{"pours": 1}},
		{"rules-loads", "", `carry(1) require("bank").cash_in()`, numbers{"score": 30}},
		{"rules-build", "", `state.perks = { "wide", "deep" } objects.hurt({}) state.found = state.perks[2] == "magnet" and 1`, numbers{"found": 1}},
		{"rules-mode", "dozen", `state.tally.catch = 12 events.on("wave_end", function() state.ends = 1 end)`, numbers{"ends": 1}},
		{"rules-players", "", `carry(1) events.on("step", function() state.value = state.basket.load[1].value end)`, numbers{"value": 10.05}},
		{"rules-effects", "", `drop("apple", 0, 1) function effects.throw(sprite) state[sprite] = 1 end`, numbers{"leaf": 1}},
		{"rules-timer", "", ``, numbers{"tally.drop": 1}},
		{"rules-bot-wrapped", "", `state.y = autoplay().y`, numbers{"y": -1}},
		{"season-practice", "season", ``, numbers{"wave.number": 8, "perks": 2}},
		{"season-half-rent", "season", `tuning.season_mode.waves[1].rent = 4000 state.due = require("season.rent").due()`, numbers{"due": 2000}},
		{"season-fine", "season", `state.score = 7 objects.hurt(state.basket)`, numbers{"season_mode.spent": 7}},
	} {
		t.Run(example.label, func(t *testing.T) {
			// In a file of its own, an example cannot lean on the locals of main.lua.
			scripts := gametest.Append(gametest.Staged(t, example.setup), "main.lua", `require "example"`)
			scripts["example.lua"] = []byte(manual.Example(t, example.label))
			g := gametest.Start(t, scripts, 1, gametest.Options{Mode: example.mode, Warn: func(err error) { t.Error(err) }})
			g.Step(3)
			g.Want(example.want)
		})
	}
}

func TestTheManualsModWrapsAnyRules(t *testing.T) {
	sources := gametest.Sources(gametest.WriteMod(t, manual.Example(t, "mods-wrap")))
	sources.Rules = pack.Folder{Dir: gametest.Example("games/bricks")}
	g := gametest.Start(t, sources.Read().Scripts, 1, gametest.Options{})
	g.Step(7)
	if g.Scene().Game[len(g.Scene().Game)-1].Content != "7" {
		t.Errorf("got %v", g.Scene().Game)
	}
}
