package rules

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/vmtest"
)

const uncached = `game.cached = function(f, ...) return (f(...)) end `

// wantAsIfUncached plays some rules beside the same ones without a cache, and returns the last step's output.
func wantAsIfUncached(t *testing.T, source string) (out Output) {
	t.Helper()
	var plainOut Output
	cached, plain := start(t, source, &out), start(t, uncached+source, &plainOut)
	for tick := 1; tick <= 60; tick++ {
		out, plainOut = Output{}, Output{}
		err, plainErr := cached.Step(input.Step{}, 0, &out), plain.Step(input.Step{}, 0, &plainOut)
		if fmt.Sprint(err) != fmt.Sprint(plainErr) || !reflect.DeepEqual(cached.Items(), plain.Items()) {
			t.Fatalf("at tick %d, got %v, %+v\nwant %v, %+v", tick, err, cached.Items(), plainErr, plain.Items())
		}
	}
	a, err := cached.Save()
	testkit.Must(t, err)
	b, err := plain.Save()
	testkit.Must(t, err)
	if !a.State.Equal(b.State) {
		t.Error("the cache has changed the state")
	}
	return out
}

// showing returns rules that show an expression, make a change at tick 10, and print whether each result is the last one again.
func showing(setup, expression, change string) string {
	return `local t, n = { a = 1, list = { 1, 2 } }, 1 ` + setup + `
		local function draw(argument) return { { text = tostring(` + expression + `), x = 0, y = 0 } } end
		function update() if game.tick == 10 then ` + change + ` end end
		local last
		function snapshot()
			local result = game.cached(draw, state.argument)
			print(result == last)
			last = result
			return result
		end`
}

