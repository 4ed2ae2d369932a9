package window

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

func TestAWindowAtRestAnswersSavesAndKeysAndIsDrawnWhenUncovered(t *testing.T) {
	const main = `function update() print("step") end
		function snapshot() return { { shape = "rect", x = 100, y = 600, w = 40, h = 40, color = "#0f0" } } end`
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(main))
	d.Play()
	d.AwaitColor(desktop.Green)
	d.LoseFocus()
	// The test passes without these waits too, but the window then has no time to fall asleep.
	fallAsleep := func() { time.Sleep(400 * time.Millisecond) }

	fallAsleep()
	window := strconv.Itoa(int(d.Window))
	d.Xdotool("windowunmap", "--sync", window)
	d.Xdotool("windowmap", "--sync", window)
	d.AwaitColor(desktop.Green)

	fallAsleep()
	d.Save("main.lua", testkit.MainLua(strings.Replace(main, "#0f0", "#00f", 1)))
	d.AwaitColor(desktop.Blue)

	d.RegainFocus()
	fallAsleep()
	d.Stdout.Reset()
	d.Xdotool("key", "Return")
	d.AwaitText(&d.Stdout, "step")
}
