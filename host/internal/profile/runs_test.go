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
	claim := o.NewRun(origin)
	testkit.Write(t, claim.Path, "a run")
	return claim
}

func aRun() ([]byte, error) { return []byte("a run"), nil }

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
	for i := range 2 * KeptRuns {
		run := p.newRun(t, mod)
		paths = append(paths, run.Path)
		if i == 0 {
			p.KeepReplay(score, aRun)
			p.Record(score)
		}
		run.Release()
	}
	p.Flush()
	left := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !exists(path) })
	if len(p.storedRuns()) != KeptRuns || !slices.Equal(left, paths[len(paths)-KeptRuns+2:]) {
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
	record := func(points int) Score {
		score := Score{Points: float64(points), At: time.Unix(int64(points), 0)}
		p.KeepReplay(score, aRun)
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

func TestAResumePointIsPrunedWithItsRun(t *testing.T) {
	p := open(t, t.TempDir())
	var points []string
	for range KeptRuns + 1 {
		run := p.newRun(t, UsualOrigin)
		points = append(points, ResumePointOf(run.Path))
		testkit.Write(t, ResumePointOf(run.Path), "a point")
		testkit.Write(t, ResumePointOf(run.Path)+".new", "half a point")
		run.Release()
		p.Flush()
	}
	if exists(points[0]) || exists(points[0]+".new") || !exists(points[1]) {
		t.Error("the wrong points are left")
	}
}

func TestRunsThatHadNoFileGetOneEachAndKeepTheirOrder(t *testing.T) {
	dir := testkit.WriteAll(t, t.TempDir(), "runs", "a file in the way")
	p := open(t, dir)
	first, second := p.NewRun(UsualOrigin), p.NewRun(UsualOrigin)
	if _, err := first.Renew(); err == nil {
		t.Fatal("the run has a file")
	}
	testkit.Must(t, os.Remove(filepath.Join(dir, "runs")))
	others := second.Path
	testkit.Write(t, others, "another copy's run")
	for _, claim := range []*Claim{second, first} {
		_, err := claim.Renew()
		testkit.Must(t, err)
		defer claim.Release()
	}
	if first.Path >= second.Path || second.Path == others || !isClaimed(first.Path) || !isClaimed(second.Path) {
		t.Errorf("the runs are %s and %s", first.Path, second.Path)
	}
}
