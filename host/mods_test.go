package host

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/check"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

// These tests put mods over the shipped rules.

func example(name string) string {
	return filepath.Join(testkit.Repository(), "scripts", "examples", name)
}

func modOf(t *testing.T, source string) string {
	return filepath.Join(testkit.WriteAll(t, t.TempDir(), "m.lua", source), "m.lua")
}

func findingsOf(t *testing.T, sources pack.Sources, ticks int) (findings []string) {
	report, err := check.Check(t.Context(), sources.Read(), check.Options{FirstSeed: 1, Seeds: 1, Ticks: ticks})
	testkit.Must(t, err)
	for _, finding := range report.Findings {
		findings = append(findings, fmt.Sprint(finding.Kind, ": ", finding.Err))
	}
	return findings
}

func TestEachExamplePassesItsCheck(t *testing.T) {
	entries, err := os.ReadDir(example(""))
	testkit.Must(t, err)
	for _, entry := range entries {
		sources := builtinSources(example(entry.Name()))
		switch entry.Name() {
		case pack.IgnoreMarker:
			continue
		case "bricks", "rain":
			sources.Rules, sources.Named = pack.Folder{Dir: example(entry.Name())}, nil
		}
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			if findings := findingsOf(t, sources, 600); findings != nil {
				t.Error(findings)
			}
		})
	}
}

func TestTheExamplesStackAndDoWhatTheySay(t *testing.T) {
	t.Parallel()
	var sounds []string
	mods := []string{example("big_basket.lua"), example("juggler"), example("plums"), example("sprint"), modOf(t, `
		local events = require "events"
		events.on("init", function() state.perks, state.doubled = { "juggler" }, 0 end)
		events.after("catch", function(catch)
			if catch.object.kind == "plum" and catch.value >= 60 then state.doubled = state.doubled + 1 end
		end)
		events.on("deflect", function(deflect) deflect.blocked = false end)
		events.on("step", function()
			if game.tick == 600 then require("objects").drop { kind = "burr", x = state.basket.x }.y = state.basket.y - 1 end
		end)`)}
	program := vm.Compile(shipped(t, mods...))
	g := play(t, shipped(t), 1, session.Options{Bot: true, Play: func(s scene.Sound) { sounds = append(sounds, s.Name) }})
	testkit.Must(t, g.Start(program, rules.Setup{Seed: 1, Mode: "sprint"}))
	g.steps(4000)
	g.want(numbers{"basket.width": 220, "lives": 1, "wave.number": 1, "tally.hit": 1})
	if end := g.Progress(); end.Title != "Time!" || !strings.Contains(end.Summary, "5 seconds lost") {
		t.Errorf("the sprint ended as %+v", end)
	}
	if g.number("doubled") == 0 || !slices.Contains(sounds, "plop") || strings.Join(program.Mods(), " ") != "big_basket plums juggler sprint m" {
		t.Errorf("%v plums paid double, under %v", g.number("doubled"), program.Mods())
	}
}

func TestTheBricksAreAWholeGame(t *testing.T) {
	t.Parallel()
	scripts, err := pack.Folder{Dir: example("bricks")}.ReadScripts()
	testkit.Must(t, err)
	g := play(t, scripts, 1, session.Options{Bot: true})
	if g.steps(20_000); g.Progress().Title != "All clear!" {
		t.Errorf("the bot's game ended as %+v", g.Progress())
	}
}

func TestTheRainInASwarmFallsAsInTables(t *testing.T) {
	t.Parallel()
	// Until the first drop that was sent back lands again, both have drawn the same numbers for the same drops.
	const drops, steps = 3000, 120
	caught := func(scene string) any {
		g := play(t, testkit.Files("main.lua", rain(t, scene, drops)), 1, session.Options{})
		g.steps(steps)
		summary, err := g.Summarize()
		testkit.Must(t, err)
		return summary.State.(map[string]any)["caught"]
	}
	if got, want := caught(rainInASwarm), caught(rainInTables); got != want || want == 0.0 {
		t.Errorf("it caught %v, want %v", got, want)
	}
}

const (
	rainInTables = "host/internal/vm/testdata/rain.lua"
	rainInASwarm = "scripts/examples/rain/main.lua"
)

func rain(t testing.TB, scene string, drops int) string {
	return regexp.MustCompile(`(local DROPS.*?= )\d+`).ReplaceAllString(testkit.Read(t, scene), fmt.Sprint("${1}", drops))
}

