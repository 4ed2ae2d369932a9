package app

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"windfall/host/internal/notice"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/ui"
)

// continueRow returns the title's row for the last run, or nil if that is finished.
// One that cannot be read is offered too, so that the player can learn why.
func continueRow(a *App) *ui.Row {
	path := a.profile.LastRun(a.options.Origin)
	if path == "" {
		return nil
	}
	row := ui.Button("Continue", func() { continueRun(a, path) })
	history, err := replay.Load(path, "")
	if err != nil {
		return new(row.WithNote("The last run cannot be opened"))
	}
	if history.Finished {
		return nil
	}
	mode, _ := a.session.Declared().FindMode(history.Setup.Mode)
	wholeSeconds, _, _ := strings.Cut(clock(history.End().Tick), ".")
	return new(row.WithNote(cmp.Or(mode.Title, history.Setup.Mode) + ", at " + wholeSeconds))
}

// continueRun takes up a stored run at its end, paused, and goes on recording into the same file.
func continueRun(a *App, path string) {
	claim, err := profile.ClaimRun(path)
	if err == nil {
		err = openAtEnd(a, claim.Path)
	}
	if err != nil {
		claim.Release()
		a.notices.Add(notice.Warning, err.Error())
		return
	}
	a.runs.showNewRun(false)
	a.runs.mode = a.session.Run().History().Setup.Mode
	a.recording.start(claim)
	a.runs.showMenu()
}

func openAtEnd(a *App, path string) error {
	history, err := replay.Load(path, filepath.Base(path))
	if err != nil {
		return err
	}
	if err := a.session.Open(history, history.End().Tick); err != nil {
		return fmt.Errorf("the last run cannot be continued: %w", err)
	}
	return nil
}
