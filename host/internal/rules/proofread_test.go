package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

// wantSlips holds the warnings to the comments of a source. A line that ends in "--> words" must get
// one that has those words, and no other line may get any.
func wantSlips(t *testing.T, pathsAndSources ...string) {
	t.Helper()
	files := testkit.Files(pathsAndSources...)
	program := vm.Compile(files)
	if faults := program.CompileFaults(); faults != nil {
		t.Fatal(faults)
	}
	wanted := map[string]string{}
	for path, source := range files {
		for i, line := range strings.Split(string(source), "\n") {
			if _, words, found := strings.Cut(line, "--> "); found {
				wanted[fmt.Sprintf("%s:%d", path, i+1)] = words
			}
		}
	}
	for _, warning := range Proofread(program, Declaration{}) {
		words, isWanted := wanted[warning.Place.String()]
		if !isWanted || !strings.Contains(warning.Message, words) {
			t.Errorf("got %v\nwant %q", warning.Fault(program), words)
		}
		delete(wanted, warning.Place.String())
	}
	for place, words := range wanted {
		t.Errorf("%s has no warning with %s", place, words)
	}
}

func TestSlipsAreFoundAtTheirLines(t *testing.T) {
	for name, source := range map[string]string{
		"one of each": `local phase = 1
			function init() state.boss = { flash = 0 } end
			function update()
			  game.play("tick", { pich = phase }) --> no option of game.play called "pich"; did you mean "pitch"?
			  if phaze == 2 then state.boss.flash = 1 end --> "phaze" is read but never set; did you mean "phase"?
			  state.boss.flahs = 0.15 --> state.boss.flahs is set but never read; did you mean "flash"?
			end
			function snapshot() return { { shape = "circle", r = 40 + state.boss.flash, x = 640, y = 360, colour = "red" } } end --> "color"?`,

		"items": `
			local theme, colour = { colour = "red" }, "colour" -- colour = 1
			local function fade(item) item.opactiy = 0.5 return item end --> "opacity"?
			local function label(extra)
			  local item = { text = "a", x = 1, y = 1, color = "white" }
			  for key, value in pairs(extra) do item[key] = value end
			  return item
			end
			function init() state.ball = { sprite = "a", x = 1, y = 1 } state.drops = game.swarm() end
			function update() state.ball.prevx = state.ball.x end --> "prev_x"?
			function snapshot()
			  local items = { hidein = "title" } --> "hide_in"?
			  table.insert(items, fade { sprite = "a", x = 1, y = 1 })
			  items[#items + 1] = {
			    shape = "rect", x = 1, y = 1, w = 1, h = 1,
			    colour = theme.colour or colour, --> "color"?
			    prev_X = 1, --> "prev_x"?
			    stroek = 1, --> "stroke"?
			  }
			  return {
			    items, state.ball,
			    { text = 1, x = 1, y = 1, algin = "left" }, --> "align"?
			    { text = 1, x = 1, y = 1, outline_colour = "red" }, --> "outline_color"?
			    { sprit = "a", x = 1, y = 1 }, --> "sprite"?
			    { swarm = state.drops, sprite = "a", faed = 1 }, --> "fade"?
			    label { colour = "red" }, --> "color"?
			  }
			end
			function hitboxes() return { { shape = "circle", r = 1, x = 1, y = 1, strok = 1 } } end --> "stroke"?`,

		"options": `
			local play = game.play
			local function loud(options) play("a", options) end
			game.declare { musci = "a" } --> "music"?
			game.declare { modes = { { name = "a", abuot = "b" } } } --> "about"?
			function update()
			  loud { volme = 1 } --> "volume"?
			  loud { pitch = 1 }
			  game.play("a", { loop = true }) --> the choices are pan, pitch, volume
			  game.finish { score = 1,
			    titel = "a" } --> "title"?
			  game.expect { what = "a", name = "b", among = {}, opne = true } --> "open"?
			  state.drops:add { x = 1, colour = "red" } --> "color"?
			  state.drops:set(1, { lief = 1 }) --> "life"?
			  state.drops:cull { shap = "circle", x = 1, y = 1, r = 1, own = 1 } --> "shape"?
			  state.drops:mvoe(1) --> "move"?
			end
			function init() state.drops = game.swarm() end
			function autoplay() return { pressed = { primry = true } } end --> "primary"?`,

		"globals": `
			local speed = 1
			function helper() end
			function init() state.score = 0 end
			function reloded() end --> "reloaded"?
			function update(delta)
			  if false then helpr() end --> "helper"?
			  print(detla) --> "delta"?
			  for _ in ipars {} do end --> "ipairs"?
			  if sped then end --> "speed"?
			  print(score) --> "state.score"?
			  do local gone = 1 end
			  print(gone) --> "gone" is read but never set
			  print(math.flor(1)) --> "floor"?
			  local keys = input.held
			  print(keys.jump) --> the choices are primary, secondary
			  if keys.primary == flase then end --> "false"?
			  speeed = speed + 1 --> "speeed" is set but never read; did you mean "speed"?
			  total = 0
			  totl = total + 1 --> "total"?
			end`,

		"state": `
			local Boss = game.class("Boss", {})
			Boss.__index = Boss
			function Boss.new() return setmetatable({ health = 1, flash = 0 }, Boss) end
			function Boss:hit()
			  self.helth = self.health - 1 --> self.helth is set but never read; did you mean "health"?
			end
			local function stop(shot) shot.sped = 0 end --> shot.sped is set
			function init() state.boss, state.shots, state.lives, state.a = Boss.new(), {}, 3, { b = { count = 1 } } end
			function update()
			  local boss = state.boss
			  boss:hit()
			  print("flahs", boss.flash) -- boss.flahs
			  boss.flahs = 1 --> "flash"?
			  print(({ flahs = 1 }).flahs)
			  table.insert(state.shots, { speed = 1 })
			  for _, shot in ipairs(state.shots) do stop(shot) print(shot.speed) end
			  if state.a.b.cuont then end --> state.a.b.cuont is read but never set; did you mean "count"?
			  print(state.lives, state.live + 1) --> "lives"?
			  state.a.b.conut = (state.a.b.conut or 0) + state.a.b.count --> "count"?
			  state["lifes"] = 1 --> "lives"?
			  state.a.b.counts = state.a.b.count + 1 --> "count"?
			end`,

		"either of two lines": `
			function init() state.brick = { wroth = 1 } end
			function update() print(state.brick.worth) end --> did you mean "wroth"? Or the slip is at main.lua:2`,

		"a field that may also be set by its key": `
			local defaults = { spin = 0 }
			function init() state.top = { sipn = 1 } end --> "spin"?
			function update(key) state.top[key] = defaults.spin print(state.top.spin) end`,
	} {
		t.Run(name, func(t *testing.T) { wantSlips(t, "main.lua", source) })
	}
}

