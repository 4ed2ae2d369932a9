package app

import (
	"context"
	"fmt"

	"windfall/host/internal/notice"
	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
	"windfall/host/internal/ui"
	"windfall/host/internal/vm/trace"
)

// inquiry asks why a value is as it is, and takes the playhead to each write that it finds. It is what the why panel shows.
type inquiry struct {
	app  *App
	path trace.Path
	// The question was asked of a run at a tick, when its history had been cut so many times.
	run        *timeline.Run
	tick, cuts int
	// isStale is set once another run is on show, or the history has been cut again.
	isStale bool

	search *timeline.Why
	// answers is nil unless the search is at work on another goroutine. Stop ends the search.
	answers <-chan answer
	stop    context.CancelFunc
	// waitedAt is the tick that was on show when the search began.
	waitedAt int

	// writes go back in time. The one on show is the nth of them, counted from 1.
	writes []*timeline.Write
	nth    int
	// isOver is set once there is no earlier write, or the search has failed.
	isOver  bool
	failure error
}

type answer struct {
	write *timeline.Write
	err   error
}

// ask starts from the tick on show. Asking again of the write on show goes on to the one before.
func (q *inquiry) ask(path trace.Path) {
	a := q.app
	shown := a.screens.shownSession()
	if !shown.Run().HasHistory() {
		a.notices.Add(notice.Warning, "This run keeps no history to search: it is the demo, or its step is not fixed")
		return
	}
	isOnWrite := q.Write() != nil && !q.isStale && q.Write().Path.Equal(path) && q.Write().Tick == shown.Playhead().Tick()
	standStill(a)
	a.keyboard.giveTo(a.panels.dock.SlotOf(a.panels.why))
	if isOnWrite {
		q.earlier()
		return
	}
	q.end()
	shown.UpdateHistory()
	run := shown.Run()
	tick := shown.Playhead().Tick()
	*q = inquiry{app: a, path: path, run: run, tick: tick, cuts: run.History().Cuts, search: run.Why(path, tick, true)}
	q.earlier()
}

func (q *inquiry) canMove() bool { return q.run != nil && !q.isStale && q.answers == nil }

func (q *inquiry) hasEarlier() bool { return q.canMove() && (q.nth < len(q.writes) || !q.isOver) }

func (q *inquiry) hasLater() bool { return q.canMove() && q.nth > 0 }

func (q *inquiry) earlier() {
	switch {
	case !q.hasEarlier():
	case q.nth < len(q.writes):
		q.show(q.nth + 1)
	default:
		ctx, stop := context.WithCancel(context.Background())
		answers := make(chan answer, 1)
		q.answers, q.stop = answers, stop
		q.waitedAt = q.app.screens.shownSession().Playhead().Tick()
		go func(search *timeline.Why) {
			write, err := search.Earlier(ctx)
			answers <- answer{write, err}
		}(q.search)
	}
}

// later goes from the latest write back to the tick at which the question was asked.
func (q *inquiry) later() { q.show(q.nth - 1) }

func (q *inquiry) show(nth int) {
	q.nth = nth
	tick, path := q.tick, q.path
	if write := q.Write(); write != nil {
		tick, path = write.Tick, write.Path
	}
	a := q.app
	// A player who has gone back to playing is not torn away from that.
	if a.screens.isLive() || !canMovePlayhead(a) {
		return
	}
	from, to := a.screens.shownSession().Playhead().Span()
	if is[*loopScreen](a.screens.top()) && (tick < from || tick > to) {
		openTimeline(a)
	}
	movePlayhead(a, func(t *transport) {
		t.direction = still
		t.seek(tick)
	})
	a.panels.tree.Reveal(path)
}

// update takes an answer that has come. It drops a search whose answer nobody would see.
func (q *inquiry) update() {
	if q.run == nil {
		return
	}
	if !q.app.panels.dock.IsOpen(q.app.panels.why) {
		q.end()
		*q = inquiry{app: q.app}
		return
	}
	if q.app.screens.shownSession().Run() != q.run || q.run.History().Cuts != q.cuts {
		q.isStale = true
		q.end()
	}
	select {
	case found := <-q.answers:
		q.end()
		q.failure = found.err
		if found.err != nil {
			q.app.notices.Add(notice.Warning, "The search has stopped, since the run "+found.err.Error()+"\nDo the scripts keep something outside state?")
		}
		q.isOver = found.write == nil
		if found.write != nil {
			q.writes = append(q.writes, found.write)
			q.nth = len(q.writes)
		}
		// A player who has gone to another tick meanwhile is not taken away from it.
		if found.write != nil && q.app.screens.shownSession().Playhead().Tick() == q.waitedAt {
			q.show(q.nth)
		}
	default:
	}
}

// end stops any search that is at work.
func (q *inquiry) end() {
	if q.answers != nil {
		q.stop()
		q.answers = nil
	}
}

// Write implements panel.Inquiry.
func (q *inquiry) Write() *timeline.Write {
	if q.nth == 0 {
		return nil
	}
	return q.writes[q.nth-1]
}

// Title implements panel.Inquiry.
func (q *inquiry) Title() string {
	switch {
	case q.run == nil:
		return "Why?"
	case q.Write() != nil:
		return fmt.Sprintf("Why? At %s", q.Write().When())
	}
	return fmt.Sprintf("Why? %v at tick %d", q.path, q.tick)
}

// Status implements panel.Inquiry.
func (q *inquiry) Status() (words string, ink ui.Color) {
	switch {
	case q.run == nil:
		return "Mark a value in the state tree, and press " + q.app.keys.ofCommand(whyCommand), ui.Muted
	case q.isStale:
		return "The run has changed since then. " + q.app.keys.ofCommand(whyCommand) + " asks again", ui.Gold
	case q.answers != nil:
		return fmt.Sprintf("Searching… back to tick %d", q.search.Reached()), ui.Gold
	case q.failure != nil:
		return "The run does not play again as it was recorded", ui.Alarm
	case q.isOver && len(q.writes) == 0:
		return "It has had no value so far" + q.search.Suggestion(), ui.Gold
	case q.nth == 0:
		return "This is where you asked", ui.Muted
	case q.isOver && q.nth == len(q.writes):
		return "That was the first write", ui.Gold
	}
	return fmt.Sprintf("%s back from tick %d", text.Count(q.nth, "write"), q.tick), ui.Muted
}

// Buttons implements panel.Inquiry.
func (q *inquiry) Buttons() (earlier, later ui.PaneButton) {
	a := q.app
	slot := a.panels.dock.SlotOf(a.panels.why)
	earlier = paneButton(a, "Earlier", earlierWriteCommand)
	later = paneButton(a, "Later", laterWriteCommand)
	if a.keyboard.holder == slot {
		earlier.Key, later.Key = a.keys.ofAction(ui.Left), a.keys.ofAction(ui.Right)
	}
	return earlier, later
}
