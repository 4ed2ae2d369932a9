package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"windfall/host/internal/notice"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/ui"
)

// continueRow returns the title's row for the last run, or nil if there is none or it is finished.
// One that cannot be read is offered too, so that the player can learn why.
func continueRow(a *App) *ui.Row {
	a.recording.awaitLastRun()
	path := a.games.lastRun()
	if path == "" {
		return nil
	}
	last := &lastRun{app: a, path: path}
	row := ui.Button("Continue", last.resume)
	history, err := last.load()
	if err != nil {
		return new(row.WithNote("The last run cannot be opened"))
	}
	if history.Finished {
		return nil
	}
	wholeSeconds, _, _ := strings.Cut(clock(history.End().Tick), ".")
	// Rules that declare no mode have only this one, whose name would mean nothing to a player.
	if history.Setup.Mode == rules.DefaultMode {
		return new(row.WithNote("At " + wholeSeconds))
	}
	mode, _ := a.session.Declared().FindMode(history.Setup.Mode)
	return new(row.WithNote(cmp.Or(mode.Title, history.Setup.Mode) + ", at " + wholeSeconds))
}

// lastRun is the stored run that the title offers.
type lastRun struct {
	app  *App
	path string
	// history is nil until the file has been read, and readAs is how the file stood then.
	history *replay.History
	readAs  os.FileInfo
}

// load reads the file again only if it has changed, since a long run takes a while.
func (l *lastRun) load() (*replay.History, error) {
	info, err := os.Stat(l.path)
	if err == nil && l.history != nil && info.Size() == l.readAs.Size() && info.ModTime().Equal(l.readAs.ModTime()) {
		return l.history, nil
	}
	var history *replay.History
	l.app.waiter.await(func() { history, err = replay.LoadToContinue(l.path, filepath.Base(l.path)) })
	if info != nil {
		l.history, l.readAs = history, info
	}
	return history, err
}

// resume opens the run, and begins to seek to its end.
func (l *lastRun) resume() {
	a := l.app
	claim, err := profile.ClaimRun(l.path)
	if err == nil {
		err = l.openAtEnd()
	}
	if err != nil {
		claim.Release()
		a.notices.Add(notice.Warning, err.Error())
		return
	}
	a.screens.setRoot(&continuingScreen{app: a, claim: claim, from: a.session.Progress().Tick})
}

func (l *lastRun) openAtEnd() error {
	history, err := l.load()
	if err != nil {
		return err
	}
	l.app.waiter.await(func() { history.UseResumePoint(profile.ResumePointOf(l.path)) })
	saved := l.app.saving.current()
	history.OfferModData(l.app.choices.next(), saved)
	if err := l.app.session.Open(history, history.End().Tick); err != nil {
		return fmt.Errorf("the last run cannot be continued: %w", err)
	}
	return nil
}
