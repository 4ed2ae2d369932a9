package window

import (
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

func TestADroppedReplayPlays(t *testing.T) {
	d := desktop.New(t)
	path := filepath.Join(t.TempDir(), "été 100%.REPLAY")
	d.Save("main.lua", testkit.MainLua(tickerRules))
	testkit.Must(t, exec.Command("windfall", "run", "--scripts", d.Scripts, "--ticks", fmt.Sprint(3*replay.StepsPerHash), "--record", path).Run())
	d.Save("main.lua", testkit.MainLua(`function update() print("playing") end`))
	d.Play()
	d.AwaitText(&d.Stdout, "playing")
	d.Save("notes.txt", "not a replay")
	d.Drop(filepath.Join(d.Scripts, "notes.txt"))
	d.AwaitText(&d.Stderr, "notes.txt is not a Windfall replay")
	d.Drop(path)
	d.AwaitColor(desktop.Green)
}

func TestADroppedModAndItsAssetsAreLive(t *testing.T) {
	d := desktop.New(t)
	mod := filepath.Join(t.TempDir(), "my möd")
	d.Save("main.lua", testkit.MainLua(`function update() game.play("beep") print("playing") end`))
	d.Save("assets/dot.png", testkit.PNG(t, 9, 9, color.Black))
	testkit.WriteAll(t, mod, "main.lua", `function snapshot() return { { sprite = "dot", x = 300, y = 600 } } end`,
		"assets/dot.png", testkit.PNG(t, 40, 40, color.RGBA{G: 255, A: 255}))
	d.Play()
	d.AwaitText(&d.Stderr, `sound "beep": there is no such`)
	d.Drop(mod)
	d.AwaitColor(desktop.Green)

	// A file is replaced by renaming, so that the game only sees it whole, however slow the machine is.
	replace := func(file, content string) {
		testkit.WriteAll(t, mod, "saving", content)
		testkit.Must(t, os.Rename(filepath.Join(mod, "saving"), filepath.Join(mod, "assets", file)))
	}
	replace("dot.png", "half a picture")
	replace("beep.wav", "half a sound")
	d.AwaitColor(desktop.Magenta)
	d.AwaitText(&d.Stderr, "[my möd] assets/beep.wav is damaged, or is not a WAV file")
	replace("beep.wav", testkit.Read(t, "assets/tick.wav"))
	replace("dot.png", testkit.PNG(t, 40, 40, color.RGBA{B: 255, A: 255}))
	d.AwaitColor(desktop.Blue)
	testkit.WriteAll(t, mod, "main.lua", `function snapshot() return {} end`)
	d.AwaitNoColor(desktop.Blue)
	exit := d.Close()
	said := d.Stderr.String()
	if exit != 0 || strings.Count(said, "dot.png") != 1 || strings.Count(said, `sound "beep"`) != 2 {
		t.Errorf("exit code %d, after:\n%s", exit, said)
	}
}

func TestADroppedGameTakesOverTheWindowWithItsOwnFiles(t *testing.T) {
	d := desktop.New(t)
	zip := filepath.Join(t.TempDir(), "cave.zip")
	testkit.Write(t, zip, testkit.Zip(t,
		"cave/main.lua", testkit.MainLua(`function snapshot() return { { sprite = "dot", x = 100, y = 600 } } end`),
		"cave/game.json", `{"name": "cave", "title": "Cave Hop"}`,
		"cave/assets/dot.png", testkit.PNG(t, 40, 40, color.RGBA{G: 255, A: 255})))
	d.Save("main.lua", testkit.MainLua(`function update() print("playing") end`))
	d.Play()
	d.AwaitText(&d.Stdout, "playing")
	d.Drop(zip)
	d.AwaitColor(desktop.Green)
	d.Await("the game's title", func() bool { return d.Windows()["Cave Hop"] == d.Window })
	d.Xdotool("key", "Return")
	d.Await("a run in the game's own folder", func() bool {
		runs, _ := filepath.Glob(filepath.Join(d.Config, "windfall", "games", "cave", "runs", "*.replay"))
		return len(runs) == 1
	})
	runs, _ := filepath.Glob(filepath.Join(d.GameDir(), "runs", "*.replay"))
	if exit := d.Close(); exit != 0 || len(runs) != 1 {
		t.Errorf("exit code %d, with the first game's runs %v, after:\n%s", exit, runs, d.Stderr.String())
	}
}