func TestASlipInAModIsNotBlamedOnTheRules(t *testing.T) {
	wantSlips(t,
		"main.lua", `function init() state.best_streak = 0 state.hero = require("hero").new() end`,
		"hero.lua", `return { new = function() return { shield = 0 } end }`,
		"spare.lua", `print(nothing_loads_this) only_in_spare = 1`,
		"[mods]", "[m] m.lua\n",
		"[m] m.lua", `function update()
			state.best_straek = 1 --> "best_streak"?
			state.best_straek = 2 --> "best_streak"?
			print(state.hero.sheild) --> "shield"?
			print(only_in_spare) --> never set
		end`)
}

func TestHonestScriptsGetNoWarning(t *testing.T) {
	for name, source := range map[string]string{
		"fields of its own": `function snapshot() return { { sprite = "a", x = 1, y = 1, frame = 1, points = 1, layer = 1, blend = 1, vx = 1, id = 1,
			life = 1, size = 1, colors = {}, scale_x = 1, prev_z = 1, px = 1, shade = 1, angles = 1, next = 1, algin = 1, _x = 1, x1 = 1 } } end`,
		"the right field too": `function snapshot() return { { sprite = "a", x = 1, y = 1, color = "red", colour = "rouge" } } end`,
		"one that it reads":   `local function show(e) print(e.colour) return e end function snapshot() return { show { sprite = "a", x = 1, y = 1, colour = 1 } } end`,
		"no item":             `local perk = { text = "a", colour = 1 }`,
		"options that it reads": `local mode = { name = "a", waves = 3 } game.declare { modes = { mode } } print(mode.waves)
			function update() state.result = { score = 1, coins = 2 } game.finish(state.result) end`,
		"probes": `local move, debug_on if love then love.draw() end local unpack = unpack or table.unpack
			cache = cache or {} print(rawget(_G, "other"), DEBUG_ON and 1, type(plugin) == "table" and plugin.x, other ~= nil, game.later and game.later())`,
		"a library's switch": `if with_extras ~= false then print "on" end`,
		"globals among other tables": `local function copy(to, from) for key, value in pairs(from) do to[key] = value end end
			copy(_G, string) copy(_G, {}) print(math.floor(1.5), ("a"):match "a")`,
		"other Luas":       `local function never() return os.clock(), io.open(), loadstring or load, jit.version, table.pack, math.type end`,
		"computed globals": `local level for name, n in pairs { RED = 1 } do _G[name] = n end _G["level" .. 1] = 1 print(RED, level1)`,
		"set through _G":   `_G.first = 1 local G = _G G.second = 2 rawset(_G, "third", 3) print(first, second, third)`,
		"spare globals":    `local speed = 1 SPEED, speeds = 2, {} function draw_star() end function draw_start() end draw_star(speed)`,
		"a wrapped hook":   `local plain = autoplay function autoplay() return plain() end`,
		"twins": `function init() state.p = { x1 = 1, vx = 1, item = 1, time = 1, lives = 1, min_x = 1, posx = 1, best = 1, score = 1 } end
			function update() local p = state.p print(p.x1, p.vx, p.item, p.time, p.lives, p.min_x, p.posx, p.best, p.score)
			p.x2, p.vy, p.items, p.timer, p.lines, p.min_y, p.posy, p.rest, p.scored = 1 print(p.vz, p.x3 or 0, p.times or 0) end`,
		"for the JSON or the host": `function init() state.total, state.ball = 0, { sprite = "a", x = 1, y = 1, prev_x = 1, prevx = 1 } print(state.ball.prevx) end`,
		"computed keys": `function init() state.tally = { match = 0 } end local function count(name) state.tally[name] = 1 end
			function update() count("march") print(state.tally.match, state.tally.march + 1) end`,
		"near names in two tables": `function init() state.a, state.b = { flash = 1 }, { flahs = 1 } print(state.a.flash) end`,
	} {
		t.Run(name, func(t *testing.T) { wantSlips(t, "main.lua", source) })
	}
}

