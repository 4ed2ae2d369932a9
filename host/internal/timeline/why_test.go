package timeline

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/trace"
)

func whyOf(t *testing.T, history *replay.History, path string, tick int, follows bool) *Why {
	t.Helper()
	return NewWhy(history, mustParse(t, path), tick, follows)
}

// allWrites describes each write, from the latest back, as "tick line: from > to".
func allWrites(t *testing.T, why *Why) (described []string) {
	t.Helper()
	for {
		write, err := why.Earlier(t.Context())
		testkit.Must(t, err)
		if write == nil {
			return described
		}
		line := 0
		if len(write.Stack) > 0 {
			line = write.Stack[0].Line
		}
		change := write.Closest()
		described = append(described, fmt.Sprintf("%d %d: %s > %s", write.Tick, line, change.From.Text, change.To.Text))
	}
}

// staged returns rules that set up state on line 1, and make their one change on line 2, at tick 40.
func staged(setup, change string) *script.Program {
	return vm.Compile(testkit.Main(fmt.Sprintf(
		"function init() %s end function update() state.clock = game.tick if game.tick == 40 then\n%s\nend end", setup, change)))
}

func playedTo(t *testing.T, program *script.Program, tick int) *recorded {
	t.Helper()
	run, fault := runUntil(t, program, 0, nil)
	testkit.Must(t, fault)
	r := &recorded{Run: run, t: t}
	r.recorder = run.History().Record(&r.file)
	t.Cleanup(func() { r.recorder.Close() })
	r.stepTo(tick)
	return r
}

func (r *recorded) stepTo(tick int) {
	r.t.Helper()
	for r.Progress().Tick < tick {
		testkit.Must(r.t, r.Step(Step{DT: FixedDT}, nil))
	}
	hash(r.t, r.Run)
}

func TestWhyFindsAWriteHoweverItIsMade(t *testing.T) {
	const list, nested = "state.t = { 1, 2, 3 }", "state.a = { b = { v = 1 } }"
	const bodies = "state.s = game.swarm() state.s:add { x = 1, life = 1 } state.s:add { x = 2, vx = 3 }"
	const tiles = "state.m = game.tilemap(40, 3) state.m:set(35, 2, 1)"
	for name, c := range map[string]struct{ setup, change, path, want string }{
		"a field":               {nested, "state.a.b.v = 2", "state.a.b.v", "1 > 2"},
		"an alias":              {nested, "local b = state.a.b b.v = 2", "state.a.b.v", "1 > 2"},
		"an alias in state":     {nested + " state.other = state.a.b", "state.other.v = 2", "state.a.b.v", "1 > 2"},
		"a computed key":        {nested, "state.a.b[('V'):lower()] = 2", "state.a.b.v", "1 > 2"},
		"several targets":       {nested, "state.w, state.a.b.v = 5, 2", "state.a.b.v", "1 > 2"},
		"nil":                   {nested, "state.a.b.v = nil", "state.a.b.v", "1 > nil"},
		"NaN":                   {nested, "state.a.b.v = 0/0 state.a.b.v = 0/0", "state.a.b.v", "1 > nan"},
		"rawset":                {nested, "rawset(state.a.b, 'v', 2)", "state.a.b.v", "1 > 2"},
		"rawset through pcall":  {nested, "pcall(rawset, state.a.b, 'v', 2)", "state.a.b.v", "1 > 2"},
		"a tail call":           {list, "return table.insert(state.t, 1, 9)", "state.t[1]", "1 > 9"},
		"a __newindex table":    {nested, "setmetatable({}, { __newindex = state.a.b }).v = 2", "state.a.b.v", "1 > 2"},
		"a __newindex function": {nested, "setmetatable({}, { __newindex = function(_, k, v) state.a.b[k] = v end }).v = 2", "state.a.b.v", "1 > 2"},
		"a parent replaced":     {nested, "state.a = { b = { v = 2 } }", "state.a.b.v", "1 > 2"},
		"a parent removed":      {nested, "state.a = 7", "state.a.b.v", "1 > nil"},
		"state replaced":        {nested, "state = { a = { b = { v = 2 } } }", "state.a.b.v", "1 > 2"},
		"a new parent's field":  {nested, "local old = state.a.b state.a.b = { v = 1 } old.v = 7 state.a.b.v = 2", "state.a.b.v", "1 > 2"},
		"odd keys":              {"state[true] = { [-0.5] = { ['a b'] = 1 } }", "state[true][-0.5]['a b'] = 2", `state[true][-0.5]["a b"]`, "1 > 2"},
		"a sparse key":          {"state.t = { [1000] = 1 }", "state.t[1000] = 2", "state.t[1000]", "1 > 2"},
		"insert":                {list, "table.insert(state.t, 1, 9)", "state.t[3]", "3 > 2"},
		"remove":                {list, "table.remove(state.t, 1)", "state.t[3]", "3 > nil"},
		"sort":                  {list, "table.sort(state.t, function(a, b) state.n = a return a > b end)", "state.t[1]", "1 > 3"},
		"a list's new item":     {list, "table.insert(state.t, 9)", "state.t", "nil > 9"},
		"a list sorted":         {list, "table.sort(state.t) table.sort(state.t, function(a, b) return a > b end)", "state.t", "{1, 2, 3} > {3, 2, 1}"},
		"a table's field":       {nested, "state.a.b.v = 1 state.a.b.w = 2", "state.a.b", "nil > 2"},
		"a body set":            {bodies, "state.s:set(2, { x = 9 }) state.s:set(1, { x = 5 })", "state.s[2].x", "2 > 9"},
		"a swarm moved":         {bodies, "state.s:move(1)", "state.s[2].x", "2 > 5"},
		"a swarm aged":          {bodies, "state.s:age(0.25)", "state.s[1].life", "1 > 0.75"},
		"a swarm culled":        {bodies, "state.s:set(1, { life = 0 }) state.s:cull()", "state.s[1].x", "1 > 2"},
		"a whole swarm":         {bodies, "state.s:cull() state.s:move(1)", "state.s", "swarm {2} > swarm {2}"},
		"a tile set":            {tiles, "state.m:set(35, 2, 7) state.m:set(2, 3, 9)", "state.m[2][35]", "1 > 7"},
		"tiles filled":          {tiles, "state.m:fill(30, 1, 10, 3, 4)", "state.m[2][35]", "1 > 4"},
		"a row of tiles":        {tiles, "state.m:set(1, 2, 7) state.m:set(1, 1, 8)", "state.m[2]", "{0, 0, 0, ...} > {7, 0, 0, ...}"},
		"a whole tile map":      {tiles, "state.m:set(1, 1, 0) state.m:set(1, 1, 8)", "state.m", "tile map {120} > tile map {120}"},
	} {
		t.Run(name, func(t *testing.T) {
			got := allWrites(t, whyOf(t, playedTo(t, staged(c.setup, c.change), 100).load(), c.path, 100, true))
			if len(got) < 2 || got[0] != "40 2: "+c.want || !strings.HasPrefix(got[1], "0 1: ") {
				t.Errorf("got %q; want %q at tick 40 on line 2, and before that only init()", got, c.want)
			}
		})
	}
}

