package profile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"windfall/host/internal/text"
)

const (
	maxFileBytes = 64 << 20
	// lockPatience is far longer than another copy of the game needs for a save.
	lockPatience = 2 * time.Second
)

var errDamaged = errors.New("is damaged")

// document is what a file holds.
type document[T any] interface {
	// format returns the version that the document says it has.
	format() int
	// tidied brings values that were edited by hand back into range.
	tidied() T
}

// file keeps a document in memory and on disk. A change is a function, which
// is applied again to whatever is on disk when it is saved. So one process
// never undoes the changes of another.
type file[T document[T]] struct {
	dir, name string
	blank     func() T
	notify    func(Problem)

	value   T
	unsaved []func(*T)
	told    string
}

func (f *file[T]) path() string { return filepath.Join(f.dir, f.name) }

func (f *file[T]) open() {
	f.value = f.blank()
	f.refresh()
}

// refresh takes in what other processes have saved.
func (f *file[T]) refresh() {
	if f.dir == "" {
		return
	}
	switch stored, err := f.read(); {
	case err == nil:
		f.value = f.withUnsaved(stored)
	case errors.Is(err, errDamaged):
		f.report(f.save())
	case !errors.Is(err, fs.ErrNotExist):
		f.report(err)
	}
}

func (f *file[T]) change(change func(*T)) {
	change(&f.value)
	f.unsaved = append(f.unsaved, change)
	f.flush()
}

func (f *file[T]) flush() {
	if f.dir != "" && len(f.unsaved) > 0 {
		f.report(f.save())
	}
}

func (f *file[T]) withUnsaved(stored T) T {
	for _, change := range f.unsaved {
		change(&stored)
	}
	return stored
}

// report says a lasting problem only once.
func (f *file[T]) report(err error) {
	if err == nil {
		f.told = ""
	} else if err.Error() != f.told {
		f.told = err.Error()
		f.notify(Problem{f.dir, fmt.Sprintf("%s %v. You can play on, but nothing new is kept in it.", f.name, err)})
	}
}

func (f *file[T]) read() (T, error) {
	stored := f.blank()
	content, err := readRegular(f.path())
	if errors.Is(err, fs.ErrNotExist) {
		return stored, err
	} else if err != nil {
		return stored, fmt.Errorf("cannot be read (%s)", text.Cause(err))
	}
	content = []byte(text.Decode(content))

	// A newer version may have any shape, so nothing else is looked at first.
	var header struct{ Version float64 }
	switch err = json.Unmarshal(content, &header); {
	case err != nil:
	case header.Version > float64(stored.format()):
		return stored, errors.New("is from a newer Windfall, and is left as it is")
	case header.Version < 1:
		err = errors.New("it has no version")
	default:
		err = json.Unmarshal(content, &stored)
	}
	if err != nil {
		return stored, fmt.Errorf("%w (%s)", errDamaged, text.Shorten(err.Error(), 100))
	}
	return stored.tidied(), nil
}

// readRegular will not wait on a pipe, or fill the memory.
func readRegular(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a plain file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	return os.ReadFile(path)
}

func (f *file[T]) save() error {
	lock, err := lockFolder(f.dir)
	if err != nil {
		return fmt.Errorf("cannot be saved (%s)", text.Cause(err))
	}
	defer lock.Close()

	merged := f.value
	switch stored, err := f.read(); {
	case err == nil:
		merged = f.withUnsaved(stored)
	case errors.Is(err, errDamaged):
		if failure := f.setAside(err); failure != nil {
			return fmt.Errorf("%v and cannot be moved (%s)", err, text.Cause(failure))
		}
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if err := writeJSON(f.path(), merged); err != nil {
		return fmt.Errorf("cannot be saved (%s)", text.Cause(err))
	}
	f.unsaved = nil
	return nil
}

// lockFolder keeps other copies of the game out. The system lets go of the
// lock when a process dies, so none is ever stale.
func lockFolder(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	waiting, stop := context.WithTimeout(context.Background(), lockPatience)
	defer stop()
	lock := flock.New(filepath.Join(dir, ".lock"))
	_, err := lock.TryLockContext(waiting, 2*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("another copy of the game is holding it")
	}
	return lock, err
}

func (f *file[T]) setAside(damage error) error {
	for n := 1; ; n++ {
		aside := fmt.Sprintf("%s.damaged-%d", f.name, n)
		path := filepath.Join(f.dir, aside)
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		err := os.Rename(f.path(), path)
		if err == nil {
			f.notify(Problem{f.dir, fmt.Sprintf("%s %v. It was set aside as %s.", f.name, damage, aside)})
		}
		return err
	}
}

// writeJSON replaces the file whole or not at all.
func writeJSON(path string, value any) error {
	content, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	// Replacing would cut a link, and get round a file's being read-only.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return atomic.WriteFile(path, bytes.NewReader(append(content, '\n')))
}
