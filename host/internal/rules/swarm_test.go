package rules

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
	"windfall/host/internal/swarm"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
)

func TestASwarmsMethods(t *testing.T) {
	var out Output
	start(t, `function init()
		local s, t = game.swarm(), game.swarm()
		print(s:add { x = 1, y = 2, vx = 4, life = 1, tag = 7 }, s:add { x = 10, r = 3, color = { 1, 0, 0 } }, #s, type(s), s)
		s:move(0.5, 0, 8)
		s:age(0.5)
		local a, b = s:get(1), s:get(2)
		print(a.prev_x, a.x, a.prev_y, a.y, a.vy, a.life, a.tag, b.life, b.color, b.scale)
		s:set(1, { x = 5 })
		s:set(2, b)
		print(s:get(1).prev_x, s:get(1).prev_y, s:get(2).prev_y)
		print(unpack(s:overlapping { x = 7, y = 3, w = 6, h = 4 }))
		print(unpack(s:overlapping { shape = "circle", x = 15, y = 2, r = 2.5, w = 99, h = 99 }))
		t:add { x = 99 } t:add { x = 9, y = 2 }
		local ours, theirs = s:overlapping(t)
		print(#ours, ours[1], theirs[1])
		s:age(0.5)
		print(s:cull(), s:get(1).x, t:cull { x = 0, y = 0, r = 50 }, t:get(1).x)
	end`, &out)
	wantLines(t, out, "1\t2\t2\tuserdata\tswarm: hidden", "1\t3\t2\t4\t4\t0.5\t7\tinf\t#ff0000ff\t1", "5\t2\t0", "1\t2", "2", "1\t2\t2", "1\t10\t1\t9")
}

func TestAMistakeWithASwarmSaysWhatToDo(t *testing.T) {
	for source, want := range map[string]string{
		`s.add { x = 1 }`:                       "call add with a colon",
		`s:add()`:                               "table expected",
		`s:add { x = 1, lfie = 2 }`:             `add: a body has no field "lfie"; did you mean "life"?`,
		`s:add { 1, 2 }`:                        "a body has no field 1",
		`s:add { x = 0/0 }`:                     "add: x must be a finite number, but it is NaN",
		`s:add { color = "redd" }`:              `color must be "#rrggbb"`,
		`s:get(2)`:                              "get: there is no body 2 in a swarm of 1",
		`s:set(0.5, {})`:                        "there is no body 0.5",
		`s:move()`:                              "move: dt must be a finite number, but it is missing",
		`s:overlapping { x = 1, y = 1 }`:        "overlapping: w must be a finite number",
		`s:cull { shape = "oval" }`:             "cull: x must be",
		`s:mvoe(1)`:                             `a swarm has no method "mvoe"; did you mean "move"?`,
		`print(s[1])`:                           "read a body with swarm:get(1)",
		`s.x = 1`:                               "a swarm has no fields of its own",
		`print(s + 1)`:                          "attempt to perform arithmetic on local 's'",
		`print(s .. "")`:                        "attempt to concatenate local 's'",
		`print(s < s)`:                          "attempt to compare two userdata values",
		`s()`:                                   "attempt to call local 's'",
		`game.swarm { sprite = "a" }`:           "game.swarm takes nothing",
		`shown = s`:                             "snapshot(): a swarm needs a sprite or a shape",
		`shown = { { swarm = s } }`:             "snapshot()[1]: a swarm needs a sprite or a shape",
		`shown = { swarm = s, text = "a" }`:     "a swarm needs a sprite or a shape",
		`s:move(1e300, 1e300) shown.swarm = s`:  "body 1 of the swarm has gone beyond all numbers",
		`shown.swarm, shown.fade = s, "slowly"`: "fade must be a finite number",
		`fill(s, 249990) while 1 do pcall(s.add, s, {}) end`:         "limit of 250000 bodies",
		`fill(s, 2e5) while 1 do s:move(1) end`:                      "endless loop",
		`fill(s, 2e3) s:overlapping(s)`:                              "more than 1000000 pairs",
		`state[1], state[2] = fill(s, 2e5), fill(game.swarm(), 6e4)`: "state takes the state past its limit of 250000 bodies",
		`for i = 1, 10001 do state[i] = game.swarm() end`:            "past its limit of 10000 swarms",
		`shown.swarm = fill(s, 2e5) shown = { shown, shown, shown }`: "more than 500000 items, bodies and lists",
	} {
		_, _, err := Start(vm.Compile(testkit.Main(`
			local function fill(s, n) local body = { r = 1 } for _ = 1, n do s:add(body) end return s end
			shown = { sprite = "a", x = 0, y = 0 } function snapshot() return shown end
			function init() local s = game.swarm() s:add {} `+source+` end`)), Setup{}, nil)
		t.Run(source, func(t *testing.T) { testkit.WantError(t, err, "main.lua:", want) })
	}
	manual.WantLimit(t, "swarms-bodies", swarm.MaxBodies)
	manual.WantLimit(t, "swarms-pairs", maxPairs)
}

