package pack

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"
)

func (r Reading) equal(other Reading) bool {
	sameMod := func(a, b Mod) bool {
		return a.Path == b.Path && a.On == b.On && fmt.Sprint(a.Manifest, a.Err) == fmt.Sprint(b.Manifest, b.Err)
	}
	return fmt.Sprint(r.Err) == fmt.Sprint(other.Err) && maps.EqualFunc(r.Scripts, other.Scripts, bytes.Equal) &&
		maps.EqualFunc(r.Assets.index, other.Assets.index, asset.is) && slices.EqualFunc(r.Mods, other.Mods, sameMod) &&
		maps.Equal(r.Assets.otherFormats, other.Assets.otherFormats) && slices.Equal(r.Warnings, other.Warnings) && r.Game == other.Game &&
		maps.Equal(r.Locations, other.Locations) && maps.Equal(r.Numbers, other.Numbers)
}

// looksUnfinished reports whether a file that had content is now empty or
// gone, as it is for a moment in the middle of many editors' saves.
func (r Reading) looksUnfinished(before Reading) bool {
	for name, content := range before.Scripts {
		if len(content) > 0 && len(r.Scripts[name]) == 0 {
			return true
		}
	}
	if before.Game.Name != "" && r.Game.Name == "" {
		return true
	}
	for key, old := range before.Assets.index {
		now := r.Assets.index[key]
		emptied := old.stamp.size > 0 && now.stamp.size == 0
		goneFromDisk := old.folder.Dir != "" && now.folder.Dir == ""
		if emptied || goneFromDisk {
			return true
		}
	}
	return false
}

// watchTimes are the watcher's delays.
type watchTimes struct {
	// debounce is how long a change must stand before it counts.
	debounce time.Duration
	// unfinishedDebounce takes its place for a change that looks like the middle of a save.
	unfinishedDebounce time.Duration
	// rescan is the time between readings with no event. It is for file systems that send no events.
	rescan time.Duration
}

// Watch calls changed with a first reading, and then with each that differs from
// the last, until ctx is done. Events only wake it: the readings decide, so it
// does not matter how an editor saves.
func (s Sources) Watch(ctx context.Context, changed func(Reading)) {
	w := watcher{
		reader: *newReader(s),
		times:  watchTimes{debounce: 15 * time.Millisecond, unfinishedDebounce: 300 * time.Millisecond, rescan: time.Second},
	}
	known := w.read()
	changed(known)
	// Without events, the rescan still finds every change.
	if notifier, err := newNotifier(); err == nil {
		defer notifier.close()
		w.notifier = notifier
	}
	w.run(ctx, known, changed)
}

type watcher struct {
	reader reader
	times  watchTimes
	// notifier is nil if the system gives no events.
	notifier *notifier
}

// run reports a reading once it differs from the known one and has stood long enough.
func (w *watcher) run(ctx context.Context, known Reading, changed func(Reading)) {
	candidate := known
	due := time.Now()
	for {
		readAt := time.Now()
		reading := w.read()
		if !reading.equal(candidate) {
			candidate = reading
			due = readAt.Add(w.times.debounce)
			if reading.looksUnfinished(known) {
				due = readAt.Add(w.times.unfinishedDebounce)
			}
		}
		wait := w.times.rescan
		if !candidate.equal(known) {
			if readAt.Before(due) {
				// A lone file that is gone for a moment sends no event when it comes back.
				wait = min(time.Until(due), w.times.debounce)
			} else {
				known = candidate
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
	if w.notifier == nil {
		return w.reader.read(observeNothing)
	}
	w.notifier.reset()
	return w.reader.read(w.notifier.watch)
}

// sleep waits until just after an event, or for the time to pass. It returns
// false once ctx is done.
func (w *watcher) sleep(ctx context.Context, wait time.Duration) bool {
	var changed changeSignal
	if w.notifier != nil {
		changed = w.notifier.changed
	}
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	case <-changed:
		// Waiting a little lets a burst of events cost one reading.
		time.Sleep(w.times.debounce / 5)
		changed.clear()
	}
	return ctx.Err() == nil
}
