package profile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const lockSuffix = ".lock"

var errClaimed = errors.New("another copy of the game is playing that run")

// Claim is a run's file, which no other copy of the game will write or prune until it is released.
type Claim struct {
	Path string
	// lock is nil if it could not be taken yet.
	lock *flock.Flock
	// nextPath gives another name for a new run. It is nil once the run has had a file.
	nextPath func() string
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
	return &Claim{Path: path, lock: lock}, nil
}

// Release ends a claim. It does nothing to a nil one.
func (c *Claim) Release() {
	if c != nil && c.lock != nil {
		_ = c.lock.Close()
		_ = os.Remove(c.lock.Path()) // A file that stays behind locks nothing.
		c.lock = nil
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

// Renew creates the file and takes the lock if either is missing, because the disk was full or its folder was deleted. It returns the run's path.
func (c *Claim) Renew() (string, error) {
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o755); err != nil {
		return "", err
	}
	for c.nextPath != nil {
		err := c.createFile()
		switch {
		case err == nil:
			c.nextPath = nil
		case errors.Is(err, errClaimed) || errors.Is(err, fs.ErrExist):
			// Another copy of the game has taken this number.
			c.Path = c.nextPath()
		default:
			return "", err
		}
	}
	return c.Path, c.holdLock()
}

// holdLock takes the lock, unless it is held and its file is still there.
func (c *Claim) holdLock() error {
	if c.lock != nil {
		if _, err := os.Stat(c.lock.Path()); err == nil {
			return nil
		}
		c.Release()
	}
	fresh, err := ClaimRun(c.Path)
	if err == nil {
		c.lock = fresh.lock
	}
	return err
}

// createFile fails with errClaimed or fs.ErrExist if the path is taken.
func (c *Claim) createFile() error {
	if err := c.holdLock(); err != nil {
		return err
	}
	file, err := os.OpenFile(c.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err == nil {
		err = file.Close()
	}
	if err != nil {
		c.Release()
	}
	return err
}
