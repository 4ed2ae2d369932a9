package rules

import (
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/vmtest"
)

func startWith(t *testing.T, program *script.Program, setup Setup, out *Output) *Game {
	t.Helper()
	g, _, err := Start(program, setup, out)
	testkit.Must(t, err)
	return g
}

func wantWrites(t *testing.T, g *Game, want string) {
	t.Helper()
	if got := g.Writes().String(); got != want {
		t.Errorf("the run wrote %s, want %s", got, want)
	}
}

func TestWhatIsSavedComesBackExactly(t *testing.T) {
	program := vm.Compile(testkit.Main(`
		local bytes = ""
		for i = 0, 255 do bytes = bytes .. string.char(i) end
		local deep = "\255"
		for _ = 1, 32 do deep = { deep, name = 1 } end
		local shared = { 1 }
		local values = {
			numbers = { 0.1, -0.0, 1 / -math.huge, 2 ^ 53 + 2, 1e308, 5e-324, 1 / 3 }, no = false, empty = { {}, { {} } }, text = "<é\n\0\"",
			holes = { 1, nil, 3 }, mixed = { 1, nil, 3, name = "a", [10] = 4 }, sparse = { [2] = 1, [1e15] = 2 }, deep = deep, twice = { shared, shared },
			keys = { [0] = 1, [-1.5] = 2, [true] = 3, [false] = 4, ["1"] = 5, "6", ["[1]"] = 7, ["[list]"] = { 8 }, [bytes] = 9, [""] = 10, ["[bytes 61]"] = 11, a = 12 },
			bytes = bytes, lookalike = { ["[bytes]"] = "ff" }, ["[3]"] = 1, ["\255"] = 2, [""] = 3, ["[list]"] = { 4 }, ["[bytes]"] = "00",
		}
		local function show(value)
			if type(value) == "number" then return ("%.17g"):format(value) end
			if type(value) ~= "table" then return type(value) .. tostring(value) end
			local parts = { #value }
			for k, v in pairs(value) do parts[#parts + 1] = show(k) .. "=" .. show(v) end
			return "{" .. table.concat(parts, ",") .. "}"
		end
		function init()
			print(show(game.saved) == show(values))
			for key, value in pairs(values) do game.save(key, value) end
		end`))
	var out Output
	first := startWith(t, program, Setup{}, &out)
	second := startWith(t, program, Setup{Saved: first.Writes().String()}, &out)
	wantLines(t, out, "false", "true")
	wantWrites(t, second, "")
}

func TestSavingCopiesAndDeletesAndLeavesTheStartingDataAlone(t *testing.T) {
	var out Output
	g := startWith(t, vm.Compile(testkit.Main(`
		print(game.saved.coins, game.other)
		function init()
			state.bag = game.saved.bag
			state.bag.rope = true
			game.save("bag", state.bag)
			state.bag.later = true
			game.save("coins", nil)
			game.save("never", nil)
			game.save("same", 2)
			game.save("same", 1)
			rawset(game.saved, "coins", 0)
		end
		function update() print(game.saved.coins, next(game.saved.bag)) end`)), Setup{Saved: `{"game":{"coins":5,"bag":{},"same":1}}`}, &out)
	testkit.Must(t, g.Step(input.Step{}, dt, &out))
	wantLines(t, out, "5\tnil", "5\tnil")
	wantWrites(t, g, `{"game":{"bag":{"rope":true},"coins":null}}`)
}

func TestWritesGoWithTheStateThroughARestoreAndAReload(t *testing.T) {
	g := start(t, `function init() game.save("a", 1) end function update() game.save("tick", game.tick) end`, nil)
	testkit.Must(t, g.Step(input.Step{}, dt, nil))
	checkpoint, err := g.Save()
	testkit.Must(t, err)
	testkit.Must(t, g.Step(input.Step{}, dt, nil))

	restored, err := g.Rules().Restore(checkpoint)
	testkit.Must(t, err)
	wantWrites(t, restored, `{"game":{"a":1,"tick":1}}`)
	edited := vm.Compile(testkit.Main(`function init() game.save("a", 2) end function reloaded() game.save("b", 3) end`))
	reloaded, _, err := g.Rules().Reload(edited, checkpoint, nil)
	testkit.Must(t, err)
	wantWrites(t, reloaded, `{"game":{"a":1,"b":3,"tick":1}}`)
}

