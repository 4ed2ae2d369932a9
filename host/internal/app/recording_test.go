package app

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/testkit"
	"windfall/host/internal/timeline"
)

func recordingIn(path string) func(*Options) { return func(o *Options) { o.RecordIn = path } }

// played returns the player's folder after a quit at tick 100, and the run's file.
func played(t *testing.T) (dir, run string) {
	dir = t.TempDir()
	r := newRig(t, runner(1), storingIn(dir))
	r.playTo(100)
	testkit.Must(t, r.Close())
	return dir, r.profile.LastRun(profile.UsualOrigin)
}

func (r *rig) wantVerified(path string) {
	r.t.Helper()
	live, _ := r.session.Summarize()
	testkit.Must(r.t, r.Close())
	history, err := replay.Load(path, path)
	testkit.Must(r.t, err)
	run, err := timeline.Verify(history, func(int) error { return nil })
	testkit.Must(r.t, err)
	if got, _ := run.Checkpoint(); got.State.Hash() != live.Hash || got.Tick != live.Ticks {
		r.t.Errorf("the file ends at tick %d, and the run was %+v", got.Tick, live)
	}
}

// tryToRecord waits for the recorders to try their files, and lets a frame tell of that.
func (r *rig) tryToRecord() {
	for _, recorder := range r.recording.current() {
		_ = recorder.Flush() // The frame tells of a failure.
	}
	r.frame(0)
}

func (r *rig) wantNoContinue() {
	r.t.Helper()
	r.wantOverlay("Play")
	if strings.Contains(r.overlayText(), "Continue") {
		r.t.Errorf("there is a run to continue:\n%s", r.overlayText())
	}
}

func TestContinueResumesPausedAndExtendsTheSameFile(t *testing.T) {
	dir, run := played(t)
	copied := filepath.Join(t.TempDir(), "copy.replay")
	r := newRig(t, runner(1), storingIn(dir), onTitle, recordingIn(copied))
	r.wantOverlay("Continue", "At 0:01")
	r.frame(0, input.KeyEnter)
	r.wait(500)
	r.wantOverlay("Paused")
	r.wantX(100)
	r.choose("Resume")
	r.playTo(150)
	r.frame(17, input.KeyLeftShift)
	r.wantOverlay("A new best!")
	r.choose("Title screen")
	r.wantNoContinue()

	testkit.Must(t, r.Close())
	own, _ := os.ReadFile(run)
	asked, _ := os.ReadFile(copied)
	if h, err := replay.Load(run, ""); err != nil || !h.Finished || !bytes.Equal(own, asked) {
		t.Errorf("%v, %+v; the files have %d and %d bytes", err, h, len(own), len(asked))
	}
}

func TestContinueTakesTheRulesOnDiskIfItCan(t *testing.T) {
	for source, want := range map[string]float32{runner(2): 120, runner(2) + "function reloaded() error('no') end": 110} {
		dir, run := played(t)
		r := newRig(t, source, storingIn(dir), onTitle)
		r.choose("Continue", "Resume")
		r.playTo(110)
		r.wantX(want)
		if (r.ShownError() != nil) != (want == 110) {
			t.Errorf("the error on show is %v", r.ShownError())
		}
		r.wantVerified(run)
	}
}

func TestContinueOffersOnlyARunOfTheseRulesThatNobodyIsPlaying(t *testing.T) {
	dir := t.TempDir()
	first := newRig(t, runner(1), storingIn(dir))
	first.playTo(100)
	testkit.Must(t, first.recording.stored.Flush())
	newRig(t, runner(1), storingIn(dir), onTitle).wantNoContinue()

	first.frame(0, input.KeyEscape)
	first.choose("Title screen")
	newRig(t, runner(1), storingIn(dir), onTitle, func(o *Options) { o.Origin = "0123abcd" }).wantNoContinue()
	second := newRig(t, runner(1), storingIn(dir), onTitle)
	second.choose("Continue")
	first.choose("Continue")
	first.wantOverlay("another copy of the game")
}

