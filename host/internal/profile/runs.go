package profile

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// keptRuns is how many runs stay in the runs folder. The replays of scores are
// copies in a folder of their own, so pruning cannot reach them.
const keptRuns = 20

const (
	runsFolder    = "runs"
	replaysFolder = "replays"
	runName       = "%06d-%s.replay"
	lockSuffix    = ".lock"
)

// Origin tells the runs of one rules folder from those of another.
type Origin string

// UsualOrigin is that of the rules that the game finds by itself.
const UsualOrigin Origin = "game"

// OriginOf returns the origin of a folder that the player chose, or of none, under the mods that they named.
func OriginOf(folder string, mods ...string) Origin {
	if folder == "" && len(mods) == 0 {
		return UsualOrigin
	}
	paths := append([]string{folder}, mods...)
	for i, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil && path != "" {
			paths[i] = absolute
		}
		if real, err := filepath.EvalSymlinks(paths[i]); err == nil && path != "" {
			paths[i] = real
		}
	}
	return Origin(fmt.Sprintf("%.4x", sha256.Sum256([]byte(strings.Join(paths, "\x00")))))
}

func (o Origin) isOurs() bool {
	return o == UsualOrigin || len(o) == 8 && strings.Trim(string(o), "0123456789abcdef") == ""
}

// Claim is a run's file, which no other copy of the game will write or prune until it is released.
type Claim struct {
	Path string
	lock *flock.Flock
}

// ClaimRun claims a path that LastRun gave.
func ClaimRun(path string) (*Claim, error) {
	// The lock is a file apart, since on Windows it would keep writes out too.
	lock := flock.New(path + lockSuffix)
	if locked, err := lock.TryLock(); !locked {
		return nil, cmp.Or(err, errors.New("another copy of the game is playing that run"))
	}
	return &Claim{path, lock}, nil
}

// Release does nothing to a nil claim.
func (c *Claim) Release() {
	if c != nil {
		_ = c.lock.Close()
		_ = os.Remove(c.lock.Path()) // one that stays behind locks nothing
	}
}

// storedRun is a file that the game named. Runs are numbered, because clocks go wrong.
type storedRun struct {
	path   string
	number int
	origin Origin
}

// storedRuns returns the newest first.
func (p *Profile) storedRuns() (runs []storedRun) {
	entries, _ := os.ReadDir(filepath.Join(p.dir, runsFolder)) // without the folder, there are none
	for _, entry := range entries {
		run := storedRun{path: filepath.Join(p.dir, runsFolder, entry.Name())}
		_, err := fmt.Sscanf(strings.TrimSuffix(entry.Name(), ".replay"), "%d-%s", &run.number, &run.origin)
		if err == nil && entry.Name() == fmt.Sprintf(runName, run.number, run.origin) && run.origin.isOurs() {
			runs = append(runs, run)
		}
	}
	slices.SortFunc(runs, func(a, b storedRun) int { return cmp.Compare(b.number, a.number) })
	return runs
}

// NewRun claims an empty file, and prunes the oldest. It returns nil if the profile stores nothing.
func (p *Profile) NewRun(origin Origin) (*Claim, error) {
	if p.dir == "" {
		return nil, nil
	}
	folder, err := lockFolder(filepath.Join(p.dir, runsFolder))
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	runs, number := p.storedRuns(), 1
	if len(runs) > 0 {
		number = runs[0].number + 1
	}
	claim, err := ClaimRun(filepath.Join(p.dir, runsFolder, fmt.Sprintf(runName, number, origin)))
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(claim.Path, nil, 0o644); err != nil {
		claim.Release()
		return nil, err
	}
	prune(slices.Insert(runs, 0, storedRun{claim.Path, number, origin}))
	return claim, nil
}

// prune spares the game's own last run, so that a day of modding cannot cost a player that.
func prune(runs []storedRun) {
	excess := len(runs) - keptRuns
	spared := slices.IndexFunc(runs, func(run storedRun) bool { return run.origin == UsualOrigin })
	for i := len(runs) - 1; i > 0 && excess > 0; i-- {
		if claim, err := ClaimRun(runs[i].path); err == nil {
			if i != spared && os.Remove(claim.Path) == nil {
				excess--
			}
			claim.Release()
		}
	}
}

// LastRun returns the path of an origin's newest run that is not being played, or "".
func (p *Profile) LastRun(origin Origin) string {
	if p.dir == "" {
		return ""
	}
	for _, run := range p.storedRuns() {
		if info, err := os.Stat(run.path); run.origin == origin && err == nil && info.Size() > 0 && !isClaimed(run.path) {
			return run.path
		}
	}
	return ""
}

func isClaimed(path string) bool {
	if _, err := os.Stat(path + lockSuffix); err != nil {
		return false
	}
	claim, err := ClaimRun(path)
	claim.Release()
	return err != nil
}

// ReplayOf returns the path of a score's replay, or "" if it has none.
func (p *Profile) ReplayOf(score Score) string {
	if _, err := os.Stat(p.replayPath(score)); err != nil || p.dir == "" {
		return ""
	}
	return p.replayPath(score)
}

// replayPath has only numbers from the score, so no edit of the scores can lead it out of its folder.
func (p *Profile) replayPath(score Score) string {
	at := score.At.UTC()
	name := fmt.Sprintf("%s-%s-seed%d-%d.replay", at.Format(time.DateOnly), at.Format("150405.000"), score.Seed, score.Ticks)
	return filepath.Join(p.dir, replaysFolder, name)
}

// KeepReplay copies a run's file, as the replay of a score that is about to be recorded.
func (p *Profile) KeepReplay(score Score, run *Claim) error {
	source, err := os.Open(run.Path)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Join(p.dir, replaysFolder), 0o755); err != nil {
		return err
	}
	return atomic.WriteFile(p.replayPath(score), source)
}
