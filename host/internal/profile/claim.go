package profile

import (
	"errors"
	"os"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock"

var errClaimed = errors.New("another copy of the game is playing that run")

// Claim is a run's file, which no other copy of the game will write or prune until it is released.
type Claim struct {
	Path string
	lock *flock.Flock
}

// ClaimRun claims a path that LastRun gave. It fails at once if the run is claimed already.
func ClaimRun(path string) (*Claim, error) {
	// The lock is a separate file, since on Windows a lock on the run would keep writes out too.
	lock := flock.New(path + lockSuffix)
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, errClaimed
	}
	return &Claim{path, lock}, nil
}

// Release ends a claim. It does nothing to a nil one.
func (c *Claim) Release() {
	if c != nil {
		_ = c.lock.Close()
		_ = os.Remove(c.lock.Path()) // A file that stays behind locks nothing.
	}
}

func isClaimed(path string) bool {
	if _, err := os.Stat(path + lockSuffix); err != nil {
		return false
	}
	claim, err := ClaimRun(path)
	claim.Release()
	return err != nil
}

// claimNewFile creates an empty file. It fails with errClaimed or fs.ErrExist if the path is taken.
func claimNewFile(path string) (*Claim, error) {
	claim, err := ClaimRun(path)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err == nil {
		err = file.Close()
	}
	if err != nil {
		claim.Release()
		return nil, err
	}
	return claim, nil
}
