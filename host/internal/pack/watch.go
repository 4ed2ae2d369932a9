package pack

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Reading is the result of reading the scripts once.
type Reading struct {
	Scripts Scripts
	Err     error
}

func (r Reading) equal(other Reading) bool {
	return fmt.Sprint(r.Err) == fmt.Sprint(other.Err) && maps.EqualFunc(r.Scripts, other.Scripts, bytes.Equal)
}

// looksUnfinished reports whether a file that had content is now empty or
// gone, as it is for a moment in the middle of many editors' saves.
func (r Reading) looksUnfinished(before Reading) bool {
	for name, content := range before.Scripts {
		if len(content) > 0 && len(r.Scripts[name]) == 0 {
			return true
		}
	}
	return false
}

// watchTimes are the watcher's delays.
type watchTimes struct {
	// settle is how long a change must stand before it counts, and patience the
	// same for one that looks unfinished.
	settle, patience time.Duration
	// rescan is for file systems that send no events.
	rescan time.Duration
}

// Watch calls changed whenever the scripts differ from the last reading,
// starting from known, until ctx is done. Events only wake it: contents decide,
// so it does not matter how an editor saves.
func (f Folder) Watch(ctx context.Context, known Reading, changed func(Reading)) {
	if f.Dir == "" {
		return
	}
	w := watcher{folder: f, times: watchTimes{settle: 15 * time.Millisecond, patience: 300 * time.Millisecond, rescan: time.Second}}
	// Without events, the rescan still finds every change.
	if notifier, err := fsnotify.NewWatcher(); err == nil {
		defer notifier.Close()
		w.events, w.overflows, w.subscribe = notifier.Events, notifier.Errors, notifier.Add
	}
	w.run(ctx, known, changed)
}

type watcher struct {
	folder    Folder
	times     watchTimes
	events    <-chan fsnotify.Event
	overflows <-chan error
	subscribe func(dir string) error
}

func (w *watcher) run(ctx context.Context, known Reading, changed func(Reading)) {
	candidate, due := known, time.Now()
	for {
		reading := w.read()
		if !reading.equal(candidate) {
			candidate, due = reading, time.Now().Add(w.times.settle)
			if reading.looksUnfinished(known) {
				due = time.Now().Add(w.times.patience)
			}
		}
		wait := w.times.rescan
		if !candidate.equal(known) {
			if wait = time.Until(due); wait <= 0 {
				known, wait = candidate, w.times.rescan
				changed(known)
			}
		}
		if !w.sleep(ctx, wait) {
			return
		}
	}
}

// read subscribes to each folder before listing it, so no new file is missed.
func (w *watcher) read() Reading {
	scripts, err := w.folder.readScripts(func(dir string) {
		if w.subscribe != nil {
			_ = w.subscribe(filepath.Join(w.folder.Dir, dir)) // the rescan covers a failure
		}
	})
	return Reading{scripts, err}
}

// sleep waits until just after an event, or for the time to pass. It returns
// false once ctx is done.
func (w *watcher) sleep(ctx context.Context, wait time.Duration) bool {
	timer := time.NewTimer(wait)
	defer timer.Stop()
	deadline := time.Now().Add(wait)
	for {
		select {
		case <-ctx.Done():
			return false
		case <-timer.C:
			return true
		case <-w.overflows:
			return true
		case <-w.events:
			// A burst of events costs one reading.
			if soon := w.times.settle / 5; time.Until(deadline) > soon {
				deadline = time.Now().Add(soon)
				timer.Reset(soon)
			}
		}
	}
}
