package app

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/text"
	"windfall/host/internal/ui"
)

// recording is the files that the run goes into: one among the player's, and one that was asked for.
type recording struct {
	claim      *profile.Claim
	own, asked *replay.Recorder
	// told has the failures that the player has heard of.
	told map[string]bool
	// lost is why the file that was asked for is not whole.
	lost error
}

func (a *App) recordNewRun() {
	if a.session.HasHistory() {
		claim, err := a.profile.NewRun(a.options.Origin)
		if err != nil {
			a.recordingFailed(fmt.Errorf("cannot record the run: %w", err))
		}
		a.startRecording(claim)
	}
}

func (a *App) startRecording(claim *profile.Claim) {
	r, history := &a.recording, a.session.History()
	var err error
	if r.claim = claim; claim != nil {
		r.own, err = history.RecordIn(claim.Path)
		a.recordingFailed(err)
	}
	if path := a.options.RecordIn; path != "" && (claim == nil || !isSameFile(path, claim.Path)) {
		if r.lost = nil; history.Size() > 0 {
			r.lost = copyFile(path, claim.Path)
		}
		if r.lost == nil {
			r.asked, r.lost = history.RecordIn(path)
		}
		a.recordingFailed(r.lost)
	}
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func copyFile(to, from string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o644)
}

func (a *App) stopRecording() {
	r := &a.recording
	if r.own != nil {
		a.recordingFailed(r.own.Close())
	}
	if r.asked != nil {
		r.lost = r.asked.Close()
		a.recordingFailed(r.lost)
	}
	r.claim.Release()
	r.claim, r.own, r.asked = nil, nil, nil
}

func (a *App) watchRecording() {
	for _, recorder := range [...]*replay.Recorder{a.recording.own, a.recording.asked} {
		if recorder != nil {
			a.recordingFailed(recorder.Err())
		}
	}
}

// recordingFailed tells of each cause once, or a full disk would be news in every run.
func (a *App) recordingFailed(err error) {
	if err == nil {
		return
	}
	if cause := text.Cause(err); !a.recording.told[cause] {
		a.recording.told[cause] = true
		a.complain(fmt.Errorf("%w. You can play on", err))
	}
}

// keepReplay gives a score a copy of the run's file, since the run itself may yet be rewound.
func (a *App) keepReplay(score profile.Score) {
	if r := a.recording; r.own != nil && r.own.Flush() == nil {
		if err := a.profile.KeepReplay(score, r.claim); err != nil {
			a.recordingFailed(fmt.Errorf("cannot keep the replay: %w", err))
		}
	}
}

// continueRow returns the title's row for the last run, if that is unfinished.
// One that cannot be read is offered too, so that the player can learn why.
func (a *App) continueRow() (ui.Row, bool) {
	path := a.profile.LastRun(a.options.Origin)
	if path == "" {
		return ui.Row{}, false
	}
	row := ui.Button("Continue", func() { a.continueRun(path) })
	history, err := replay.Load(path, "")
	if err != nil {
		return row.Noting("The last run cannot be opened"), true
	}
	mode, _ := a.session.Declared().FindMode(history.Setup.Mode)
	played, _, _ := strings.Cut(clock(history.End().Tick), ".")
	return row.Noting(cmp.Or(mode.Title, history.Setup.Mode) + ", at " + played), !history.Finished
}

func (a *App) continueRun(path string) {
	claim, err := profile.ClaimRun(path)
	if err == nil {
		err = a.openRun(claim)
	}
	if err != nil {
		claim.Release()
		a.complain(err)
		return
	}
	a.beginRun(a.session.Program(), false)
	a.mode = a.session.Setup().Mode
	a.startRecording(claim)
	a.catchUpRules()
	a.pause()
}

func (a *App) openRun(claim *profile.Claim) error {
	history, err := replay.Load(claim.Path, filepath.Base(claim.Path))
	if err != nil {
		return err
	}
	if err := a.session.Open(history, history.End().Tick); err != nil {
		return fmt.Errorf("the last run cannot be continued: %w", err)
	}
	return nil
}
