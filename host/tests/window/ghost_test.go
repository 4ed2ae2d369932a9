package window

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/testkit/manual"
	"windfall/host/tests/internal/desktop"
)

func TestTheManualsExampleIsRacedWithAFaintGhost(t *testing.T) {
	d := desktop.New(t)
	// The bot walks to 400, and waits there for as long as the test may take.
	d.Save("main.lua", manual.Example(t, "ghosts-game")+`
		local walk = update
		function update(dt) if game.tick <= 60 then walk(dt) end state.hero.prev_x, state.hero.color = nil, "#00ff00" end
		function autoplay() return { x = 1 } end`)
	path := filepath.Join(t.TempDir(), "friend.replay")
	testkit.Must(t, exec.Command("windfall", "run", "--scripts", d.Scripts, "--bot", "--ticks", "10000", "--record", path).Run())
	d.Save("main.lua", testkit.MainLua(""))

	d.Play("--ghost", path)
	d.AwaitColor(desktop.Green)
	ground := d.Pixel(800, 360)
	d.Await("the ghost", func() bool { return d.Pixel(400, 360) != ground })
	if d.Pixel(400, 360) == desktop.Green {
		t.Error("the ghost is as solid as the player")
	}
	if exit := d.Close(); exit != 0 {
		t.Errorf("exit code %d, after:\n%s", exit, d.Stderr.String())
	}
}

func TestATakeoverInTheReplayCommandCanBeShared(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`function update() print(input.y > 0 and "taken over" or "watched") end
		function autoplay() return {} end`))
	path := filepath.Join(t.TempDir(), "friend.replay")
	testkit.Must(t, exec.Command("windfall", "run", "--scripts", d.Scripts, "--bot", "--ticks", "600", "--record", path).Run())

	d.Launch("windfall", "replay", path)
	d.AwaitText(&d.Stdout, "watched")
	d.Xdotool("key", "t")
	d.Await("the player's first move", func() bool {
		d.Xdotool("keydown", "s", "sleep", "0.1", "keyup", "s")
		return strings.Contains(d.Stdout.String(), "taken over")
	})
	d.Xdotool("key", "ctrl+p")
	d.AwaitColor(desktop.MarkColor)
	d.Xdotool("type", "share the")
	d.Xdotool("key", "Return")
	d.Await("a replay that verifies", func() bool {
		shared, _ := filepath.Glob(filepath.Join(d.Config, "windfall", "shared", "*.replay"))
		return len(shared) == 1 && exec.Command("windfall", "verify", shared[0]).Run() == nil
	})
}
