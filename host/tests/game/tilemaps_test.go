package game

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/host/tests/internal/gametest"
)

// digging fills a map with noise, which cannot be packed, and changes a tile in each step.
func digging(side, frames int) pack.Scripts {
	return testkit.Main(fmt.Sprintf(`
		local side = %d
		local function noise()
			local map = game.tilemap(side, side)
			for row = 1, side do
				for column = 1, side do map:set(column, row, math.random(%d)) end
			end
			return map
		end
		function init() state.map = noise() end
		function update()
			state.map:set(math.random(side), math.random(side), 0)
			if game.tick == 1300 then state.cave = noise() end
		end`, side, frames))
}

func TestAFileHasOnlyTheTilesThatTheScriptsCannotMakeAgain(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.replay")
	g := gametest.Start(t, digging(300, 200), 1, gametest.Options{KeepHistory: true})
	recorder, err := g.Run().History().RecordIn(path)
	testkit.Must(t, err)
	g.Step(1260)
	testkit.Must(t, recorder.Close())
	// The map alone takes 90,000 bytes.
	if info, err := os.Stat(path); err != nil || info.Size() > 15_000 {
		t.Errorf("the file has %d bytes: %v", info.Size(), err)
	}
}

func TestTileMapsSurviveAReloadARewindACrashAndAReplay(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.replay")
	point := path + ".resume"
	destination := replay.Destination{
		Locate:    func() (string, error) { return path, nil },
		PointPath: func(string) string { return point },
	}
	g := gametest.Start(t, digging(50, 200), 1, gametest.Options{KeepHistory: true})
	recorder := g.Run().History().RecordTo(destination)
	g.Step(1500)
	// The cut makes keyframes void that later patches build on.
	testkit.Must(t, g.Open(g.Run().History(), 700))
	testkit.Must(t, g.Reload(gametest.Compile(digging(50, 900))))
	g.Playhead().PlayOn()

	hashes := map[int]string{}
	for tick := 730; tick <= 2110; tick += 30 {
		g.Step(tick - g.Progress().Tick)
		hashes[tick] = g.Summary().Hash
	}
	g.Step(20)
	recorder.Sync()
	testkit.Must(t, recorder.Flush())
	// The copies are what a crash would leave.
	crashed := filepath.Join(t.TempDir(), "crashed.replay")
	copyFile(t, path, crashed)
	copyFile(t, point, crashed+".resume")
	last := g.Summary()
	testkit.Must(t, recorder.Close())

	history, err := replay.LoadToContinue(crashed, "the run")
	testkit.Must(t, err)
	if !history.UseResumePoint(crashed + ".resume") {
		t.Fatal("the resume point is passed over")
	}
	testkit.Must(t, g.Open(history, last.Ticks))
	if frame, _ := history.KeyframeFor(replay.Moment{Tick: 1400, Edits: 1}); frame.Edits != 1 {
		t.Errorf("the file's keyframes are not used: the nearest is at %v", frame.Moment())
	}
	if got := g.Summary().Hash; got != last.Hash || g.Run().Divergence() != nil {
		t.Errorf("the run is continued with %s and not %s", got, last.Hash)
	}
	recorder, err = history.RecordIn(crashed)
	testkit.Must(t, err)
	g.Playhead().PlayOn()
	g.Step(90)
	hashes[g.Progress().Tick] = g.Summary().Hash
	testkit.Must(t, recorder.Close())

	for _, tick := range []int{730, 1330, 2110, last.Ticks + 90} {
		history, err := replay.Load(crashed, "the run")
		testkit.Must(t, err)
		testkit.Must(t, g.Open(history, tick))
		g.Playhead().FinishSeek()
		if got, err := session.SummaryOf(g.Run()); err != nil || got.Hash != hashes[tick] {
			t.Errorf("tick %d has %s and not %s: %v", tick, got.Hash, hashes[tick], err)
		}
		if frame, _ := history.KeyframeFor(history.End()); frame.Moment() != history.End() {
			t.Errorf("the last keyframe is at %v", frame.Moment())
		}
	}
	history, err = replay.Load(crashed, "the run")
	testkit.Must(t, err)
	_, err = timeline.Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	content, err := os.ReadFile(from)
	testkit.Must(t, err)
	testkit.Write(t, to, string(content))
}
