package check

import (
	"encoding/json"
	"image/color"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm"
)

// costly spends millions of instructions in next to no time.
const costly = `local long = ("x"):rep(64e5) local function spend(millions) for _ = 1, 10 * millions do long:find("y", 1, true) end end `

func checkSource(t *testing.T, source string, morePathsAndContents ...string) Report {
	t.Helper()
	dir := testkit.WriteAll(t, t.TempDir(), append(morePathsAndContents, "main.lua", string(testkit.Main(source)["main.lua"]))...)
	embedded := fstest.MapFS{"assets/apple.png": {Data: []byte(testkit.PNG(t, 1, 1, color.Black))}}
	report, err := Check(t.Context(), pack.Sources{Embedded: embedded, Rules: pack.Folder{Dir: dir}}.Read(), Options{FirstSeed: 1, Seeds: 2, Ticks: 600})
	testkit.Must(t, err)
	return report
}

func wantOneFinding(t *testing.T, report Report, kind Kind, parts ...string) Finding {
	t.Helper()
	if len(report.Findings) != 1 || report.Findings[0].Kind != kind {
		t.Fatalf("want one finding of the kind %s, got %v", kind, report.Findings)
	}
	testkit.WantError(t, report.Findings[0].Err, parts...)
	return report.Findings[0]
}

func TestEachMistakeIsOneFinding(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		kind   Kind
		want   string
	}{
		"the last player's button": {`game.declare { players = 4, buttons = { { name = "jump" } } }
			function update() if input.players[4].pressed.jump then error("boom") end end`, Fault, "main.lua:2: boom"},
		"a counter":            {"\nlocal n = 0\nfunction update() n = n + 1 state.n = n end", HiddenState, "main.lua:2: the local n changes"},
		"one with no effect":   {"\nfunction update() count = (count or 0) + 1 end", HiddenState, "main.lua:2: the global count changes"},
		"a flag":               {"local done function update() if game.tick == 50 then done = true end end", HiddenState, "the local done"},
		"a flag with effect":   {"local done = false function update() if not done then done, state.n = true, (state.n or 0) + 1 end end", HiddenState, "the local done"},
		"a list":               {"local log = {} function update() log[#log + 1] = game.tick end", HiddenState, "log[1] (in the local log)"},
		"a set":                {"local seen = {} function update() local k = game.tick % 7 state.new = not seen[k] and game.tick or state.new seen[k] = true end", HiddenState, "the local seen"},
		"made by init":         {"function init() rarely_used = {} end", HiddenState, "the global rarely_used"},
		"an alias from init":   {"local p function init() state.p = { x = 0 } p = state.p end function update() p.x = p.x + 1 end", HiddenState, "the local p"},
		"a module's field":     {"local m = require 'm'\nfunction update() m.fall.speed = m.fall.speed + 1 end", HiddenState, "main.lua:2: m.fall.speed (in the module m)"},
		"a closure's":          {"local function counter() local i = 0 return function() i = i + 1 end end local tick = counter() function update() tick() end", HiddenState, "the local i"},
		"a swapped function":   {"local function b() end local phase = function() end function update() phase = game.tick == 9 and b or phase end", HiddenState, "the local phase"},
		"a view's clock":       {"local frame = 0 function snapshot() frame = frame + 1 return { { text = frame, x = 0, y = 0 } } end", HiddenState, "the local frame is outside state, and a game that is restored"},
		"a module's table":     {"local m = require 'm' function init() state.it = m.fall end function update() state.same = state.it == m.fall end", HiddenState, "differently in state.same; a table that was made while loading becomes a copy"},
		"a loaded key":         {"local floor, red = {}, {} function init() state.ink, state.solid = red, { [floor] = true } end function update() state.stands = state.solid[floor] end", HiddenState, "store its name: floor, red"},
		"an iterator in state": {"\nfunction update() state.f = game.tick == 77 and ('').gmatch('', '') or nil end", Unsavable, "main.lua:2: state.f is a function"},
		"one from init":        {"function init() state.v = ('').gmatch('', '') end", Unsavable, "state.v is a function"},
		"a snapshot that sets": {"function snapshot()\nif game.tick == 77 then state.shown = true end\nreturn {} end", Snapshot, "main.lua:2: state.shown is changed"},
		"a misspelt global":    {"local phase\nfunction never() return phaze end", UnknownName, `main.lua:2: the global "phaze"`},
		"a bot that plays":     {"\nfunction autoplay() if game.tick == 99 then state.cheat = 1 end end", Autoplay, "main.lua:2: autoplay() changes state.cheat"},
		"a bot that counts":    {"local n = 0 function autoplay() n = n + 1 end", Autoplay, "autoplay() changes the local n"},
		"a drawn sprite":       {"local name = 'aple'\nfunction snapshot() return { { sprite = name, x = 0, y = 0 } } end", Asset, `main.lua:1: sprite "aple": there is no such .png, .jpg or .jpeg file in assets; did you mean "apple"?`},
		"a sound never played": {"function never()\ngame.play('boom') end -- game.play('comment')", Asset, `main.lua:2: sound "boom"`},
		"one in a long string": {"function never()\ngame.play [=[boom]=] end", Asset, `main.lua:2: sound "boom"`},
		"the music":            {"game.declare { music = 'tune' }", Asset, `sound "tune"`},
		"music never chosen":   {"function never()\ngame.music('boss', { fade = 1 }) end", Asset, `main.lua:2: sound "boss": there is no such .wav, .ogg or .mp3`},
		"a loop never started": {"function never()\ngame.loop 'gusts' end", Asset, `main.lua:2: sound "gusts"`},
		"music worked out":     {"function update() game.music('level' .. 2) end", Asset, `sound "level2"`},
		"a loop worked out":    {"function update() game.loop('hum' .. 2) end", Asset, `sound "hum2"`},
		"an option of a loop":  {"function never(name)\ngame.loop(name, { pich = 2 }) end", UnknownName, `main.lua:2: there is no option of game.loop called "pich"`},
		"an unexpected name":   {"function update()\ngame.expect { what = 'tool', name = 'raek', among = { 'rake' } } end", UnknownName, `main.lua:2: there is no tool called "raek"; did you mean "rake"?`},
		"a slow step":          {costly + "\nfunction snapshot() spend(2) return {} end", Costly, "main.lua:2: 15 steps took 2000"},
		"a fault at load":      {"\nerror 'boom'", Fault, "main.lua:2: boom"},
		"a syntax error":       {"\nx =", Fault, "main.lua:2: syntax error"},
		"a fault in reloaded":  {"function reloaded() error 'boom' end", Fault, "boom"},
		"a fault in hitboxes":  {"function hitboxes() return { 5 } end", Fault, "hitboxes()[1]: expected an item"},
		"a fault in one mode":  {"game.declare { modes = { { name = 'a' }, { name = 'b' }, { name = 'c' } } } assert(game.mode ~= 'c')", Fault, "assertion failed"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantOneFinding(t, checkSource(t, c.source, "m.lua", "return { fall = { speed = 1 } }"), c.kind, c.want)
		})
	}
}

