package profile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// KeptRuns is how many runs stay in the runs folder. The replays of scores are
// copies in a folder of their own, so pruning cannot reach them.
const KeptRuns = 20

const (
	runNameFormat = "%06d-%s.replay"
	resumeSuffix  = ".resume"
)

// storedRun is a file that the game named. Runs are numbered, because clocks go wrong.
type storedRun struct {
	path   string
	number int
	origin Origin
}

func (p *Profile) runsDir() string { return filepath.Join(p.dir, "runs") }

// storedRuns returns the newest first.
func (p *Profile) storedRuns() []storedRun {
	entries, _ := os.ReadDir(p.runsDir()) // Without the folder, there are none.
	var runs []storedRun
	for _, entry := range entries {
		run := storedRun{path: filepath.Join(p.runsDir(), entry.Name())}
		_, err := fmt.Sscanf(strings.TrimSuffix(entry.Name(), ".replay"), "%d-%s", &run.number, &run.origin)
		if err == nil && entry.Name() == fmt.Sprintf(runNameFormat, run.number, run.origin) && run.origin.isValid() {
			runs = append(runs, run)
		}
	}
	slices.SortFunc(runs, func(a, b storedRun) int { return cmp.Compare(b.number, a.number) })
	return runs
}

// NewRun claims an empty file, and has the oldest pruned in the background. It returns nil if the
// profile stores nothing. If the file cannot be made now, the claim's Renew tries again and tells why.
func (p *Profile) NewRun(origin Origin) *Claim {
	if p.dir == "" {
		return nil
	}
	// A run that has no file yet keeps its number, so that the runs stay in order.
	number := p.lastRunNumber + 1
	if runs := p.storedRuns(); len(runs) > 0 {
		number = max(number, runs[0].number+1)
	}
	p.lastRunNumber = number
	claim := &Claim{nextPath: func() string {
		number++
		return filepath.Join(p.runsDir(), fmt.Sprintf(runNameFormat, number-1, origin))
	}}
	claim.Path = claim.nextPath()
	_, _ = claim.Renew()
	p.writer.add(p.pruneRuns)
	return claim
}

// ResumePointOf returns the path of a run's resume point, which is pruned with it.
func ResumePointOf(run string) string { return run + resumeSuffix }

// pruneRuns removes the oldest runs beyond KeptRuns. It runs on the writer.
func (p *Profile) pruneRuns() {
	// Two copies that pruned at once would remove too many. If another is at it, that will do.
	lock, err := lockFolder(p.runsDir(), 0)
	if err != nil {
		return
	}
	defer lock.Close()
	defer p.pruneResumePoints()

	runs := p.storedRuns()
	excess := len(runs) - KeptRuns
	// The game's own last run is spared, so that a day of modding cannot cost a player that run.
	spared := slices.IndexFunc(runs, func(run storedRun) bool { return run.origin == UsualOrigin })
	for i := len(runs) - 1; i > 0 && excess > 0; i-- {
		if i != spared && removeUnlessClaimed(runs[i].path) {
			excess--
		}
	}
}

// pruneResumePoints removes the resume points whose run is gone, with any that a crash left half written.
func (p *Profile) pruneResumePoints() {
	entries, _ := os.ReadDir(p.runsDir())
	for _, entry := range entries {
		name, _, isPoint := strings.Cut(entry.Name(), ".replay"+resumeSuffix)
		if !isPoint {
			continue
		}
		if _, err := os.Stat(filepath.Join(p.runsDir(), name+".replay")); errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(filepath.Join(p.runsDir(), entry.Name())) // One that stays only takes room.
		}
	}
}

func removeUnlessClaimed(path string) (removed bool) {
	claim, err := ClaimRun(path)
	if err != nil {
		return false
	}
	defer claim.Release()
	return os.Remove(path) == nil
}

// LastRun returns the path of an origin's newest run that is not being played, or "".
func (p *Profile) LastRun(origin Origin) string {
	return p.LastRunWhere(origin, func(string) bool { return true })
}

// LastRunWhere is LastRun among the runs whose path is accepted.
func (p *Profile) LastRunWhere(origin Origin, accept func(path string) bool) string {
	if p.dir == "" {
		return ""
	}
	for _, run := range p.storedRuns() {
		if run.origin != origin {
			continue
		}
		if info, err := os.Stat(run.path); err == nil && info.Size() > 0 && !isClaimed(run.path) && accept(run.path) {
			return run.path
		}
	}
	return ""
}
