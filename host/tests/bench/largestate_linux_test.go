package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/desktop"
	"windfall/host/tests/internal/measure"
)

// longestGap returns the longest time between two frames of a frame log, in milliseconds.
func longestGap(b *testing.B, path string) (longest float64) {
	content, err := os.ReadFile(path)
	testkit.Must(b, err)
	for _, row := range strings.Fields(string(content))[1:] {
		elapsed, _, _ := strings.Cut(row, ",")
		gap, err := strconv.ParseFloat(elapsed, 64)
		testkit.Must(b, err)
		longest = max(longest, gap)
	}
	return longest
}

// BenchmarkContinue kills the window after 20 s of play, and times Continue from its key to the first new step.
func BenchmarkContinue(b *testing.B) {
	for _, game := range []struct{ name, init, update string }{
		{
			"10000-tables",
			"state.all = {} for i = 1, 10000 do state.all[i] = { x = math.random(), y = math.random(), vx = math.random(), vy = math.random() } end",
			"for _, b in ipairs(state.all) do b.x, b.y = (b.x + b.vx) % 1280, (b.y + b.vy) % 720 end",
		},
		{
			"swarm-of-200000",
			"state.all = game.swarm() for _ = 1, 200000 do state.all:add { x = math.random(), vx = math.random() } end",
			"state.all:move(dt)",
		},
		{"costly-steps", "state.n = 0", "for _ = 1, 100000 do state.n = state.n + 1 end"},
	} {
		b.Run(game.name, func(b *testing.B) {
			for b.Loop() {
				d := desktop.New(b)
				d.Save("main.lua", testkit.MainLua(fmt.Sprintf(`
					function init() %s end
					function update(dt) %s if game.tick > 1140 then print("tick " .. game.tick) end end`, game.init, game.update)))
				d.Play()
				d.AwaitText(&d.Stdout, "tick 1200")
				testkit.Must(b, d.Process.Kill())
				<-d.Exited
				d.Stdout.Reset()

				log := filepath.Join(b.TempDir(), "frames.csv")
				d.Launch("windfall", "play", "--scripts", d.Scripts, "--frame-log", log)
				d.Await("the title", func() bool { return hasContent(log) })
				// The first Enter is for Continue, and the first that reaches the pause menu resumes.
				took := measure.Milliseconds(func() {
					d.Await("a new step", func() bool {
						d.Xdotool("key", "Return")
						return d.Stdout.Len() > 0
					})
				})
				d.Close()
				measure.Report(b, took, "continue-ms", 0, 2000)
				measure.Report(b, longestGap(b, log), "longest-gap-ms", 0, 250)
			}
		})
	}
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
}

// BenchmarkLeak lets a leak into state run into its limit, and then saves a fix.
func BenchmarkLeak(b *testing.B) {
	for _, leak := range []struct{ name, update string }{
		{"tables-slowly", "for _ = 1, 300 do table.insert(state.log, { x = game.tick }) end"},
		{"tables-quickly", "for _ = 1, 10000 do table.insert(state.log, { x = game.tick }) end"},
		{"strings-slowly", "for i = 1, 4000 do table.insert(state.log, game.tick .. ':' .. i) end"},
		{"strings-quickly", "table.insert(state.log, game.tick .. ('x'):rep(1e6))"},
	} {
		b.Run(leak.name, func(b *testing.B) {
			const rules = "function init() state.log = {} end function update() %s end"
			for b.Loop() {
				d := desktop.New(b)
				d.Save("main.lua", testkit.MainLua(fmt.Sprintf(rules, leak.update)))
				log := filepath.Join(b.TempDir(), "frames.csv")
				d.Play("--frame-log", log)
				d.AwaitText(&d.Stderr, "state.log takes the state past its limit")
				took := measure.Milliseconds(func() {
					d.Save("main.lua", testkit.MainLua(fmt.Sprintf(rules, "print('fixed')")))
					d.AwaitText(&d.Stdout, "fixed")
				})
				d.Close()
				measure.Report(b, longestGap(b, log), "longest-gap-ms", 0, 250)
				b.ReportMetric(took, "fix-ms")
			}
		})
	}
}