func TestADamagedLastRunIsNamedAndLeftAlone(t *testing.T) {
	dir, run := played(t)
	content, _ := os.ReadFile(run)
	content[60]++
	testkit.Write(t, run, string(content))
	r := newRig(t, runner(1), storingIn(dir), onTitle)
	r.choose("Continue")
	r.wantOverlay("is damaged at byte")
	r.choose("Play")
	r.playTo(10)
	if after, _ := os.ReadFile(run); !bytes.Equal(after, content) {
		t.Error("the file has changed")
	}
}

func TestARunThatCannotBeRecordedPlaysOn(t *testing.T) {
	dir := t.TempDir()
	testkit.Write(t, filepath.Join(dir, "runs"), "a file in the way")
	r := newRig(t, runner(1), storingIn(dir), recordingIn(filepath.Join(dir, "runs", "x")))
	r.frame(0, input.KeyF5)
	r.playTo(100)
	r.tryToRecord()
	r.wantOverlay("cannot record the run")
	r.hold(input.KeyBackspace, 50)
	if r.tick() != 70 || len(r.errors) != 1 {
		t.Errorf("at tick %d, with %v", r.tick(), r.errors)
	}
	testkit.WantError(t, r.Close(), "cannot record the run")
}

func TestTheScoreTablePlaysReplaysUnderTheirOwnRules(t *testing.T) {
	dir := t.TempDir()
	r := newRig(t, runner(1), storingIn(dir))
	r.playTo(50)
	r.frame(17, input.KeySpace)
	r.save(runner(2))
	r.playTo(399)
	r.frame(17, input.KeyLeftShift)
	r.choose("Title screen")
	r.save(runner(9))
	r.choose("Scores")
	r.mark("Table", input.KeyRight)
	r.choose("Watch")

	r.sounds = nil
	wantEvenPace(t, r.hold('X', 50), 0.6)
	r.wait(500)
	r.frame(0, input.KeyUp)
	wantEvenPace(t, r.hold('X', 50), 2.4)
	wantEvenPace(t, r.hold(input.KeyBackspace, 20), -2.4)
	r.frame(0, input.KeySpace)
	wantEvenPace(t, r.hold('X', 20), 0)
	r.frame(0, input.KeyHome, input.KeyRight)
	r.wantX(51 + 2*9)
	r.frame(0, input.KeySpace)
	r.wait(3000)
	r.wantOverlay("Score 400")
	if len(r.sounds) != 1 || len(r.profile.Scores()) != 1 {
		t.Errorf("it played %v, and the scores are %v", r.sounds, r.profile.Scores())
	}

	r.frame(0, input.KeyEscape)
	r.click("1") // This is the score's place. Its points are in the list of tables too.
	r.wantOverlay("Replay")
	r.click("Close")
	testkit.Must(t, os.Rename(filepath.Join(dir, "replays"), filepath.Join(dir, "gone")))
	r.choose("Watch")
	r.wantOverlay("has no replay")
}

func TestADroppedFileIsWatchedAndTheRunWaitsForIt(t *testing.T) {
	_, path := played(t)
	content, _ := os.ReadFile(path)
	testkit.Write(t, path, string(content[:len(content)-1]))
	r := newRig(t, runner(5))
	r.playTo(20)
	r.pending.Dropped = []string{path}
	r.pending.Away = true
	r.wait(2000)
	r.wantOverlay("cut short", "unfinished run")
	r.wantX(100)

	testkit.Write(t, path, "%s\x1b[2J")
	r.pending.Dropped = []string{path}
	r.pending.Away = false
	r.frame(0, input.KeyEscape)
	r.wantOverlay("is not a Windfall replay", "Paused")
	r.wantX(100)
	if r.tick() != 20 || findReplay(r.App) != nil {
		t.Errorf("the run is at tick %d", r.tick())
	}
}

