package window

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/profile"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

// These tests drive what is around the game, in the real window.

func TestAScaledDisplayGetsEveryPixelInAWindowAndInFullscreen(t *testing.T) {
	d := desktop.NewOfSize(t, 2600, 1500)
	const doubled = "Xft.dpi: 192\n"
	testkit.Must(t, xproto.ChangePropertyChecked(d.X, xproto.PropModeReplace, d.Root(), xproto.AtomResourceManager,
		xproto.AtomString, 8, uint32(len(doubled)), []byte(doubled)).Check())
	d.Save("main.lua", testkit.MainLua(`function update() print("at " .. input.pointer.x .. "," .. input.pointer.y) end
		function snapshot() return { { shape = "rect", x = 640, y = 360, w = 2000, h = 2000, color = "#ff0000" } } end`))
	d.Play()
	wantField := func(field image.Rectangle) {
		t.Helper()
		d.Await(fmt.Sprint("a field at ", field), func() bool { return d.Find(desktop.Red) == field })
	}
	wantField(image.Rect(0, 0, 2560, 1440))
	d.Xdotool("key", "F11")
	wantField(image.Rect(0, 18, 2600, 1481))
	pointUntil(d, 650, 749, "at 320,360")
	d.Xdotool("key", "F11")
	wantField(image.Rect(0, 0, 2560, 1440))

	icon, err := xproto.GetProperty(d.X, false, d.Window, d.Atom("_NET_WM_ICON"), xproto.AtomCardinal, 0, 2).Reply()
	testkit.Must(t, err)
	if len(icon.Value) < 8 || binary.LittleEndian.Uint32(icon.Value) < 64 {
		t.Errorf("the icon's size is %v", icon.Value)
	}
}

func TestSoundReachesTheDeviceUnlessItsVolumeIsZero(t *testing.T) {
	for name, c := range map[string]struct{ music, effects int }{"music": {50, 0}, "effects": {0, 50}, "neither": {0, 0}} {
		t.Run(name, func(t *testing.T) {
			d := desktop.New(t)
			bytesHeard, sounded := d.Listen(0)
			d.SavePlayerFile("settings.json", fmt.Sprintf(`{"version": 1, "music_volume": %d, "effects_volume": %d}`, c.music, c.effects))
			d.Save("main.lua", testkit.MainLua(`game.declare { music = "music" }
				function update() game.play("catch") game.play("no such sound") print(game.tick) end`))
			d.Play()
			d.AwaitText(&d.Stdout, "\n30\n")
			audible := c.music+c.effects > 0
			soFar := bytesHeard.Load()
			d.Await("more sound", func() bool { return bytesHeard.Load() > soFar+1<<20 && (sounded.Load() || !audible) })
			code := d.Close()
			warnings := strings.Count(d.Stderr.String(), `sound "no such sound"`)
			if code != 0 || sounded.Load() != audible || warnings != min(c.effects, 1) {
				t.Errorf("exit code %d, sounded: %v, and on stderr: %s", code, sounded.Load(), d.Stderr.String())
			}
		})
	}
}

func TestSeveralCopiesAtOnceLoseNoScore(t *testing.T) {
	d := desktop.New(t)
	dir := d.GameDir()
	testkit.Write(t, filepath.Join(dir, "scores.json"), "damaged, for all to find")
	d.Save("main.lua", testkit.MainLua("function update() game.finish { score = game.seed } end"))
	// Each copy has a display of its own, since one that lost the focus to another would pause for ever.
	displays := []*desktop.Desktop{d, desktop.New(t), desktop.New(t), desktop.New(t)}
	var copies []*exec.Cmd
	for seed, display := range displays {
		command := exec.Command("windfall", "--start", "--scripts", d.Scripts, "--ticks", "5", "--seed", fmt.Sprint(seed))
		command.Env = append(display.Env, "XDG_CONFIG_HOME="+d.Config)
		testkit.Must(t, command.Start())
		copies = append(copies, command)
	}
	for _, command := range copies {
		testkit.Must(t, command.Wait())
	}
	saved := profile.Open(dir)
	scores := saved.Scores()
	saved.Close()
	for _, problem := range saved.TakeProblems() {
		t.Error(problem)
	}
	if aside, _ := filepath.Glob(filepath.Join(dir, "*damaged*")); len(scores) != len(copies) || len(aside) != 1 {
		t.Errorf("got %+v, with %v set aside", scores, aside)
	}
}

func TestF12SavesTheFieldAmongThePlayersFiles(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`function snapshot() return { { shape = "rect", x = 100, y = 600, w = 40, h = 40, color = "#0f0" } } end`))
	d.Play("--fps", "20") // At this rate, most presses come between two frames.
	d.AwaitColor(desktop.Green)
	d.Xdotool("windowsize", strconv.Itoa(int(d.Window)), "640", "600")
	d.Await("the field to be letterboxed", func() bool { return d.Find(desktop.Green) == image.Rect(40, 410, 60, 430) })
	picture := d.Screenshot(d.Config)
	size := picture.Bounds().Size()
	at := picture.At(50, 300)
	if size != image.Pt(640, 360) || at != (color.RGBA{G: 255, A: 255}) {
		t.Errorf("the picture is %v, and the square %v", size, at)
	}
	strays, _ := os.ReadDir(d.Dir)
	if d.Close() != 0 || len(strays) > 0 {
		t.Errorf("the working folder has %v, and stderr %s", strays, d.Stderr.String())
	}
}
