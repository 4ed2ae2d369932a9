package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"windfall/host/internal/text"
)

// document is what a file holds.
type document[T any] interface {
	// version returns the one that the document says it has.
	version() int
	// normalized brings values that were edited by hand back into range.
	normalized() T
}

// change is applied in memory, and again to whatever is on disk when it is saved.
// So one process never undoes the changes of another.
type change[T any] struct {
	// apply must replace a map or a slice and not alter it, since the writer may be reading it.
	apply func(*T)
	// afterSave may be nil. It runs on the writer, with the document that was written.
	afterSave func(T)
	// A change replaces the unsaved changes of the same source, if that is set. So they do not pile up while the disk fails.
	source any
}

func applyAll[T any](value T, changes []change[T]) T {
	for _, c := range changes {
		c.apply(&value)
	}
	return value
}

// file keeps a document in memory and on disk. Without a dir, it is only in memory.
type file[T document[T]] struct {
	dir, name string
	blank     func() T
	problems  *problemList

	// mutex guards the rest. The writer never holds it while it uses the disk.
	mutex   sync.Mutex
	value   T
	unsaved []change[T]
	// damaged is set if the file on disk must be set aside.
	damaged bool
	// saving is set while the file on disk may or may not have the unsaved changes.
	saving bool
	// lastProblem keeps a lasting problem from being told twice.
	lastProblem string
	// lastWarnings does the same for the wrong values in the file.
	lastWarnings []string
}

func openFile[T document[T]](dir, name string, blank func() T, problems *problemList) *file[T] {
	f := &file[T]{dir: dir, name: name, blank: blank, problems: problems, value: blank()}
	f.refresh()
	return f
}

func (f *file[T]) path() string { return filepath.Join(f.dir, f.name) }

func (f *file[T]) get() T {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.value
}

func (f *file[T]) change(c change[T]) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	c.apply(&f.value)
	if c.source != nil && !f.saving {
		f.unsaved = slices.DeleteFunc(slices.Clone(f.unsaved), func(earlier change[T]) bool { return earlier.source == c.source })
	}
	if f.dir != "" {
		f.unsaved = append(f.unsaved, c)
	}
}

// refresh takes in what other processes have saved, and reports whether it found the file damaged.
// It needs no lock on the folder, since a file is only ever replaced whole.
func (f *file[T]) refresh() (damaged bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.dir == "" || f.saving {
		return false
	}
	stored, warnings, err := readDocument(f.path(), f.blank)
	f.warnLocked(warnings)
	f.damaged = errors.Is(err, errDamaged)
	if err == nil {
		f.value = applyAll(stored, f.unsaved)
	} else if !f.damaged && !errors.Is(err, fs.ErrNotExist) {
		f.reportLocked(err)
	}
	return f.damaged
}

func (f *file[T]) needsSave() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.damaged || len(f.unsaved) > 0
}

// save writes the unsaved changes. The caller must have locked the folder.
func (f *file[T]) save() {
	value, changes := f.beginSave()
	written, err := f.mergeAndWrite(value, changes)
	f.endSave(len(changes), err)
	if err != nil {
		return
	}
	for _, c := range changes {
		if c.afterSave != nil {
			c.afterSave(written)
		}
	}
}

func (f *file[T]) beginSave() (T, []change[T]) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.saving = true
	return f.value, f.unsaved
}

// endSave keeps the changes that came during the save, or all of them if it failed.
func (f *file[T]) endSave(saved int, err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.saving = false
	if err != nil {
		f.reportLocked(err)
		return
	}
	f.unsaved = f.unsaved[saved:]
	f.damaged = false
	f.lastProblem = ""
}

// mergeAndWrite applies changes to the file on disk. If that is missing or damaged, it writes value, which has them already.
func (f *file[T]) mergeAndWrite(value T, changes []change[T]) (written T, err error) {
	stored, warnings, err := readDocument(f.path(), f.blank)
	f.warn(warnings)
	switch {
	case err == nil:
		value = applyAll(stored, changes)
	case errors.Is(err, errDamaged):
		aside := asidePath(f.path())
		if moveErr := os.Rename(f.path(), aside); moveErr != nil {
			return value, fmt.Errorf("%v and cannot be moved (%s)", err, text.Cause(moveErr))
		}
		f.problems.add(Problem{f.dir, fmt.Sprintf("%s %v. It was set aside as %s.", f.name, err, filepath.Base(aside))})
	case !errors.Is(err, fs.ErrNotExist):
		return value, err
	}
	if err := f.write(value, len(warnings) > 0); err != nil {
		return value, cannotSave(err)
	}
	return value, nil
}

// write keeps a copy of a file that has wrong values, because those are not written again.
func (f *file[T]) write(value T, hasWrongValues bool) error {
	if !hasWrongValues {
		return writeJSON(f.path(), value)
	}
	aside := asidePath(f.path())
	if err := writeJSONKeepingCopy(f.path(), aside, value); err != nil {
		return err
	}
	f.problems.add(Problem{f.dir, fmt.Sprintf("%s was saved without its wrong values. The old one is %s.", f.name, filepath.Base(aside))})
	return nil
}

// warn tells the player of the wrong values in the file, unless they are the same as before.
func (f *file[T]) warn(warnings []string) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.warnLocked(warnings)
}

func (f *file[T]) warnLocked(warnings []string) {
	for _, warning := range warnings {
		if !slices.Contains(f.lastWarnings, warning) {
			f.problems.add(Problem{f.dir, f.name + warning})
		}
	}
	f.lastWarnings = warnings
}

func cannotSave(err error) error { return fmt.Errorf("cannot be saved (%s)", text.Cause(err)) }

// report tells the player of an error, which must read as the rest of a sentence about the file.
func (f *file[T]) report(err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.reportLocked(err)
}

func (f *file[T]) reportLocked(err error) {
	if err.Error() == f.lastProblem {
		return
	}
	f.lastProblem = err.Error()
	f.problems.add(Problem{f.dir, fmt.Sprintf("%s %v. You can play on, but for now it keeps nothing new.", f.name, err)})
}
