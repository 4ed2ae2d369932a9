package replay

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync/atomic"
)

// queueLength lets a disk stall for half an hour before the game has to wait.
const queueLength = 4096

// Recorder appends a history's records to a file, from a goroutine of its own.
// After a failure it writes no more, so the file stays a replay of what came before.
type Recorder struct {
	history *History
	queue   chan job
	closed  chan struct{}
	failure atomic.Pointer[error]
}

// job is a record to write, or else a channel to close once the earlier ones are written.
type job struct {
	record  record
	reached chan struct{}
}

// Record writes a history to file as it grows. It must come before the history
// changes. For one that was read, file must hold what it was read from, up to Size.
func (h *History) Record(file io.WriteCloser) *Recorder {
	r := &Recorder{history: h, queue: make(chan job, queueLength), closed: make(chan struct{})}
	h.recorders = append(h.recorders, r)
	go r.writeAll(file, &encoder{tail: h.tail}, h.first)
	return r
}

// Size returns the length of the whole records that the history was read from.
func (h *History) Size() int64 { return h.tail.size }

// RecordIn is Record for a path. A new history replaces the file, and one that was read extends it.
func (h *History) RecordIn(path string) (*Recorder, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return nil, cannotRecord(err)
	}
	// The file is truncated by its path, since Windows does not allow that through a handle for appending.
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if err := os.Truncate(path, h.Size()); err != nil {
			return nil, errors.Join(cannotRecord(err), file.Close())
		}
	}
	return h.Record(file), nil
}

// CheckTarget returns why RecordIn should not be given a path: it cannot be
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

func cannotRecord(err error) error { return fmt.Errorf("cannot record the run: %w", err) }

func (r *Recorder) writeAll(file io.WriteCloser, e *encoder, first record) {
	defer close(r.closed)
	write := func(before []byte, next record) {
		if r.Err() != nil {
			return
		}
		frame, err := e.frame(next)
		if err != nil {
			r.fail(fmt.Errorf("the rest of it %w", err))
			return
		}
		if _, err := file.Write(append(before, frame...)); err != nil {
			r.fail(err)
		}
	}
	if first != nil {
		write(e.preamble(), first)
	}
	for job := range r.queue {
		if job.record != nil {
			write(nil, job.record)
		} else {
			close(job.reached)
		}
	}
	if err := file.Close(); err != nil {
		r.fail(err)
	}
}

func (r *Recorder) fail(err error) {
	err = cannotRecord(err)
	r.failure.CompareAndSwap(nil, &err)
}

// Err returns the failure that stopped the recording, if there has been one.
func (r *Recorder) Err() error {
	if failure := r.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// Flush waits until the file holds the history as it stands.
func (r *Recorder) Flush() error {
	reached := make(chan struct{})
	r.queue <- job{reached: reached}
	<-reached
	return r.Err()
}

// Close ends the recording, so that the run resumes from exactly where its history ends.
func (r *Recorder) Close() error {
	r.history.StoreEnd()
	r.history.recorders = slices.DeleteFunc(r.history.recorders, func(other *Recorder) bool { return other == r })
	close(r.queue)
	<-r.closed
	return r.Err()
}
