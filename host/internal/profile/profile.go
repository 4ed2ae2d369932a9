// Package profile keeps the player's settings, scores, runs, saved data, options, choice of mods and console history.
// Whatever goes wrong with a file, the game plays on with what is in memory, and the player is told.
//
// A change applies in memory at once and is written in the background, so that a frame never waits
// for another copy of the game or for a slow disk.
package profile

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"
)

// defaultLockTimeout is far longer than another copy of the game needs for a save.
const defaultLockTimeout = 2 * time.Second

// Profile is the player's files. Several processes may have them open at once.
type Profile struct {
	dir         string
	lockTimeout time.Duration

	settings *file[Settings]
	scores   *file[scoreList]
	mods     *file[modList]
	saved    *file[savedData]
	options  *file[optionList]
	console  *file[consoleHistory]
	problems problemList

	writer writer
	// saveQueued lets a burst of changes share one save.
	saveQueued atomic.Bool
	// replayFailures has the causes that the player has been told of. Only the writer uses it, and unkeptReplays.
	replayFailures   map[string]bool
	unkeptReplays    []unkeptReplay
	replaysAreBehind atomic.Bool

	lastRunNumber int
	closeOnce     sync.Once
}

// Dir returns the folder of the player's files.
func Dir() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for the player's files: %w", err)
	}
	return filepath.Join(config, "windfall"), nil
}

// Open reads the files in dir, which need not exist. With no dir, nothing is stored.
// A damaged file is set aside before Open returns, unless another process has locked the folder.
func Open(dir string) *Profile { return openWithTimeout(dir, defaultLockTimeout) }

// Inspect reads the files in dir. Unlike Open, it repairs and migrates nothing, so it needs no Close.
func Inspect(dir string) *Profile {
	p := &Profile{dir: dir, lockTimeout: defaultLockTimeout, replayFailures: map[string]bool{}}
	p.settings = openFile(dir, "settings.json", defaultSettings, &p.problems)
	p.scores = openFile(dir, "scores.json", noScores, &p.problems)
	p.mods = openFile(dir, "mods.json", noMods, &p.problems)
	p.saved = openFile(dir, savedFile, noSavedData, &p.problems)
	p.options = openFile(dir, "options.json", noOptions, &p.problems)
	p.console = openFile(dir, "console.json", noConsoleHistory, &p.problems)
	return p
}

func openWithTimeout(dir string, lockTimeout time.Duration) *Profile {
	p := Inspect(dir)
	p.lockTimeout = lockTimeout
	if len(p.filesToSave()) > 0 {
		wouldWait := isLocked(dir)
		p.requestSave()
		if !wouldWait {
			p.Flush()
		}
	}
	p.placeOldScoresByReplays()
	return p
}

// TakeProblems returns the problems that have come up since the last call. It never waits.
func (p *Profile) TakeProblems() []Problem { return p.problems.take() }

// Flush waits until the writes so far have been tried.
func (p *Profile) Flush() { p.writer.wait() }

// Retry tries again, in the background, to write whatever could not be written.
func (p *Profile) Retry() {
	if p.replaysAreBehind.Load() {
		p.writer.add(p.writeReplays)
	}
	p.requestSave()
}

// Close waits for the writes so far, and tries once more to store what could not be stored.
// TakeProblems then has the last problems. A second call does nothing.
func (p *Profile) Close() {
	p.closeOnce.Do(func() {
		p.Flush()
		p.Retry()
		p.Flush()
	})
}

// requestSave has the writer save each file that needs it.
func (p *Profile) requestSave() {
	if len(p.filesToSave()) > 0 && p.saveQueued.CompareAndSwap(false, true) {
		p.writer.add(p.save)
	}
}

// savable is a file of any kind of document.
type savable interface {
	needsSave() bool
	save()
	report(error)
}

func (p *Profile) filesToSave() []savable {
	var files []savable
	for _, f := range []savable{p.saved, p.settings, p.scores, p.mods, p.options, p.console} {
		if f.needsSave() {
			files = append(files, f)
		}
	}
	return files
}

// save runs on the writer.
func (p *Profile) save() {
	lock, err := lockFolder(p.dir, p.lockTimeout)
	// This save covers the changes that came while it waited. A later change needs another.
	p.saveQueued.Store(false)
	if err != nil {
		for _, f := range p.filesToSave() {
			f.report(cannotSave(err))
		}
		return
	}
	defer lock.Close()
	for _, f := range p.filesToSave() {
		f.save()
	}
}
