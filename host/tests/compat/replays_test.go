package compat

import (
	"path/filepath"
	"testing"

	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm/script"
	"windfall/host/tests/internal/gametest"
	"windfall/host/tests/internal/program"
)

// Each golden replay is a file as a release wrote it. It must verify for ever:
// add files for a new version of the format, and change none.
func TestGoldenReplays(t *testing.T) {
	for name, want := range map[string]struct {
		ticks int
		score float64
		hash  string
	}{
		"v1/bot.replay": {11516, 39484, "aa382890c8a7368c"},
		// This one has keys, a mouse, a rewind, a save in the loop, a fault, slow motion, and a Continue after a kill.
		"v1/edited.replay": {4554, 240, "690f76b33032bb82"},
		// This one is in a mod's mode. Another mod comes on midway, and a third goes off and on again.
		"v2/mods.replay": {3660, 15422, "1e7233ba63ce33b8"},
		// This one has swarms in its keyframes.
		"v3/bot.replay": {11516, 39484, "622989d03ef60c20"},
		// This one's state lists every name that its scripts can see, so it fails if they see a newer Lua.
		"v3/names.replay": {90, 55, "77e6df56c44878c4"},
		// This one has a second player who joins, a second stick, and a save that reorders the buttons.
		"v4/players.replay": {263, 6000, "b4e3f5d2280deee3"},
		// This one begins with saved data and an option. It reads JSON, CSV and a map from Tiled, digs in that map, measures
		// text in a font of its own, and has a sheet, music and a loop. Two data files are saved midway, and it is rewound.
		"v4/cave.replay": {1500, 1106, "2ccd701eee4140d9"},
		// This one has closures, classes, a system, a late module, functions from loadstring and every easing in its state.
		// A save midway adds a closure and a kind above pending ones and edits those, a mod goes off and on, and it is rewound.
		"v4/closures.replay": {900, 16816, "2f11ee9b539f991c"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found := program.Verify(t, fixture("replays", name))
			if found.Ticks != want.ticks || !found.Finished || *found.Score != want.score || found.Hash != want.hash {
				t.Errorf("it gives %d ticks and the hash %s; finished: %v", found.Ticks, found.Hash, found.Finished)
			}
		})
	}
}

// A keyframe whose patch does not fit is passed over in silence, so verifying a file does not show that its patches are read.
func TestThePatchesOfAGoldenReplayStillGiveItsMaps(t *testing.T) {
	t.Parallel()
	history, err := replay.Load(fixture("replays", "v4/cave.replay"), "cave.replay")
	testkit.Must(t, err)
	g := gametest.Start(t, testkit.Main(""), 1, gametest.Options{KeepHistory: true})
	testkit.Must(t, g.Open(history, 0))
	last, _ := history.KeyframeFor(history.End())
	if last.Tick < 1400 || len(last.State.Blocks) != 1 {
		t.Fatalf("the last keyframe is at tick %d, with %d maps", last.Tick, len(last.State.Blocks))
	}
	testkit.Must(t, g.Open(history, history.End().Tick))
	if hash := g.Summary().Hash; hash != "2ccd701eee4140d9" {
		t.Errorf("from that keyframe it ends with the hash %s", hash)
	}
	if cues := g.Run().Cues(); cues.Music.Name != "deep" || cues.Music.Began != 500 || len(cues.Loops) != 1 {
		t.Errorf("it ends with the sounds %+v", cues)
	}
}

func TestTheKeyframesOfAGoldenReplayStillGiveItsClosures(t *testing.T) {
	t.Parallel()
	history, err := replay.Load(fixture("replays", "v4/closures.replay"), "closures.replay")
	testkit.Must(t, err)
	end := history.End()
	if last, _ := history.KeyframeFor(end); last.Tick < 600 || last.Tick == end.Tick || !last.State.HasCode() {
		t.Fatalf("the last keyframe is at tick %d", last.Tick)
	}
	g := gametest.Start(t, testkit.Main(""), 1, gametest.Options{KeepHistory: true})
	testkit.Must(t, g.Open(history, end.Tick))
	if hash := g.Summary().Hash; hash != "2f11ee9b539f991c" {
		t.Errorf("from that keyframe it ends with the hash %s", hash)
	}
}

// Continue takes up a run under its own scripts, and then reloads today's.
func TestARunOfAnEarlierReleaseGoesOnUnderTodaysRules(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"v1/bot.replay", "v2/mods.replay", "v3/bot.replay"} {
		history, err := replay.Load(fixture("replays", name), name)
		testkit.Must(t, err)
		g := gametest.Start(t, gametest.Shipped(t), 1, gametest.Options{Bot: true, KeepHistory: true})
		today := g.Run().Program()
		testkit.Must(t, g.Open(history, 1500))
		testkit.Must(t, g.Reload(today))
		g.Playhead().PlayOn()
		g.Step(300)
		if g.Progress().Tick != 1800 {
			t.Errorf("%s got to tick %d", name, g.Progress().Tick)
		}
	}
}

func TestAnEarlierRunIsContinuedInItsOwnFileAndKeepsTheLuaOfEachMoment(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.replay")
	testkit.Write(t, path, testkit.Read(t, "host/testdata/replays/v3/names.replay"))
	history, err := replay.LoadToContinue(path, "the run")
	testkit.Must(t, err)
	recorder, err := history.RecordIn(path)
	testkit.Must(t, err)

	today := testkit.Main(`function update() if game.tick == 100 then game.finish { score = 1 } end end`)
	g := gametest.Start(t, today, 1, gametest.Options{KeepHistory: true})
	todaysProgram := g.Run().Program()
	testkit.Must(t, g.Open(history, 40))
	if edition := g.Run().Program().Edition(); edition != script.FirstEdition {
		t.Errorf("the recorded scripts see edition %d", edition)
	}
	testkit.Must(t, g.Reload(todaysProgram))
	g.Playhead().PlayOn()
	g.Step(60)
	testkit.Must(t, recorder.Close())

	if found := program.Verify(t, path); found.Ticks != 100 || !found.Finished {
		t.Errorf("the file ends at tick %d; finished: %v", found.Ticks, found.Finished)
	}
	again, err := replay.Load(path, "the run")
	testkit.Must(t, err)
	for edits, want := range []script.Edition{script.FirstEdition, script.LatestEdition} {
		if got := gametest.Compile(again.Scripts(edits)).Edition(); got != want {
			t.Errorf("after %d edits the scripts see edition %d", edits, got)
		}
	}
}
