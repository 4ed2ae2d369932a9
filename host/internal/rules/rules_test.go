package rules

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

const dt = 1.0 / 60

func start(t *testing.T, source string, out *Output) *Game {
	t.Helper()
	g, _, err := Start(vm.Compile(testkit.Main(source)), Setup{Seed: 7, Mode: "test"}, out)
	testkit.Must(t, err)
	return g
}

func wantLines(t *testing.T, out Output, want ...string) {
	t.Helper()
	if !slices.Equal(out.Lines, want) {
		t.Errorf("printed %q, want %q", out.Lines, want)
	}
}

func TestTheContractsFunctionsRunInOrder(t *testing.T) {
	var out Output
	g := start(t, `
		state.stale = true
		local input = input
		function init() print("init", next(state), game.tick, game.seed, game.mode, game.width, game.height) end
		function update(dt)
			print(game.tick, dt * 60, input.x, input.y, input.pointer.x, input.pointer.active, input.held.secondary, input.pressed.primary)
			game.play("ping", { pitch = 2 })
			game.finish { score = 12 }
		end
		function snapshot() print("snapshot") return {} end`, &out)
	step := input.Step{X: -100, Y: 30, Pointer: input.PointerAt(5, 6), Held: input.Buttons{Secondary: true}}
	testkit.Must(t, g.Step(step, dt, &out))

	wantLines(t, out, "init\tnil\t0\t7\ttest\t1280\t720", "snapshot", "1\t1\t-1\t0.3\t5\ttrue\ttrue\tfalse", "snapshot")
	if want := []scene.Sound{{Name: "ping", Volume: 1, Pitch: 2}}; !slices.Equal(out.Sounds, want) {
		t.Errorf("played %v", out.Sounds)
	}
	if got := g.Progress(); got != (Progress{Tick: 1, Finished: true, Score: 12}) {
		t.Errorf("got %+v", got)
	}
}

func TestRulesThatCannotStartSayWhy(t *testing.T) {
	for want, files := range map[string]map[string][]byte{
		"there is no main.lua":                                     testkit.Files("other.lua", ""),
		"does not define the global function init()":               testkit.Files("main.lua", "local function init() end"),
		"does not define the global function snapshot()":           testkit.Main("snapshot = nil"),
		"must define update as a function, but it is 3":            testkit.Main("update = 3"),
		"state must be a table, but it is nil":                     testkit.Main("function init() state = nil end"),
		"state.f is a function":                                    testkit.Main("function init() state.f = ('').gmatch('', '') end"),
		"game.finish cannot be called while":                       testkit.Main("game.finish { score = 1 }"),
		"game.finish takes a table":                                testkit.Main("function init() game.finish(5) end"),
		"score must be a finite number, but it is NaN":             testkit.Main("function init() game.finish { score = 0 / 0 } end"),
		"game.class must be called while the scripts load":         testkit.Main("function init() game.class('A', {}) end"),
		`another class is already called "A"`:                      testkit.Main("game.class('A', {}) game.class('A', {})"),
		"snapshot() must return a list of items, but returned nil": testkit.Main("function snapshot() end"),
	} {
		_, _, err := Start(vm.Compile(files), Setup{}, nil)
		testkit.WantError(t, err, want)
	}
}

func TestMalformedItemsSayWhereAndWhy(t *testing.T) {
	for item, want := range map[string]string{
		`{ sprite = "apple", x = 0 / 0, y = 1 }`:         `x must be a finite number, but it is NaN (not a number, as from 0/0) (in the item with sprite = "apple")`,
		`{ sprite = "a", x = 1, y = 1, prev_y = 1 / 0 }`: "prev_y must be a finite number, but it is inf",
		`{ sprite = "a", x = 1 }`:                        "y must be a finite number, but it is missing",
		`{ sprite = "a", x = "1", y = 1 }`:               `x must be a finite number, but it is "1"`,
		`{ sprite = 3, x = 1, y = 1 }`:                   "sprite must be a name, but it is 3",
		`{ shape = "blob", x = 1, y = 1 }`:               `shape must be "rect" or "circle" or "line" or`,
		`{ shape = "rect", w = 1, x = 1, y = 1 }`:        "h must be a finite number, but it is missing",
		`{ shape = "circle", x = 1, y = 1 }`:             "r must be a finite number, but it is missing",
		`{ text = {}, x = 1, y = 1 }`:                    "text must be a string or a number, but it is a table",
		`{ text = "", x = 1, y = 1, color = "#12" }`:     `color must be "#rrggbb"`,
		`{ text = "", x = 1, y = 1, align = "middle" }`:  `align must be "center" or "left" or "right"`,
		`{ text = "", sprite = "a", x = 1, y = 1 }`:      "an item must have only one of sprite, shape and text",
		`{ spirte = "a", x = 1, y = 1 }`:                 "an item needs one of sprite, shape or text",
		`{ hero = { sprite = "a", x = 1, y = 1 } }`:      `this is no item`,
		`"apple"`: `expected an item or a list, but found "apple"`,
		`{ text = ("x"):rep(200001), x = 1, y = 1 }`: "there are more than 200000 bytes of text",
	} {
		_, _, err := Start(vm.Compile(testkit.Main("\nfunction snapshot() return { {}, { "+item+" } } end")), Setup{}, nil)
		testkit.WantError(t, err, "main.lua:2: snapshot()[2][1]: "+want)
	}
}

func TestEndlessSnapshotsAreRefused(t *testing.T) {
	for body, want := range map[string]string{
		"local t = {} t[1] = t return t":                          "does one contain itself?",
		"local t = {} for i = 1, 60 do t = { t, t } end return t": "more than 500000 items",
	} {
		_, _, err := Start(vm.Compile(testkit.Main("function snapshot() "+body+" end")), Setup{}, nil)
		testkit.WantError(t, err, want)
	}
}

