package window

import (
	"fmt"
	"image"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"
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

func TestEditsApplyLiveWithNoStepLostOrRepeated(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua("oops"))
	d.Play()
	d.AwaitColor(desktop.BannerColor)

	d.Save("lib/word.lua", `return function() return "one" end`)
	d.Save("main.lua", testkit.MainLua(`local word = require "lib.word"
		function init() state.n = 0 end
		function update() state.n = state.n + 1 print(state.n, game.tick, word()) end`))
	d.AwaitText(&d.Stdout, "one")
	d.AwaitNoColor(desktop.BannerColor)

	d.Save("lib/word.lua", "return function()\n return 'broken' .. nil end")
	d.AwaitText(&d.Stderr, "lib/word.lua:2: attempt to concatenate")
	d.AwaitColor(desktop.BannerColor)
	soFar := len(d.Stdout.String())
	d.Await("the old rules to play on", func() bool { return len(d.Stdout.String()) > soFar+100 })

	d.Save("lib/word.lua", `return function() assert(not input.pressed.primary, "fault") return "two" end`)
	d.AwaitText(&d.Stdout, "two")
	d.Xdotool("key", "space")
	d.AwaitText(&d.Stderr, "lib/word.lua:1: fault")
	d.Save("lib/word.lua", `return function() return "three" end`)
	d.AwaitText(&d.Stdout, "three")
	if code := d.Close(); code != 0 {
		t.Errorf("exit code %d", code)
	}

	var words []string
	for i, line := range strings.Split(strings.TrimSpace(d.Stdout.String()), "\n") {
		word, ok := strings.CutPrefix(line, fmt.Sprintf("%d\t%[1]d\t", i+1))
		if !ok {
			t.Fatalf("step %d printed %q", i+1, line)
		}
		words = append(words, word)
	}
	if got := slices.Compact(words); !slices.Equal(got, []string{"one", "two", "three"}) {
		t.Errorf("the rules ran in the order %v", got)
	}
}

// drawHalfway is a command that holds the rules still, half a step after their first.
func drawHalfway() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	scripts, err := pack.Folder{Dir: os.Args[1]}.ReadScripts()
	check(err)
	s, err := session.New(session.Options{Scheduler: loop.Fixed()})
	check(err)
	check(s.Start(vm.Compile(scripts), rules.Setup{}))
	s.Advance(25 * time.Millisecond)
	win, err := window.Open(nil)
	check(err)
	win.UseAssets(gametest.Sources().Read().Assets, check)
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

func TestASlowScriptLeavesTheWindowAnswering(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`function update() for _ = 1, 5e6 do end print("step") end`))
	d.Play()
	steps := func() int { return strings.Count(d.Stdout.String(), "step") }
	d.Await("a backlog", func() bool { return steps() > 10 })
	d.Xdotool("key", "Escape")
	d.AwaitColor(desktop.PauseTitleColor)

	paused := steps()
	d.Xdotool("key", "Escape")
	d.Await("the game to resume", func() bool { return steps() > paused+2 })
	if code := d.Close(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}

func TestTheWindowOutlivesRunawaysAndAFixResumesTheRun(t *testing.T) {
	d := desktop.New(t)
	edit := func(name, onPress string) {
		d.Save("main.lua", testkit.MainLua(`function init() state.n = 0 end function update() state.n = state.n + 1
			if input.pressed.primary then `+onPress+` end print("`+name+`", state.n == game.tick) end`))
	}
	edit("first", "")
	d.Play()
	for i, runaway := range []string{
		"while true do pcall(function() while true do end end) end",
		"local t = {} while true do t[#t + 1] = { x = 1 } end",
		"print(('a'):rep(3000):find('.-.-.-b'))",
	} {
		broken, fixed := fmt.Sprint("broken ", i), fmt.Sprint("fixed ", i)
		edit(broken, runaway)
		d.AwaitText(&d.Stdout, broken)
		d.Xdotool("key", "space")
		d.AwaitColor(desktop.BannerColor)
		edit(fixed, "print('the same press')")
		d.AwaitText(&d.Stdout, "the same press\n"+fixed)
		d.AwaitNoColor(desktop.BannerColor)
	}
	if code := d.Close(); code != 0 || strings.Count(d.Stderr.String(), "main.lua:2: ") != 3 || strings.Contains(d.Stdout.String(), "false") {
		t.Errorf("exit code %d, after\n%s", code, d.Stderr.String())
	}
}

func TestClosingOnAFaultFailsAndHidesNoOtherError(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua("function update() error('boom') end"))
	d.Play("--frame-log", "/dev/full")
	d.AwaitText(&d.Stderr, "main.lua:1: boom")
	if code := d.Close(); code != 1 || !strings.Contains(d.Stderr.String(), "cannot write the frame log") {
		t.Errorf("exit code %d, and on stderr: %s", code, d.Stderr.String())
	}
}
