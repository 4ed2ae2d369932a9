package replay

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// target is what a recorder writes to.
type target interface {
	// update makes the target hold content, which only ever grows. After a failure it can be called again.
	update(content []byte) error
	sync() error
	// release comes when nothing more will be written.
	release()
	// close syncs too.
	close() error
}

// stream is a target that can only be appended to.
type stream struct {
	out     io.WriteCloser
	written int
}

// update goes on from the very byte at which a write was cut short.
func (s *stream) update(content []byte) error {
	if s.written == len(content) {
		return nil
	}
	n, err := s.out.Write(content[s.written:])
	s.written += n
	return err
}

func (s *stream) sync() error  { return nil }
func (s *stream) release()     {}
func (s *stream) close() error { return s.out.Close() }

// Destination says where a recorder keeps its file. Its functions are called on the recorder's goroutine.
type Destination struct {
	// Locate returns the path. It is asked whenever the file has to be opened.
	Locate func() (string, error)
	// Release, if set, is called once, when nothing more will be written.
	Release func()
	// PointPath, if set, says where the resume point of a file goes.
	PointPath func(path string) string
	// Sharer, if set, makes the file one for other people. Such a file has no resume point.
	Sharer *Sharer
}

// file is a target at a path. It is written afresh if it goes missing.
type file struct {
	Destination
	path string
	// handle is nil while the file is not open, and info is what it was opened as.
	handle *os.File
	info   fs.FileInfo
	stream stream
	// wasOpened is set once the path has been this recording's.
	wasOpened bool
}

func (f *file) update(content []byte) error {
	if f.handle != nil && !f.isInPlace() {
		_ = f.handle.Close() // What it holds is no longer the recording.
		f.handle = nil
	}
	if f.handle == nil {
		if err := f.open(content); err != nil {
			return err
		}
	}
	return f.stream.update(content)
}

// isInPlace reports whether the path still leads to the open file, as it was left.
func (f *file) isInPlace() bool {
	if !f.info.Mode().IsRegular() {
		return true
	}
	now, err := os.Stat(f.path)
	return err == nil && os.SameFile(now, f.info) && now.Size() == int64(f.stream.written)
}

func (f *file) open(content []byte) error {
	path, err := f.Locate()
	if err != nil {
		return err
	}
	f.path = path
	if f.wasOpened {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
	}
	kept, err := f.keepWhatAgrees(content)
	if err != nil {
		return err
	}
	handle, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	f.info, err = handle.Stat()
	if err != nil {
		return errors.Join(err, handle.Close())
	}
	f.handle = handle
	f.stream = stream{out: handle, written: kept}
	f.wasOpened = true
	return nil
}

// keepWhatAgrees returns how much of content the file has already. The first time, it cuts off the rest, which
// is an earlier replay or half a record. Later on, a file that has anything else is someone else's, and is refused.
func (f *file) keepWhatAgrees(content []byte) (kept int, err error) {
	info, err := os.Stat(f.path)
	if err != nil || !info.Mode().IsRegular() {
		return 0, nil // Opening it for writing will tell if anything is wrong.
	}
	kept, err = commonLength(f.path, content)
	switch {
	case err != nil || int64(kept) == info.Size():
		return kept, err
	case kept < len(magic):
		return 0, fmt.Errorf("%s %w, and is left as it is", f.path, errNoReplay)
	case f.wasOpened:
		return 0, fmt.Errorf("%s was changed by something else, and is left as it is", f.path)
	}
	// The file is truncated by its path, since Windows does not allow that through a handle for appending.
	return kept, os.Truncate(f.path, int64(kept))
}

// commonLength returns for how many bytes a file begins as content does.
func commonLength(path string, content []byte) (int, error) {
	existing, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer existing.Close()
	source := bufio.NewReader(existing)
	for i, want := range content {
		got, err := source.ReadByte()
		if err != nil && err != io.EOF {
			return 0, err
		}
		if err == io.EOF || got != want {
			return i, nil
		}
	}
	return len(content), nil
}

func (f *file) sync() error {
	if !f.info.Mode().IsRegular() {
		return nil
	}
	// A new file is safe only once its folder is. Windows cannot sync a folder, and has no need to.
	if dir, err := os.Open(filepath.Dir(f.path)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	// Some file systems cannot sync at all, which no retry would cure.
	if err := f.handle.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}

func (f *file) release() {
	if f.Release != nil {
		f.Release()
		f.Release = nil
	}
}

func (f *file) close() error {
	f.release()
	if f.handle == nil {
		return nil
	}
	return cmp.Or(f.sync(), f.handle.Close())
}

// CheckTarget returns why a run should not be recorded at a path: it cannot be
// written, or it holds something that is not a replay. It changes nothing.
func CheckTarget(path string) error {
	info, err := os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // It is a device or a pipe, which opening could block.
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return cannotRecord(err)
	}
	start, err := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	if err := errors.Join(err, file.Close()); err != nil {
		return cannotRecord(err)
	}
	// The check has just created the file, so it removes it again. A link is left alone.
	if info, err := os.Lstat(path); isNew && err == nil && info.Mode().IsRegular() {
		return os.Remove(path)
	}
	if !strings.HasPrefix(magic, string(start)) {
		return cannotRecord(fmt.Errorf("%s %w, and is left as it is", path, errNoReplay))
	}
	return nil
}