func TestAModMayGoAtAnyMoment(t *testing.T) {
	t.Parallel()
	// Its things are always ripening, falling, carried, owned or on offer.
	const trusting = `require("events").on("measure", function()
		for _, object in ipairs(state.objects) do assert(require("kinds")[object.kind]) end
	end)`
	with := vm.Compile(shipped(t, modOf(t, `
		local perks, tuning, path = require "perks", require "tuning", require "path"
		require("kinds").fig = { role = "fruit", radius = 600, value = 1, sprite = "pear" }
		require("patterns").figs = function() path.fruit(path.x()) path.anywhere("fig", path.x(), 0.3) end
		for name in pairs(perks) do perks[name] = nil end
		for i = 1, 6 do perks["fig" .. i] = { on = { step = function() end } } end
		tuning.wave.seconds, tuning.draft.seconds = 6, 1
		for _, wave in ipairs(tuning.waves) do wave.patterns = { "figs" } end`)))
	without := vm.Compile(shipped(t, modOf(t, trusting)))
	g := play(t, with.Files(), 1, session.Options{Bot: true, KeepHistory: true, Warn: func(err error) { t.Error(err) }})
	g.steps(900)
	g.want(numbers{"perks": 2})
	g.Commit()
	assets := shippedAssets(t)
	for tick := 890; tick > 0; tick -= 37 {
		g.Seek(tick)
		g.PlayOn()
		testkit.Must(t, g.Reload(without))
		for range 8 {
			for _, item := range append(g.Hitboxes(), g.Scene().Game...) {
				if builtIn, _ := assets.Origin(pack.Sprites, item.Content); item.Kind == scene.Sprite && !builtIn {
					t.Fatalf("after tick %d, the sprite %q is drawn", tick, item.Content)
				}
			}
			g.steps(15)
		}
	}
}

func TestWhatAModSetsAsItLoadsReachesEveryRule(t *testing.T) {
	g := play(t, shipped(t, modOf(t, `
		local tuning, events = require "tuning", require "events"
		table.insert(tuning.waves, tuning.waves[1])
		tuning.waves[1].title = nil
		require("palette").skies[1][1] = "#010203"
		events.on("init", function() state.lives, state.extra = 7, 8 end)
		events.on("measure", function(basket) basket.width = state.extra end)
		events.on("wave", function() state.extra = state.extra + 1 end)`)), 1, session.Options{})
	g.steps(1)
	g.want(numbers{"lives": 7, "basket.width": 9})
	items := g.Scene().Game
	if items[0].Top != (color.NRGBA{1, 2, 3, 255}) || !slices.ContainsFunc(items, func(i scene.Item) bool { return strings.HasPrefix(i.Content, "Wave 1/7") }) {
		t.Errorf("got %v", items)
	}
}

func TestAModeCanTakeAButtonHoldAWaveAndEndTheRun(t *testing.T) {
	scripts := shipped(t, modOf(t, `
		local events, objects, tuning, waves = require "events", require "objects", require "tuning", require "waves"
		require("modes").add { name = "harvest", waves = 5 }
		require("patterns").idle = function() require("path").anywhere("leaf", 90) end
		tuning.waves[1].seconds, tuning.waves[1].patterns, tuning.wave.seconds, tuning.draft.seconds = math.huge, { "idle" }, 1, 0
		events.define("fire")
		events.emit("fire", {})
		require("perks").gun = { on = { fire = function(shot) shot.power = 7 end } }
		events.on("init", function() state.perks, state.ends = { "gun" }, 0 end)
		events.on("input", function(input)
			if not input.pressed.primary then return end
			input.pressed.primary = false
			objects.drop { kind = "apple", x = 640, y = 609, power = events.emit("fire", {}).power }
		end)
		events.after("catch", function(catch) state.power = catch.object.power end)
		events.on("wave_end", function() state.ends = state.ends + 1 end)
		events.on("step", function()
			if game.tick == 100 or game.tick == 101 then objects.hurt {} end
			if game.tick == 200 then waves.clear() elseif game.tick == 250 then waves.finish() end
		end)
		events.on("draw", function(layers) table.insert(layers.notes, "a note") end)`))
	g := play(t, scripts, 1, session.Options{})
	for range 2 {
		g.input.Pressed.Primary = true
		g.steps(5)
	}
	g.want(numbers{"basket.load": 2, "power": 7, "score": 0})
	g.steps(189)
	g.want(numbers{"lives": 2, "ends": 0, "lesson.shown": 0})
	shown := func(text string) bool {
		return slices.ContainsFunc(g.Scene().Game, func(item scene.Item) bool { return item.Content == text })
	}
	if !shown("Wave 1/5") || !shown("a note") || g.number("tally.drop") > 8 {
		t.Errorf("after %v drops, the picture is %v", g.number("tally.drop"), g.Scene().Game)
	}
	g.steps(500)
	if g.want(numbers{"ends": 1, "wave.number": 2}); g.Progress().Tick != 310 || g.Progress().Title != "Harvest home!" {
		t.Errorf("it ended as %+v", g.Progress())
	}
}

