package host

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"

	"windfall/host/internal/profile"
	"windfall/host/internal/testkit"
)

// These tests drive what is around the game, in the real window.

const markColor = 0xFFD04A

func (d *desktop) store(file, content string) {
	testkit.Write(d.t, filepath.Join(d.config, "windfall", file), content)
}

// clickUntil holds the button, since raylib loses a click that is over between two polls.
func (d *desktop) clickUntil(button, printed string) {
	d.t.Helper()
	d.xdotool("mousedown", button)
	d.awaitText(&d.stdout, printed)
	d.xdotool("mouseup", button)
}

// pointUntil wiggles, since the first moments of a window do not count.
func (d *desktop) pointUntil(x, y int, printed string) {
	d.t.Helper()
	d.await(printed, func() bool {
		d.xdotool("mousemove", fmt.Sprint(x), fmt.Sprint(y+8), "sleep", "0.02", "mousemove", fmt.Sprint(x), fmt.Sprint(y))
		return strings.Contains(d.stdout.String(), printed)
	})
}

func TestTheMouseStartsAndPlaysARun(t *testing.T) {
	d := newDesktop(t)
	d.save("main.lua", mainLua(`function init() print("new run") end function update()
		if input.pointer.active then print("at " .. input.pointer.x) end
		if input.pressed.primary then print("left") end
		if input.pressed.secondary then print("right") end
	end`))
	d.launch("windfall", "--scripts", d.scripts)
	play := d.awaitColor(rgb(markColor), true)
	d.xdotool("mousemove", "640", fmt.Sprint(play.Min.Y+play.Dy()/2))
	d.clickUntil("1", "new run\nnew run")
	d.pointUntil(200, 500, "at 200")
	d.clickUntil("3", "right")
	d.clickUntil("1", "left")
	if out := d.stdout.String(); strings.Count(out, "left") != 1 {
		t.Errorf("the click on Play reached the rules:\n%s", out)
	}
}

func TestLosingTheFocusPausesAndAReloadStillShows(t *testing.T) {
	d := newDesktop(t)
	square := func(color string) {
		d.save("main.lua", mainLua(`function update() print(game.tick) end
			function snapshot() return { { shape = "rect", x = 99, y = 400, w = 50, h = 50, color = "`+color+`" } } end`))
	}
	focus := func(window xproto.Window) {
		testkit.Must(t, xproto.SetInputFocusChecked(d.x, xproto.InputFocusNone, window, 0).Check())
	}
	square("#ff0000")
	d.play()
	d.awaitText(&d.stdout, "3\n")
	focus(xproto.WindowNone)
	d.awaitColor(rgb(pauseTitleColor), true)
	square("#00ff00")
	d.awaitColor(rgb(green), true)
	soFar := d.stdout.String()
	focus(d.window)
	d.awaitColor(rgb(markColor), true)
	if d.stdout.String() != soFar {
		t.Error("it played on")
	}
	d.xdotool("key", "Return")
	d.await("the game to resume", func() bool { return d.stdout.String() != soFar })
}

func TestAScaledDisplayGetsEveryPixelInAWindowAndInFullscreen(t *testing.T) {
	d := newDesktopOfSize(t, 2600, 1500)
	const doubled = "Xft.dpi: 192\n"
	testkit.Must(t, xproto.ChangePropertyChecked(d.x, xproto.PropModeReplace, d.root(), xproto.AtomResourceManager,
		xproto.AtomString, 8, uint32(len(doubled)), []byte(doubled)).Check())
	d.save("main.lua", mainLua(`function update() print("at " .. input.pointer.x .. "," .. input.pointer.y) end
		function snapshot() return { { shape = "rect", x = 640, y = 360, w = 2000, h = 2000, color = "#ff0000" } } end`))
	d.play()
	wantField := func(field image.Rectangle) {
		t.Helper()
		d.await(fmt.Sprint("a field at ", field), func() bool { return d.find(rgb(red)) == field })
	}
	wantField(image.Rect(0, 0, 2560, 1440))
	d.xdotool("key", "F11")
	wantField(image.Rect(0, 18, 2600, 1481))
	d.pointUntil(650, 749, "at 320,360")
	d.xdotool("key", "F11")
	wantField(image.Rect(0, 0, 2560, 1440))

	icon, err := xproto.GetProperty(d.x, false, d.window, d.atom("_NET_WM_ICON"), xproto.AtomCardinal, 0, 2).Reply()
	testkit.Must(t, err)
	if len(icon.Value) < 8 || binary.LittleEndian.Uint32(icon.Value) < 64 {
		t.Errorf("the icon's size is %v", icon.Value)
	}
}

