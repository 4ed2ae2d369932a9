package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/testkit"
)

// holdLock does what another copy of the game does while it saves. It returns what lets go.
func holdLock(t *testing.T, dir string) (release func()) {
	lock, err := lockFolder(dir, 0)
	testkit.Must(t, err)
	release = func() { lock.Close() }
	t.Cleanup(release)
	return release
}

// openPatiently returns a profile that never gives up on a lock. So a call that waited for
// one would hang the test, however fast or slow the machine is.
func openPatiently(dir string) *opened {
	return &opened{Profile: openWithTimeout(dir, 24*time.Hour)}
}

func TestNoCallOfAFrameWaitsForALock(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "scores.json", "damaged")
	release := holdLock(t, dir)
	holdLock(t, filepath.Join(dir, "runs"))
	mod := filepath.Join(ModsDir(dir), "plums")
	score := scoreOf("harvest", 7)

	p := openPatiently(dir)
	p.ChangeSettings(func(s *Settings) { s.MusicVolume = 30 })
	p.SwitchMod(UsualOrigin, mod, true)
	run := p.newRun(t, UsualOrigin)
	p.KeepReplay(score, aRun)
	p.Record(score)
	run.Release()

	p.wantBothChanged(t)
	if !slices.Equal(p.Mods(UsualOrigin), []string{mod}) || p.LastRun(UsualOrigin) != run.Path {
		t.Errorf("the mods are %q, and the last run is %q", p.Mods(UsualOrigin), p.LastRun(UsualOrigin))
	}
	p.wantTold(t)
	if exists(filepath.Join(dir, "settings.json")) || string(read(t, dir, "scores.json")) != "damaged" {
		t.Error("a file was written without the lock")
	}

	release()
	p.Close()
	p.wantTold(t, "It was set aside as scores.json.damaged-1")
	again := open(t, dir)
	again.wantBothChanged(t)
	if !slices.Equal(again.Mods(UsualOrigin), []string{mod}) {
		t.Errorf("the saved mods are %q", again.Mods(UsualOrigin))
	}
	if replay := read(t, again.ReplayOf(score)); string(replay) != "a run" {
		t.Errorf("the replay is %q", replay)
	}
}

func TestALockThatIsNeverLetGoIsToldOnceAndLosesNothing(t *testing.T) {
	dir := t.TempDir()
	release := holdLock(t, dir)
	p := &opened{Profile: openWithTimeout(dir, 0)}
	p.changeBoth()
	p.recordNow(scoreOf("harvest", 8))
	const held = " cannot be saved (another copy of the game is holding it)"
	p.wantTold(t, "settings.json"+held, "scores.json"+held)

	release()
	p.Close()
	p.Close()
	p.wantTold(t, "settings.json"+held, "scores.json"+held)
	open(t, dir).wantBothChanged(t)
}

func TestARetrySavesWhatCouldNotBeSaved(t *testing.T) {
	dir := t.TempDir()
	release := holdLock(t, dir)
	p := &opened{Profile: openWithTimeout(dir, 0)}
	p.changeBoth()
	release()
	p.Retry()
	p.Flush()
	open(t, dir).wantBothChanged(t)
}

func TestAPushedOffReplayStaysUntilTheScoreIsSaved(t *testing.T) {
	dir := t.TempDir()
	p := &opened{Profile: openWithTimeout(dir, 0)}
	worst := Score{Points: 1}
	p.KeepReplay(worst, aRun)
	p.recordNow(worst)

	release := holdLock(t, dir)
	for points := range TableSize {
		p.recordNow(Score{Points: float64(2 + points)})
	}
	if p.ReplayOf(worst) == "" {
		t.Error("the replay went while its score was still on disk")
	}
	release()
	p.Close()
	if p.ReplayOf(worst) != "" {
		t.Error("the replay outlived its score")
	}
}

func TestChangesDuringSavesAreEachKeptOnce(t *testing.T) {
	const count = 300
	dir := t.TempDir()
	p := openPatiently(dir)
	for i := range count {
		p.Record(scoreOf(fmt.Sprint("mode ", i), i))
		p.SwitchMod(UsualOrigin, filepath.Join(ModsDir(dir), fmt.Sprint(i)), true)
		p.ChangeSettings(func(s *Settings) {
			s.Bind(input.Scheme{}, input.Slot{Control: input.Primary}, input.Key('A'+i%26))
		})
		if got := len(p.Scores()); got != i+1 {
			t.Fatalf("after %d scores there are %d", i+1, got)
		}
	}
	p.Close()
	p.wantTold(t)
	again := open(t, dir)
	if len(again.Scores()) != count || len(again.Mods(UsualOrigin)) != count || !reflect.DeepEqual(again.Settings(), p.Settings()) {
		t.Errorf("it saved %d scores, %d mods and %+v", len(again.Scores()), len(again.Mods(UsualOrigin)), again.Settings())
	}
}

func TestAReplayThatCannotBeKeptIsToldOnceAndKeptLater(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "replays", "a file, where the folder should be")
	p := open(t, dir)
	for seed := range int64(2) {
		p.KeepReplay(Score{Seed: seed}, aRun)
	}
	p.Flush()
	p.Retry()
	p.Flush()
	p.wantTold(t, "cannot keep the replay")

	testkit.Must(t, os.Remove(filepath.Join(dir, "replays")))
	p.Close()
	p.wantTold(t, "cannot keep the replay", "has now been kept")
	for seed := range int64(2) {
		if replay := read(t, p.ReplayOf(Score{Seed: seed})); string(replay) != "a run" {
			t.Errorf("the replay is %q", replay)
		}
	}
}

func TestCopiesThatStartRunsAtOnceGetAFileEach(t *testing.T) {
	const copies, runsEach = 4, KeptRuns / 4
	dir := t.TempDir()
	var all sync.WaitGroup
	for range copies {
		p := open(t, dir)
		all.Go(func() {
			for range runsEach {
				p.NewRun(UsualOrigin).Release()
			}
		})
	}
	all.Wait()
	if runs := open(t, dir).storedRuns(); len(runs) != copies*runsEach {
		t.Errorf("the runs are %v", runs)
	}
}
