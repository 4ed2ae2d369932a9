package window

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/program"
)

func TestFourPlayersShareTwoPadsAndTheKeyboard(t *testing.T) {
	const firstButton, firstPad, secondPad = 0x130, 11, 12
	const mapping = "a:b0,b:b1,leftx:a0,lefty:a1,rightx:a2,righty:a3"
	d := desktop.New(t)
	devices := newFakeDevices(t, d)
	d.Env = append(d.Env, "SDL_GAMECONTROLLERCONFIG="+mappingFor(firstPad, mapping)+"\n"+mappingFor(secondPad, mapping))
	devices.plugIn(firstPad, 4, 10, "First Pad")
	devices.plugIn(secondPad, 4, 10, "Second Pad")
	d.Save("main.lua", testkit.MainLua(`
		game.declare { players = 4, aim = true, buttons = { { name = "jump", keys = { "z" }, keys2 = { "m" }, pad = { "B" } } } }
		function update()
			local line = ""
			for _, p in ipairs(input.players) do
				line = line .. (p.joined and ("[%g %g%s]"):format(p.x, p.aim_y, p.held.jump and " jump" or "") or "-")
			end
			if line ~= state.line then print(line) end
			state.line = line
		end`))
	recorded := filepath.Join(t.TempDir(), "four.replay")
	d.Play("--record", recorded)
	want := func(line string) {
		t.Helper()
		d.Await(line, func() bool { return strings.HasSuffix(d.Stdout.String(), line+"\n") })
	}
	want("[0 0]---")

	devices.send(secondPad, unix.EV_KEY, firstButton+1, 1)
	want("[0 0 jump]---")
	// The same button on another pad is another press, although the first is still down.
	devices.send(firstPad, unix.EV_KEY, firstButton+1, 1)
	want("[0 0 jump][0 0 jump]--")
	devices.send(secondPad, unix.EV_KEY, firstButton+1, 0)
	devices.send(secondPad, unix.EV_ABS, 0, 100)
	devices.send(firstPad, unix.EV_ABS, 3, -100)
	want("[1 0][0 -1 jump]--")

	d.Xdotool("key", "m", "keydown", "a")
	want("[1 0][0 -1 jump][-1 0]-")
	d.Xdotool("keydown", "z", "keydown", "Right", "keydown", "k")
	want("[1 0][0 -1 jump][1 1][-1 0 jump]")
	d.Xdotool("keyup", "z", "keyup", "Right", "keyup", "k", "keyup", "a")
	want("[1 0][0 -1 jump][0 0][0 0]")

	testkit.Must(t, os.Remove(devices.path(firstPad)))
	d.AwaitColor(desktop.MarkColor) // It is the pause menu's marked row.
	devices.plugIn(firstPad, 4, 10, "First Pad")
	d.Xdotool("key", "Escape")
	// In the pause, the stick would seek.
	want("[1 0][0 0][0 0][0 0]")
	devices.send(firstPad, unix.EV_ABS, 0, -100)
	want("[1 0][-1 0][0 0][0 0]")

	if code := d.Close(); code != 0 || d.Stderr.String() != "" {
		t.Errorf("exit code %d, and on stderr: %s", code, d.Stderr.String())
	}
	program.Verify(t, recorded)
}
