package app

import (
	"fmt"
	"os"

	"windfall/host/internal/notice"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/text"
)

// recording is the files that the run goes into: one among the player's, and one that was asked for with --record.
type recording struct {
	app *App
	// claim and stored are nil if the player's files do not have the run.
	claim  *profile.Claim
	stored *replay.Recorder

	requested *replay.Recorder
	// requestedFailure is why the file that was asked for is not whole.
	requestedFailure error
	// toldCauses has the failures that the player has heard of.
	toldCauses map[string]bool
}

// startNew records a run that has just begun, if it has a history.
func (r *recording) startNew() {
	a := r.app
	if !a.session.Run().HasHistory() {
		return
	}
	claim, err := a.profile.NewRun(a.options.Origin)
	if err != nil {
		r.report(fmt.Errorf("cannot record the run: %w", err))
	}
	r.start(claim)
}

// start records the run in a claimed file, if there is one, and in the one that was asked for.
func (r *recording) start(claim *profile.Claim) {
	history := r.app.session.Run().History()
	r.claim = claim
	if claim != nil {
		var err error
		r.stored, err = history.RecordIn(claim.Path)
		r.report(err)
	}
	path := r.app.options.RecordIn
	if path != "" && (claim == nil || !isSameFile(path, claim.Path)) {
		r.requested, r.requestedFailure = r.startRequested(history, path)
		r.report(r.requestedFailure)
	}
}

func (r *recording) startRequested(history *replay.History, path string) (*replay.Recorder, error) {
	// A run that is continued only appends, so the file needs what came before.
	if history.Size() > 0 {
		if err := copyFile(path, r.claim.Path); err != nil {
			return nil, err
		}
	}
	return history.RecordIn(path)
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

func (r *recording) stop() {
	if r.stored != nil {
		r.report(r.stored.Close())
	}
	if r.requested != nil {
		r.requestedFailure = r.requested.Close()
		r.report(r.requestedFailure)
	}
	r.claim.Release()
	r.claim, r.stored, r.requested = nil, nil, nil
}

// reportFailures tells of those that the recorders have met on their own goroutines.
func (r *recording) reportFailures() {
	for _, recorder := range [...]*replay.Recorder{r.stored, r.requested} {
		if recorder != nil {
			r.report(recorder.Err())
		}
	}
}

// report tells of each cause once, or a full disk would be news in every run.
func (r *recording) report(err error) {
	if err == nil {
		return
	}
	if cause := text.Cause(err); !r.toldCauses[cause] {
		r.toldCauses[cause] = true
		r.app.notices.Add(notice.Warning, err.Error()+". You can play on")
	}
}

// keepReplay gives a score a copy of the run's file, since the run itself may yet be rewound.
func (r *recording) keepReplay(score profile.Score) {
	if r.stored == nil || r.stored.Flush() != nil {
		return
	}
	if err := r.app.profile.KeepReplay(score, r.claim); err != nil {
		r.report(fmt.Errorf("cannot keep the replay: %w", err))
	}
}
