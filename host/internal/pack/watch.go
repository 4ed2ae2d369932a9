package pack

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

func (r Reading) equal(other Reading) bool {
	sameMod := func(a, b Mod) bool {
		return a.Path == b.Path && a.On == b.On && fmt.Sprint(a.Manifest, a.Err) == fmt.Sprint(b.Manifest, b.Err)
	}
	return fmt.Sprint(r.Err) == fmt.Sprint(other.Err) && maps.EqualFunc(r.Scripts, other.Scripts, bytes.Equal) &&
		maps.EqualFunc(r.Assets.index, other.Assets.index, asset.is) && slices.EqualFunc(r.Mods, other.Mods, sameMod)
}

// looksUnfinished reports whether a file that had content is now empty or
// gone, as it is for a moment in the middle of many editors' saves.
func (r Reading) looksUnfinished(before Reading) bool {
	for name, content := range before.Scripts {
		if len(content) > 0 && len(r.Scripts[name]) == 0 {
			return true
		}
	}
	for key, old := range before.Assets.index {
		if now := r.Assets.index[key]; old.stamp.size > 0 && now.stamp.size == 0 || old.folder.Dir != "" && now.folder.Dir == "" {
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

// Watch calls changed with a first reading, and then with each that differs from
// the last, until ctx is done. Events only wake it: the readings decide, so it
// does not matter how an editor saves.
func (s Sources) Watch(ctx context.Context, changed func(Reading)) {
	w := watcher{reader: reader{Sources: s}, times: watchTimes{settle: 15 * time.Millisecond, patience: 300 * time.Millisecond, rescan: time.Second}}
	known := w.read()
	changed(known)
	// Without events, the rescan still finds every change.
	if notifier, err := fsnotify.NewWatcher(); err == nil {
		defer notifier.Close()
		w.events, w.overflows, w.subscribe = notifier.Events, notifier.Errors, notifier.Add
	}
	w.run(ctx, known, changed)
}

type watcher struct {
	reader    reader
	times     watchTimes
	events    <-chan fsnotify.Event
	overflows <-chan error
	subscribe func(dir string) error
	// observed has what the last reading looked at. A mod may lie among busy files.
	observed map[[2]string]bool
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
	w.observed = map[[2]string]bool{}
	return w.reader.read(func(dir, name string) {
		if w.observed[[2]string{dir, name}] = true; w.subscribe != nil {
			_ = w.subscribe(dir) // the rescan covers a failure
		}
	})
}

func (w *watcher) matters(event fsnotify.Event) bool {
	dir, name := filepath.Dir(event.Name), filepath.Base(event.Name)
	return w.observed[[2]string{dir, anyName}] || w.observed[[2]string{dir, name}]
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
		case event := <-w.events:
			// A burst of events costs one reading.
			if soon := w.times.settle / 5; w.matters(event) && time.Until(deadline) > soon {
				deadline = time.Now().Add(soon)
				timer.Reset(soon)
			}
		}
	}
}
