package timeline

import (
	"crypto/sha256"
	"errors"
	"slices"
	"weak"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
)

// Watch is the value of an expression at each tick of a run's history. It is worked out on
// other goroutines, and only while Follow is called. It never changes the run.
type Watch struct {
	expression *rules.Line
	// values has one for each tick, of which some may be unread.
	values []rules.Reading
	err    error

	// history is the one that the values are of, as it stood at end and after that many cuts.
	// It is weak, so that a watch which is not followed keeps no old run in memory.
	history weak.Pointer[replay.History]
	end     replay.Moment
	cuts    int
	// scan is nil while none is under way.
	scan *scan[readings]
}

// NewWatch returns a watch that knows no value yet.
func NewWatch(expression *rules.Line) *Watch { return &Watch{expression: expression} }

// Expression returns what is watched, as it was typed.
func (w *Watch) Expression() string { return w.expression.Source }

// At returns the value at a tick, which is unread if it is not known.
func (w *Watch) At(tick int) rules.Reading {
	if tick < 0 || tick >= len(w.values) {
		return rules.Reading{}
	}
	return w.values[tick]
}

// Err returns why some ticks stay unread, or nil.
func (w *Watch) Err() error { return w.err }

// IsBusy reports whether more values are on their way.
func (w *Watch) IsBusy() bool { return w.scan != nil }

// Stop ends the work that is under way. The next Follow takes it up again.
func (w *Watch) Stop() {
	if w.scan != nil {
		w.scan.stop()
		w.scan = nil
		w.end = replay.Moment{Tick: -1}
	}
}

// Follow takes in the values that have come, and begins to read whatever is new in a run's history. It does not wait.
func (w *Watch) Follow(r *Run) {
	history := r.History()
	if history != w.history.Value() {
		w.forgetFrom(0)
	} else if history.Cuts != w.cuts {
		w.forgetFrom(history.EarliestCutAfter(w.cuts))
	}
	w.history = weak.Make(history)
	w.cuts = history.Cuts
	if w.scan != nil {
		w.takeValues()
	}
	if w.scan == nil && w.err == nil && w.end != history.End() {
		w.readOn(r)
	}
}

func (w *Watch) forgetFrom(tick int) {
	w.Stop()
	w.values = w.values[:min(tick, len(w.values))]
	w.end = replay.Moment{Tick: -1}
	w.err = nil
}

func (w *Watch) takeValues() {
	found, isDone := w.scan.take()
	for _, batch := range found {
		copy(w.values[batch.from:], batch.values)
		if batch.err != nil && w.err == nil {
			w.err = batch.err
		}
	}
	// An expression that never ends at one tick is likely to be as slow in every other stretch.
	if _, diverged := errors.AsType[*Divergence](w.err); isDone || (w.err != nil && !diverged) {
		w.scan.stop()
		w.scan = nil
	}
}

// readOn begins a tick before the first that is unread, since an edit may have come after that one's step.
func (w *Watch) readOn(r *Run) {
	history := r.History()
	w.end = history.End()
	known := slices.Index(w.values, rules.Reading{})
	if known < 0 {
		known = len(w.values)
	}
	w.values = append(w.values, make([]rules.Reading, w.end.Tick+1-len(w.values))...)
	stretches := stretchesBetween(history, history.At(known-1), w.end)
	w.scan = startScan(r, stretches, question{expression: w.expression, end: w.end, keep: withDigest}.play)
}

// withDigest keeps no more of a large value than tells it from others.
func withDigest(reading rules.Reading) rules.Reading {
	if reading.JSON != "" {
		sum := sha256.Sum256([]byte(reading.JSON))
		reading.JSON = string(sum[:8])
	}
	return reading
}

// Search is what to look for among a watch's values, from the tick First to the tick Last.
type Search struct {
	First, Last int
	// Backwards begins at Last.
	Backwards bool
	// WantsTrue looks for a value that is true. Otherwise it looks for one that differs from that of the tick before.
	WantsTrue bool
}

// Find returns the nearest tick that fits a search. It is not sure if it meets an unread one first.
func (w *Watch) Find(search Search) (tick int, found, isSure bool) {
	for i := range search.Last - search.First + 1 {
		tick := search.First + i
		if search.Backwards {
			tick = search.Last - i
		}
		value, before := w.At(tick), w.At(max(tick-1, 0))
		switch {
		case value.Kind == rules.Unread, before.Kind == rules.Unread:
			return 0, false, false
		case search.WantsTrue && value.IsTrue(), !search.WantsTrue && value != before:
			return tick, true, true
		}
	}
	return 0, false, true
}
