package window

import (
	"path/filepath"
	"testing"

	"windfall/host/internal/profile"
	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

func TestAnOptionAndARewardSurviveAKill(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`
		game.declare { options = { { name = "color", choices = { "#f00", "#0f0" } } } }
		function init() state.coins = game.saved.coins end
		function update()
			if input.pressed.primary then
				state.coins = state.coins + 1
				game.save("coins", state.coins)
			end
		end
		function snapshot() return { { shape = "rect", x = 60, y = 60, w = 40, h = 40, color = game.option("color") } } end`))
	testkit.Write(t, filepath.Join(d.GameDir(), "saved.json"), `{"version": 1, "game": {"coins": 5}}`)
	awaitCoins := func(want savedata.Value) {
		t.Helper()
		d.Await(string(want)+" coins on disk", func() bool { return profile.Inspect(d.GameDir()).Saved().Game["coins"] == want })
	}
	d.Launch("windfall", "--scripts", d.Scripts)
	d.AwaitColor(desktop.Red)
	// This opens Options, turns the colour, and chooses Play.
	d.Xdotool("key", "Down", "Return", "Right", "Down", "Down", "Return")
	d.AwaitColor(desktop.Green)
	d.Xdotool("key", "space")
	awaitCoins("6")
	testkit.Must(t, d.Process.Kill())
	<-d.Exited

	d.Play()
	d.AwaitColor(desktop.Green)
	d.Xdotool("key", "space")
	awaitCoins("7")
	if code := d.Close(); code != 0 || d.Stderr.Len() > 0 {
		t.Errorf("exit code %d: %s", code, d.Stderr.String())
	}
}
