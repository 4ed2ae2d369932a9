package rules

import (
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/internal/tilemap"
	"windfall/host/internal/vm"
)

func TestATileMapHoldsFramesAndFlips(t *testing.T) {
	var out Output
	g := start(t, `function init()
		local map = game.tilemap(3, 2)
		map:fill(2, 1, 2, 2, 7)
		state.before = map:copy()
		map:set(3, 2, 300, { flip_y = true })
		state.map = map
		print(map:get(1, 1), map:get(3, 2), #map, map:size())
		print(map:flips(3, 2))
		print(map:contains(3, 2), map:contains(0, 1), map:contains(1, 3), map:contains(1.5, 1))
	end`, &out)
	wantLines(t, out, "0\t300\t6\t3\t2", "false\ttrue\tfalse", "true\tfalse\tfalse\tfalse")

	saved, err := g.Save()
	testkit.Must(t, err)
	restored, err := g.Rules().Restore(saved)
	testkit.Must(t, err)
	const want = `{"before":{"columns":3,"frames":[[0,7,7],[0,7,7]],"rows":2},"map":{"columns":3,"frames":[[0,7,7],[0,7,300]],"rows":2}}`
	if got := exportedJSON(t, restored); got != want {
		t.Errorf("got %s", got)
	}
	saved.State.Blocks = saved.State.Blocks[:1]
	_, err = g.Rules().Restore(saved)
	testkit.WantError(t, err, "damaged")
}

func TestAMistakeWithATileMapNamesIt(t *testing.T) {
	for source, want := range map[string]string{
		`game.tilemap(0, 1)`:       "columns must be a whole number from 1 to 65536, but it is 0",
		`game.tilemap(2)`:          "rows must be a whole number from 1 to 65536, but it is missing",
		`game.tilemap(5000, 5000)`: "more than the limit of 16777216 tiles",
		`m:get(4, 1)`:              "get: the column must be a whole number from 1 to 3, but it is 4",
		`m:set(1, 1.5, 1)`:         "set: the row must be a whole number from 1 to 2, but it is 1.5",
		`m:set(1, 0/0, 1)`:         "but it is NaN",
		`m:set(1, 1, -1)`:          "the frame must be a whole number from 0 to 65535, but it is -1",
		`m:set(1, 1, "grass")`:     `but it is "grass"`,
		`m:fill(2, 1, 3, 1, 1)`:    "fill: the width must be a whole number from 0 to 2, but it is 3",
		`m.get(1, 1)`:              "call get with a colon",
		`m:contains(1)`:            "contains: the row must be a finite number",
		`m:sett(1, 1, 1)`:          `a tile map has no method "sett"; did you mean "set"?`,
		`print(m[1])`:              "read a tile with map:get(column, row)",
		`m.width = 1`:              "a tile map has no fields of its own",
		`for i = 1, 1001 do state[i] = m:copy() end`:     "past its limit of 1000 tile maps",
		`state.a, state.b = m, game.tilemap(4096, 4096)`: "past its limit of 16777216 tiles in tile maps",
	} {
		_, _, err := Start(vm.Compile(testkit.Main(`function init() local m = game.tilemap(3, 2) `+source+` end`)), Setup{}, nil)
		t.Run(source, func(t *testing.T) { testkit.WantError(t, err, "main.lua:", want) })
	}
	manual.WantLimit(t, "tiles-side", tilemap.MaxSide)
	manual.WantLimit(t, "tiles-count", tilemap.MaxTiles)
	manual.WantLimit(t, "tiles-maps", maxTileMaps)
	manual.WantLimit(t, "tiles-frame", tilemap.MaxFrame)
}

func TestSlipsWithATileMapAreFound(t *testing.T) {
	wantSlips(t, "main.lua", `function init()
		state.map = game.tilemap(2, 2)
		state.map:set(1, 1, 1, { flipx = true }) --> did you mean "flip_x"?
	end`)
}
