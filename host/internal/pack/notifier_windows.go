package pack

import (
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sys/windows"
)

// folderNotifier watches a whole tree through its top folder, which fsnotify cannot do.
// Windows refuses to rename a folder while another inside it is being watched.
type folderNotifier struct {
	notifier *notifier
	tops     []string
	// stop is an event that ends each goroutine in waiters.
	stop    windows.Handle
	waiters sync.WaitGroup
}

func newFolderNotifier(n *notifier) (*folderNotifier, error) {
	const manualReset, notYetSet = 1, 0
	stop, err := windows.CreateEvent(nil, manualReset, notYetSet, nil)
	return &folderNotifier{notifier: n, stop: stop}, err
}

// watch reports the next change in a folder or below it.
func (f *folderNotifier) watch(dir string) {
	holdsDir := func(top string) bool {
		relative, err := filepath.Rel(top, dir)
		return err == nil && filepath.IsLocal(relative)
	}
	if slices.ContainsFunc(f.tops, holdsDir) {
		return
	}
	const changes = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME |
		windows.FILE_NOTIFY_CHANGE_SIZE | windows.FILE_NOTIFY_CHANGE_LAST_WRITE
	changed, err := windows.FindFirstChangeNotification(dir, true, changes)
	if err != nil {
		return
	}
	f.tops = append(f.tops, dir)
	f.waiters.Go(func() {
		defer windows.FindCloseChangeNotification(changed)
		first, err := windows.WaitForMultipleObjects([]windows.Handle{changed, f.stop}, false, windows.INFINITE)
		if err == nil && first == windows.WAIT_OBJECT_0 {
			f.notifier.signal()
		}
	})
}

// reset lets go of every folder, since another may have taken its name.
func (f *folderNotifier) reset() {
	windows.SetEvent(f.stop)
	f.waiters.Wait()
	windows.ResetEvent(f.stop)
	f.tops = nil
}

func (f *folderNotifier) close() {
	f.reset()
	windows.CloseHandle(f.stop)
}
