package closure_test

import (
	"encoding/json"
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/vmtest"
)

func TestWhatStateHoldsSurvivesEveryRestore(t *testing.T) {
	for name, c := range map[string]struct{ main, module, want string }{
		"shared upvalues": {main: `
			function init() local n = 0 state.add = function() n = n + 1 end state.get = function() return n end end
			function update() state.add() print(state.get()) end`, want: "1 2 3"},
		"one variable for each turn of a loop": {main: `
			function init() for i = 1, 2 do state[i] = function() i = i * 10 return i end end end
			function update() print(state[1](), state[2]()) end`, want: "10 20 100 200 1000 2000"},
		"a closure that holds itself and the state": {main: `
			function init() local s = state local function f() return f == s.f and s == state end s.f = f end
			function update() print(state.f()) end`, want: "true true true"},
		"functions as keys": {main: `
			local function named() end
			function init() local f = function() end state.f = f state.set = { [f] = 1, [named] = 2, [print] = 3 } end
			function update() print(state.set[state.f] + state.set[named] + state.set[print]) end`, want: "6 6 6"},
		"functions of the host": {main: `
			local floor = math.floor math.floor = nil
			function init() state.all = { floor, (pairs {}), (ipairs {}), game.swarm().add, game.play, string.rep } end
			function update() local a = state.all print(a[1] == floor and a[2] == pairs {} and a[3] == ipairs {} and a[4] == game.swarm().add) end`,
			want: "true true true"},
		"the live local of a module": {main: `
			local counter = require "module"
			function init() state.f = counter.adder() end
			function update() counter.set(game.tick) state.f() print(counter.get()) end`, module: `
			local n = 0
			return { set = function(to) n = to end, get = function() return n end, adder = function() return function() n = n + 10 end end }`,
			want: "11 12 13"},
		"a variable that a function made while loading": {main: `
			local function box() local n return function(to) n = to end, function() return function() return n end end end
			local set, getter = box()
			function init() state.get = getter() end
			function update() set(game.tick) print(state.get()) end`, want: "1 2 3"},
		"a local that another shadows": {main: `
			local x = "first" local function a() return function() return x end end
			local x = "second" local function b() return function() return x end end
			function init() state.a, state.b = a(), b() end
			function update() if game.tick == 3 then print(state.a(), state.b()) end end`, want: "first second"},
		"a module's table behind a closure or a metatable": {main: `
			local tuning = require "module"
			function init()
				local crow, list = tuning.crow, { tuning.crow }
				state.f = function() return crow == tuning.crow and list[1] == crow end
				state.object = setmetatable({}, { __index = tuning.crow })
			end
			function update() print(state.f() and getmetatable(state.object).__index == tuning.crow) end`,
			module: `return { crow = { speed = 1 } }`, want: "true true true"},
		"a module's table that state and a closure share": {main: `
			local player = { x = 0 }
			function init() local p = player state.a = function() p.x = p.x + 1 end state.z = { { player } } end
			function update() state.a() print(state.z[1][1].x) end`, want: "1 2 3"},
		"an object that was made while loading, and changes": {main: `
			local Class = { size = function(self) return #self.parts.list end } Class.__index = Class
			local object = setmetatable({ parts = { list = {}, gone = 1 }, [{}] = 1 }, Class)
			function init() state.object = object end
			function update()
				table.insert(object.parts.list, {}) object.parts.gone = nil object[{}] = 1 object["n" .. game.tick] = 0 / 0
				print(state.object == object and object:size(), object.parts.gone)
			end`, want: "1 nil 2 nil 3 nil"},
		"a swarm in such an object": {main: `
			local system = { bodies = game.swarm(), add = function(self) self.bodies:add {} end }
			function init() state.system = system end
			function update() system:add() print(#system.bodies) end`, want: "1 2 3"},
		"a metatable of the run's own, on a sparse table": {main: `
			function init() local n = 0 state.t = setmetatable({ [9] = 1 }, { __call = function() n = n + 1 return n end }) end
			function update() print(state.t() + state.t[9]) end`, want: "2 3 4"},
		"a module that is required late": {main: `
			function init() state.first = 5 state.o = require("module").new() state.f = require("module").reader() end
			function update() local M = require "module" M.set(game.tick) print(getmetatable(state.o) == M and Late == M, state.f()) end`, module: `
			local M, n, first = {}, 0, state.first + 1
			function M.new() return setmetatable({}, M) end
			function M.set(to) n = to end
			function M.reader() return function() return n + first end end
			Late = M
			return M`, want: "true 7 true 8 true 9"},
		"functions from loadstring": {main: `
			local double = loadstring("return function(n) return 2 * n end")()
			function init()
				state.double, state.chunk = double, loadstring("return ...")
				state.count, state.peek = loadstring("local n = ... return function() n = n + 1 end, function() return n end")(5)
				state.env = { x = 1 }
				state.in_env = load("x = x + 1", "text", "t", state.env)
			end
			function update() state.count() state.in_env() print(state.double == double and state.chunk(state.peek()), state.env.x) end`,
			want: "6 2 7 3 8 4"},
		"a closure made in a call that failed": {main: `
			function init() local n = 0 pcall(function() local m = 10 state.f = function() n, m = n + 1, m + 1 return n + m end error() end) end
			function update() print(state.f()) end`, want: "12 14 16"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := playTwice(t, vmtest.Program(c.main, "module.lua", c.module), 3); got != c.want {
				t.Errorf("printed %q, want %q", got, c.want)
			}
		})
	}
}

