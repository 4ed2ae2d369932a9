package replay

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// queueLength lets a disk stall for a quarter of an hour before the game has to wait.
	queueLength = 4096
	// retryInterval is how often a recorder looks at its file while no records come.
	retryInterval = 250 * time.Millisecond
)

// Recorder keeps a file up to date with a history, from a goroutine of its own. It holds all the
// bytes that the file should have, so after a failure it tries again, and nothing is missing.
//
// Call its methods from the goroutine that changes the history. Only Flush and Close wait for the disk.
type Recorder struct {
	// history is nil once the recording has ended.
	history  *History
	unsynced bool

	jobs    chan func()
	giveUp  func()
	givenUp chan struct{}
	done    chan struct{}
	// result is how the latest try went. It is nil before the first.
	result atomic.Pointer[error]
	// points is nil if no resume point is kept.
	points *pointWriter

	// The rest belongs to the recorder's goroutine.
	target  target
	encoder encoder
	content []byte
	// overflow is set once the history is too long for a replay. No retry cures that.
	overflow  error
	wantsSync bool
	hasEnded  bool
}

// Record writes a history to a stream as it grows. It must come before the history changes.
func (h *History) Record(out io.WriteCloser) *Recorder { return h.record(&stream{out: out}, nil) }

// RecordIn is RecordTo for a path. It waits for the first write, and gives up if that fails.
func (h *History) RecordIn(path string) (*Recorder, error) { return h.ShareIn(path, nil) }

// ShareIn is RecordIn through a sharer, unless that is nil.
func (h *History) ShareIn(path string, sharer *Sharer) (*Recorder, error) {
	r := h.RecordTo(Destination{Locate: func() (string, error) { return path, nil }, Sharer: sharer})
	if err := r.Flush(); err != nil {
		_ = r.Close() // It fails in the same way.
		return nil, err
	}
	return r, nil
}

// RecordTo writes a history to a file as it grows, in place of any other replay there.
// The history must come from New or LoadToContinue, and must not have changed yet.
func (h *History) RecordTo(to Destination) *Recorder {
	out := &file{Destination: to}
	if to.Sharer != nil {
		return h.record(sharedTarget{out, to.Sharer}, nil)
	}
	if to.PointPath == nil {
		return h.record(out, nil)
	}
	return h.record(out, &pointWriter{path: func() string { return to.PointPath(out.path) }})
}

func (h *History) record(to target, points *pointWriter) *Recorder {
	r := &Recorder{
		history: h,
		jobs:    make(chan func(), queueLength),
		givenUp: make(chan struct{}),
		done:    make(chan struct{}),
		points:  points,
		target:  to,
		encoder: encoder{tail: h.tail},
		content: slices.Clip(h.content),
	}
	r.giveUp = sync.OnceFunc(func() { close(r.givenUp) })
	h.recorders = append(h.recorders, r)
	if h.first != nil {
		r.content = r.encoder.preamble()
		r.add(h.first)
	}
	h.offerResumePoint()
	go r.run()
	return r
}

// Size returns the length of the whole records that the history was read from.
func (h *History) Size() int64 { return h.tail.size }

func cannotRecord(err error) error { return fmt.Errorf("cannot record the run: %w", err) }

func (r *Recorder) add(next record) {
	r.unsynced = true
	r.jobs <- func() {
		r.encode(next)
		r.store()
	}
}

// Sync has the disk make the history so far safe from a power cut. It does nothing if that was asked already.
func (r *Recorder) Sync() {
	if !r.unsynced {
		return
	}
	r.unsynced = false
	r.jobs <- func() {
		r.wantsSync = true
		r.store()
	}
}

// WaitFor holds back the records that come from now on, until a channel is closed.
func (r *Recorder) WaitFor(ready <-chan struct{}) { r.jobs <- func() { <-ready } }

// Content returns a function that gives the file of the history as it stands now, whether or
// not that could be written. Any goroutine may call the function, and it may have to wait.
func (r *Recorder) Content() func() ([]byte, error) {
	var content []byte
	var err error
	taken := make(chan struct{})
	r.jobs <- func() {
		content, err = r.content, r.overflow
		close(taken)
	}
	return func() ([]byte, error) {
		<-taken
		return content, err
	}
}

