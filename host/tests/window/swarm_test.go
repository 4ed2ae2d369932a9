package window

import (
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// A large swarm is one quad at many places, which takes other vertex attributes than any other item.
func TestALargeSwarmLooksLikeItsBodiesAsItems(t *testing.T) {
	const scripts = `
		function init()
			state.s = game.swarm()
			for i = 0, 599 do state.s:add { x = 20 + i % 30 * 20, y = 20 + math.floor(i / 30) * 20, angle = 0.5 } end
		end
		local function both(look, x)
			if as_swarm then
				look.swarm, look.x = state.s, x
				return look
			end
			local items = {}
			for i = 1, #state.s do
				local body = state.s:get(i)
				items[i] = setmetatable({ x = x + body.x, y = body.y, angle = body.angle }, { __index = look })
			end
			return items
		end
		function snapshot()
			return {
				{ shape = "rect", x = 640, y = 360, w = 1280, h = 720, color = "white" },
				both({ shape = "rect", w = 6, h = 12, color = "red" }, 0),
				both({ sprite = "apple", scale = 0.25 }, 640),
				{ shape = "circle", x = 640, y = 200, r = 90, color = "blue" },
			}
		end`
	d := desktop.New(t)
	render := func(asSwarm bool) image.Image {
		d.Save("main.lua", testkit.MainLua(fmt.Sprint(scripts, " as_swarm = ", asSwarm)))
		d.Run("windfall", "run", "--scripts", d.Scripts, "--ticks", "1", "--record", "run.replay")
		d.Run("windfall", "render", "run.replay", "--tick", "1", "--out", "still.png")
		picture, err := png.Decode(readFile(t, filepath.Join(d.Dir, "still.png")))
		testkit.Must(t, err)
		return picture
	}
	swarm, items := render(true), render(false)
	if red, green, _, _ := swarm.At(600, 400).RGBA(); red != 0xFFFF || green != 0 {
		t.Errorf("the last body is %v", swarm.At(600, 400))
	}
	if count := countDifferences(swarm, items); count > 0 {
		t.Errorf("%d pixels differ", count)
	}
}
