package host

import (
	"fmt"
	"image"
	"image/color"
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
	"windfall/loop"
)

// These tests drive the real window.

func rgb(c uint32) color.RGBA { return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c)} }

const (
	red, green, blue, yellow, cyan = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0x00FFFF
	bannerColor, pauseTitleColor   = 0xFF7A6B, 0xFFF1D6
	wicker                         = 0xE3A55C
)

func mainLua(source string) string { return string(testkit.Main(source)["main.lua"]) }

func TestKeysMoveTheCollector(t *testing.T) {
	d := newDesktop(t)
	d.saveAll(appended(staged(t, ""), "main.lua", `
		local plain_update = update
		function update(dt) plain_update(dt) print("at " .. state.basket.x .. ".") end`))
	d.play()
	d.awaitText(&d.stdout, "at 640.")
	for _, move := range []struct {
		key  string
		stop int
	}{{"Left", 66}, {"d", 1214}} {
		d.xdotool("keydown", move.key, "keydown", "Shift_L")
		d.awaitText(&d.stdout, fmt.Sprintf("at %d.\n", move.stop))
		d.xdotool("keyup", "Shift_L", "keyup", move.key)
		d.await("the basket to be drawn there", func() bool {
			basket := d.find(rgb(wicker))
			return image.Pt(move.stop, 640).In(basket) && basket.Dx() < 140
		})
	}
	if code := d.close(); code != 0 || d.stderr.String() != "" {
		t.Errorf("exit code %d, and on stderr: %s", code, d.stderr.String())
	}
}

func TestTwentyInstantTapsAreTwentyPresses(t *testing.T) {
	for _, fps := range []string{"20", "240"} {
		t.Run(fps, func(t *testing.T) {
			d := newDesktop(t)
			d.save("main.lua", mainLua(`function update()
				if game.tick == 1 then print("ready") end
				if input.pressed.primary then print("press") end
				if input.pressed.secondary then state.last = game.tick + 30 end
				if game.tick == state.last then print("done") end
			end`))
			d.play("--fps", fps)
			d.awaitText(&d.stdout, "ready")
			// Each tap is up again at once. They are 2 ms apart, since GLFW takes two presses in one
			// millisecond for an echo, and in two bursts, since raylib keeps 16 between two polls.
			for burst := 1; burst <= 2; burst++ {
				d.xdotool("key", "--delay", "0", "--repeat", "10", "--repeat-delay", "2", "space")
				d.awaitText(&d.stdout, strings.Repeat("press\n", 10*burst))
			}
			d.xdotool("key", "Shift_L")
			d.awaitText(&d.stdout, "done")
			if presses := strings.Count(d.stdout.String(), "press"); presses != 20 {
				t.Errorf("%d presses", presses)
			}
		})
	}
}