// Err returns why the file is behind the history, or nil if the latest try worked.
func (r *Recorder) Err() error {
	if result := r.result.Load(); result != nil && *result != nil {
		return cannotRecord(*result)
	}
	return nil
}

// HasTried reports whether Err has anything to go by.
func (r *Recorder) HasTried() bool { return r.result.Load() != nil }

// Flush waits until the recorder has tried to write the history as it stands.
func (r *Recorder) Flush() error {
	tried := make(chan struct{})
	r.jobs <- func() {
		r.store()
		r.storePoint()
		close(tried)
	}
	select {
	case <-tried:
	case <-r.done:
	}
	return r.Err()
}

// End takes no more records, and sees to it that the run resumes from exactly where its history ends.
// The recorder goes on trying until the file is whole. The channel is closed after the first try.
func (r *Recorder) End() (tried <-chan struct{}) {
	ended := make(chan struct{})
	h := r.history
	if h == nil {
		close(ended)
		return ended
	}
	if r.points == nil || h.endIsWorthStoring() {
		h.StoreEnd()
	}
	needsPoint := !h.Finished && h.lastStored() != h.End()
	h.recorders = slices.DeleteFunc(h.recorders, func(other *Recorder) bool { return other == r })
	r.history = nil
	r.jobs <- func() {
		if r.points != nil && !needsPoint {
			r.points.discard()
		}
		r.hasEnded = true
		r.store()
		close(ended)
	}
	return ended
}

// Abandon is End, with only one more try.
func (r *Recorder) Abandon() {
	r.End()
	r.giveUp()
}

// Done is closed when the recorder has stopped. Err then tells whether the file is whole.
func (r *Recorder) Done() <-chan struct{} { return r.done }

// Close is Abandon, and waits for its result.
func (r *Recorder) Close() error {
	r.Abandon()
	<-r.done
	return r.Err()
}

// run is the recorder's goroutine. The methods below it run only there.
func (r *Recorder) run() {
	defer close(r.done)
	retry := time.NewTicker(retryInterval)
	defer retry.Stop()
	for !r.hasEnded {
		select {
		case job := <-r.jobs:
			job()
		case <-retry.C:
			r.store()
		}
		r.storePoint()
	}
	for isLastTry := false; !r.isWhole() && !isLastTry; {
		select {
		case <-retry.C:
		case <-r.givenUp:
			isLastTry = true
		}
		r.store()
	}
	if err := r.target.close(); err != nil && r.Err() == nil {
		r.result.Store(&err)
	}
}

func (r *Recorder) encode(next record) {
	if r.overflow != nil {
		return
	}
	if r.encoder.version < version {
		r.encoder.version = version
		r.encode(versionRecord(version))
	}
	frame, err := r.encoder.frame(next)
	if err != nil {
		r.overflow = fmt.Errorf("the rest of it %w", err)
	}
	r.content = append(r.content, frame...)

	// A cut makes the resume point void, and a reload is slow to do again.
	if _, isSteps := next.(stepsRecord); !isSteps && r.points != nil {
		r.points.hurry()
	}
}

// store brings the file up to date. Once the recording has ended and the file is whole, it lets go of the file.
func (r *Recorder) store() {
	err := r.target.update(r.content)
	if err == nil && r.points != nil && (r.wantsSync || r.hasEnded) {
		r.points.hurry()
	}
	if err == nil && r.wantsSync {
		err = r.target.sync()
		r.wantsSync = err != nil
	}
	if err == nil {
		err = r.overflow
	}
	r.result.Store(&err)
	if r.hasEnded && r.isWhole() {
		r.storePoint()
		r.target.release()
	}
}

// isWhole reports whether the file has all that it will ever have of the records so far.
func (r *Recorder) isWhole() bool { return r.HasTried() && *r.result.Load() == r.overflow }

// storePoint writes the newest resume point only once its records are in the file, since it is void without them.
func (r *Recorder) storePoint() {
	if r.points == nil {
		return
	}
	point := r.points.newest.Load()
	if (len(r.jobs) == 0 || r.hasEnded) && r.HasTried() && r.Err() == nil {
		r.points.write(point, &r.encoder.tail)
	}
}