func TestAModulesPlainTableInStateIsStillACopy(t *testing.T) {
	const main = `
		local crow = { speed = 1 }
		function init() state.kind = crow state.f = function() end end
		function update() print(state.kind == crow, state.kind.speed) end`
	r := start(t, vmtest.Program(main))
	testkit.Must(t, r.reload(vmtest.Program(strings.Replace(main, "speed = 1", "speed = 2", 1))))
	r.want(1, "false 1")
}

func TestARestoreUndoesWhatASnapshotDidToALoadedObject(t *testing.T) {
	r := start(t, vmtest.Program(`
		local object = { inner = { 1 }, method = print }
		function init() state.object = object end
		function update() print(object.seen, #object.inner) end
		function snapshot() if game.tick == 1 then object.seen = true object.inner[2] = 2 end return {} end`))
	saved := r.save()
	saved.Tick = 1
	game, err := r.game.Rules().Restore(saved)
	testkit.Must(t, err)
	(&run{t, game}).want(1, "nil 1")
}

func TestCommentsAndMovedLinesChangeNoHash(t *testing.T) {
	const a = "local Ship = {} Ship.__index = Ship\n"
	const b = "local function later(n) local m = n return function() return n + m + #Ship end end\n"
	const c = "local function curve(t) return t end\n"
	const d = "function init() state.all = { later(1), curve, setmetatable({}, Ship), function() end, function() end } end\n"
	want := start(t, vmtest.Program(a+b+c+d)).save().State.Hash()
	for _, source := range []string{
		"-- A comment.\n\n" + a + strings.ReplaceAll(b, " ", "\n --[[ function ]] ") + c + d,
		c + a + b + d,
		a + "local function unused() return function() end end\n" + strings.Replace(b, "n + m", "m + n", 1) + c + d,
	} {
		if got := start(t, vmtest.Program(source)).save().State.Hash(); got != want {
			t.Errorf("the hash is %s and not %s for\n%s", got, want, source)
		}
	}
}

func TestAStatementFromTheConsoleMayLeaveAClosure(t *testing.T) {
	r := start(t, vmtest.Program(`function update() print(state.f()) end`))
	game, _, err := r.game.Rules().Execute("local n = 0 state.f = function() n = n + 1 return n end", r.save(), nil)
	testkit.Must(t, err)
	(&run{t, game}).want(2, "1 2")

	// It goes on seeing what the console sees, such as a print that shows a table's contents.
	game, _, err = r.game.Rules().Execute("state.f = function() print({ 7 }) return 8 end", r.save(), nil)
	testkit.Must(t, err)
	(&run{t, game}).want(1, "{ 7 } 8")
}

func TestWhatCannotBeSavedIsNamedByItsPath(t *testing.T) {
	for source, want := range map[string]string{
		`local words = ("a"):gmatch(".") state.list = { function() return words end }`:                `state.list[1]["(upvalue words)"] is a function from string.gmatch`,
		`state.f = print for _ = 1, 130000 do local old = state.f state.f = function() old() end end`: "takes the state past its limit of 250000 closures and upvalues",
		`state.all = {} for i = 1, 2001 do state.all[i] = loadstring("return " .. i) end`:             "state.all[2001] takes the state past its limit of 2000 texts",
	} {
		_, _, err := rules.Start(vmtest.Program("function init() "+source+" end"), rules.Setup{}, nil)
		testkit.WantError(t, err, want)
	}
}

func TestAFunctionIsShownByItsFileAndLine(t *testing.T) {
	r := start(t, vmtest.Program(`
		local Ship = {} Ship.__index = Ship
		function init()
			local n = 7
			state.f, state.g, state.h = function() return n end, math.floor, loadstring("return 1")
			state.ship, state.class = setmetatable({}, Ship), Ship
		end`))
	var shown []string
	for _, row := range r.game.Outline(map[string]bool{"state.f": true}) {
		shown = append(shown, row.Key+" "+row.Value)
	}
	want := `class {1}, f function main.lua:5, ["(upvalue n)"] 7, g function math.floor, h function [string "return 1"]:1, ship Ship {0}`
	if got := strings.Join(shown, ", "); got != want {
		t.Errorf("the tree has %s", got)
	}
	exported := r.game.ExportState().(map[string]any)
	if exported["f"] != "<function main.lua:5>" || exported["class"] != "<class Ship>" {
		text, _ := json.Marshal(exported)
		t.Errorf("the JSON is %s", text)
	}
}

func TestDifferencesReachIntoClosures(t *testing.T) {
	p := vmtest.Program(`
		function init() local n = 0 state.add = function() n = n + 1 end state.next = function() end end
		function update() state.add() state.next = function() end end`)
	ahead, behind := start(t, p), start(t, p)
	ahead.step(1)
	var found []string
	for _, d := range ahead.game.Differences(behind.game) {
		if d.Variable.Name != "game" {
			found = append(found, d.Path+" "+d.Function)
		}
	}
	if got := strings.Join(found, ", "); got != `state.next function main.lua:3, state.add["(upvalue n)"] ` {
		t.Errorf("got %s", got)
	}
}
