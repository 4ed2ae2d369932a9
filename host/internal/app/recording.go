package app

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"windfall/host/internal/notice"
	"windfall/host/internal/profile"
	"windfall/host/internal/replay"
	"windfall/host/internal/share"
	"windfall/host/internal/text"
)

const (
	// maxEnded bounds the runs that wait in memory for a disk to take them. The profile would keep no more.
	maxEnded = profile.KeptRuns
	// profileRetryInterval is how often the profile tries again what it could not write.
	profileRetryInterval = time.Second
)

// recording is the files that the run goes into: one among the player's, and one that was asked for with --record.
type recording struct {
	app *App
	// stored and requested are nil if there is no such file.
	stored, requested *replay.Recorder
	// storedName is the name of the stored recorder's file, or is empty.
	storedName string
	// lastRequested is the latest recorder of the file that was asked for, even if it has ended.
	lastRequested *replay.Recorder
	// lastSharer puts the assets into the file of lastRequested.
	lastSharer *replay.Sharer
	// collector is nil if no run is being recorded. Store has the assets that the stored runs name.
	collector *share.Collector
	store     *share.Store
	// ended are the recorders of earlier runs that have not finished writing.
	ended []*replay.Recorder
	// lastTried is closed once the last stored run that ended has been written, or has failed to be.
	lastTried <-chan struct{}

	// toldCauses has the failures that the player has heard of, since recording last worked.
	toldCauses map[string]bool
	retriedAt  time.Time
}

// startNew records a run that has just begun, if it has a history.
func (r *recording) startNew() {
	a := r.app
	if a.session.Run().HasHistory() {
		r.start(a.profile.NewRun(a.options.Origin))
	}
}

// startPractice keeps a run out of the stored ones, so that Continue still offers the player's own.
// Its bytes are held all the same, for its score and for sharing.
func (r *recording) startPractice() {
	r.stored = r.app.session.Run().History().Record(discardedFile{})
	r.start(nil)
}

// discardedFile is the file of a recorder that only has to hold the bytes.
type discardedFile struct{}

func (discardedFile) Write(bytes []byte) (int, error) { return len(bytes), nil }
func (discardedFile) Close() error                    { return nil }

// start records the run in a claimed file, if there is one, and in the one that was asked for.
func (r *recording) start(claim *profile.Claim) {
	history := r.app.session.Run().History()
	r.collector = share.NewCollector(r.app.session.Run(), r.store)
	defer r.followSources()
	path := r.app.options.RecordIn
	if path != "" && (claim == nil || !isSameFile(path, claim.Path)) {
		r.startRequested(history, path)
	}
	if claim != nil {
		r.storedName = filepath.Base(claim.Path)
		r.stored = history.RecordTo(replay.Destination{Locate: claim.Renew, Release: claim.Release, PointPath: profile.ResumePointOf})
	}
}

// startRequested takes the file over from the run before, once that run's recorder has let go of it.
func (r *recording) startRequested(history *replay.History, path string) {
	before := r.lastRequested
	if before != nil {
		before.Abandon()
	}
	r.lastSharer = r.collector.Sharer()
	r.requested = history.RecordTo(replay.Destination{Sharer: r.lastSharer, Locate: func() (string, error) {
		if before != nil {
			<-before.Done()
			before = nil // Otherwise each run would keep all those before it in memory.
		}
		return path, nil
	}})
	r.lastRequested = r.requested
}

// followSources tells the run's history which game, mods and assets are in use now.
func (r *recording) followSources() {
	if r.collector == nil {
		return
	}
	a := r.app
	sources := share.Sources{Game: a.games.current, Mods: a.edits.last.Mods, Assets: a.edits.assets}
	if p := a.runs.practice; p != nil {
		sources = p.sources(sources)
	}
	r.collector.Use(sources)
}

// nameAllAssets waits for the files that are still being read, if there are any.
func (r *recording) nameAllAssets() {
	if r.collector == nil {
		return
	}
	r.collector.Update()
	if !r.collector.IsUpToDate() {
		r.app.waiter.await(r.collector.CatchUp)
	}
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// stop ends the recording of this run, and leaves its files to be finished in the background.
func (r *recording) stop() {
	r.nameAllAssets()
	r.collector = nil
	if r.stored != nil {
		r.lastTried = r.stored.End()
		r.ended = append(r.ended, r.stored)
	}
	if r.requested != nil {
		r.requested.End()
		r.ended = append(r.ended, r.requested)
	}
	r.stored, r.requested = nil, nil
	r.storedName = ""
	for _, oldest := range r.ended[:max(len(r.ended)-maxEnded, 0)] {
		oldest.Abandon()
	}
}

// awaitLastRun lets the run that has just ended reach its file, so that Continue can offer it.
func (r *recording) awaitLastRun() {
	if r.lastTried != nil {
		r.app.waiter.await(func() { <-r.lastTried })
	}
}

// close gives each file a last try, and waits for them. It fails if the one that was asked for is not whole.
func (r *recording) close() error {
	r.stop()
	for _, recorder := range r.ended {
		_ = recorder.Close() // The report has it.
	}
	r.report()
	if r.lastRequested == nil {
		return nil
	}
	for _, reason := range r.lastSharer.LeftOut() {
		r.app.notices.Add(notice.Warning, reason.Error())
	}
	return r.lastRequested.Err()
}

// update is the recording's part of a frame.
func (r *recording) update() {
	a := r.app
	if r.collector != nil {
		r.collector.Update()
	}
	if !a.session.Playing() {
		for _, recorder := range r.current() {
			recorder.Sync()
		}
	}
	if now := a.platform.Now(); now.Sub(r.retriedAt) >= profileRetryInterval {
		r.retriedAt = now
		a.profile.Retry()
	}
	if hasResumed := r.report(); hasResumed {
		if title, ok := a.screens.root().(*titleScreen); ok {
			title.continueRow = continueRow(a)
		}
	}
}

func (r *recording) current() []*replay.Recorder {
	return slices.DeleteFunc([]*replay.Recorder{r.stored, r.requested}, func(recorder *replay.Recorder) bool { return recorder == nil })
}

// report tells of each cause of failure once, or a full disk would be news in every run. It also tells when recording works again.
func (r *recording) report() (hasResumed bool) {
	recorders := append(r.current(), r.ended...)
	r.ended = slices.DeleteFunc(r.ended, hasStopped)

	allWork := len(recorders) > 0
	for _, recorder := range recorders {
		allWork = allWork && recorder.HasTried()
		if err := recorder.Err(); err != nil {
			allWork = false
			r.reportFailure(err)
		}
	}
	if !allWork || len(r.toldCauses) == 0 {
		return false
	}
	clear(r.toldCauses)
	r.app.notices.Add(notice.Warning, "Recording has resumed, and has caught up with the run")
	return true
}

func (r *recording) reportFailure(err error) {
	if cause := text.Cause(err); !r.toldCauses[cause] {
		r.toldCauses[cause] = true
		r.app.notices.Add(notice.Warning, err.Error()+". You can play on")
	}
}

func hasStopped(recorder *replay.Recorder) bool {
	select {
	case <-recorder.Done():
		return true
	default:
		return false
	}
}

// keepReplay gives a score the run as it stands, since the run itself may yet be rewound.
func (r *recording) keepReplay(score profile.Score) {
	if r.stored != nil {
		r.nameAllAssets()
		r.app.profile.KeepReplay(score, r.stored.Content())
	}
}
