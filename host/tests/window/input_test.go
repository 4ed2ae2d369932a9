package window

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/gametest"
)

func TestKeysMoveTheCollector(t *testing.T) {
	d := desktop.New(t)
	d.SaveAll(gametest.Append(gametest.Staged(t, ""), "main.lua", `
		local plain_update = update
		function update(dt) plain_update(dt) print("at " .. state.basket.x .. ".") end`))
	d.Play()
	d.AwaitText(&d.Stdout, "at 640.")
	for _, move := range []struct {
		key  string
		stop int
	}{{"Left", 66}, {"d", 1214}} {
		d.Xdotool("keydown", move.key, "keydown", "Shift_L")
		d.AwaitText(&d.Stdout, fmt.Sprintf("at %d.\n", move.stop))
		d.Xdotool("keyup", "Shift_L", "keyup", move.key)
		d.Await("the basket to be drawn there", func() bool {
			basket := d.Find(desktop.BasketColor)
			return image.Pt(move.stop, 640).In(basket) && basket.Dx() < 140
		})
	}
	if code := d.Close(); code != 0 || d.Stderr.String() != "" {
		t.Errorf("exit code %d, and on stderr: %s", code, d.Stderr.String())
	}
}

func TestTwentyInstantTapsAreTwentyPresses(t *testing.T) {
	for _, fps := range []string{"20", "240"} {
		t.Run(fps, func(t *testing.T) {
			d := desktop.New(t)
			d.Save("main.lua", testkit.MainLua(`function update()
				if game.tick == 1 then print("ready") end
				if input.pressed.primary then print("press") end
				if input.pressed.secondary then state.last = game.tick + 30 end
				if game.tick == state.last then print("done") end
			end`))
			d.Play("--fps", fps)
			d.AwaitText(&d.Stdout, "ready")
			// Each tap is up again at once. They are 2 ms apart, since GLFW takes two presses in one
			// millisecond for an echo, and in two bursts, since raylib keeps 16 between two polls.
			for burst := 1; burst <= 2; burst++ {
				d.Xdotool("key", "--delay", "0", "--repeat", "10", "--repeat-delay", "2", "space")
				d.AwaitText(&d.Stdout, strings.Repeat("press\n", 10*burst))
			}
			d.Xdotool("key", "Shift_L")
			d.AwaitText(&d.Stdout, "done")
			if presses := strings.Count(d.Stdout.String(), "press"); presses != 20 {
				t.Errorf("%d presses", presses)
			}
		})
	}
}

// clickUntil clicks, and waits until the rules print something.
func clickUntil(d *desktop.Desktop, button, printed string) {
	d.T.Helper()
	d.Xdotool("click", "--delay", "0", button)
	d.AwaitText(&d.Stdout, printed)
}

// pointUntil moves the mouse to and fro at a place until the rules print something.
// One move would not do, since the game ignores the mouse just after its window opens.
func pointUntil(d *desktop.Desktop, x, y int, printed string) {
	d.T.Helper()
	d.Await(printed, func() bool {
		d.Xdotool("mousemove", fmt.Sprint(x), fmt.Sprint(y+8), "sleep", "0.02", "mousemove", fmt.Sprint(x), fmt.Sprint(y))
		return strings.Contains(d.Stdout.String(), printed)
	})
}

func TestTheMouseStartsAndPlaysARun(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`function init() print("new run") end function update()
		if input.pointer.active then print("at " .. input.pointer.x) end
		if input.pressed.primary then print("left") end
		if input.pressed.secondary then print("right") end
	end`))
	d.Launch("windfall", "--scripts", d.Scripts)
	play := d.AwaitColor(desktop.MarkColor)
	d.Xdotool("mousemove", "640", fmt.Sprint(play.Min.Y+play.Dy()/2))
	clickUntil(d, "1", "new run\nnew run")
	pointUntil(d, 200, 500, "at 200")
	clickUntil(d, "3", "right")
	clickUntil(d, "1", "left")
	if out := d.Stdout.String(); strings.Count(out, "left") != 1 {
		t.Errorf("the click on Play reached the rules:\n%s", out)
	}
}
