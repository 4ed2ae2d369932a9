package host

import (
	"bytes"
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/session"
	"windfall/host/internal/testkit"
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
		// This one has keys, a mouse, a rewind, a retake, a fault, slow motion, and a Continue after a kill.
		"v1/edited.replay": {4554, 240, "690f76b33032bb82"},
		// This one is in a mod's mode. Another mod comes on midway, and a third goes off and on again.
		"v2/mods.replay": {3660, 15422, "1e7233ba63ce33b8"},
		// This one has swarms in its keyframes.
		"v3/bot.replay": {11516, 39484, "622989d03ef60c20"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found := verifyFile(t, filepath.Join("testdata", "replays", name))
			if found.Ticks != want.ticks || !found.Finished || *found.Score != want.score || found.Hash != want.hash {
				t.Errorf("it gives %s", describe(found.Summary))
			}
		})
	}
}

// Continue takes up a run under its own scripts, and then reloads today's.
func TestARunOfAnEarlierReleaseGoesOnUnderTodaysRules(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"v1/bot.replay", "v2/mods.replay", "v3/bot.replay"} {
		history, err := replay.Load(filepath.Join("testdata", "replays", name), name)
		testkit.Must(t, err)
		g := play(t, shipped(t), 1, session.Options{Bot: true, KeepHistory: true})
		today := g.Program()
		testkit.Must(t, g.Open(history, 1500))
		testkit.Must(t, g.Reload(today))
		g.PlayOn()
		if g.steps(300); g.Progress().Tick != 1800 {
			t.Errorf("%s got to tick %d", name, g.Progress().Tick)
		}
	}
}

// A mouse that never rests is the costliest thing to record. Here it comes on top of the bot's own steering.
func TestSixWavesWithARestlessMouseFitIn100KB(t *testing.T) {
	t.Parallel()
	const seed = 5 // one of the costlier games
	bot := play(t, shipped(t), seed, session.Options{Bot: true, KeepHistory: true})
	bot.steps(20_000)
	random, inputs, pointer := rand.New(rand.NewPCG(1, 1)), bot.History().Inputs, input.Pointer{}
	g := play(t, shipped(t), seed, session.Options{KeepHistory: true, Input: func() (next input.Step) {
		pointer.X, pointer.Y = pointer.X+int16(random.NormFloat64()*15), pointer.Y+int16(random.NormFloat64()*5)
		next, inputs = inputs[0], inputs[1:]
		next.Pointer = pointer
		return next
	}})
	path := filepath.Join(t.TempDir(), "run.replay")
	recorder, err := g.History().RecordIn(path)
	testkit.Must(t, err)
	g.steps(20_000)
	testkit.Must(t, recorder.Close())
	history, err := replay.Load(path, path)
	testkit.Must(t, err)
	g.want(numbers{"wave.number": 6})
	if t.Log(history.Size(), "bytes"); !history.Finished || history.Size() > 100_000 {
		t.Errorf("%d ticks take %d bytes", history.End().Tick, history.Size())
	}
}

func TestVerifyShowsProgressOnlyOnATerminal(t *testing.T) {
	whole, err := os.ReadFile("testdata/replays/v1/bot.replay")
	testkit.Must(t, err)
	path := filepath.Join(t.TempDir(), "start.replay")
	testkit.Write(t, path, string(whole[:21_000]))
	for _, watched := range []bool{true, false} {
		var stdout, stderr bytes.Buffer
		env := &environment{ctx: context.Background(), stdout: &stdout, stderr: &stderr, onTerminal: watched}
		testkit.Must(t, (&verifyCommand{File: path}).Run(env))
		shownAndCleared := regexp.MustCompile(`^\rverifying: 0%, tick 0 of \d+.*\r +\rwindfall: `).MatchString(stderr.String())
		if shownAndCleared != watched || strings.Contains(stderr.String(), "\r") != watched {
			t.Errorf("on a terminal %v: %q", watched, stderr.String())
		}
	}
}
