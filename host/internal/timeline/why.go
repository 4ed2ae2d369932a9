package timeline

import (
	"context"
	"sync"
	"sync/atomic"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/vm/trace"
)

// The search plays a short stretch first, since most values have just changed. Each later
// batch has longer ones, up to a length at which the making of their VMs no longer counts.
const (
	firstSearchTicks = replay.StepsPerHash
	mostSearchTicks  = 32 * replay.StepsPerHash
)

// Why finds the writes that changed a value, from the latest back to init(). Comparing states would miss
// a value that was changed and changed back, so it plays the history again and watches each write.
//
// It has a copy of the history, and may work on any goroutine while the run goes on.
type Why struct {
	// WantsJSON gives each write its whole values, and not only their text.
	WantsJSON bool

	history *replay.History
	// follows is set if a table in a list is followed to wherever it was before.
	follows bool
	asked   replay.Moment

	// followers has one for each core in use. They take compiled files from anyRules, which may be from any moment of the run.
	followers []*follower
	anyRules  *rules.Rules
	// ticks is the length of the next stretches.
	ticks int
	// searched go back in time, from the stretch in which the search stands. The rest of the history ends at end, where the value is at path.
	searched []*searchedStretch
	end      replay.Moment
	path     trace.Path
	isDone   bool

	suggestion string
	reached    atomic.Int64
}

// NewWhy prepares a search back from a tick. With follows set, a value in a table that is an item of a list
// is followed in that table. Otherwise the path means whatever it leads to at each moment.
func NewWhy(history *replay.History, path trace.Path, tick int, follows bool) *Why {
	return newWhyAt(history, path, history.At(tick), follows)
}

func newWhyAt(history *replay.History, path trace.Path, asked replay.Moment, follows bool) *Why {
	w := &Why{history: history.Copy(), follows: follows, asked: asked, end: asked, path: path, ticks: firstSearchTicks}
	w.reached.Store(int64(asked.Tick))
	return w
}

// Why is NewWhy for the run's history.
func (r *Run) Why(path trace.Path, tick int, follows bool) *Why {
	w := NewWhy(r.History(), path, tick, follows)
	w.anyRules = r.Rules()
	return w
}

// Reached returns how far back the search has come. It may be called while Earlier is at work.
func (w *Why) Reached() (tick int) { return int(w.reached.Load()) }

// Suggestion returns words that name a field which the path may have been meant for, or none.
func (w *Why) Suggestion() string { return w.suggestion }

// Earlier returns the last write before those that it has returned already, or nil if there is none. Do not call it again after an error.
func (w *Why) Earlier(ctx context.Context) (*Write, error) {
	for len(w.searched) > 0 || !w.isDone {
		if len(w.searched) == 0 {
			w.searchBatch(ctx)
		}
		write, err := w.searched[0].earlier(ctx, w.WantsJSON)
		if write != nil && write.EarlierTask != nil {
			err = w.findStartOfTask(ctx, write)
		}
		if write != nil || err != nil {
			return write, err
		}
		w.reached.Store(int64(w.searched[0].from.Tick))
		w.searched = w.searched[1:]
	}
	return nil, nil
}

// findStartOfTask shows a tween's write at the line that started the tween. A task keeps no line, so that takes a search of its own.
func (w *Why) findStartOfTask(ctx context.Context, write *Write) (err error) {
	s := w.searched[0]
	if !s.task.Equal(write.EarlierTask) {
		search := newWhyAt(w.history, write.EarlierTask, s.from, true)
		search.anyRules = w.anyRules
		s.task = write.EarlierTask
		s.taskStart, err = search.Earlier(ctx)
	}
	if s.taskStart != nil && len(s.taskStart.Stack) > 0 {
		write.ShowAt(s.taskStart.Stack[0])
	}
	return err
}

// searchBatch searches the stretches before w.end side by side.
func (w *Why) searchBatch(ctx context.Context) {
	isFirst := len(w.followers) == 0
	if w.history.NeedsStart() {
		// The keyframes of a file may wait for what init() makes. If that fails, so will the first stretch.
		_, _, _ = (&follower{history: w.history}).start()
	}
	batch := []*searchedStretch{w.stretchBefore(w.end)}
	for last := batch[0]; !isFirst && len(batch) < scanWorkers(w.history) && last.cause != InInit; {
		last = w.stretchBefore(last.from)
		batch = append(batch, last)
	}
	w.ticks = min(4*w.ticks, mostSearchTicks)

	var searching sync.WaitGroup
	for i, s := range batch {
		if i == len(w.followers) {
			w.followers = append(w.followers, &follower{sim: sim{rules: w.anyRules}, history: w.history.Copy(), offHistory: true})
		}
		f := w.followers[i]
		searching.Go(func() { s.err = s.search(ctx, f, w.path, w.follows) })
	}
	searching.Wait()
	if isFirst {
		w.anyRules = w.followers[0].sim.rules
		w.suggestion = batch[0].suggestion
	}

	// Each stretch was searched for the same path. Those before the one in which a thing has moved must be searched again.
	for _, s := range batch {
		w.searched = append(w.searched, s)
		w.end = s.from
		w.isDone = s.cause == InInit || s.subject.MadeBy != 0
		hasMoved := !s.subject.Path.Equal(w.path)
		w.path = s.subject.Path
		if w.isDone || hasMoved {
			break
		}
	}
}

// stretchBefore returns whatever leads to a moment: some steps, one edit, or init().
func (w *Why) stretchBefore(end replay.Moment) *searchedStretch {
	s := &searchedStretch{stretch: stretch{end, end}}
	var lastEdit replay.Edit
	if end.Edits > 0 {
		lastEdit = w.history.Edits[end.Edits-1]
	}
	switch {
	case end == replay.Moment{}:
		s.cause = InInit
	case end.Tick > lastEdit.Tick:
		s.cause = InStep
		keyframe, _ := w.history.KeyframeFor(w.history.At(end.Tick - w.ticks))
		s.from.Tick = max(keyframe.Tick, lastEdit.Tick)
		// A recorded hash must follow the last step that leaves out snapshot(), to vouch for it.
		s.skipsSnapshotsUntil = w.asked.Tick - replay.StepsPerHash
	case lastEdit.IsStatement():
		s.cause = InStatement
		s.from.Edits--
	default:
		s.cause = InReload
		s.from.Edits--
	}
	return s
}