func TestASlipIsFoundAmongManyTables(t *testing.T) {
	var source strings.Builder
	source.WriteString("local function keep(t) table.insert(state.all, t) return t end function init() state.all = {} end\n")
	for i := range 2000 {
		fmt.Fprintf(&source, "function f%d() local t = keep { flash = 1, flush%[1]d = 1 } print(t.flash, t.flush%[1]d) end\n", i)
	}
	source.WriteString("function update() print(ipars) end --> ipairs")
	wantSlips(t, "main.lua", source.String())
}

func TestASlipIsFoundBesideALibraryThatMixesAllTables(t *testing.T) {
	var source strings.Builder
	source.WriteString(`local function merge(to, from) for key, value in pairs(from) do to[key] = merge(to[key] or {}, value) end return to end
		function init() state.score = 0 print(state.score) end
		function update() state.scroe = 1 end --> "score"?
	`)
	for i := range 90 {
		fmt.Fprintf(&source, "function f%d(t) return merge({ a%[1]d = t }, { b%[1]d = {} }).a%[1]d.c end\n", i)
	}
	wantSlips(t, "main.lua", source.String())
}

// A table with a metatable is asked for each field by name, so it can tell which ones the host reads.
func TestTheContractHasTheFieldsThatAreRead(t *testing.T) {
	const spy = `local function spy(t) return setmetatable({}, { __index = function(_, key) print(key) return t[key] end }) end `
	read := func(source string) []string {
		var out Output
		_, err := start(t, spy+source, &out).Autoplay(&out)
		testkit.Must(t, err)
		return slices.Compact(slices.Sorted(slices.Values(out.Lines)))
	}
	listed := slices.Concat(contract().Items.Common, contract().Items.OfLists)
	for kind, fields := range contract().Items.Kinds {
		listed = append(append(listed, kind), fields...)
	}
	for _, shape := range []string{"line", "polygon", "group", "tiles", "paragraph"} {
		listed = append(listed, contract().Items.Shapes[shape]...)
	}
	listed = append(listed, declaredSprites(vm.Compile(nil)).Fields...)
	for _, options := range contract().Options {
		if strings.HasPrefix(options.Function, "game.read_") {
			continue // These need data files, and are tested with them.
		}
		if !strings.HasPrefix(options.Function, swarmPath) && !strings.HasPrefix(options.Function, tileMapPath) {
			listed = append(listed, options.Fields...)
		}
	}
	got := read(`game.play("a", spy {}) game.expect(spy { what = "sound" }) game.expect(spy { name = "a", among = {} })
		game.declare(spy { modes = { spy { name = "test" } } })
		game.declare { aim = true, buttons = { spy { name = "name" } } }
		game.declare { options = { spy { name = "a", default = 1, min = 1, max = 1 } } }
		game.font("mono", spy {}) game.measure("", spy {})
		game.sprite("a", spy {})
		function init() game.finish(spy { score = 1 }) game.music("a", spy {}) game.loop("a", spy {}) end
		function autoplay() return spy { held = spy {}, pressed = spy {}, pointer = spy { x = 1, y = 1 }, players = { spy {} } } end
		function snapshot()
			local list, drops = spy {}, spy { sprite = "a" }
			list[1], list.n, drops.swarm = false, 1, game.swarm()
			print "swarm"
			return { list, drops, spy { text = 1, x = 1, y = 1 },
				spy { shape = "line", points = {} }, spy { shape = "group", items = {}, clip = { 0, 0, 1, 1 } },
				spy { shape = "tiles", map = game.tilemap(1, 1), sheet = "a" },
				spy { shape = "rect", x = 1, y = 1, w = 1, h = 1 }, spy { shape = "circle", x = 1, y = 1, r = 1 } }
		end`)
	if want := slices.Compact(slices.Sorted(slices.Values(listed))); !slices.Equal(got, want) {
		t.Errorf("the host reads\n%v, and the contract has\n%v", got, want)
	}
}

