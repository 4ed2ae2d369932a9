package window

import (
	"image"
	"log"
	"os"
	"strconv"
	"testing"
	"time"

	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/window"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
	"windfall/loop"
)

// drawHalfway is a command that holds the rules still, half a step after their first.
func drawHalfway() {
	must := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	scripts, err := pack.Folder{Dir: os.Args[1]}.ReadScripts()
	must(err)
	s, err := session.New(session.Options{Scheduler: loop.Fixed()})
	must(err)
	must(s.Start(vm.Compile(scripts), rules.Setup{}))
	s.Advance(25*time.Millisecond, nil)
	win, err := window.Open(nil)
	must(err)
	win.UseAssets(gametest.Sources().Read().Assets, must)
	for !win.Poll().Close {
		win.Draw(s.Scene())
	}
}

func TestHalfwayThroughAStepOnlyMotionIsBlended(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`
		local function box(color, x, y, prev_x, w)
			return { shape = "rect", color = color, x = x, y = y, prev_x = prev_x, w = w or 20, h = 20 }
		end
		function snapshot()
			local after = game.tick == 1
			return {
				{ shape = "rect", color = "#202020", x = 640, y = 360, w = 5000, h = 5000 },
				box("#ff0000", after and 300 or 100, 50, 100),
				after and box("#00ff00", 400, 100),
				after and box("#0000ff", 900, 150, 900) or box("#0000ff", 100, 150),
				box("#ffff00", 100, 200, nil, after and 40 or 60),
				{ text = after and 8888 or 1, color = "#00ffff", x = 600, y = 400, size = 100 },
				{ text = 8888, color = "#ffffff", x = 600, y = 600, size = 100 },
			}
		end`))
	d.Launch("draw-halfway", d.Scripts)
	want := func(what string, c desktop.Color, bounds image.Rectangle) {
		t.Helper()
		if got := d.AwaitColor(c); got != bounds {
			t.Errorf("%s is drawn at %v, want %v", what, got, bounds)
		}
	}
	want("a moving item", desktop.Red, image.Rect(190, 40, 210, 60))
	want("a spawn", desktop.Green, image.Rect(390, 90, 410, 110))
	want("a teleport", desktop.Blue, image.Rect(890, 140, 910, 160))
	want("a bar of lives", desktop.Yellow, image.Rect(80, 190, 120, 210))
	want("the score", desktop.Cyan, d.Find(desktop.White).Sub(image.Pt(0, 200)))

	d.Xdotool("windowsize", strconv.Itoa(int(d.Window)), "640", "600")
	d.Await("the field to be letterboxed", func() bool { return d.Find(0x202020) == image.Rect(0, 120, 640, 480) })
	want("the moving item, at half size,", desktop.Red, image.Rect(95, 140, 105, 150))
}
