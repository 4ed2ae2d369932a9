package pack

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sys/windows"
)

// notifier asks the system to say when a file or a folder changes. It watches a whole tree through its top,
// which fsnotify cannot do. Windows refuses to rename a folder while another inside it is being watched.
type notifier struct {
	changed changeSignal
	trees   []string
	// stop is an event that ends each goroutine in waiters.
	stop    windows.Handle
	waiters sync.WaitGroup
}

func newNotifier() (*notifier, error) {
	const manualReset, notYetSet = 1, 0
	stop, err := windows.CreateEvent(nil, manualReset, notYetSet, nil)
	return &notifier{changed: newChangeSignal(), stop: stop}, err
}

// watch reports the next change to a file, or to anything below a folder.
func (n *notifier) watch(path string) {
	holdsPath := func(tree string) bool {
		relative, err := filepath.Rel(tree, path)
		return err == nil && filepath.IsLocal(relative)
	}
	if slices.ContainsFunc(n.trees, holdsPath) {
		return
	}
	info, _ := os.Stat(path)
	if info != nil && info.IsDir() {
		n.trees = append(n.trees, path)
		n.await(path, true, func() bool { return true })
		return
	}
	// Only folders can be watched. Other files in the folder are ignored, since it may be Downloads and change often.
	n.await(filepath.Dir(path), false, func() bool {
		now, _ := os.Stat(path)
		return stampOf(now) != stampOf(info)
	})
}

// await raises the signal at the first change in a folder that matters.
func (n *notifier) await(dir string, withSubfolders bool, matters func() bool) {
	const changes = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME |
		windows.FILE_NOTIFY_CHANGE_SIZE | windows.FILE_NOTIFY_CHANGE_LAST_WRITE
	change, err := windows.FindFirstChangeNotification(dir, withSubfolders, changes)
	if err != nil {
		return // The rescan covers a failure.
	}
	n.waiters.Go(func() {
		defer windows.FindCloseChangeNotification(change)
		for {
			first, err := windows.WaitForMultipleObjects([]windows.Handle{n.stop, change}, false, windows.INFINITE)
			if err != nil || first == windows.WAIT_OBJECT_0 {
				return
			}
			if windows.FindNextChangeNotification(change) != nil || matters() {
				n.changed.raise()
				return
			}
		}
	})
}

// reset stops every watch, since a folder may have been replaced by another of the same name.
func (n *notifier) reset() {
	windows.SetEvent(n.stop)
	n.waiters.Wait()
	windows.ResetEvent(n.stop)
	n.trees = nil
}

func (n *notifier) close() {
	n.reset()
	windows.CloseHandle(n.stop)
}
