package profile

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

var errLocked = errors.New("another copy of the game is holding it")

// lockFolder keeps other copies of the game out. With no timeout, it tries once.
// The system lets go of the lock when a process dies, so none is ever stale.
func lockFolder(dir string, timeout time.Duration) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	deadline := time.Now().Add(timeout)
	for {
		locked, err := lock.TryLock()
		if err != nil {
			return nil, err
		}
		if locked {
			return lock, nil
		}
		if !time.Now().Before(deadline) {
			return nil, errLocked
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func isLocked(dir string) bool {
	lock, err := lockFolder(dir, 0)
	if err == nil {
		_ = lock.Close()
	}
	return errors.Is(err, errLocked)
}
