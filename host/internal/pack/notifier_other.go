//go:build !windows

package pack

import (
	"os"

	"github.com/fsnotify/fsnotify"
)

// notifier asks the system to say when a file or a folder changes.
type notifier struct {
	changed changeSignal
	events  *fsnotify.Watcher
}

func newNotifier() (*notifier, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	n := &notifier{changed: newChangeSignal(), events: events}
	// fsnotify waits until each event and error is taken, so that must not depend on what the watcher is doing.
	go raiseOnEach(events.Events, n.changed)
	go raiseOnEach(events.Errors, n.changed)
	return n, nil
}

func raiseOnEach[T any](channel <-chan T, changed changeSignal) {
	for range channel {
		changed.raise()
	}
}

// watch takes a folder, or a file by itself. A file's folder is left alone, because
// macOS holds every file of a watched folder open, and a mod may lie in Downloads.
func (n *notifier) watch(path string) {
	info, err := os.Stat(path)
	if err == nil && (info.IsDir() || info.Mode().IsRegular()) {
		_ = n.events.Add(path) // The rescan covers a failure.
	}
}

// reset has nothing to do, because on these systems a watch ends with its file and never blocks a rename.
func (n *notifier) reset() {}

func (n *notifier) close() { n.events.Close() }
