package timeline

import (
	"context"
	"fmt"
	"sync/atomic"

	"windfall/host/internal/replay"
	"windfall/host/internal/vm/trace"
)

// Cause says which part of a history a write was in. The words are part of the command line's contract.
type Cause string

const (
	InInit      Cause = "init"
	InStep      Cause = "step"
	InReload    Cause = "reload"
	InStatement Cause = "console"
)

// Write is one that changed a value.
type Write struct {
	trace.Write
	// Tick is the first whose state has the write behind it.
	Tick  int
	Cause Cause
}

// When names the tick and, unless it was a step, the cause.
func (w *Write) When() string {
	cause := map[Cause]string{InInit: ", in init()", InReload: ", in a reload", InStatement: ", in the console"}[w.Cause]
	return fmt.Sprint("tick ", w.Tick, cause)
}

// WhyNoLine explains a write that has no stack.
func (w *Write) WhyNoLine() string {
	if w.Cause == InReload {
		return "The reload added what is new in init()."
	}
	return "Windfall itself fills in this table."
}

// The search plays a short stretch first, since most values have just changed. Each
// later one is twice as long, up to a length at which the making of its VMs no longer counts.
const (
	firstSearchTicks = replay.StepsPerHash
	mostSearchTicks  = 32 * replay.StepsPerHash
)

// Why finds the writes that changed a value, from the latest back to init(). Comparing states would miss
// a value that was changed and changed back, so it plays the history again and watches each write.
//
// It has a copy of the history, and may work on any goroutine while the run goes on.
type Why struct {
	follower follower
	// follows is set if a table in a list is followed to wherever it was before.
	follows   bool
	askedTick int

	// All that comes after end has been searched, and path leads to the value there.
	end  replay.Moment
	path trace.Path
	// ticks is the length of the next stretch.
	ticks int
	// current is the stretch of the last write that was found, and has the number of that.
	current *searchedStretch
	isDone  bool

	suggestion string
	reached    atomic.Int64
}

// NewWhy prepares a search back from a tick. With follows set, a value in a table that is an item of a list
// is followed in that table. Otherwise the path means whatever it leads to at each moment.
func NewWhy(history *replay.History, path trace.Path, tick int, follows bool) *Why {
	end := history.At(tick)
	w := &Why{
		follower: follower{history: history.Copy(), offHistory: true},
		follows:  follows, askedTick: end.Tick, end: end, path: path, ticks: firstSearchTicks,
	}
	w.reached.Store(int64(end.Tick))
	return w
}

// Why is NewWhy for the run's history, whose scripts it need not compile again.
func (r *Run) Why(path trace.Path, tick int, follows bool) *Why {
	w := NewWhy(r.History(), path, tick, follows)
	w.follower.sim.rules = r.Rules()
	return w
}

// Reached returns how far back the search has come. It may be called while Earlier is at work.
func (w *Why) Reached() (tick int) { return int(w.reached.Load()) }

// Suggestion returns words that name a field which the path may have been meant for, or none.
func (w *Why) Suggestion() string { return w.suggestion }

// Earlier returns the last write before those that it has returned already, or nil if there is none. Do not call it again after an error.
func (w *Why) Earlier(ctx context.Context) (*Write, error) {
	for !w.isDone {
		change, err := w.previousChange(ctx)
		if err != nil {
			return nil, err
		}
		if change != 0 {
			return w.current.describe(ctx, change)
		}
		w.leaveStretch()
	}
	return nil, nil
}

// previousChange returns the number of a write in the current stretch, or 0.
func (w *Why) previousChange(ctx context.Context) (int, error) {
	if w.current != nil {
		pass, err := w.current.play(ctx, trace.Plan{Subject: w.current.subject, Before: w.current.described})
		if err != nil {
			return 0, err
		}
		return pass.LastChange(), nil
	}
	if err := w.enterStretch(ctx); err != nil {
		return 0, err
	}
	return w.searchWholeStretch(ctx)
}

// enterStretch takes up whatever leads to w.end: some steps, one edit, or init().
func (w *Why) enterStretch(ctx context.Context) error {
	f := &w.follower
	history := f.history
	s := &searchedStretch{stretch: stretch{w.end, w.end}, history: history, cause: InStep}
	w.current = s
	var lastEdit replay.Edit
	if w.end.Edits > 0 {
		lastEdit = history.Edits[w.end.Edits-1]
	}
	switch {
	case w.end == replay.Moment{}:
		s.cause = InInit
		s.program = f.programAfter(0)
		return nil
	case w.end.Tick > lastEdit.Tick:
		keyframe, _ := history.KeyframeFor(history.At(w.end.Tick - w.ticks))
		s.from.Tick = max(keyframe.Tick, lastEdit.Tick)
		w.ticks = min(2*w.ticks, mostSearchTicks)
	case lastEdit.Statement != "":
		s.cause = InStatement
		s.from.Edits--
	default:
		s.cause = InReload
		s.program = f.programAfter(w.end.Edits)
		s.from.Edits--
	}
	if err := f.reach(ctx, s.from); err != nil {
		return err
	}
	var err error
	s.start, err = f.sim.checkpoint()
	s.rules = f.sim.rules
	// Each pass makes a VM of its own, and the limit on memory is the whole process's.
	f.sim = f.sim.copyAtKeyframe()
	if !f.mustRunSnapshot {
		// A recorded hash must follow the last step that leaves out snapshot(), to vouch for it.
		s.skipsSnapshotsUntil = w.askedTick - replay.StepsPerHash
	}
	return err
}

// searchWholeStretch learns what to watch in a stretch, and returns the last change of that.
func (w *Why) searchWholeStretch(ctx context.Context) (int, error) {
	s := w.current
	s.subject = trace.Subject{Path: w.path}
	if w.follows {
		// A thing has most likely stayed where it is. If not, this pass tells where it has come from.
		s.subject = trace.Following(w.path)
	}
	isGuess := s.subject.ThingDepth > 0
	plan := trace.Plan{Subject: s.subject, NotesOrigins: isGuess}
	pass, err := s.play(ctx, plan)
	if err != nil && ctx.Err() == nil && s.skipsSnapshotsUntil > s.from.Tick {
		w.follower.mustRunSnapshot = true
		s.skipsSnapshotsUntil = 0
		pass, err = s.play(ctx, plan)
	}
	if err != nil {
		return 0, err
	}
	if s.to == w.follower.history.At(w.askedTick) {
		w.suggestion = pass.Suggest()
	}
	if !isGuess {
		return pass.LastChange(), nil
	}
	subject, wasWatched := pass.SubjectBehind(w.path)
	s.subject = subject
	if !wasWatched {
		pass, err = s.play(ctx, trace.Plan{Subject: subject})
	}
	if err != nil {
		return 0, err
	}
	return pass.LastChange(), nil
}

func (w *Why) leaveStretch() {
	s := w.current
	w.isDone = s.cause == InInit || s.subject.MadeBy != 0
	w.end = s.from
	w.path = s.subject.Path
	w.current = nil
	w.reached.Store(int64(s.from.Tick))
}
