package loading

import (
	"cmp"
	"fmt"
	"maps"

	"windfall/host/internal/text"
)

// MaxWarnings bounds the messages about a script that makes up a new name in every step.
const MaxWarnings = 100

// Warnings sees that each asset of one kind is warned of once, and at most MaxWarnings of them.
type Warnings struct {
	// Kind is a word such as "sprite".
	Kind string
	// Plural is needed only if it is not Kind and an s.
	Plural string
	Warn   func(error)

	// admitted has the folded names that have had a warning, or are about to.
	admitted map[string]bool
	// explaining counts the warnings that are not ready yet.
	explaining          int
	hasMore, toldOfMore bool
}

// admit reports whether a name is due a warning.
func (w *Warnings) admit(name string) bool {
	name = text.Fold(name)
	if w.admitted[name] {
		return false
	}
	if len(w.admitted) == MaxWarnings {
		w.hasMore = true
		w.tellOfMore()
		return false
	}
	if w.admitted == nil {
		w.admitted = map[string]bool{}
	}
	w.admitted[name] = true
	return true
}

// tellOfMore comes after the other warnings, so that it is the one that stays on screen.
func (w *Warnings) tellOfMore() {
	if w.hasMore && !w.toldOfMore && w.explaining == 0 {
		w.toldOfMore = true
		w.Warn(fmt.Errorf("more than %d %s have a problem, and the rest are not listed", MaxWarnings, cmp.Or(w.Plural, w.Kind+"s")))
	}
}

// Add warns of a name, if that is due.
func (w *Warnings) Add(name string, problem error) {
	if w.admit(name) {
		w.give(name, problem)
	}
}

// AddMissing is Add for a problem that is slow to explain, as "did you mean" is among
// thousands of names. It returns the job that does that, or nil if no warning is due.
func (w *Warnings) AddMissing(queue *Queue, name string, explain func() error) *Job {
	if !w.admit(name) {
		return nil
	}
	w.explaining++
	return queue.Start(func() int64 { return LargeJob }, func() func() {
		problem := explain()
		return func() {
			w.explaining--
			w.give(name, problem)
			w.tellOfMore()
		}
	})
}

func (w *Warnings) give(name string, problem error) {
	w.Warn(fmt.Errorf("%s %.60q: %w", w.Kind, name, problem))
}

// Forget lets the stale names be warned of again.
func (w *Warnings) Forget(isStale func(name string) bool) {
	maps.DeleteFunc(w.admitted, func(name string, _ bool) bool { return isStale(name) })
	if len(w.admitted) < MaxWarnings {
		w.hasMore, w.toldOfMore = false, false
	}
}