// The tests of vm list the rest of what scripts can reach.
func TestTheContractAddsOnlyItsOwnGlobals(t *testing.T) {
	const list = `
		local function walk(path, t)
			for name, value in pairs(t) do
				if type(value) == "table" and value ~= _G then walk(path .. name .. ".", value) else print(path .. name) end
			end
			assert(getmetatable(t) == nil or t == game)
		end
		walk("", _G)`
	var bare []string
	m := vm.New(vm.Compile(testkit.Main(list)), 1, func(line string) { bare = append(bare, line) })
	testkit.Must(t, m.Protect(func() error {
		m.Require("main")
		return nil
	}))
	var out Output
	start(t, list, &out)
	out.Lines = slices.DeleteFunc(out.Lines, func(line string) bool { return slices.Contains(bare, line) })
	wantLines(t, out, strings.Fields(`game.binding game.cached game.class game.declare game.expect game.files game.finish game.font game.from_group game.height game.hint game.inspect game.loop game.measure game.mode game.music game.option game.play game.read_csv game.read_json game.read_text game.read_tiled
		game.save game.seed game.shake game.sprite game.stop game.swarm game.tick game.tilemap game.to_group game.width game.wrap
		input.held.primary input.held.secondary input.pointer.active input.pointer.x input.pointer.y
		input.pressed.primary input.pressed.secondary input.x input.y`)...)
}

func TestAListKeyedByIdsIsDrawnInTheirOrder(t *testing.T) {
	items := start(t, `function snapshot()
		local by_id = { n = 3 }
		for _, id in ipairs { 900, 1, 6e7, 20 } do by_id[id] = { text = id, x = 0, y = 0 } end
		return { by_id }
	end`, nil).Items()
	var got []string
	for _, item := range items {
		got = append(got, item.Content)
	}
	if !slices.Equal(got, []string{"1", "20", "900", "60000000"}) {
		t.Errorf("got %v", got)
	}
}

func TestSnapshotsAreFlattenedBackToFront(t *testing.T) {
	items := start(t, `
		local Coin = { sprite = "coin" }
		function snapshot() return {
			{ { sprite = "a", x = 1, y = 2, prev_y = 0, angle = 3, prev_angle = 1, w = "mine", size = {} }, false, nil, { n = 0 } },
			setmetatable({ x = 5, y = 6 }, { __index = Coin }),
			{ shape = "circle", r = 4, x = 0, y = 0, color = "#f80", bottom_color = { 0, 0, 1 }, opacity = 0.5 },
			{ text = 0.1 + 0.2, x = 0, y = 0, align = "right", font = "mono", color = "Red" },
		} end`, nil).Items()
	if len(items) != 4 {
		t.Fatalf("got %+v", items)
	}
	if got := items[0]; got.Content != "a" || got.Previous != (scene.Pose{X: 1, Angle: 1, Scale: 1}) || got.Current != (scene.Pose{X: 1, Y: 2, Angle: 3, Scale: 1}) {
		t.Errorf("the sprite is %+v", got)
	}
	if got := items[1]; got.Content != "coin" || got.Previous != got.Current {
		t.Errorf("the instance is %+v", got)
	}
	if got := items[2]; got.Kind != scene.Circle || got.W != 8 || got.Top != (color.NRGBA{255, 136, 0, 128}) || got.Bottom != (color.NRGBA{0, 0, 255, 128}) {
		t.Errorf("the circle is %+v", got)
	}
	if got := items[3]; got.Content != "0.3" || got.Align != scene.Right || got.Font != scene.Mono || got.Top != (color.NRGBA{255, 0, 0, 255}) {
		t.Errorf("the text is %+v", got)
	}
}

func TestAutoplayIsQuantisedAndLeavesTheRunAlone(t *testing.T) {
	g := start(t, `function autoplay()
		return { x = 7, y = 0.123 + math.random() * 0, pressed = { primary = true }, pointer = { x = 1.6, y = 2 } }
	end`, nil)
	before, _ := g.Save()
	got, err := g.Autoplay(nil)
	testkit.Must(t, err)
	primary := input.Buttons{Primary: true}
	if want := (input.Step{X: 100, Y: 12, Pointer: input.PointerAt(2, 2), Held: primary, Pressed: primary}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if after, _ := g.Save(); after.State.Hash() != before.State.Hash() {
		t.Error("autoplay's random numbers changed the run")
	}

	for source, want := range map[string]string{
		"":                                 "does not define the global function autoplay()",
		"function autoplay() return 1 end": "autoplay() must return a table",
		"function autoplay() return { x = 0 / 0 } end":   "x must be a finite number",
		"function autoplay() return { held = true } end": "held must be a table",
	} {
		_, err := start(t, source, nil).Autoplay(nil)
		testkit.WantError(t, err, want)
	}
}

func TestRestoreKeepsAliasesAndUndoesItsSnapshot(t *testing.T) {
	g := start(t, `
		local Vec = game.class("Vec", { __index = { name = "vec" } })
		local cached = state
		function init() state.v = setmetatable({}, Vec) state.held = input.held state.shots = 0 end
		function update() print(cached == state, state.v.name, state.held.primary, state.shots) end
		function snapshot() state.shots = state.shots + 1 return {} end`, nil)
	saved, err := g.Save()
	testkit.Must(t, err)
	restored, err := g.Rules().Restore(saved)
	testkit.Must(t, err)
	var out Output
	testkit.Must(t, restored.Step(input.Step{Held: input.Buttons{Primary: true}}, dt, &out))
	wantLines(t, out, "true\tvec\ttrue\t1")
}