// warningsOf plays some steps, and returns each warning as "line: message".
func warningsOf(t *testing.T, source string) (warnings []string) {
	t.Helper()
	var out Output
	g := start(t, source, &out)
	for range 600 {
		testkit.Must(t, g.Step(input.Step{}, dt, &out))
	}
	for _, warning := range out.Warnings {
		warnings = append(warnings, fmt.Sprintf("%d: %s", warning.Place.Line, warning.Message))
	}
	return warnings
}

func wantWarning(t *testing.T, source, pattern string) {
	t.Helper()
	got := warningsOf(t, source)
	if pattern == "" && got != nil || pattern != "" && (len(got) != 1 || !regexp.MustCompile(pattern).MatchString(got[0])) {
		t.Errorf("%s\ngot %q, want %s", source, got, pattern)
	}
}

func TestAColourOutOf255IsWarnedOfAtItsLine(t *testing.T) {
	const draw = "\nfunction snapshot() return { { text = 1, x = 1, y = 1, color = c } } end"
	for source, want := range map[string]string{
		"local sizes = { 255, 128, 0 }\nlocal c = { 255, 128, 0 }":              `^2: .* for \{ 255, 128, 0 \} write "#ff8000" or \{ 1, 0.5, 0 \}$`,
		"local all = {\n{ 9, 9, 9 },\n{ 255, 0, 0, 0.5 } } local c = all[2]":    `^3: .*"#ff000080"`,
		"local function rgb(r, g, b)\nreturn { r, g, b } end c = rgb(0, 99, 0)": `^2: .*"#006300"`,
		"c = { 1, 0, 0, 128 }":                                      `"#ff000080"`,
		"\ngame.swarm():add { color = { 0, 0, 200 } }":              `^2: .*"#0000c8"`,
		"c = { 1.05, 1.3, -0.1 }":                                   "",
		"c = { 255, 128, 0 } for i = 1, 3 do c[i] = c[i] / 255 end": "",
	} {
		wantWarning(t, source+draw, want)
	}
	if got := start(t, "c = { 255, 128, 0 }"+draw, &Output{}).Items()[0].Top; got.R != 255 || got.G != 255 || got.B != 0 {
		t.Errorf("it is drawn as %v", got)
	}
}

