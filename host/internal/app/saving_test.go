package app

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/savedata"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
	"windfall/loop"
)

// earner gets 10 coins at tick 40, and finishes with 1 more at tick 100.
const earner = `
	function init() state.coins = game.saved.coins or 0 end
	function autoplay() end
	function update()
		state.coins = state.coins + (game.tick == 40 and 10 or game.tick == 100 and 1 or 0)
		if state.coins > 0 then game.save("coins", state.coins) end
		if game.tick == 100 then game.finish { score = 1 } end
	end `

func savedOnDisk(dir string) savedata.Set { return profile.Inspect(dir).Saved() }

func (r *rig) wantOnDisk(want string) {
	r.t.Helper()
	r.profile.Flush()
	if got := savedOnDisk(r.options.ProfileDir).Game["coins"]; string(got) != want {
		r.t.Errorf("at tick %d the disk has %q coins, want %q", r.tick(), got, want)
	}
}

func (r *rig) seekTo(tick int) {
	r.runs.pause()
	r.session.Playhead().Seek(tick)
	r.session.Playhead().FinishSeek()
	r.frame(0)
}

func (r *rig) playFrom(tick, to int) {
	r.seekTo(tick)
	r.runs.playOn()
	r.playTo(to)
}

func (r *rig) continueRun() {
	r.t.Helper()
	r.choose("Continue")
	for !is[*pausedScreen](r.screens.top()) {
		r.frame(0)
	}
}

func TestTheDiskFollowsTheHistoryAndARewindDoublesNothing(t *testing.T) {
	r := newRig(t, earner, storingIn(t.TempDir()))
	r.playTo(61)
	r.wantOnDisk("10")
	r.seekTo(10)
	r.wantOnDisk("10")
	r.playFrom(10, 11)
	r.wantOnDisk("")
	r.playTo(100)
	r.wantOnDisk("11")
	r.playFrom(20, 100)
	r.wantOnDisk("11")

	// The reward at tick 40 has not reached the history when the run is restarted.
	r.frame(0, input.KeyF5)
	r.playTo(42)
	r.frame(0, input.KeyF5)
	r.playTo(42)
	r.seekTo(0)
	testkit.Must(t, r.Close())
	r.wantOnDisk("31")
	for _, run := range []string{"000001", "000002", "000003"} {
		history, err := replay.Load(filepath.Join(r.options.ProfileDir, "runs", run+"-game.replay"), "")
		testkit.Must(t, err)
		wantPlaysTheSame(t, history)
	}
}

func TestOnlyTheLiveRunWrites(t *testing.T) {
	const eager = `function init() game.save("coins", 1) end function update() game.save("coins", game.tick) end function autoplay() end`
	for name, play := range map[string]func(dir string) *rig{
		"the demo": func(dir string) *rig { return newRig(t, eager, storingIn(dir), onTitle) },
		"the bot": func(dir string) *rig {
			return newRig(t, eager, storingIn(dir), func(o *Options) { o.Session.Bot = true })
		},
		"a bot's run that is continued": func(dir string) *rig {
			bot := newRig(t, eager, storingIn(dir), func(o *Options) { o.Session.Bot = true })
			bot.playTo(5)
			testkit.Must(t, bot.Close())
			r := newRig(t, eager, storingIn(dir), onTitle)
			r.continueRun()
			r.choose("Resume")
			return r
		},
		"a replay": func(dir string) *rig {
			other := newRig(t, eager)
			other.playTo(61)
			return newRig(t, eager, storingIn(dir), func(o *Options) { o.Replay = other.history() })
		},
	} {
		dir := t.TempDir()
		r := play(dir)
		for range 70 {
			r.frame(17)
		}
		testkit.Must(t, r.Close())
		if _, err := os.Stat(filepath.Join(dir, "saved.json")); err == nil || r.screens.shownSession().Progress().Tick < 50 {
			t.Errorf("%s wrote %s, or did not play", name, savedOnDisk(dir))
		}
	}
}

func TestAPreviewAndTheCopiesOutOfFocusDoNotWrite(t *testing.T) {
	for _, choice := range []profile.WhenAway{profile.AwayPause, profile.AwayLoop, profile.AwayBot} {
		r := newRig(t, earner, storingIn(t.TempDir()))
		r.profile.ChangeSettings(func(s *profile.Settings) { s.WhenAway = choice })
		r.playTo(35)
		r.pending.Away = true
		r.frame(0)
		r.save(earner + `function update() game.save("coins", 99) end`)
		for range 70 {
			r.frame(17)
		}
		testkit.Must(t, r.Close())
		r.wantOnDisk("")
	}
}

func TestWhatALoopRewritesCountsOnceItIsLeft(t *testing.T) {
	r := newRig(t, earner, storingIn(t.TempDir()))
	r.playTo(61)
	r.frame(0, input.KeyF2)
	r.save(strings.Replace(earner, "and 10", "and 7", 1))
	for range 20 {
		r.frame(17)
	}
	r.wantOnDisk("10")
	r.frame(0, input.KeyEscape)
	r.wantOnDisk("7")
}

func TestARunWithAVariableStepSavesToo(t *testing.T) {
	r := newRig(t, earner, storingIn(t.TempDir()), func(o *Options) { o.Session.Scheduler = loop.Variable() })
	r.playTo(61)
	r.wantOnDisk("10")
}