func TestACachedCallNoticesEveryChangeToWhatItRead(t *testing.T) {
	const withClass = `local class = {} setmetatable(t, class) `
	for name, c := range map[string]struct{ setup, expression, change string }{
		"an argument":        {"", "argument", "state.argument = 2"},
		"a field":            {"", "t.a", "t.a = 2"},
		"a deleted field":    {"", "t.a", "t.a = nil"},
		"a new field":        {"", "state.b", "state.b = 1"},
		"a computed key":     {"", "t.list[n + 1]", "t.list[2] = 5"},
		"a sparse key":       {"t[100] = 1", "t[100]", "t[100] = 2"},
		"minus zero":         {"t.a = 0", "1 / t.a", "t.a = -t.a"},
		"NaN":                {"t.a = 0 / 0", "t.a", "t.a = 1"},
		"a local":            {"", "n", "n = 2"},
		"a global":           {"", "shade", "shade = 2"},
		"a function":         {"function t.f() return 1 end", "t.f()", "t.f = function() return 2 end"},
		"a method":           {"function t:f() return self.a end", "t:f()", "t.a = 2"},
		"a string's method":  {"", `("a"):upper()`, "string.upper = string.len"},
		"a length":           {"", "#t.list", "table.remove(t.list)"},
		"concat":             {"", "table.concat(t.list)", "table.sort(t.list, function(a, b) return a > b end)"},
		"unpack":             {"", "select(2, unpack(t.list))", "t.list[2] = 3"},
		"next":               {"", "select(2, next(t))", "t.a = 2"},
		"next, by rawset":    {"", "select(2, next(t))", `rawset(t, "a", 2)`},
		"next, another key":  {"", "next(t)", "t.a = nil t.A = 1"},
		"next, a sparse key": {"t[100] = 1", "select(2, next(t))", "t[100] = 2"},
		"ipairs":             {"local function sum() local s = 0 for _, v in ipairs(t.list) do s = s + v end return s end", "sum()", "t.list[3] = 1"},
		"gsub":               {"setmetatable(t, { __index = state })", `("b"):gsub(".", t)`, "state.b = 1"},
		"gmatch":             {`t.a = "x"`, `t.a:gmatch(".")()`, `t.a = "y"`},
		"pcall":              {"", "pcall(function() return t.a.b end)", "t.a = {}"},
		"a new metatable":    {"", "t.b", "setmetatable(t, { __index = { b = 1 } })"},
		"a new __index":      {withClass, "t.b", "class.__index = { b = 1 }"},
		"an inherited field": {withClass + "class.__index = class", "t.b", "class.b = 1"},
		"an __index call":    {withClass + "function class.__index() return n end", "t.b", "n = 2"},
		"__add":              {withClass + "class.__add = type", "1 + t", "class.__add = tostring"},
		"__unm":              {withClass + "class.__unm = type", "-t", "class.__unm = tostring"},
		"__concat":           {withClass + "class.__concat = type", `"a" .. t`, "class.__concat = tostring"},
		"__eq":               {withClass + "setmetatable(t.list, class)", "t == t.list", "class.__eq = type"},
		"__call":             {withClass + "class.__call = type", "t(1)", "class.__call = rawequal"},
		"__lt in a sort":     {withClass + "setmetatable(t.list, class) function class.__lt(a) return a == t end local function first(l) table.sort(l) return l[1].a end", "first { t, t.list }", "function class.__lt(a) return a ~= t end"},
		"a class of its own": {"local class = { __index = t }", "setmetatable({}, class).a", "class.__index = { a = 2 }"},
		"a swarm":            {"local s = game.swarm() s:add { x = 1 }", "s:get(1).x", "s:set(1, { x = 2 })"},
		"a swarm's length":   {"local s = game.swarm()", "#s", "s:add {}"},
		"a tile map":         {"local map = game.tilemap(2, 2)", "map:get(1, 1)", "map:set(1, 1, 3)"},
		"a host's function":  {"t.size = 10", `game.measure("abc", t)`, "t.size = 20"},
		"an inner call":      {"local function inner() return t.a end", "game.cached(inner)", "t.a = 2"},
		"a module":           {"", `require("math").pi`, "math.pi = 3"},
	} {
		t.Run(name, func(t *testing.T) {
			source := showing(c.setup, c.expression, c.change)
			wantLines(t, wantAsIfUncached(t, source), "true")

			g := start(t, source, nil)
			before := g.Items()[0].Content
			for range 10 {
				testkit.Must(t, g.Step(input.Step{}, 0, nil))
			}
			if g.Items()[0].Content == before {
				t.Errorf("the change does not show: it is still %s", before)
			}
		})
	}
}

func TestACallWithAnEffectIsAlwaysMade(t *testing.T) {
	for _, effect := range []string{
		"math.random()", "math.randomseed(1)", "n = n + 1", "count = 1", "state.drawn = game.seed", "t[n] = 1", "table.insert(t.list, 1)",
		`rawset(t, "b", 1)`, "table.sort(t.list)", "setmetatable(t, nil)", "print()", `game.play("a")`, "swarm:add {}", "matches()", "local _ = game.saved",
	} {
		t.Run(effect, func(t *testing.T) {
			out := wantAsIfUncached(t, showing(`local swarm, matches = game.swarm(), ("a"):gmatch(".") local function f() `+effect+` end`, "f() or n", ""))
			if last := out.Lines[len(out.Lines)-1]; last != "false" {
				t.Errorf("the result was used again")
			}
		})
	}
}

func TestAScriptMayChangeACachedResult(t *testing.T) {
	for _, change := range []string{
		"items[1].x = items[1].x + 1", "items[1].y = 5", "items[1].opacity = nil", `rawset(items[1], "x", 9)`, "items[1].color[1] = 0",
		"items[3] = items[1]", "items[9] = items[1]", "table.remove(items, 1)", `items.hide_in = "title"`, "items[2].swarm:add {}",
		"setmetatable(items[1], { __index = { angle = 1 } })", "shared.x = shared.x + 1", "items[1].r = nil",
	} {
		t.Run(change, func(t *testing.T) {
			wantAsIfUncached(t, `
				local shared = { text = "a", x = 0, y = 0 }
				local function draw()
					local swarm = game.swarm()
					swarm:add {}
					return { { shape = "circle", r = 1, x = 0, y = 0, opacity = 0.5, color = { 1, 1, 1 } }, { sprite = "a", swarm = swarm }, shared }
				end
				function snapshot()
					local items = game.cached(draw)
					if game.tick % 10 == 9 then `+change+` end
					return items
				end`)
		})
	}
}

