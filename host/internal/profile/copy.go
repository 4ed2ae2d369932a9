package profile

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// This file copies what a game stored from one profile to another. The first is left as it is.

// CopySettings takes over the settings of another profile.
func (p *Profile) CopySettings(from *Profile) {
	settings := from.Settings()
	p.ChangeSettings(func(s *Settings) { *s = settings })
}

// CopyScores adds scores of another profile, with its replays.
func (p *Profile) CopyScores(from *Profile, scores Scores) error {
	for _, score := range scores {
		err := withFile(from.replayPath(score), func(file *os.File) error { return p.writeReplay(score, file) })
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	p.scores.change(change[scoreList]{apply: func(list *scoreList) {
		list.Scores = slices.Concat(list.Scores, scores)
		slices.SortStableFunc(list.Scores, bestFirst)
	}})
	p.requestSave()
	return nil
}

// CopyRun makes a file the newest run of an origin. The profile must have a folder.
func (p *Profile) CopyRun(path string, origin Origin) error {
	claim := p.NewRun(origin)
	defer claim.Release()
	if _, err := claim.Renew(); err != nil {
		return err
	}
	return withFile(path, func(file *os.File) error { return replaceFile(claim.Path, file) })
}

func withFile(path string, use func(*os.File) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(file)
}
