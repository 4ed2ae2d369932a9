package replay

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"os"
	"sync/atomic"
	"time"

	"windfall/host/internal/vm/savestate"
)

// A resume point is the newest keyframe of a run, in a file beside the run's own. Each replaces the last, so
// Continue has next to nothing to play again, and yet the run's file does not grow. It only saves
// work: one that is missing, damaged or not of this history is passed over. docs/dev/formats.md has its bytes.
const (
	pointMagic   = "\x89WINDFALL RESUME\n"
	pointVersion = 1
	// pointBytesPerSecond spares the disk. It holds back only states of several megabytes.
	pointBytesPerSecond = 10 << 20
)

func pointPreamble() []byte {
	return binary.LittleEndian.AppendUint16([]byte(pointMagic), pointVersion)
}

// offerResumePoint gives the recorders the last keyframe. It must come after that keyframe's records.
func (h *History) offerResumePoint() {
	frame, found := h.KeyframeFor(h.End())
	if !found || frame.Finished {
		return
	}
	for _, r := range h.recorders {
		if r.points != nil {
			r.points.newest.Store(&frame)
			r.jobs <- func() {} // This only wakes the recorder.
		}
	}
}

// UseResumePoint takes the keyframe in a file, if the history has a hash for its moment and that agrees.
func (h *History) UseResumePoint(path string) (used bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxUnpacked {
		return false
	}
	content, err := os.ReadFile(path)
	content, isPoint := bytes.CutPrefix(content, pointPreamble())
	if err != nil || !isPoint {
		return false
	}
	d := decoder{rest: content}
	at := Moment{d.count(0, h.Inputs.Len()), d.count(0, len(h.Edits))}
	patch := d.bytes(d.length())
	frame := h.keyframeAt(at, savestate.State{Bytes: d.rest})
	want, found := h.OutcomeFrom(at)
	if d.err != nil || !found || want.Moment != at || !want.Matches(frame.Checkpoint) {
		return false
	}
	h.addReadKeyframe(patchedKeyframe{frame: frame, patch: patch, isResumePoint: true})
	return true
}

// pointWriter keeps a resume point on disk. All but newest belongs to the recorder's goroutine.
type pointWriter struct {
	newest atomic.Pointer[Keyframe]

	path      func() string
	written   *Keyframe
	notBefore time.Time
	discarded bool
}

// hurry lets the next point be written at once.
func (w *pointWriter) hurry() { w.notBefore = time.Time{} }

// discard has the next write remove the file, for a run that has no use for it.
func (w *pointWriter) discard() { w.discarded = true }

// write tells nobody of a failure, since the run is whole without a point. The next write tries again.
func (w *pointWriter) write(point *Keyframe, file *tail) {
	if w.discarded {
		_ = os.Remove(w.path())
		return
	}
	if point == nil || time.Now().Before(w.notBefore) {
		return
	}
	if _, err := os.Stat(w.path()); err == nil && point == w.written {
		return
	}
	patch := file.patchFor(point.State)
	w.notBefore = time.Now().Add(time.Duration(point.State.Size()+len(patch)) * time.Second / pointBytesPerSecond)
	if writePoint(w.path(), point, patch) == nil {
		w.written = point
	}
}

// writePoint replaces the file whole or not at all. The temporary file has a fixed name, so crashes leave at most one.
func writePoint(path string, point *Keyframe, patch []byte) error {
	temporary, err := os.Create(path + ".new")
	if err != nil {
		return err
	}
	header := encoder{out: pointPreamble()}
	header.count(point.Tick)
	header.count(point.Edits)
	header.text(string(patch))
	_, headerErr := temporary.Write(header.out)
	_, stateErr := temporary.Write(point.State.Bytes)
	err = cmp.Or(headerErr, stateErr, temporary.Close())
	if err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // On a full disk, the run itself needs the room.
	}
	return err
}