func TestCachedItemsObeyTheirPlaceAndTheLimits(t *testing.T) {
	for name, picture := range map[string]string{
		"hidden now and then":  `{ shape = "group", hide_in = game.tick % 7 == 0 and "title" or nil, items = items }`,
		"outside their group":  `game.tick < 20 and { shape = "group", items = items } or items`,
		"too much of the text": `{ shape = "group", items = { items, game.tick > 20 and items } }`,
	} {
		t.Run(name, func(t *testing.T) {
			wantAsIfUncached(t, `
				local function draw() return { { text = ("a"):rep(150000) } } end
				function snapshot() local items = game.cached(draw) return `+picture+` end`)
		})
	}
}

func TestWhatHasNotChangedIsNeitherBuiltNorReadAgain(t *testing.T) {
	const source = `
		local function row(y)
			local items = {}
			for x = 1, 100 do items[x] = { shape = "circle", x = x, y = y, r = 1 } end
			return items
		end
		function snapshot() return { game.cached(row, 1), game.cached(row, 2) } end`
	g := start(t, source, nil)
	stepCost := func() int64 {
		before := g.Instructions()
		testkit.Must(t, g.Step(input.Step{}, 0, nil))
		return g.Instructions() - before
	}
	first := stepCost()
	read := 0
	g.reader.onItem = func(*lua.LTable) { read++ }
	if later := stepCost(); later > first/10 || read > 0 || len(g.Items()) != 200 {
		t.Errorf("a step took %d instructions and then %d, and read %d of %d items", first, later, read, len(g.Items()))
	}
}

func TestACachedCallThatWasMadeInSilenceStillWarns(t *testing.T) {
	g := start(t, `local function draw() return { shape = "circle", x = 0, y = 0, r = 1, color = { 255, 0, 0 } } end
		function snapshot() return { game.cached(draw) } end`, nil)
	var out Output
	for _, heard := range []*Output{nil, nil, nil, &out} {
		testkit.Must(t, g.Step(input.Step{}, 0, heard))
	}
	if !slices.ContainsFunc(out.Warnings, func(w Warning) bool { return w.Topic == ColorRange }) {
		t.Errorf("got %v", out.Warnings)
	}
}

func TestNothingIsCachedOutsideASnapshot(t *testing.T) {
	wantAsIfUncached(t, `local function new() return {} end function update() table.insert(state, game.cached(new)) end`)
}

func TestAMistakeWithCachedIsPlacedAtItsLine(t *testing.T) {
	_, _, err := Start(vmtest.Program(`function snapshot() return game.cached({}) end`), Setup{}, nil)
	testkit.WantError(t, err, "main.lua:1: game.cached takes a function")

	g := start(t, "local function draw()\nreturn { x = state.gone and state.gone.a.b } end\n function snapshot() game.cached(draw) return {} end"+
		" function update() state.gone = game.tick == 5 and {} end", nil)
	for range 4 {
		testkit.Must(t, g.Step(input.Step{}, 0, nil))
	}
	testkit.WantError(t, g.Step(input.Step{}, 0, nil), "main.lua:2:")
	if g.vm.IsTraced() {
		t.Error("the error has left the VM traced")
	}
}

func TestCallsBeyondTheLimitsOfTheCacheAreSimplyMade(t *testing.T) {
	manual.WantLimit(t, "cached-calls", maxCachedCalls)
	manual.WantLimit(t, "cached-values", vm.MaxTracked)
	big := fmt.Sprintf("for i = 1, %d do t.list[i] = i end", vm.MaxTracked+1)
	wantLines(t, wantAsIfUncached(t, showing(big, "#t.list", "table.remove(t.list)")), "false")

	g := start(t, fmt.Sprintf(`local function same(n) return n end
		function snapshot() for i = 1, %d do assert(game.cached(same, i) == i) end return {} end`, maxCachedCalls+1), nil)
	testkit.Must(t, g.Step(input.Step{}, 0, nil))
	if g.cache.count != maxCachedCalls {
		t.Errorf("%d calls are remembered", g.cache.count)
	}
}

