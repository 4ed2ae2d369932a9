package app

import (
	"io"

	"windfall/host/internal/share"
)

const shareCommand = "Share the replay"

// copyFunc makes a replay for other people. It runs on another goroutine.
type copyFunc func() (content []byte, leftOut []error, err error)

func canShareReplay(a *App) bool {
	if watched := findReplay(a); watched != nil {
		return watched.path != ""
	}
	return a.recording.stored != nil
}

// shareReplay saves the replay on show, or else the player's run so far, as a file that is whole.
func shareReplay(a *App) {
	makeCopy := copyOfShown(a)
	now := a.platform.Now()
	a.exports.start(func() exported {
		content, leftOut, err := makeCopy()
		outcome := exported{what: "replay", warnings: leftOut, err: err}
		if err == nil {
			outcome.path, outcome.err = a.profile.SaveShared(now, ".replay", func(file io.Writer) error {
				_, err := file.Write(content)
				return err
			})
		}
		return outcome
	})
}

func copyOfShown(a *App) copyFunc {
	if watched := findReplay(a); watched != nil {
		return func() ([]byte, []error, error) { return share.CopyFile(watched.path) }
	}
	a.session.UpdateHistory()
	a.recording.nameAllAssets()
	stored, collector := a.recording.stored.Content(), a.recording.collector
	return func() ([]byte, []error, error) {
		plain, err := stored()
		if err != nil {
			return nil, nil, err
		}
		return collector.Copy(plain)
	}
}