func TestASnapshotThatChangesStateIsWarnedOfAtItsLine(t *testing.T) {
	const setUp = "function init() state.boss, state.list, state.drops = { flash = 0 }, {}, game.swarm() state.drops:add { vx = 1 } end "
	for change, want := range map[string]string{
		"local boss = state.boss\nboss.flash = boss.flash + 1\nprint(1)": `^2: state.boss.flash is changed`,
		"if game.tick > 50 then\nstate.seen = game.tick\nend":            `^2: state.seen `,
		"\ntable.insert(state.list, 1)\nprint(1)":                        `^2: state.list\[1\] `,
		"\nstate.boss = nil\nprint(1)":                                   `^2: state.boss `,
		"\nstate.drops:add {}\nprint(1)":                                 `^2: state.drops `,
		"\nstate.drops:move(1)\nprint(1)":                                `^2: state.drops\[1\]`,
		"math.random() state.boss.flash = 0":                             "",
	} {
		wantWarning(t, setUp+"function snapshot() "+change+" return {} end", want)
	}
}

func TestWarningsChangeNeitherTheStateNorTheInstructions(t *testing.T) {
	const source = `function snapshot() state.n = math.random() return { { text = 1, x = 1, y = 1, color = { 255, 0, game.tick } } } end`
	play := func(out *Output) string {
		g := start(t, source, out)
		for range 100 {
			testkit.Must(t, g.Step(input.Step{}, dt, out))
		}
		saved, err := g.Save()
		testkit.Must(t, err)
		return fmt.Sprint(saved.State.Hash(), " ", g.Instructions())
	}
	var out Output
	if silent, warned := play(nil), play(&out); silent != warned || len(out.Warnings) == 0 {
		t.Errorf("got %s in silence, and %s with %d warnings", silent, warned, len(out.Warnings))
	}
}

func TestASlipIsNotNamedByAPathThatItsTableOnlySeemsToHave(t *testing.T) {
	wantSlips(t, "main.lua", `
		local function keep(owner, value) owner.kept = value end
		local boss = {}
		keep(boss, { evry = 2 }) --> the field "evry" is set but never read; did you mean "every"?
		function init() state.effects = {} keep(state.effects, { every = 1 }) end
		function update() boss.kept.every = boss.kept.every + 1 end`)
}