func TestAColourOutOf255IsOneHintAndNoFinding(t *testing.T) {
	report := checkSource(t, "function hitboxes() return {\n{ text = 1, x = 0, y = 0, color = { 255, game.tick, 0 } } } end")
	if len(report.Findings) > 0 || len(report.Hints) != 1 {
		t.Fatalf("got %v", report)
	}
	testkit.WantError(t, report.Hints[0].Err, "main.lua:2: a colour's numbers go from 0 to 1")
}

func TestTheJSONOfAFaultHasItsLocals(t *testing.T) {
	encoded, err := json.Marshal(checkSource(t, "function update() local speed\nstate.x = speed * 2 end"))
	testkit.Must(t, err)
	if !strings.Contains(string(encoded), `"locals":[{"name":"speed","value":"nil"}]`) {
		t.Errorf("got %s", encoded)
	}
}

func TestAHugeStateIsStillPlayed(t *testing.T) {
	report := checkSource(t, `function init() state.text = ("x"):rep(8e6) end function update() assert(game.tick < 5, "early") end`)
	wantOneFinding(t, report, Fault, "early")
}

func TestFilesThatNothingUsesAreCheckedToo(t *testing.T) {
	wantOneFinding(t, checkSource(t, "", "assets/cut.png", "\x89PNG"), Asset, "assets/cut.png is damaged")
	wantOneFinding(t, checkSource(t, "", "spare.lua", "x ="), Fault, "spare.lua:1")
}

func TestSoundHabitsAreNoFinding(t *testing.T) {
	for name, source := range map[string]string{
		"a scratch value":      "local at = { x = 0 } function update() at.x = game.tick state.x = at.x end",
		"a cache that fills":   "local roots = {} function update() local n = game.tick % 400 roots[n] = roots[n] or math.sqrt(n) state.r = roots[n] end",
		"a table built lazily": "local big function update() if game.tick % 90 == 0 then big = big or { 1, 2 } state.n = #big end end",
		"a view's pool":        "local pool = {} function snapshot() local n = game.tick % 50 pool[n] = { text = game.tick, x = 0, y = 0 } return { pool[n] } end",
		"a random picture":     "function snapshot() return { { text = 1, x = math.random(9), y = 0 } } end",
		"a random bot":         "function autoplay() return { x = math.random() } end function update() state.x = input.x + math.random() end",
		"a reload that counts": "function reloaded() state.reloads = (state.reloads or 0) + 1 end",
		"NaN and object keys":  "local odd = { nan = 0 / 0, [{}] = 1, [print] = {} } function update() state.n = odd.nan end",
		"a name in parts":      "local s = { sprite = 'app' .. 'le', x = 0, y = 0 } function snapshot() return { s, { sprite = ('%sple'):format('ap'), x = 0, y = 0 } } end",
		"one slow step":        costly + "function update() spend(game.tick == 9 and 2 or 0) end",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if report := checkSource(t, source); len(report.Findings) > 0 || report.Runs[0].Ticks != 600 {
				t.Errorf("got %v", report)
			}
		})
	}
}