func TestEditsApplyLiveWithNoStepLostOrRepeated(t *testing.T) {
	d := newDesktop(t)
	d.save("main.lua", mainLua("oops"))
	d.play()
	d.awaitColor(rgb(bannerColor), true)

	d.save("lib/word.lua", `return function() return "one" end`)
	d.save("main.lua", mainLua(`local word = require "lib.word"
		function init() state.n = 0 end
		function update() state.n = state.n + 1 print(state.n, game.tick, word()) end`))
	d.awaitText(&d.stdout, "one")
	d.awaitColor(rgb(bannerColor), false)

	d.save("lib/word.lua", "return function()\n return 'broken' .. nil end")
	d.awaitText(&d.stderr, "lib/word.lua:2: attempt to concatenate")
	d.awaitColor(rgb(bannerColor), true)
	soFar := len(d.stdout.String())
	d.await("the old rules to play on", func() bool { return len(d.stdout.String()) > soFar+100 })

	d.save("lib/word.lua", `return function() assert(not input.pressed.primary, "fault") return "two" end`)
	d.awaitText(&d.stdout, "two")
	d.xdotool("key", "space")
	d.awaitText(&d.stderr, "lib/word.lua:1: fault")
	d.save("lib/word.lua", `return function() return "three" end`)
	d.awaitText(&d.stdout, "three")
	if code := d.close(); code != 0 {
		t.Errorf("exit code %d", code)
	}

	var words []string
	for i, line := range strings.Split(strings.TrimSpace(d.stdout.String()), "\n") {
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
	win.UseAssets(builtinSources().Read().Assets, check)
	for !win.Poll().Close {
		win.Draw(s.Scene())
	}
}

func TestHalfwayThroughAStepOnlyMotionIsBlended(t *testing.T) {
	d := newDesktop(t)
	d.save("main.lua", mainLua(`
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
	d.launch("draw-halfway", d.scripts)
	want := func(what string, c uint32, bounds image.Rectangle) {
		t.Helper()
		if got := d.awaitColor(rgb(c), true); got != bounds {
			t.Errorf("%s is drawn at %v, want %v", what, got, bounds)
		}
	}
	want("a moving item", red, image.Rect(190, 40, 210, 60))
	want("a spawn", green, image.Rect(390, 90, 410, 110))
	want("a teleport", blue, image.Rect(890, 140, 910, 160))
	want("a bar of lives", yellow, image.Rect(80, 190, 120, 210))
	want("the score", cyan, d.find(rgb(0xFFFFFF)).Sub(image.Pt(0, 200)))

	d.xdotool("windowsize", strconv.Itoa(int(d.window)), "640", "600")
	d.await("the field to be letterboxed", func() bool { return d.find(rgb(0x202020)) == image.Rect(0, 120, 640, 480) })
	want("the moving item, at half size,", red, image.Rect(95, 140, 105, 150))
}

func TestASlowScriptLeavesTheWindowAnswering(t *testing.T) {
	d := newDesktop(t)
	d.save("main.lua", mainLua(`function update() for _ = 1, 5e6 do end print("step") end`))
	d.play()
	steps := func() int { return strings.Count(d.stdout.String(), "step") }
	d.await("a backlog", func() bool { return steps() > 10 })
	d.xdotool("key", "Escape")
	d.awaitColor(rgb(pauseTitleColor), true)

	paused := steps()
	d.xdotool("key", "Escape")
	d.await("the game to resume", func() bool { return steps() > paused+2 })
	if code := d.close(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}

func TestTheWindowOutlivesRunawaysAndAFixResumesTheRun(t *testing.T) {
	d := newDesktop(t)
	edit := func(name, onPress string) {
		d.save("main.lua", mainLua(`function init() state.n = 0 end function update() state.n = state.n + 1
			if input.pressed.primary then `+onPress+` end print("`+name+`", state.n == game.tick) end`))
	}
	edit("first", "")
	d.play()
	for i, runaway := range []string{
		"while true do pcall(function() while true do end end) end",
		"local t = {} while true do t[#t + 1] = { x = 1 } end",
		"print(('a'):rep(3000):find('.-.-.-b'))",
	} {
		broken, fixed := fmt.Sprint("broken ", i), fmt.Sprint("fixed ", i)
		edit(broken, runaway)
		d.awaitText(&d.stdout, broken)
		d.xdotool("key", "space")
		d.awaitColor(rgb(bannerColor), true)
		edit(fixed, "print('the same press')")
		d.awaitText(&d.stdout, "the same press\n"+fixed)
		d.awaitColor(rgb(bannerColor), false)
	}
	if code := d.close(); code != 0 || strings.Count(d.stderr.String(), "main.lua:2: ") != 3 || strings.Contains(d.stdout.String(), "false") {
		t.Errorf("exit code %d, after\n%s", code, d.stderr.String())
	}
}

func TestClosingOnAFaultFailsAndHidesNoOtherError(t *testing.T) {
	d := newDesktop(t)
	d.save("main.lua", mainLua("function update() error('boom') end"))
	d.play("--frame-log", "/dev/full")
	d.awaitText(&d.stderr, "main.lua:1: boom")
	if code := d.close(); code != 1 || !strings.Contains(d.stderr.String(), "cannot write the frame log") {
		t.Errorf("exit code %d, and on stderr: %s", code, d.stderr.String())
	}
}
