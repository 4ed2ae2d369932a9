package window

import (
	"image"
	"os"
	"slices"
	"strconv"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

const redField = `function autoplay() end
	function snapshot() return { { shape = "rect", x = 640, y = 360, w = 2000, h = 2000, color = "#f00" } } end `

func TestAWindowThatWaylandHidesStillPlaysReloadsAndQuits(t *testing.T) {
	d := desktop.New(t)
	d.StartWeston(1, 1280, 720)
	_, sounded := d.Listen(0)
	d.Save("main.lua", testkit.MainLua(redField))
	d.Start("windfall", "play", "--start", "--bot", "--scripts", d.Scripts)
	d.AwaitColor(desktop.Red)
	d.Xdotool("windowfocus", strconv.Itoa(int(d.Window)), "key", "super+F2")
	d.AwaitNoColor(desktop.Red)

	d.Save("main.lua", testkit.MainLua(redField+`function update()
		state.steps = (state.steps or 0) + 1
		if state.steps == 30 then print("played on") game.play("catch") end
	end`))
	d.AwaitText(&d.Stdout, "played on")
	d.Await("a sound", sounded.Load)
	testkit.Must(t, d.Process.Signal(os.Interrupt))
	d.Await("the program to exit", func() bool { return len(d.Exited) > 0 })
}

func TestFullscreenOnWaylandCoversTheWindowsOwnMonitorAndComesBack(t *testing.T) {
	d := desktop.NewOfSize(t, 2880, 810)
	second := d.StartWeston(2, 1440, 810)[1]
	d.Window = second
	// Weston opens a window on the monitor that the mouse is on.
	d.Await("Weston to draw the mouse on the second monitor", func() bool {
		// It learns the true place only as the mouse enters a monitor, and adds up the moves from there.
		d.Xdotool("mousemove", "700", "400", "mousemove", "2000", "400", "mousemove", "2870", "800", "windowfocus", strconv.Itoa(int(second)))
		return slices.ContainsFunc(d.Area(image.Rect(1425, 795, 1440, 810)), func(c desktop.Color) bool { return c != desktop.Blue })
	})
	d.Save("main.lua", testkit.MainLua(redField))
	d.Start("windfall", "play", "--start", "--bot", "--scripts", d.Scripts)
	var windowed image.Rectangle
	d.Await("the window", func() bool {
		windowed = d.Find(desktop.Red)
		return windowed.Size() == image.Pt(1280, 720)
	})
	for _, want := range []image.Rectangle{image.Rect(0, 0, 1440, 810), windowed} {
		d.Xdotool("key", "F11")
		d.Await("the field at "+want.String(), func() bool { return d.Find(desktop.Red) == want })
	}
}
