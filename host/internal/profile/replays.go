package profile

import (
	"errors"
	"fmt"
	"io"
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
	return filepath.Join(p.dir, "replays", name)
}

// KeepReplay makes a run's file, as it now stands, the replay of a score that is about to be recorded.
// It fails only if the run cannot be opened. The copy is made in the background, and its failure is a Problem.
func (p *Profile) KeepReplay(score Score, run *Claim) error {
	source, err := os.Open(run.Path)
	if err != nil {
		return err
	}
	info, err := source.Stat()
	if err != nil {
		return errors.Join(err, source.Close())
	}
	p.writer.add(func() {
		defer source.Close()
		// A run's file only grows, so its present size marks this moment.
		if err := p.writeReplay(score, io.LimitReader(source, info.Size())); err != nil {
			p.reportReplayFailure(err)
		}
	})
	return nil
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
		p.problems.add(Problem{p.dir, fmt.Sprintf("cannot keep the replay: %v. You can play on", err)})
	}
}

// removeReplaysOfDropped removes the replay of each candidate that is not among the saved scores.
func (p *Profile) removeReplaysOfDropped(candidates, saved Scores) {
	for _, score := range candidates {
		if !slices.ContainsFunc(saved, score.Is) {
			// The removal is queued, so that it comes after a copy that has yet to be made.
			p.writer.add(func() {
				_ = os.Remove(p.replayPath(score)) // One that stays only takes room.
			})
		}
	}
}
