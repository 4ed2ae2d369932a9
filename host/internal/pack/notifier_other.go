//go:build !windows

package pack

// folderNotifier watches each folder by itself.
type folderNotifier struct{ notifier *notifier }

func newFolderNotifier(n *notifier) (*folderNotifier, error) { return &folderNotifier{n}, nil }

func (f *folderNotifier) watch(dir string) { _ = f.notifier.events.Add(dir) }

// reset has nothing to do, because a watch here ends with its folder and hinders nobody.
func (f *folderNotifier) reset() {}

func (f *folderNotifier) close() {}