// listen returns how many bytes the device has had, and whether any was not silence. It rests after each 64 KiB.
func (d *desktop) listen(rest time.Duration) (bytesHeard *atomic.Int64, sounded *atomic.Bool) {
	// A pipe, because the null device takes over 100 MB a second.
	capture := filepath.Join(d.t.TempDir(), "sound")
	testkit.Must(d.t, exec.Command("mkfifo", capture).Run())
	pipe, err := os.OpenFile(capture, os.O_RDWR, 0)
	testkit.Must(d.t, err)
	d.t.Cleanup(func() { pipe.Close() })
	d.soundTo(capture)
	bytesHeard, sounded = new(atomic.Int64), new(atomic.Bool)
	go func() {
		samples, silence := make([]byte, 1<<16), make([]byte, 1<<16)
		for n, err := 0, error(nil); err == nil; n, err = pipe.Read(samples) {
			sounded.CompareAndSwap(false, !bytes.Equal(samples[:n], silence[:n]))
			bytesHeard.Add(int64(n))
			time.Sleep(rest * time.Duration(n) >> 16)
		}
	}()
	return bytesHeard, sounded
}

func TestSoundReachesTheDeviceUnlessItsVolumeIsZero(t *testing.T) {
	for name, c := range map[string]struct{ music, effects int }{"music": {50, 0}, "effects": {0, 50}, "neither": {0, 0}} {
		t.Run(name, func(t *testing.T) {
			d := newDesktop(t)
			bytesHeard, sounded := d.listen(0)
			d.store("settings.json", fmt.Sprintf(`{"version": 1, "music_volume": %d, "effects_volume": %d}`, c.music, c.effects))
			d.save("main.lua", mainLua(`game.declare { music = "music" }
				function update() game.play("catch") game.play("no such sound") print(game.tick) end`))
			d.play()
			d.awaitText(&d.stdout, "\n30\n")
			audible, soFar := c.music+c.effects > 0, bytesHeard.Load()
			d.await("more sound", func() bool { return bytesHeard.Load() > soFar+1<<20 && (sounded.Load() || !audible) })
			code, warnings := d.close(), strings.Count(d.stderr.String(), `sound "no such sound"`)
			if code != 0 || sounded.Load() != audible || warnings != min(c.effects, 1) {
				t.Errorf("exit code %d, sounded: %v, and on stderr: %s", code, sounded.Load(), d.stderr.String())
			}
		})
	}
}

func TestSeveralCopiesAtOnceLoseNoScore(t *testing.T) {
	d := newDesktop(t)
	d.store("scores.json", "damaged, for all to find")
	d.save("main.lua", mainLua("function update() game.finish { score = game.seed } end"))
	var copies []*exec.Cmd
	for seed := range 4 {
		program := exec.Command("windfall", "--start", "--scripts", d.scripts, "--ticks", "5", "--seed", fmt.Sprint(seed))
		program.Env = d.env
		testkit.Must(t, program.Start())
		copies = append(copies, program)
	}
	for _, program := range copies {
		testkit.Must(t, program.Wait())
	}
	dir := filepath.Join(d.config, "windfall")
	scores := profile.Open(dir, func(problem profile.Problem) { t.Error(problem) }).Scores()
	if aside, _ := filepath.Glob(filepath.Join(dir, "*damaged*")); len(scores) != len(copies) || len(aside) != 1 {
		t.Errorf("got %+v, with %v set aside", scores, aside)
	}
}

// screenshot presses F12, and returns the one picture that is then in a folder.
func (d *desktop) screenshot(dir string) (picture image.Image) {
	d.xdotool("key", "F12")
	d.await("a whole screenshot", func() bool {
		if files, _ := filepath.Glob(filepath.Join(dir, "windfall", "screenshots", "*.png")); len(files) == 1 {
			content, _ := os.ReadFile(files[0])
			picture, _ = png.Decode(bytes.NewReader(content))
		}
		return picture != nil
	})
	return picture
}

func TestF12SavesTheFieldAmongThePlayersFiles(t *testing.T) {
	d := newDesktop(t)
	d.save("main.lua", mainLua(`function snapshot() return { { shape = "rect", x = 100, y = 600, w = 40, h = 40, color = "#0f0" } } end`))
	d.play("--fps", "20") // so that most presses come while it waits
	d.awaitColor(rgb(green), true)
	d.xdotool("windowsize", strconv.Itoa(int(d.window)), "640", "600")
	d.await("the field to be letterboxed", func() bool { return d.find(rgb(green)) == image.Rect(40, 410, 60, 430) })
	picture := d.screenshot(d.config)
	if size, at := picture.Bounds().Size(), picture.At(50, 300); size != image.Pt(640, 360) || at != (color.RGBA{G: 255, A: 255}) {
		t.Errorf("the picture is %v, and the square %v", size, at)
	}
	if strays, _ := os.ReadDir(d.dir); d.close() != 0 || len(strays) > 0 {
		t.Errorf("the working folder has %v, and stderr %s", strays, d.stderr.String())
	}
}