func TestWhatAKindOrAWaveLacksIsNamedAtOnce(t *testing.T) {
	for source, want := range map[string]string{
		`require("kinds").fig = { role = "fruit" }`:            "kinds.fig needs the key radius",
		`table.insert(require("tuning").waves, { speed = 1 })`: "tuning.waves[7] needs the key gap",
	} {
		_, _, err := rules.Start(vm.Compile(shipped(t, modOf(t, source))), rules.Setup{Mode: rules.DefaultMode}, nil)
		testkit.WantError(t, err, want, "mods in use: m")
	}
}

// These were written from the manual alone, and are kept without their assets. They must work in every release: change none.
func TestModsForTheFirstAPIStillWork(t *testing.T) {
	t.Parallel()
	mods, err := filepath.Glob(filepath.Join(testkit.Repository(), "host", "testdata", "mods", "*"))
	testkit.Must(t, err)
	for _, finding := range findingsOf(t, builtinSources(mods...), 500) {
		if !strings.HasPrefix(finding, "asset: ") {
			t.Error(finding)
		}
	}
	g := play(t, shipped(t), 1, session.Options{Bot: true})
	testkit.Must(t, g.Start(vm.Compile(shipped(t, mods...)), rules.Setup{Seed: 1, Mode: "siege"}))
	g.steps(5000)
	if end := g.Progress(); !strings.Contains(end.Summary, "crows downed") || g.number("wave.number") != 3 {
		t.Errorf("the siege ended as %+v", end)
	}
}

func TestSkippedSecondsDropNothing(t *testing.T) {
	g := play(t, shipped(t, modOf(t, `require("events").on("step", function()
		if game.tick == 60 then state.wave.clock = state.wave.clock + 15 end
	end)`)), 1, session.Options{})
	if g.steps(180); g.number("tally.drop") < 2 || g.number("tally.drop") > 6 {
		t.Errorf("%v things dropped in three seconds", g.number("tally.drop"))
	}
}

func TestTheBotPicksAModsPerk(t *testing.T) {
	g := play(t, shipped(t, modOf(t, `require("perks").mine = {}
		require("events").on("init", function() state.draft = { offers = { "wide", "deep", "mine" }, marked = 1, pushed = 0, age = 0, deaf = 0.5 } end)
		require("events").after("pick", function(pick) state.picked = #pick.perk end)`)), 1, session.Options{Bot: true})
	g.steps(120)
	g.want(numbers{"picked": 4, "perks": 1})
}

