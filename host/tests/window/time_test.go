package window

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/program"
)

// These tests drive the time tools, in the real window.

// tickerRules prints each tick, and shows a square that is red up to tick 60 and then green.
const tickerRules = `function update() state.luck = math.random() print("tick " .. game.tick .. ".") end
	function snapshot() return { { shape = "rect", x = 100, y = 300, w = 50, h = 50, color = game.tick <= 60 and "#f00" or "#0f0" } } end`

func printedTicks(d *desktop.Desktop) (ticks []int) {
	for _, match := range regexp.MustCompile(`tick (\d+)\.`).FindAllStringSubmatch(d.Stdout.String(), -1) {
		tick, _ := strconv.Atoi(match[1])
		ticks = append(ticks, tick)
	}
	return ticks
}

func TestAKilledRunContinues(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(tickerRules))
	d.Play()
	d.AwaitText(&d.Stdout, "tick 100.")
	testkit.Must(t, d.Process.Kill())
	<-d.Exited
	before := printedTicks(d)

	d.Stdout.Reset()
	d.Launch("windfall", "--scripts", d.Scripts, "--json")
	d.AwaitText(&d.Stdout, "tick 1.") // That is the run behind the title screen.
	d.Xdotool("key", "Return")
	d.AwaitColor(desktop.PauseTitleColor)
	d.Xdotool("key", "Return")
	d.AwaitText(&d.Stdout, fmt.Sprintf("tick %d.", len(before)+30))
	if code := d.Close(); code != 0 {
		t.Fatalf("exit code %d: %s", code, d.Stderr.String())
	}

	ticks := printedTicks(d)
	resumed := len(ticks) - 1
	for resumed > 0 && ticks[resumed-1] == ticks[resumed]-1 {
		resumed--
	}
	if lost := len(before) + 1 - ticks[resumed]; lost < 0 || lost > 60 {
		t.Errorf("killed after tick %d, it went on with tick %d", len(before), ticks[resumed])
	}
	runs, _ := filepath.Glob(filepath.Join(d.GameDir(), "runs", "*.replay"))
	if len(runs) != 1 || !strings.Contains(d.Stdout.String(), program.Verify(t, runs[0]).Hash) {
		t.Errorf("the runs are %v", runs)
	}
}

func TestBackspaceRewindsAndTheReplayPlaysWhatStood(t *testing.T) {
	d := desktop.New(t)
	path := filepath.Join(t.TempDir(), "my run.replay")
	d.Save("main.lua", testkit.MainLua(tickerRules))
	d.Play("--record", path)
	d.AwaitColor(desktop.Green)
	d.Xdotool("keydown", "BackSpace")
	d.AwaitColor(desktop.Red)
	d.Xdotool("keyup", "BackSpace")
	d.Await("tick 61 to come again", func() bool { return strings.Count(d.Stdout.String(), "tick 61.") == 2 })
	d.Close()
	found := program.Verify(t, path)
	if !found.Practice {
		t.Errorf("the verdict is %+v", found)
	}

	d.Stdout.Reset()
	d.Save("main.lua", "broken (")
	d.Launch("windfall", "replay", path, "--scripts", d.Scripts)
	d.AwaitText(&d.Stdout, fmt.Sprintf("tick %d.", found.Ticks))
	d.Xdotool("key", "Home")
	d.AwaitColor(desktop.Red)
	d.Xdotool("key", "Escape")
	if code := <-d.Exited; code != 0 {
		t.Errorf("exit code %d: %s", code, d.Stderr.String())
	}
}

func TestTheLoopShowsASaveWithoutTheFocus(t *testing.T) {
	d := desktop.New(t)
	d.Save("main.lua", testkit.MainLua(tickerRules))
	d.Play()
	d.AwaitColor(desktop.Green)
	d.Xdotool("key", "F2")
	d.AwaitColor(desktop.Red)
	d.LoseFocus()
	d.Save("main.lua", testkit.MainLua(strings.ReplaceAll(tickerRules, "#f00", "#00f")))
	for _, c := range []desktop.Color{desktop.Blue, desktop.Green, desktop.Blue} {
		d.AwaitColor(c)
	}
}
