package share

import (
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	atomicfile "github.com/natefinch/atomic"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
)

const (
	storeFolder = "run-assets"
	// A file that was used this recently is never pruned, since another copy of the game may be about to name it.
	gracePeriod = time.Hour
)

var errNotStored = errors.New("the file as it was played is no longer on this machine")

// Store has one copy of each asset that the player's runs name. A file is called by
// its sum, so no replay can choose a name. A nil store keeps nothing. Any goroutine may use one.
type Store struct {
	dir      string
	hasGrown atomic.Bool
}

// StoreIn returns the store among a game's files of the player, or nil if there is no such folder.
func StoreIn(profileDir string) *Store {
	if profileDir == "" {
		return nil
	}
	return &Store{dir: filepath.Join(profileDir, storeFolder)}
}

// storeBeside returns the store that a replay has if it is one of the player's, of whichever game.
func storeBeside(replayPath string) *Store {
	return StoreIn(filepath.Join(filepath.Dir(replayPath), ".."))
}

func (s *Store) pathOf(sum replay.Sum) string {
	return filepath.Join(s.dir, hex.EncodeToString(sum[:]))
}

// put does not report a failure. The run's own file tells of a full disk, and a replay says what it lacks.
func (s *Store) put(sum replay.Sum, content []byte) {
	if s == nil {
		return
	}
	path := s.pathOf(sum)
	if _, err := s.get(sum); err == nil {
		_ = os.Chtimes(path, time.Time{}, time.Now())
		return
	}
	if os.MkdirAll(s.dir, 0o755) == nil && atomicfile.WriteFile(path, bytes.NewReader(content)) == nil {
		s.hasGrown.Store(true)
	}
}

func (s *Store) get(sum replay.Sum) ([]byte, error) {
	if s == nil {
		return nil, errNotStored
	}
	// Opening a pipe could wait for ever.
	info, err := os.Stat(s.pathOf(sum))
	if err != nil || !info.Mode().IsRegular() || info.Size() > pack.MaxAssetBytes {
		return nil, errNotStored
	}
	content, err := os.ReadFile(s.pathOf(sum))
	if err != nil || replay.SumOf(content) != sum {
		return nil, errNotStored
	}
	return content, nil
}

// Prune removes the files that none of the player's replays needs. It does nothing unless this store
// has added a file, and nothing if a replay cannot be read, since that one may need any of them.
func (s *Store) Prune(listReplays func() ([]string, error)) {
	if s == nil || !s.hasGrown.Load() {
		return
	}
	replays, err := listReplays()
	if err != nil {
		return
	}
	isNeeded := map[string]bool{}
	for _, path := range replays {
		sums, err := replay.SumsIn(path)
		if err != nil {
			return
		}
		for _, sum := range sums {
			isNeeded[s.pathOf(sum)] = true
		}
	}
	entries, _ := os.ReadDir(s.dir) // Without the folder, there is nothing to prune.
	for _, entry := range entries {
		path := filepath.Join(s.dir, entry.Name())
		if info, err := entry.Info(); err == nil && !isNeeded[path] && time.Since(info.ModTime()) > gracePeriod {
			_ = os.Remove(path) // One that stays only takes room.
		}
	}
}