func TestTheFileOfTheCallingLineSaysWhoseDataItIs(t *testing.T) {
	var out Output
	g := startWith(t, vmtest.Program(`
		listeners = {}
		function keep(key) return game.save(key, game.saved.who) end
		function init() for _, listener in ipairs(listeners) do listener() end end`,
		"[Plums] main.lua", `
			local save, game = game.save, game
			print(game.saved.who)
			listeners[1] = function() return save("tail", game.saved.who) end
			listeners[2] = function() return pcall(game.save, "protected", require("util")()) end
			listeners[3] = function() return keep("helper") end`,
		"[Plums] util.lua", `return function() return game["saved"].who end`,
		"[b] main.lua", `print(game.saved.who) listeners[4] = function() game.save("own", require("plums.util")()) end`,
	), Setup{Saved: `{"game":{"who":"game"},"mods":{"plums":{"who":"plums"}}}`}, &out)
	wantLines(t, out, "plums", "nil")
	wantWrites(t, g, `{"game":{"helper":"game"},"mods":{"b":{"own":"plums"},"plums":{"protected":"plums","tail":"plums"}}}`)
}

func TestWhatCannotBeSavedIsAFaultThatNamesIt(t *testing.T) {
	for call, want := range map[string]string{
		`game.save("a", { b = { 1, print } })`:                            "main.lua:1: game.save: a.b[2] is a function",
		`game.save("a b", 0 / 0)`:                                         `["a b"] is NaN`,
		`game.save("a", { x = math.huge })`:                               "a.x is inf",
		`game.save("a", { game.swarm() })`:                                "a[1] is a swarm",
		`game.save("a", { [{}] = 1 })`:                                    "a has a table as a key",
		`game.save("a", { [math.huge] = 1 })`:                             "a has inf as a key",
		`game.save("a", { setmetatable({}, {}) })`:                        "a[1] has a metatable",
		`local t = {} t.me = { t } game.save("a", t)`:                     "a.me[1] is a table that holds itself",
		`local t = 1 for _ = 1, 33 do t = { t } end game.save("a", t)`:    "more than 32 tables deep",
		`local t = 1 for _ = 1, 30 do t = { t, t } end game.save("a", t)`: "a takes the saved data past its limit of 1 MiB",
		`game.save("a", ("\0"):rep(200000))`:                              "a takes the saved data past",
		`for i = 1, 11 do game.save("k" .. i, ("x"):rep(100000)) end`:     "k11 takes the saved data past",
		`game.save("best")`:                                               `the value for "best" is missing; to delete it, give nil`,
		`game.save(1, 1)`:                                                 "the key must be a string",
		`game.save({ a = 1 })`:                                            "but it is a table",
		`end game.save("a", 1) do`:                                        "while the scripts load",
		`end function snapshot() game.save("a", 1)`:                       "such as snapshot()",
	} {
		_, _, err := Start(vm.Compile(testkit.Main("function init() "+call+" end")), Setup{}, nil)
		testkit.WantError(t, err, want)
	}
	g := start(t, `function autoplay() game.save("a", 1) end`, nil)
	_, err := g.Autoplay(nil)
	testkit.WantError(t, err, "a function that only looks")
	manual.WantLimit(t, "saving-mib", savedata.MaxBytes>>20)
	manual.WantLimit(t, "saving-depth", savedata.MaxDepth)
	manual.WantLimit(t, "saving-key-bytes", maxNameLength)
}

func TestTheLimitCountsEarlierRunsAndFreesWhatIsReplaced(t *testing.T) {
	var out Output
	full := savedata.Set{Game: savedata.Values{"old": savedata.Encode(strings.Repeat("x", 900_000))}}
	g := startWith(t, vm.Compile(testkit.Main(`function init()
		local large = ("y"):rep(500000)
		print((pcall(game.save, "new", large)))
		game.save("old", nil)
		for i = 1, 3 do game.save("new", large .. i) end
		game.save("new", nil)
	end`)), Setup{Saved: full.String()}, &out)
	wantLines(t, out, "false")
	wantWrites(t, g, `{"game":{"old":null}}`)
}

func TestSettingAFieldOfTheSavedDataIsASlip(t *testing.T) {
	for source, want := range map[string]string{
		`function update() game.saved.coins = 1 end`:                        `setting "coins" in it does not last; to keep a value, call game.save`,
		`local saved = game.saved function update() saved.coins = 1 end`:    `setting "coins"`,
		`function init() state.x = game.savd.x end`:                         `did you mean "save`,
		`function init() state.p = game.saved state.p.coins = 1 end`:        "",
		`function init() state.x = game.saved.anything or game.saved.y end`: "",
		`function init() state.u = game.saved.u or {} state.u.a = 1 end`:    "",
	} {
		slips := Proofread(vm.Compile(testkit.Main(source)), Declaration{})
		if (want == "") != (len(slips) == 0) || want != "" && !strings.Contains(slips[0].Message, want) {
			t.Errorf("%s has the slips %v", source, slips)
		}
	}
}

func TestTheScriptsOfAnOldReplayHaveNoSavedDataOrOptions(t *testing.T) {
	files := testkit.Main(`game.declare { options = 5 } print(game.saved, game.save, game.option, getmetatable(game))`)
	files[script.EditionFile] = []byte(script.FirstEditionMark)
	var out Output
	startWith(t, vm.Compile(files), Setup{}, &out)
	wantLines(t, out, "nil\tnil\tnil\tnil")
}
