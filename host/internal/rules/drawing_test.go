package rules

import (
	"reflect"
	"testing"

	"windfall/host/internal/scene"
	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

func drawing(items string) string {
	return `local function count(n) local t = {} for i = 1, n do t[i] = i end return t end
		local function bodies(n) local s = game.swarm() for _ = 1, n do s:add {} end return s end
		local function nested(n) local item = {} for _ = 1, n do item = { shape = "group", items = { item } } end return item end
		function snapshot() return { ` + items + ` } end`
}

func TestBadLinesAndGroupsNameThePlace(t *testing.T) {
	for item, want := range map[string]string{
		`{ shape = "line" }`:                                                   `snapshot()[1]: points must be a flat list of numbers, as in { x1, y1, x2, y2 }, but it is missing (in the item with shape = "line")`,
		`{ shape = "line", points = { 1, 2, 3 } }`:                             "points must have an x and a y for each point, but points[3] is an x with no y after it",
		`{ shape = "line", points = { 1, 2, nil, 4 } }`:                        "points[3] must be a finite number, but it is missing",
		`{ shape = "line", points = { 1, 2, [900] = 3, [901] = 4 } }`:          "points[3] must be a finite number, but it is missing",
		`{ shape = "polygon", points = { 1, "2" } }`:                           `points[2] must be a finite number, but it is "2"`,
		`{ shape = "polygon", points = { 1, 2, 0 / 0, 4 } }`:                   "points[3] must be a finite number, but it is NaN",
		`{ shape = "line", points = { { 1, 2 }, { 3, 4 } } }`:                  "points must be a flat list of numbers, as in { x1, y1, x2, y2 }, but points[1] is a table",
		`{ shape = "line", points = { x1 = 1, y1 = 2 } }`:                      "but its numbers have names",
		`{ shape = "line", points = {}, prev_points = { 1, 1 / 0 } }`:          "prev_points[2] must be a finite number, but it is inf",
		`{ shape = "line", points = count(20002) }`:                            "points has 20002 numbers, which is more than the limit of 10000 points",
		`{ shape = "line", points = count(20000), swarm = bodies(51) }`:        "more than 500000 points together",
		`{ shape = "line", points = {}, width = 4 }`:                           "a line's width is called stroke",
		`{ shape = "poligon" }`:                                                `but it is "poligon"; did you mean "polygon"?`,
		`{ shape = "group", { text = 1, x = 1, y = 1 } }`:                      "items must be a list of items, but it is missing",
		`{ shape = "group", items = { false, { { sprite = "a", x = {} } } } }`: "snapshot()[1].items[2][1]: x must be a finite number",
		`{ shape = "group", items = {}, blend = "multiply" }`:                  `blend must be "normal" or "add", but it is "multiply"`,
		`{ shape = "group", items = {}, clip = 3 }`:                            "clip must be a table, but it is 3",
		`{ shape = "group", items = {}, clip = { width = 1, h = 1 } }`:         "clip.w must be a finite number, but it is missing",
		`{ shape = "group", items = {}, clip = { 1, 2, 3 } }`:                  "clip[4] must be a finite number, but it is missing",
		`{ shape = "group", items = {}, clip = count(8) }`:                     "clip must be { x, y, w, h }, but it has 8 entries",
		`{ shape = "group", items = {}, prev_opacity = 0 / 0 }`:                "prev_opacity must be a finite number",
		`{ shape = "group", items = {}, swarm = bodies(1) }`:                   "a swarm cannot be drawn as a group",
		`(function(g) g.items = { {}, g } return g end) { shape = "group" }`:   "snapshot()[1].items[2]: this group contains itself",
		`(function(g) g.items = g return g end) { shape = "group" }`:           "snapshot()[1].items: this group contains itself",
		`nested(65)`: "groups are nested more than 64 deep",
	} {
		_, _, err := Start(vm.Compile(testkit.Main(drawing(item))), Setup{}, nil)
		testkit.WantError(t, err, want)
	}
}

func TestAnItemInAGroupNeedsNoPlaceOfItsOwn(t *testing.T) {
	items := start(t, drawing(`{ shape = "group", x = 5, items = { { sprite = "a", y = 7 } } }`), nil).Items()
	if want := (scene.Pose{Y: 7, Scale: 1}); items[1].Current != want || items[1].Previous != want {
		t.Errorf("got %+v", items[1])
	}
	_, _, err := Start(vm.Compile(testkit.Main(drawing(`{ shape = "group", items = {} }, { sprite = "a" }`))), Setup{}, nil)
	testkit.WantError(t, err, "snapshot()[2]: x must be a finite number, but it is missing")
}

func TestLinesAndGroupsMayReachTheirStatedLimits(t *testing.T) {
	items := start(t, drawing(`{ shape = "line", points = count(20000), swarm = bodies(50) }, nested(64)`), nil).Items()
	if len(items) != 65 {
		t.Errorf("got %d items", len(items))
	}
	manual.WantLimit(t, "drawing-path-points", maxPathPoints)
	manual.WantLimit(t, "drawing-points", maxPoints)
	manual.WantLimit(t, "drawing-nesting", maxNesting)
	manual.WantLimit(t, "drawing-default-stroke", defaultLineStroke)
}

func TestAGroupIsFollowedByItsMembers(t *testing.T) {
	items := start(t, drawing(`
		{ shape = "group", hide_in = "title", opacity = 2, prev_opacity = 0.5, blend = "add", clip = { w = 3, h = -1 }, color = "mine", items = {
			{ shape = "group", blend = false, clip = false, items = { shape = "line", points = { 1, 2 }, prev_points = { 3, 4 } } },
			{ hide_in = "full_motion", { shape = "polygon", points = { 1, 2 }, prev_points = {} } } } },
		{ sprite = "a", x = 0, y = 0, points = 5, items = 1, blend = {}, clip = "mine", camera = 1, closed = 1 }`), nil).Items()
	want := []*scene.Detail{
		{Grouping: scene.Grouping{
			Members: 3, Opacity: 1, PreviousOpacity: 0.5, Blend: scene.AddBlend,
			HasClip: true, Clip: scene.Bounds{Right: 3}, PreviousClip: scene.Bounds{Right: 3},
		}},
		{Grouping: scene.Grouping{Members: 1, Opacity: 1, PreviousOpacity: 1}},
		{Path: scene.Path{Points: []scene.Point{{X: 1, Y: 2}}, Previous: []scene.Point{{X: 3, Y: 4}}}},
		{Path: scene.Path{Points: []scene.Point{{X: 1, Y: 2}}, IsClosed: true}},
		nil,
	}
	hidden := []scene.HideFlags{scene.OnTitle, scene.OnTitle, scene.OnTitle, scene.OnTitle | scene.FullMotion, 0}
	for i := range want {
		if !reflect.DeepEqual(items[i].Detail, want[i]) || items[i].HiddenIn != hidden[i] {
			t.Errorf("item %d is %+v, with %+v", i, items[i], items[i].Detail)
		}
	}
}

func TestTheScriptsOfAnOldReplayKnowNoGroups(t *testing.T) {
	files := testkit.Main(`assert(game.to_group == nil and game.from_group == nil) ` + drawing(`{ shape = "group", items = {} }`))
	files[script.EditionFile] = []byte(script.FirstEditionMark)
	_, _, err := Start(vm.Compile(files), Setup{}, nil)
	testkit.WantError(t, err, `shape must be "rect" or "circle", but it is "group" (in`)
}

func TestPointsGoIntoAGroupAndOutOfItAsItIsDrawn(t *testing.T) {
	var out Output
	items := start(t, `
		local group = { shape = "group", items = {}, x = 100, y = 50, angle = 0.7, scale = 2, stretch_x = -1, stretch_y = 3 }
		print(("%.3f %.3f"):format(game.from_group(group, 10, 20)))
		print(("%.9f %.9f"):format(game.to_group(group, game.from_group(group, 10, 20))))
		print(game.to_group({ x = 5, stretch_x = -1 }, 5, 7))
		print(game.to_group({ scale = 0 }, 5, 7))
		for _, arguments in ipairs { { 1, 2 }, { {}, 1 }, { { angle = "a" }, 1, 2 }, { { scale = 1e-300 }, 1e300, 0 } } do
			print((select(2, pcall(game.to_group, unpack(arguments))):match("game%..*")))
		end
		function snapshot() return group end`, &out).Items()
	if x, y := items[0].TransformAt(1).Apply(10, 20); int(x*1000) != 7397 || int(y*1000) != 128896 {
		t.Errorf("the point is drawn at %v, %v", x, y)
	}
	wantLines(t, out, "7.397 128.897", "10.000000000 20.000000000", "0\t7", "0\t0",
		"game.to_group takes a group, an x and a y, but the group is 1",
		"game.to_group: y must be a finite number, but it is missing",
		`game.to_group: the group's angle must be a finite number, but it is "a"`,
		"game.to_group: the point is beyond all numbers")
}

func TestSlipsInLinesAndGroupsAreFoundAndOtherItemsKeepTheirOwnFields(t *testing.T) {
	wantSlips(t, "main.lua", testkit.MainLua(`
		function snapshot() return {
			{ shape = "line", points = {}, clsoed = true }, --> did you mean "closed"
			{ shape = "polygon", points = {}, prev_pionts = {} }, --> did you mean "prev_points"
			{ shape = "group", blnd = "add", items = { --> did you mean "blend"
				{ hdie_in = "title" }, --> did you mean "hide_in"
				{ shape = "circle", x = 1, y = 1, r = 1, pionts = 3, itmes = "key", blnd = 1, clips = 2 },
			} },
		} end`))
}
