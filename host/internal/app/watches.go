package app

import (
	"errors"
	"fmt"
	"slices"

	"windfall/host/internal/notice"
	"windfall/host/internal/rules"
	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
)

// maxWatches leaves the field a third of the picture, under the console. docs/reference/console.md states it.
const maxWatches = 4

// watches are the expressions that are plotted over the timeline. They outlast the run, and follow whichever is on show.
type watches struct {
	app  *App
	list []*timeline.Watch
	// chosen is the one that the keys search. It is nil only if there is none.
	chosen *timeline.Watch
	// jump waits for values that are not known yet, or is nil.
	jump *jump
}

// jump is a search that moves the playhead once it has its answer.
type jump struct {
	watch  *timeline.Watch
	search timeline.Search
	// transport stood at the tick begunAt. If either changes, the player has gone on to something else.
	transport *transport
	begunAt   int
}

func (w *watches) add(source string) error {
	expression, err := rules.ParseWatch(source)
	switch {
	case err != nil:
		return err
	case !w.app.screens.shownSession().Run().HasHistory():
		return errors.New("this run keeps no history to plot: it is the demo, or its step is not fixed")
	}
	// One that is added again starts afresh, which is how to retry after an error.
	w.remove(w.named(expression.Source))
	if len(w.list) == maxWatches {
		return fmt.Errorf("there is room for %d watches; remove one with unwatch, or its ×", maxWatches)
	}
	w.chosen = timeline.NewWatch(expression)
	w.list = append(w.list, w.chosen)
	return nil
}

func (w *watches) addAndFindTrue(source string) error {
	err := w.add(source)
	if err == nil {
		w.goToFirstTrue(w.chosen)
	}
	return err
}

// named returns the watch of an expression, or nil.
func (w *watches) named(source string) *timeline.Watch {
	for _, watch := range w.list {
		if watch.Expression() == source {
			return watch
		}
	}
	return nil
}

// removeNamed removes all if source is empty.
func (w *watches) removeNamed(source string) error {
	if source != "" && w.named(source) == nil {
		return errors.New("that is not being watched")
	}
	for _, watch := range slices.Clone(w.list) {
		if source == "" || watch.Expression() == source {
			w.remove(watch)
		}
	}
	return nil
}

// remove does nothing for nil.
func (w *watches) remove(watch *timeline.Watch) {
	index := slices.Index(w.list, watch)
	if index < 0 {
		return
	}
	watch.Stop()
	w.list = slices.Delete(w.list, index, index+1)
	if w.jump != nil && w.jump.watch == watch {
		w.jump = nil
	}
	if w.chosen == watch {
		w.chooseNext()
	}
}

func (w *watches) chooseNext() {
	if len(w.list) == 0 {
		w.chosen = nil
		return
	}
	w.chosen = w.list[(slices.Index(w.list, w.chosen)+1)%len(w.list)]
}

// shown returns the watches that are plotted now. Play with the console closed has none, and so pays nothing for them.
func (w *watches) shown() []*timeline.Watch {
	a := w.app
	run := a.screens.shownSession().Run()
	hasRoom := a.screens.base().traits().hasTimebar || a.panels.dock.IsOpen(a.panels.console)
	if run == nil || !run.HasHistory() || !hasRoom {
		return nil
	}
	return w.list
}

// update takes in the values that have come, and makes the jump that waited for them.
func (w *watches) update() {
	if len(w.shown()) == 0 {
		w.stop()
		return
	}
	for _, watch := range w.list {
		hadFailed := watch.Err() != nil
		watch.Follow(w.app.screens.shownSession().Run())
		if err := watch.Err(); err != nil && !hadFailed {
			w.app.notices.Add(notice.Warning, fmt.Sprintf("The watch %s has stopped: %v", shortName(watch), err))
		}
	}
	if w.jump != nil {
		w.tryJump(*w.jump)
	}
}

func (w *watches) stop() {
	w.jump = nil
	for _, watch := range w.list {
		watch.Stop()
	}
}

func (w *watches) canJump() bool { return w.chosen != nil && canMovePlayhead(w.app) }

func (w *watches) goToChange(watch *timeline.Watch, direction int) {
	w.beginJump(watch, func(tick, from, to int) timeline.Search {
		if direction == forwards {
			return timeline.Search{First: tick + 1, Last: to}
		}
		return timeline.Search{First: from, Last: tick - 1, Backwards: true}
	})
}

func (w *watches) goToFirstTrue(watch *timeline.Watch) {
	w.beginJump(watch, func(_, from, to int) timeline.Search {
		return timeline.Search{First: from, Last: to, WantsTrue: true}
	})
}

// beginJump stops the playhead. Plan is given the tick on show, and the ticks that the playhead stays between.
func (w *watches) beginJump(watch *timeline.Watch, plan func(tick, from, to int) timeline.Search) {
	w.chosen = watch
	if !canMovePlayhead(w.app) {
		return
	}
	movePlayhead(w.app, func(t *transport) {
		t.direction = still
		from, to := t.playhead.Span()
		w.jump = &jump{watch: watch, search: plan(t.playhead.Tick(), from, to), transport: t, begunAt: t.playhead.Tick()}
	})
}

func (w *watches) tryJump(j jump) {
	a := w.app
	tick, found, isSure := j.watch.Find(j.search)
	switch {
	case a.screens.top().traits().transport != j.transport || j.transport.playhead.Tick() != j.begunAt:
	case found:
		j.transport.seek(tick)
		a.notices.Add(notice.News, fmt.Sprintf("%s is %v at tick %d", shortName(j.watch), j.watch.At(tick), tick))
	case isSure:
		a.notices.Add(notice.News, shortName(j.watch)+" "+w.describeMiss(j))
	case j.watch.IsBusy():
		return
	}
	w.jump = nil
}

func (w *watches) describeMiss(j jump) string {
	where := "the run"
	if is[*loopScreen](w.app.screens.base()) {
		where = "the loop"
	}
	switch last := j.watch.At(j.search.Last); {
	case j.search.WantsTrue && last.Kind == rules.Failed:
		return "is never true in " + where + ". At the end it fails: " + last.Text
	case j.search.WantsTrue:
		return "is never true in " + where
	case j.search.Backwards:
		return "does not change earlier in " + where
	}
	return "does not change later in " + where
}

func shortName(watch *timeline.Watch) string { return text.Shorten(watch.Expression(), maxNewsLength) }