func TestASlipIsPointedOutAtItsLine(t *testing.T) {
	const preamble = `local tuning, events, kinds, perks, path = require "tuning", require "events", require "kinds", require "perks", require "path"` + "\n"
	for slip, want := range map[string]string{
		`tuning.basket.sped = 1`:                                     `"sped"; did you mean "speed"?`,
		`tuning.basket.lives = 1`:                                    `"lives"; the choices are capacity, dash,`,
		`tuning.live = 1`:                                            `did you mean "lives"?`,
		`tuning.baskett = { speed = 1 }`:                             `did you mean "basket"?`,
		`tuning.waves[2].burr = 1`:                                   `key of tuning.waves[2] called "burr"; did you mean "burrs"?`,
		`tuning.perks.magnet.rnage = 1`:                              `did you mean "range"?`,
		`tuning.kinds.apple.valeu = 1`:                               `did you mean "value"?`,
		`kinds.apple.colour = "red"`:                                 `did you mean "color"?`,
		`kinds.apple.role = "fruits"`:                                `did you mean "fruit"?`,
		`kinds.apple.sound = "coins"`:                                `did you mean "coin"?`,
		`events.on("cacth", print)`:                                  `did you mean "catch"?`,
		`perks.x = { on = { cach = print } }`:                        `did you mean "catch"?`,
		`perks.x = { icon = "perk_wid" }`:                            `did you mean "perk_wide"?`,
		`table.insert(tuning.waves[6].patterns, "zigzga")`:           `did you mean "zigzag"?`,
		`events.on("rest", function() path.anywhere("aple", 1) end)`: `did you mean "apple"?`,
		`require("modes").add { name = "harvest", wave = 2 }`:        `did you mean "waves"?`,
		`perks.x = { bank = print }`:                                 `key of perks.x called "bank"; the choices are icon, on, text, title`,
		`events.on("catch", function(catch) catch.points = 1 end)`:   `event catch called "points"; the choices are object, value`,
		`function never() game.shaek(1) end`:                         `field of game called "shaek"; did you mean "shake"?`,
		`function never() return input.pressed.up end`:               `"up"; the choices are primary, secondary`,
		`state.n = 0`:               `state.n is set while the scripts load`,
		`require "effect"`:          `did you mean "effects"?`,
		`require "chilli"`:          `name that under needs`,
		`events:on("catch", print)`: `with a dot`,
		`events.on("draw", function(l) l.hud[1] = { shape = "rect", x = 1, y = 1, width = 1, h = 1 } end)`: `w must be a finite number`,
		`events.on("step", function() require("effects").burst({}, 1) end)`:                                `a place must have an x and a y`,
		`game.speed = 2 function never(t) return game.speed, t.game.widht, game.level end`:                 "",
		`tuning.mine, kinds.apple.juice, tuning.waves[2].seconds = { a = 1 }, 2, 3`:                        "",
	} {
		t.Run(slip, func(t *testing.T) {
			t.Parallel()
			switch findings := findingsOf(t, builtinSources(modOf(t, preamble+slip)), 250); {
			case want == "" && findings == nil:
			case len(findings) != 1 || want == "" || !strings.Contains(findings[0], "[m] m.lua:2") || !strings.Contains(findings[0], want):
				t.Errorf("got %q, want %q", findings, want)
			}
		})
	}
}

func TestTheManualsModWrapsAnyRules(t *testing.T) {
	sources := builtinSources(modOf(t, firstExample(t, "mods.md")))
	sources.Rules = pack.Folder{Dir: example("bricks")}
	g := play(t, sources.Read().Scripts, 1, session.Options{})
	if g.steps(7); g.Scene().Game[len(g.Scene().Game)-1].Content != "7" {
		t.Errorf("got %v", g.Scene().Game)
	}
}

func TestADroppedModAndItsAssetsAreLive(t *testing.T) {
	d, mod := newDesktop(t), filepath.Join(t.TempDir(), "my möd")
	d.save("main.lua", mainLua(`function update() game.play("beep") print("playing") end`))
	d.save("assets/dot.png", testkit.PNG(t, 9, 9, color.Black))
	testkit.WriteAll(t, mod, "main.lua", `function snapshot() return { { sprite = "dot", x = 300, y = 600 } } end`,
		"assets/dot.png", testkit.PNG(t, 40, 40, color.RGBA{G: 255, A: 255}))
	d.play()
	d.awaitText(&d.stderr, `sound "beep": there is no such`)
	d.drop(mod)
	d.awaitColor(color.RGBA{G: 255}, true)

	// By renaming, so that however slow the machine is, the game sees each file only whole.
	replace := func(file, content string) {
		testkit.WriteAll(t, mod, "saving", content)
		testkit.Must(t, os.Rename(filepath.Join(mod, "saving"), filepath.Join(mod, "assets", file)))
	}
	replace("dot.png", "half a picture")
	replace("beep.wav", "half a sound")
	d.awaitColor(color.RGBA{R: 255, B: 255}, true)
	d.awaitText(&d.stderr, "[my möd] assets/beep.wav is not a WAV file")
	replace("beep.wav", testkit.Read(t, "assets/tick.wav"))
	replace("dot.png", testkit.PNG(t, 40, 40, color.RGBA{B: 255, A: 255}))
	d.awaitColor(color.RGBA{B: 255}, true)
	testkit.WriteAll(t, mod, "main.lua", `function snapshot() return {} end`)
	d.awaitColor(color.RGBA{B: 255}, false)
	if exit, said := d.close(), d.stderr.String(); exit != 0 || strings.Count(said, "dot.png") != 1 || strings.Count(said, `sound "beep"`) != 2 {
		t.Errorf("exit code %d, after:\n%s", exit, said)
	}
}