func TestContinueAfterACrashGivesARewardOnce(t *testing.T) {
	const start = `{"version":1,"game":{"coins":5}}`
	for name, c := range map[string]struct {
		// The run's file is that of one tick, and the saved data that of another.
		runAt, savedAt int
		onContinue     string
	}{"in step": {61, 61, "15"}, "the run's file is behind": {31, 61, "5"}, "the saved data is behind": {61, 31, "15"}} {
		r := newRig(t, earner, storingIn(testkit.WriteAll(t, t.TempDir(), "saved.json", start)))
		crashed := map[int]string{}
		for _, tick := range []int{31, 61} {
			r.playTo(tick)
			crashed[tick], _ = r.crash()
		}
		saved, err := os.ReadFile(filepath.Join(crashed[c.savedAt], "saved.json"))
		testkit.Must(t, err)
		dir := testkit.WriteAll(t, crashed[c.runAt], "saved.json", string(saved))

		t.Log(name)
		again := newRig(t, earner, storingIn(dir), onTitle)
		again.continueRun()
		again.wantOnDisk(c.onContinue)
		again.playFrom(10, 11)
		again.wantOnDisk("5")
		again.playTo(100)
		again.wantOnDisk("16")
	}
}

func TestTheRunsFileNeverFinishesBeforeItsRewardIsWritten(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, earner, storingIn(dir))
	r.playTo(99)
	lock := flock.New(filepath.Join(dir, ".lock"))
	testkit.Must(t, lock.Lock())
	r.now = r.now.Add(17 * time.Millisecond)
	r.Frame()
	isFinishedOnDisk := func() bool {
		history, err := replay.Load(filepath.Join(dir, "runs", "000001-game.replay"), "")
		return err == nil && history.Finished
	}
	for range 20 {
		time.Sleep(time.Millisecond)
		if isFinishedOnDisk() && savedOnDisk(dir).Game["coins"] != "11" {
			t.Fatal("a crash now would lose the reward")
		}
	}
	testkit.Must(t, lock.Close())
	testkit.Must(t, r.Close())
	if r.wantOnDisk("11"); !isFinishedOnDisk() {
		t.Error("the run's file is unfinished")
	}
}

func TestContinueDoesNotRollBackAnotherRun(t *testing.T) {
	dir := t.TempDir()
	first := newRig(t, earner, storingIn(dir))
	first.playTo(61)
	testkit.Must(t, first.Close())
	other := newRig(t, earner, storingIn(dir), func(o *Options) { o.Origin = profile.OriginOf("elsewhere") })
	other.playTo(100)
	other.wantOnDisk("21")

	again := newRig(t, earner, storingIn(dir), onTitle)
	again.continueRun()
	again.wantOverlay(`another run has changed "coins"`)
	again.playFrom(10, 11)
	again.wantOnDisk("21")
	again.playTo(100)
	again.wantOnDisk("21")
	again.frame(0, input.KeyF5)
	again.playTo(100)
	again.wantOnDisk("32")
}

func TestAModThatIsSwitchedOnMidRunHasItsDataAndOnlyThenDoesTheReplay(t *testing.T) {
	const counts = `
		game.declare { options = { { name = "by", default = 1, min = 1, max = 9 } } }
		function reloaded() state.n = game.saved.n + game.option("by") game.save("n", state.n) end`
	for _, continues := range []bool{false, true} {
		dir := testkit.WriteAll(t, t.TempDir(), "mods/Count.zip", testkit.Zip(t, "main.lua", counts),
			"saved.json", `{"version":1,"mods":{"count":{"n":5},"diary":{"secret":"mine"}}}`,
			"options.json", `{"version":1,"mods":{"count":{"by":3},"diary":{"secret":true}}}`)
		recorded := func() *replay.History {
			history, err := replay.Load(filepath.Join(dir, "runs", "000001-game.replay"), "")
			testkit.Must(t, err)
			return history
		}
		r := newRig(t, "", moddedIn(dir))
		r.playTo(10)
		r.frame(0, input.KeyEscape)
		r.tryToRecord()
		if setup := recorded().Setup; setup.Saved != "" || setup.Options != "" {
			t.Errorf("with no mod on, the replay has %+v", setup)
		}
		if continues {
			testkit.Must(t, r.Close())
			r = newRig(t, "", moddedIn(dir), onTitle)
			r.continueRun()
		}
		r.choose("Mods", "Count")
		r.frame(0, input.KeyEscape)
		testkit.Must(t, r.Close())

		// Going back to before the mod was on switches it on again, with the same data.
		r = newRig(t, "", moddedIn(dir), onTitle)
		r.continueRun()
		r.playFrom(5, 31)
		testkit.Must(t, r.Close())
		history := recorded()
		wantPlaysTheSame(t, history)
		if history.Setup.Saved != `{"mods":{"count":{"n":5}}}` || history.Setup.Options != `{"mods":{"count":{"by":3}}}` {
			t.Errorf("the replay has %+v", history.Setup)
		}
		if got := savedOnDisk(dir).String(); got != `{"mods":{"count":{"n":8},"diary":{"secret":"mine"}}}` {
			t.Errorf("the disk has %s", got)
		}
	}
}

func TestRulesThatSaveNothingLeaveNoFiles(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, `function update() game.finish { score = 1 } end`, storingIn(dir))
	r.playTo(1)
	testkit.Must(t, r.Close())
	scores, err := os.ReadFile(filepath.Join(dir, "scores.json"))
	testkit.Must(t, err)
	files, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	if len(files) != 1 || !json.Valid(scores) || bytes.Contains(scores, []byte("options")) {
		t.Errorf("there are %v, and the scores are %s", files, scores)
	}
}

func wantPlaysTheSame(t *testing.T, history *replay.History) {
	t.Helper()
	_, err := timeline.Verify(history, func(int) error { return nil })
	testkit.Must(t, err)
}
