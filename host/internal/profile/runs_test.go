package profile

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"windfall/host/internal/testkit"
)

func (o *opened) newRun(t *testing.T, origin Origin) *Claim {
	t.Helper()
	claim, err := o.NewRun(origin)
	testkit.Must(t, err)
	testkit.Write(t, claim.Path, "a run")
	return claim
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestTheOldestRunsArePrunedButNotOneThatMatters(t *testing.T) {
	dir := t.TempDir()
	mod := OriginOf("my mod")
	p := open(t, dir)
	renamed := filepath.Join(dir, "runs", "000000-mine.replay")
	testkit.Write(t, renamed, "a run")
	inPlay := p.newRun(t, mod)
	usual := p.newRun(t, UsualOrigin)
	defer inPlay.Release()
	usual.Release()
	score := Score{Points: 1}

	var paths []string
	for i := range 2 * keptRuns {
		run := p.newRun(t, mod)
		paths = append(paths, run.Path)
		if i == 0 {
			testkit.Must(t, p.KeepReplay(score, run))
			p.Record(score)
		}
		run.Release()
	}
	p.Flush()
	left := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !exists(path) })
	if len(p.storedRuns()) != keptRuns || !slices.Equal(left, paths[len(paths)-keptRuns+2:]) {
		t.Errorf("%d runs are left, among them %v", len(p.storedRuns()), left)
	}
	if !exists(renamed) || !exists(inPlay.Path) || p.LastRun(UsualOrigin) != usual.Path || p.ReplayOf(score) == "" {
		t.Error("a run that matters is gone")
	}
	if p.LastRun(mod) != left[len(left)-1] || p.LastRun(OriginOf("another mod")) != "" {
		t.Errorf("the last run is %s", p.LastRun(mod))
	}
}

func TestAReplayGoesOnlyWhenItsScoreIsPushedOff(t *testing.T) {
	dir := t.TempDir()
	p := open(t, dir)
	run := p.newRun(t, UsualOrigin)
	defer run.Release()
	record := func(points int) Score {
		score := Score{Points: float64(points), At: time.Unix(int64(points), 0)}
		testkit.Must(t, p.KeepReplay(score, run))
		p.recordNow(score)
		return score
	}
	var scores []Score
	for points := range TableSize + 1 {
		scores = append(scores, record(10+points))
	}
	tooLow := record(1)
	testkit.Write(t, filepath.Join(dir, "scores.json"), "damaged")
	p = open(t, dir)
	record(2)
	for i, score := range append(scores, tooLow) {
		if kept := p.ReplayOf(score) != ""; kept != (i >= 1 && i <= TableSize) {
			t.Errorf("the replay of %v is kept: %v", score.Points, kept)
		}
	}
}

func TestAFolderHasOneOriginHoweverItIsSpelled(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	if OriginOf(".") != OriginOf(dir+"/") || OriginOf(".") == OriginOf("..") || OriginOf("") != UsualOrigin {
		t.Errorf("the origins are %v, %v and %v", OriginOf("."), OriginOf(dir+"/"), OriginOf(".."))
	}
}