func TestAFunctionInACachedResultStartsAfresh(t *testing.T) {
	for _, function := range []string{`function() n = n + 1 return n end`, `function() t.n = t.n + 1 return t.n end`, `("abc"):gmatch(".")`} {
		t.Run(function, func(t *testing.T) {
			wantAsIfUncached(t, `local function parts() local n, t = 0, { n = 0 } return { next = `+function+` } end
				function snapshot() return { { text = game.cached(parts).next(), x = 0, y = 0 } } end`)
		})
	}
}

func TestAnInnerCachedCallDependsOnlyOnWhatItReads(t *testing.T) {
	source := showing("local function inner(from) return from.a end", "game.cached(inner, t)", "end do t.other = game.tick")
	wantLines(t, wantAsIfUncached(t, source), "true")
}

func TestSkippedCallsCountTowardsTheLimitOnInstructions(t *testing.T) {
	// A search of a long string is charged many instructions, and takes little time.
	g := start(t, `local long = ("a"):rep(2^20)
		local function costly() for _ = 1, 1200 do long:find("b") end end
		function snapshot() for _ = 1, game.tick do game.cached(costly) end return {} end`, nil)
	for range 2 {
		testkit.Must(t, g.Step(input.Step{}, 0, nil))
	}
	testkit.WantError(t, g.Step(input.Step{}, 0, nil), "million instructions")
}

func TestTheCacheKeepsOnlySoManyValues(t *testing.T) {
	manual.WantLimit(t, "cached-total", maxCachedValues)
	g := start(t, `local list = {} for i = 1, 9000 do list[i] = i end
		local function share(i) return i / #list end
		function snapshot() for i = 1, 100 do assert(game.cached(share, i) == i / 9000) end return {} end`, nil)
	testkit.Must(t, g.Step(input.Step{}, 0, nil))
	if kept := g.cache.values; kept < maxCachedValues || kept > maxCachedValues+2*vm.MaxTracked {
		t.Errorf("%d values are kept", kept)
	}
}

func TestCallsThatAreNoLongerMadeAreForgotten(t *testing.T) {
	g := start(t, `local function new() return {} end
		function snapshot() for _ = 1, game.tick < 3 and 50 or 1 do game.cached(new) end return {} end`, nil)
	for range 2 * idleSnapshots {
		testkit.Must(t, g.Step(input.Step{}, 0, nil))
	}
	if c := &g.cache; c.count != 1 || len(c.results) != 1 || c.values != 1 {
		t.Errorf("%d calls, %d tables and %d values are remembered", c.count, len(c.results), c.values)
	}
}

func TestTheProofreaderFollowsTablesThroughCached(t *testing.T) {
	wantSlips(t, "main.lua", `
		local function badge(ship)
		  return { shape = "circle", r = ship.sheild, x = ship.x, y = 1 } --> "shield"?
		end
		function init() state.ship = { shield = 1, x = 1 } end
		function update() print(state.ship.shield) end
		function snapshot()
		  local item = game.cached(badge, state.ship)
		  item.opactiy = 0.5 --> "opacity"?
		  return { item }
		end`)
}

func TestTrackingEndsOnceItWouldTakeTooLong(t *testing.T) {
	g := start(t, `local group = { items = {} } for i = 1, 1000 do group.items[i] = {} end
		local function points() for i = 1, 1000 do game.from_group(group, i, 0) end return {} end
		function snapshot() return game.cached(points) end`, nil)
	testkit.Must(t, g.Step(input.Step{}, 0, nil))
	if len(g.cache.results) > 0 {
		t.Error("the group was walked through for each of the points")
	}
}
