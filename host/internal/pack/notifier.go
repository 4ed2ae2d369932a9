package pack

import (
	"os"

	"github.com/fsnotify/fsnotify"
)

// notifier asks the system to say when a file or a folder changes.
type notifier struct {
	// changed holds a value once anything has changed. A burst of changes leaves only one.
	changed chan struct{}
	events  *fsnotify.Watcher
	folders *folderNotifier
}

func newNotifier() (*notifier, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	n := &notifier{changed: make(chan struct{}, 1), events: events}
	n.folders, err = newFolderNotifier(n)
	if err != nil {
		events.Close()
		return nil, err
	}
	// On Windows, Add waits for the goroutine that sends on these channels. So each is drained by one that never calls Add.
	go drain(events.Events, n.signal)
	go drain(events.Errors, n.signal)
	return n, nil
}

func drain[T any](channel <-chan T, received func()) {
	for range channel {
		received()
	}
}

func (n *notifier) signal() {
	select {
	case n.changed <- struct{}{}:
	default:
	}
}

// watch takes a folder, or a file by itself. A file's folder is left alone, because
// macOS holds every file of a watched folder open, and a mod may lie in Downloads.
// A failure is no error, since the watcher also reads everything again now and then.
func (n *notifier) watch(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case info.IsDir():
		n.folders.watch(path)
	case info.Mode().IsRegular():
		_ = n.events.Add(path)
	}
}

func (n *notifier) close() {
	n.folders.close()
	n.events.Close()
}