func TestWhySeesAValueThatWasChangedBack(t *testing.T) {
	program := vm.Compile(testkit.Main(`function init() state.v = 0 end function update()
		if game.tick == 100 then state.v = 1
			state.v = 0 end
		if game.tick == 605 then state.v = 2 end
		if game.tick == 607 then state.v = 0 end
		state.v = state.v end`))
	history := playedTo(t, program, 3000).load()
	all := []string{"607 5: 2 > 0", "605 4: 0 > 2", "100 3: 1 > 0", "100 2: 0 > 1", "0 1: nil > 0"}
	for tick, want := range map[int][]string{3000: all, 607: all, 606: all[1:], 100: all[2:], 99: all[4:], 0: all[4:]} {
		if got := allWrites(t, whyOf(t, history, "state.v", tick, false)); !slices.Equal(got, want) {
			t.Errorf("from tick %d: got %q, want %q", tick, got, want)
		}
	}
}

func TestAWriteHasItsCallersItsLocalsAndItsWholeValues(t *testing.T) {
	program := vm.Compile(testkit.Files(
		"main.lua", testkit.MainLua("local bag = require 'bag'\nfunction init() state.bag = { 1 } end\nfunction update()\n  bag.fill(game.tick)\nend"),
		"bag.lua", "local function put(list, item)\n  table.insert(list, item)\nend\nreturn { fill = function(n)\n  if n == 3 then put(state.bag, 10 * n) end\nend }"))
	why := whyOf(t, playedTo(t, program, 9).History(), "state.bag", 9, false)
	why.WantsJSON = true
	write, err := why.Earlier(t.Context())
	testkit.Must(t, err)
	got := fmt.Sprintln(write.When(), write.Path, write.From.JSON, write.To.JSON, write.Entry.Path, write.Stack[0].Source, write.Stack, write.Locals)
	if want := "tick 3 state.bag [1] [1 30] state.bag[2] table.insert(list, item) [bag.lua:2 bag.lua:5 main.lua:4] [{list {1}} {item 30}]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestWhyGoesThroughReloadsAndStatements(t *testing.T) {
	const stepping = "function update() if game.tick % 50 == 0 then state.v = game.tick end end"
	r := playedTo(t, vm.Compile(testkit.Main("function init() state.v = 0 end\n"+stepping)), 60)
	second := "function init() state.v = 0 state.new = 5 end\nfunction reloaded() state.v = -1 end\n\n" + stepping
	testkit.Must(t, r.Reload(vm.Compile(testkit.Main(second)), false, nil))
	branch, err := r.Fork()
	testkit.Must(t, err)
	testkit.Must(t, branch.Execute("local v = state.v\nstate.v = 7\nstate.v = v"))
	testkit.Must(t, branch.Commit())
	r.stepTo(120)

	for name, history := range map[string]*replay.History{"in memory": r.History(), "from the file": r.load()} {
		want := []string{"100 4: -1 > 100", "60 3: 7 > -1", "60 2: -1 > 7", "60 2: 50 > -1", "50 2: 0 > 50", "0 1: nil > 0"}
		if got := allWrites(t, whyOf(t, history, "state.v", 120, false)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
		var causes []string
		for why := whyOf(t, history, "state.v", 60, false); len(causes) < 5; {
			write, err := why.Earlier(t.Context())
			testkit.Must(t, err)
			causes = append(causes, fmt.Sprint(write.Cause, " ", write.Stack[0].File))
		}
		if want := "console [console], console [console], reload main.lua, step main.lua, init main.lua"; strings.Join(causes, ", ") != want {
			t.Errorf("%s: the causes are %q", name, causes)
		}
		if got := allWrites(t, whyOf(t, history, "state.new", 120, false)); !slices.Equal(got, []string{"60 0: nil > 5"}) {
			t.Errorf("%s: a new field has the writes %q", name, got)
		}
	}
}

func TestWhyFindsWritesOutsideUpdate(t *testing.T) {
	for path, c := range map[string]struct{ source, want string }{
		"state.seen":      {"\nfunction snapshot() if game.tick == 15 then state.seen = true end return {} end", "15 2: nil > true"},
		"state.game.tick": {"function init() state.game = game end", "70 0: 69 > 70"},
	} {
		got := allWrites(t, whyOf(t, playedTo(t, vm.Compile(testkit.Main(c.source)), 70).load(), path, 70, false))
		if len(got) == 0 || got[0] != c.want {
			t.Errorf("%s: got %.3q, want %q", path, got, c.want)
		}
	}
}

func TestWhyFollowsAThingThroughItsList(t *testing.T) {
	program := vm.Compile(testkit.Main(`function init() state.crows = {} end function update() local crows = state.crows
		if game.tick % 100 == 0 then table.insert(crows, { id = game.tick, speed = 1, at = { x = 0 } }) end
		for _, crow in ipairs(crows) do if game.tick == crow.id + 150 then crow.speed = crow.id crow.at = { x = 1 } end end
		if game.tick % 100 == 70 and #crows > 4 then table.remove(crows, 1) end
		if game.tick % 7 == 0 then table.sort(crows, function(a, b) return (a.id < b.id) == (game.tick % 2 == 0) and a ~= b end) end
		if game.tick % 100 == 69 then table.sort(crows, function(a, b) return a.id < b.id end) end
		if game.tick == 810 then for _ = 1, 5100 do local litter = {} end end end`))
	history := playedTo(t, program, 1070).load()
	for path, want := range map[string][]string{
		"state.crows[1].speed": {"850 3: 1 > 700", "700 2: nil > 1"},
		"state.crows[2].at.x":  {"950 3: 0 > 1", "800 2: nil > 0"},
		"state.crows[4].id":    {"1000 2: nil > 1000"},
		"state.crows[4].none":  nil,
		"state.crows[4]":       {"1000 2: nil > {at = {...}, id = 1000, speed = 1}"},
	} {
		if got := allWrites(t, whyOf(t, history, path, 1070, true)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	write, err := whyOf(t, history, "state.crows[2].id", 1070, true).Earlier(t.Context())
	testkit.Must(t, err)
	if got := write.Path.String(); got != "state.crows[5].id" {
		t.Errorf("the crow was made as %s", got)
	}
	if got := allWrites(t, whyOf(t, history, "state.crows[1].speed", 1070, false)); got[0] != "1070 4: 600 > 700" {
		t.Errorf("the place in the list was last changed by %q", got[0])
	}
}

// The scripts make writes at random, one a line, and print a line after each that has changed the value.
func TestWhyAgreesWithScriptsThatWatchTheValueThemselves(t *testing.T) {
	writes := []string{
		"t[2].v = r", "local e = t[r] e.v = r", "rawset(t[2], 'v', r)", "t[r] = { v = r }", "t[1], t[2] = t[1], t[3]",
		"table.insert(t, r, { v = r })", "if #t > 3 then table.remove(t, r) end", "state.t = { t[3], t[1], t[2] }",
		"table.sort(t, function(a, b) return a.v < b.v end)", "state = { t = t }", "state.t = { { v = 1 }, { v = r }, { v = 1 } }",
	}
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		source := `function init() state.t = { { v = 1 }, { v = 2 }, { v = 3 } } end function update() local was, t, r`
		for line := 2; line < 14; line++ {
			source += fmt.Sprintf(`
				if math.random(150) == 1 then t = state.t r = math.random(3) was = t[2].v do %s end `+
				`if state.t[2].v ~= was then print(game.tick .. " %d: " .. was .. " > " .. state.t[2].v) end end`, writes[random.IntN(len(writes))], line)
		}
		var out rules.Output
		run, fault := runUntil(t, vm.Compile(testkit.Main(source+" end")), 700, &out)
		testkit.Must(t, fault)
		before := hash(t, run)
		want := append([]string{"0 1: nil > 2"}, out.Lines...)
		slices.Reverse(want)
		got := allWrites(t, run.Why(mustParse(t, "state.t[2].v"), 700, false))
		if !slices.Equal(got, want) || len(want) < 10 {
			t.Errorf("seed %d:\ngot  %q\nwant %q", seed, got, want)
		}
		if _, err := verify(run.History()); err != nil || hash(t, run) != before {
			t.Errorf("seed %d: asking has changed the run: %v", seed, err)
		}
	}
}

func mustParse(t *testing.T, path string) trace.Path {
	t.Helper()
	parsed, err := trace.ParsePath(path)
	testkit.Must(t, err)
	return parsed
}

func TestWhyDoesNotAnswerForARunThatItCannotRepeat(t *testing.T) {
	program := vm.Compile(testkit.Main("local hidden = 0 function init() state.v = 0 end function update() hidden = hidden + 1 state.n = hidden end"))
	_, err := whyOf(t, playedTo(t, program, 200).History(), "state.v", 200, false).Earlier(t.Context())
	if _, diverges := errors.AsType[*Divergence](err); !diverges {
		t.Errorf("got %v", err)
	}
}

func TestWhyStopsWhenItIsToldTo(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	why := whyOf(t, playedTo(t, staged("state.v = 1", ""), 200).History(), "state.v", 200, false)
	if _, err := why.Earlier(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWhyFindsAWriteToAClosuresVariable(t *testing.T) {
	history := playedTo(t, vm.Compile(testkit.Main(`function init()
			local n, box = 1, { v = 1 }
			state.list = { function(to) n = to
				box.v = to end }
			n = n + 1
		end
		function update() if game.tick % 40 == 0 then state.list[1](game.tick) end
			if game.tick == 90 then state.list[1] = function() end end end`)), 100).load()
	for path, want := range map[string]string{
		`state.list[1]["(upvalue n)"]`:     "90 8: 80 > nil, 80 3: 40 > 80, 40 3: 2 > 40, 0 5: 1 > 2, 0 3: nil > 1",
		`state.list[1]["(upvalue box)"].v`: "90 8: 80 > nil, 80 4: 40 > 80, 40 4: 1 > 40, 0 3: nil > 1",
		`state.list[1]`:                    "90 8: function main.lua:3 > function main.lua:8, 0 3: nil > function main.lua:3",
		`state.list`:                       "90 8: function main.lua:3 > function main.lua:8, 0 3: nil > {function main.lua:3}",
	} {
		if got := strings.Join(allWrites(t, whyOf(t, history, path, 100, true)), ", "); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestWhyShowsATweensWriteAtTheLineThatStartedIt(t *testing.T) {
	program := vm.Compile(testkit.Main(`local timer = require "windfall.timer"
		function init() state.door, state.others = { x = 0, y = 0 }, { {}, { timers = timer.group() } }
			timer.sequence { 3, { tween = state.door, to = { x = 4 }, seconds = 2 / 60 } }
			timer.after(1, function()
				state.door.x = 1
				state.others[2].timers:tween(1.5, state.door, { y = 90 })
			end) end
		function update(dt) timer.update(dt)
			if game.tick == 100 then table.remove(state.others, 1) end
			if game.tick == 195 then timer.tween(0, state.door, { x = 9 }) end
			state.others[#state.others].timers:update(dt) end`))
	history := playedTo(t, program, 200).load()
	const want = "196 10: 4 > 9, 182 3: 2.5 > 4, 181 3: 1 > 2.5, 60 5: 0 > 1, 0 2: nil > 0"
	if got := strings.Join(allWrites(t, whyOf(t, history, "state.door.x", 200, true)), ", "); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	write, err := whyOf(t, history, "state.door.y", 200, false).Earlier(t.Context())
	testkit.Must(t, err)
	if len(write.Stack) != 2 || write.Stack[0].Line != 6 || write.Stack[1].Line != 11 {
		t.Errorf("the stack is %v", write.Stack)
	}
}