const twoBodies = `
	function init()
		state.s = game.swarm()
		state.same, state.keyed = state.s, { [state.s] = 1 }
		state.s:add { x = 10, vx = 60, life = 0.5, angle = 2 }
		state.s:add { y = 5, scale = 3, color = "red" }
	end
	function update(dt) state.same:move(dt) assert(state.keyed[state.s]) end
	function snapshot()
		return { { swarm = state.s, sprite = "a", fade = 1, y = 100 }, { swarm = game.swarm(), sprite = "none" } }
	end `

func TestASwarmShowsBothPositionsAndIsRestoredWhole(t *testing.T) {
	g := start(t, twoBodies, nil)
	testkit.Must(t, g.Step(input.Step{}, dt, nil))
	want := &scene.Bodies{
		Motions: []scene.Motion{{PrevX: 10, X: 11}, {PrevY: 5, Y: 5}},
		Looks:   []scene.Look{{Angle: 2, Scale: 1, Color: scene.Color(0xFFFFFF80)}, {Scale: 3, Color: scene.Color(0xFF0000FF)}},
	}
	if items := g.Items(); len(items) != 1 || items[0].Current.Y != 100 || !reflect.DeepEqual(items[0].Bodies, want) {
		t.Errorf("it shows %+v", items)
	}
	saved, err := g.Save()
	testkit.Must(t, err)
	restored, err := g.Rules().Restore(saved)
	testkit.Must(t, err)
	if !reflect.DeepEqual(restored.Items(), g.Items()) || len(g.Differences(restored)) > 0 {
		t.Errorf("restored, it shows %+v, with the differences %+v", restored.Items(), g.Differences(restored))
	}
	testkit.Must(t, restored.Step(input.Step{}, dt, nil))
	if differences := g.Differences(restored); len(differences) == 0 || differences[0].Path != "state.s[1].x" {
		t.Errorf("a step later the differences are %+v", differences)
	}
}

func TestAReloadAddsANewSwarmAndKeepsTheRunsOwn(t *testing.T) {
	g := start(t, twoBodies, nil)
	testkit.Must(t, g.Step(input.Step{}, dt, nil))
	saved, err := g.Save()
	testkit.Must(t, err)
	var out Output
	_, _, err = g.Rules().Reload(vm.Compile(testkit.Main(twoBodies+`
		local plain_init = init
		function init() plain_init() state.new, state.holder = game.swarm(), { state.s } state.new:add {} end
		function reloaded() print(#state.new, state.holder[1] == state.s, state.s:get(1).x) end`)), saved, &out)
	testkit.Must(t, err)
	wantLines(t, out, "1\ttrue\t11")
}

func TestASwarmCanBeLookedInto(t *testing.T) {
	g := start(t, twoBodies, nil)
	exported, err := json.Marshal(g.ExportState())
	testkit.Must(t, err)
	var tree strings.Builder
	for _, row := range g.Outline(map[string]bool{"state.s": true, "state.s[2]": true}) {
		fmt.Fprintf(&tree, "%s=%s ", row.Path, row.Value)
	}
	for _, want := range []string{`"color":["#ffffffff","#ff0000ff"],"life":[0.5,"inf"]`, `"r":[0,0]`, "state.s=swarm {2} state.s[1]={12} ", "state.s[2].scale=3 "} {
		if !strings.Contains(string(exported)+tree.String(), want) {
			t.Errorf("%s is neither in\n%s\nnor in\n%s", want, exported, &tree)
		}
	}
}

func TestAnItemsOwnFieldCalledSwarmStaysItsOwn(t *testing.T) {
	g := start(t, `function snapshot() return { { sprite = "bee", x = 1, y = 2, swarm = { "bees" }, fade = "no" } } end`, nil)
	if items := g.Items(); len(items) != 1 || items[0].Bodies != nil {
		t.Errorf("it shows %+v", items)
	}
}

func TestReadingASnapshotAllocatesNothingForAnItem(t *testing.T) {
	allocations := func(count int) float64 {
		g := start(t, fmt.Sprintf(`local items = {}
			function init()
				state.s = game.swarm()
				for i = 1, %d do
					state.s:add { x = i, scale = i }
					items[i] = { { sprite = "a", x = i, y = 0, color = "Red" }, { shape = "circle", r = i, x = 0, y = 0, color = { 1, 0, 0 } } }
					items[i][3] = { text = "a", x = 0, y = 0, font = "mono", color = "#fed" }
				end
			end
			function snapshot() return { items, { swarm = state.s, sprite = "a" } } end`, count), nil)
		return testing.AllocsPerRun(10, func() { testkit.Must(t, g.callToDraw("snapshot")) })
	}
	if few, many := allocations(10), allocations(1000); many > few+5 {
		t.Errorf("%v allocations for 10 of each kind, and %v for 1,000", few, many)
	}
}

func TestAnItemsOwnFieldsCostNothing(t *testing.T) {
	g := start(t, `function snapshot()
		local s, items = game.swarm(), {}
		local item = { shape = "circle", r = 2, x = 3, y = 0, swarm = s }
		s:add {}
		for i = 1, 4e4 do item["own" .. i], items[i] = i, item end
		return items
	end`, nil)
	if items := g.Items(); len(items) != 4e4 || items[0].Current.X != 3 || items[0].Bodies.Len() != 1 {
		t.Errorf("it shows %d items like %+v", len(items), items[0])
	}
}
