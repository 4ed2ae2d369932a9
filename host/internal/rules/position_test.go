package rules

import (
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
)

func TestARememberedPositionNeverOutlivesItsNumber(t *testing.T) {
	g := start(t, `
		local a, b = { shape = "circle", r = 1, x = 300.5, y = 1.5 }, { shape = "circle", r = 1, x = 400.5, y = 2.5 }
		local changes = {
			function() end,
			function() a.x = a.x + 1 end,
			function() a, b = b, a end,
			function() a.x = nil setmetatable(a, { __index = { x = 7 } }) end,
			function() getmetatable(a).__index.x = 8 end,
			function() a.x = 0 / 0 end,
			function() end,
		}
		function update() changes[game.tick]() end
		function snapshot() return { a, b } end`, nil)
	for step, want := range [][2]float32{{300.5, 400.5}, {301.5, 400.5}, {400.5, 301.5}, {7, 301.5}, {8, 301.5}} {
		testkit.Must(t, g.Step(input.Step{}, dt, nil))
		if items := g.Items(); [2]float32{items[0].Current.X, items[1].Current.X} != want {
			t.Errorf("step %d shows %+v", step+1, items)
		}
	}
	for range 2 {
		testkit.WantError(t, g.Step(input.Step{}, dt, nil), "x must be a finite number")
	}
}
