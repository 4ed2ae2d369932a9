package window

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
)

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

func TestASlowScriptLeavesTheWindowAnswering(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(`function update() for _ = 1, 2e6 do end print("step") end`))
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
		broken := fmt.Sprint("broken ", i)
		fixed := fmt.Sprint("fixed ", i)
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