func TestNoOrderOfKeysAndSavesCorruptsTheRecording(t *testing.T) {
	keys := []input.Key{
		input.KeyBackspace, input.KeyF2, input.KeyF6, input.KeyF7, input.KeyEscape, input.KeyLeft, input.KeyRight, input.KeyHome,
		input.KeyEnd, input.KeyPageUp, ',', '.', input.KeyLeftShift, input.KeySpace, input.PadY, input.MouseLeft,
	}
	const bot = "function autoplay() return { x = 1 } end "
	_, other := played(t)
	choices := []profile.WhenAway{profile.AwayPause, profile.AwayLoop, profile.AwayBot, profile.AwayPlay}
	for seed := range uint64(8) {
		path := filepath.Join(t.TempDir(), "run.replay")
		random := rand.New(rand.NewPCG(seed, 1))
		r := newRig(t, runner(1)+bot, recordingIn(path))
		r.whenAway(choices[seed%4])
		for range 400 {
			var pressed []input.Key
			switch percent := random.IntN(100); {
			case percent < 8:
				mistakes := []string{"", "(", "local plain = update function update(dt) plain(dt) assert(game.tick % 97 > 0) end"}
				mistake := mistakes[random.IntN(len(mistakes))]
				r.save(runner(random.IntN(3)) + bot + fmt.Sprint("function reloaded() state.n = math.random() end ", mistake))
			case percent < 9:
				r.pending.Dropped = []string{other}
			case percent < 60:
				twoKeys := []input.Key{keys[random.IntN(len(keys))], keys[random.IntN(len(keys))]}
				pressed = twoKeys[:1+random.IntN(2)]
				r.pending.Held = pressed[:random.IntN(2)]
				r.pending.Pointer = input.PointerAt(random.Float64()*1280, 685)
			}
			r.pending.Away = random.IntN(30) == 0 || (r.pending.Away && random.IntN(4) > 0)
			if r.onTitle() {
				pressed = slices.Concat(pressed, []input.Key{input.KeyEscape})
				r.runs.startPlaying()
			}
			r.frame(random.IntN(250), pressed...)
		}
		if !r.onTitle() {
			r.wantVerified(path)
		}
	}
}

// blockFolders puts files where the folders of runs and replays should be, which fails each write as a full disk does.
func blockFolders(t *testing.T, dir string) (unblock func()) {
	paths := []string{filepath.Join(dir, "runs"), filepath.Join(dir, "replays")}
	for _, path := range paths {
		testkit.Write(t, path, "a file in the way")
	}
	return func() {
		for _, path := range paths {
			testkit.Must(t, os.Remove(path))
		}
	}
}

func TestRecordingResumesAndSaysSoOnce(t *testing.T) {
	dir := t.TempDir()
	unblock := blockFolders(t, dir)
	r := newRig(t, runner(1), storingIn(dir))
	r.playTo(100)
	r.tryToRecord()
	unblock()
	r.tryToRecord()
	r.playTo(200)
	r.tryToRecord()
	if told := fmt.Sprint(r.errors); len(r.errors) != 2 || !strings.Contains(told, "You can play on Recording has resumed") {
		t.Errorf("the player was told %v", told)
	}
	r.wantVerified(filepath.Join(dir, "runs", "000001-game.replay"))
}

func TestARunThatEndsOnAFullDiskIsWrittenByTheTimeOfQuitting(t *testing.T) {
	dir := t.TempDir()
	unblock := blockFolders(t, dir)
	r := newRig(t, runner(1), storingIn(dir))
	r.playTo(100)
	r.frame(17, input.KeyLeftShift)
	r.choose("Title screen")
	unblock()
	testkit.Must(t, r.Close())
	for _, path := range []string{r.profile.LastRun(profile.UsualOrigin), r.profile.ReplayOf(r.profile.Scores()[0])} {
		if h, err := replay.Load(path, path); err != nil || !h.Finished {
			t.Errorf("%v, %+v", err, h)
		}
	}
}

func TestEachNewRunReplacesTheOneInTheRequestedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.replay")
	r := newRig(t, runner(1), recordingIn(path))
	for _, ticks := range []int{200, 0, 70} {
		r.frame(0, input.KeyF5)
		r.playTo(ticks)
	}
	r.wantVerified(path)
}
