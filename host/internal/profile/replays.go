package profile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"windfall/host/internal/text"
)

// ReplayOf returns the path of a score's replay, or "" if it has none or the copy is not yet made.
func (p *Profile) ReplayOf(score Score) string {
	if p.dir == "" {
		return ""
	}
	path := p.replayPath(score)
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// replayPath takes only numbers from the score, so no edit of the scores can lead it out of its folder.
func (p *Profile) replayPath(score Score) string {
	at := score.At.UTC()
	name := fmt.Sprintf("%s-%s-seed%d-%d.replay", at.Format(time.DateOnly), at.Format("150405.000"), score.Seed, score.Ticks)
	return filepath.Join(p.replaysDir(), name)
}

// ReplayFiles lists all that may be a stored run or a score's replay, whatever it has been renamed to.
func (p *Profile) ReplayFiles() (paths []string, err error) {
	for _, dir := range []string{p.runsDir(), p.replaysDir()} {
		entries, err := os.ReadDir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, nil
}

func (p *Profile) replaysDir() string { return filepath.Join(p.dir, "replays") }

// unkeptReplay is a score's replay that is not on disk yet.
type unkeptReplay struct {
	score   Score
	content []byte
}

// KeepReplay stores the replay of a score that is about to be recorded. It calls content, and writes, in
// the background. A failure is a Problem, and the replay then waits in memory for Retry or Close.
func (p *Profile) KeepReplay(score Score, content func() ([]byte, error)) {
	if p.dir == "" {
		return
	}
	p.writer.add(func() {
		whole, err := content()
		if err != nil {
			p.reportReplayFailure(err)
			return
		}
		p.unkeptReplays = append(p.unkeptReplays, unkeptReplay{score, whole})
		p.writeReplays()
	})
}

// writeReplays runs on the writer.
func (p *Profile) writeReplays() {
	hadAny := len(p.unkeptReplays) > 0
	p.unkeptReplays = slices.DeleteFunc(p.unkeptReplays, func(replay unkeptReplay) bool {
		err := p.writeReplay(replay.score, bytes.NewReader(replay.content))
		if err != nil {
			p.reportReplayFailure(err)
		}
		return err == nil
	})
	areBehind := len(p.unkeptReplays) > 0
	wereBehind := p.replaysAreBehind.Swap(areBehind)
	if hadAny && wereBehind && !areBehind {
		clear(p.replayFailures)
		p.problems.add(Problem{p.dir, "The score's replay has now been kept"})
	}
}

func (p *Profile) writeReplay(score Score, content io.Reader) error {
	path := p.replayPath(score)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return replaceFile(path, content)
}

// reportReplayFailure tells of each cause once, or a full disk would be news after every run.
func (p *Profile) reportReplayFailure(err error) {
	cause := text.Cause(err)
	if !p.replayFailures[cause] {
		p.replayFailures[cause] = true
		p.problems.add(Problem{p.dir, fmt.Sprintf("cannot keep the replay yet (%s). You can play on", cause)})
	}
}

// removeReplaysOfDropped removes the replay of each candidate that is not among the saved scores.
func (p *Profile) removeReplaysOfDropped(candidates, saved Scores) {
	for _, score := range candidates {
		if !slices.ContainsFunc(saved, score.Is) {
			// The removal is queued, so that it comes after a copy that has yet to be made.
			p.writer.add(func() {
				p.unkeptReplays = slices.DeleteFunc(p.unkeptReplays, func(replay unkeptReplay) bool { return replay.score.Is(score) })
				_ = os.Remove(p.replayPath(score)) // One that stays only takes room.
			})
		}
	}
}