func TestAFaultsReplayEndsOnItAndBringsItBack(t *testing.T) {
	for want, source := range map[string]string{
		"far right":             "function update() state.x = (state.x or 0) + input.x assert(state.x < 20 or not input.held.secondary, 'far right') end",
		"the bot broke":         "function autoplay() assert(game.tick < 45, 'the bot broke') end",
		"state.f is a function": "function update() state.pad = ('x'):rep(5000) state.f = game.tick == 77 and ('').gmatch('', '') or nil end",
		"a first step":          "function update() error 'a first step' end",
		"x must be a finite":    "function snapshot() return { { text = 1, x = 1 / (game.tick - 40), y = 0 } } end",
	} {
		report := checkSource(t, source)
		path := filepath.Join(t.TempDir(), "fault.replay")
		if len(report.Findings) != 1 || !report.Findings[0].CanRecord() {
			t.Fatalf("%s: got %v", want, report.Findings)
		}
		testkit.Must(t, report.Findings[0].Record(path))
		history, err := replay.Load(path, path)
		testkit.Must(t, err)
		run, err := timeline.Verify(history, func(int) error { return nil })
		testkit.Must(t, err)
		testkit.WantError(t, run.Reproduce(), want)
		if got := run.Progress().Tick; got != report.Findings[0].Run.Ticks {
			t.Errorf("%s: the replay ends at tick %d, and the run at %d", want, got, report.Findings[0].Run.Ticks)
		}
	}
}

func TestARunThatIsDoneKeepsLittle(t *testing.T) {
	playtests, _, err := plan(vm.Compile(testkit.Main("")), Options{Seeds: 1, Ticks: 6000}, nil)
	testkit.Must(t, err)
	done := playtests[0]
	done.execute(t.Context(), &sharedProfile{})
	if done.run.Ticks != 6000 || done.game != nil || done.inputs != nil || len(done.costs.times) != 100 {
		t.Errorf("after %d ticks it has %d inputs and %d times", done.run.Ticks, len(done.inputs), len(done.costs.times))
	}
}

func TestACheckIsRepeatable(t *testing.T) {
	const source = "local a, b = 0, 0 function update() a = a + input.x b = b + 1 assert(a < 60) end function autoplay() end"
	var reports [2]any
	for i := range reports {
		report := checkSource(t, source)
		report.Cost.MedianMS = 0
		encoded, err := json.Marshal(report)
		testkit.Must(t, err)
		reports[i] = string(encoded)
		if strings.Count(string(encoded), `"kind"`) != 3 {
			t.Errorf("got %s", encoded)
		}
	}
	if !reflect.DeepEqual(reports[0], reports[1]) {
		t.Errorf("got\n%s\nand\n%s", reports[0], reports[1])
	}
}

func TestTheManualStatesTheKindsAndLimits(t *testing.T) {
	stated := manual.Listed(t, "finding-kinds").Names()
	for _, kind := range []Kind{Unreadable, Fault, Unsavable, HiddenState, Autoplay, Snapshot, Asset, UnknownName, Costly} {
		if !slices.Contains(stated, string(kind)) {
			t.Errorf("the manual lacks the kind %s", kind)
		}
	}
	manual.WantLimit(t, "check-step-instructions", MaxStepInstructions)
	manual.WantLimit(t, "check-run-millions", maxWork/1_000_000)
	manual.WantLimit(t, "check-findings", maxFindings)
}

func TestProgressCountsTheRunsInOrder(t *testing.T) {
	var told []int
	options := Options{Seeds: 4, Ticks: 10, Progress: func(done, total int) { told = append(told, done, total) }}
	_, err := Check(t.Context(), pack.Reading{Scripts: testkit.Main("")}, options)
	testkit.Must(t, err)
	if want := []int{0, 4, 1, 4, 2, 4, 3, 4}; !slices.Equal(told, want) {
		t.Errorf("got %v, want %v", told, want)
	}
}
