package timeline

import (
	"slices"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
)

// writeWatch follows what the run has saved by the end of its history. Looking at the past, or at a branch, does not change that.
type writeWatch struct {
	listener func(writes savedata.Set)
	// told is what the listener has last heard, or nil.
	told *savedata.Set
}

// WatchWrites tells listener of the run's writes to the saved data, as they are at the end of its history: now, if the run
// stands there, and whenever they change. That is just before the history gets the steps that made them.
func (r *Run) WatchWrites(listener func(writes savedata.Set)) {
	r.writes = writeWatch{listener: listener}
	r.noteWrites()
}

func (r *Run) noteWrites() {
	if !r.InPast() && len(r.uncommitted) == 0 && r.keepsWritesAt(r.History().End()) {
		r.writes.note(r.follower.sim.game)
	}
}

// keepsWritesAt is false from the first statement on, since one could give the player anything.
func (r *Run) keepsWritesAt(moment replay.Moment) bool {
	return !r.hadStatement && !slices.ContainsFunc(r.History().Edits[:moment.Edits], replay.Edit.IsStatement)
}

// stopWrites comes just before the history gets a statement. What the run had saved until then is kept.
func (r *Run) stopWrites(before savedata.Set) {
	if r.keepsWritesAt(r.History().End()) {
		r.writes.tell(before)
	}
	r.hadStatement = !r.keepsHistory
}

// note is given the game that is the end of the history, or is about to be.
func (w *writeWatch) note(game *rules.Game) {
	if w.listener != nil && game != nil {
		w.tell(game.Writes())
	}
}

func (w *writeWatch) tell(writes savedata.Set) {
	if w.listener != nil && (w.told == nil || !writes.Equal(*w.told)) {
		w.told = &writes
		w.listener(writes)
	}
}

// Saved returns the saved data as the run has left it, at the tick where it stands.
func (r *Run) Saved() savedata.Set {
	saved := r.Rules().SavedAtStart()
	if game := r.follower.sim.game; game != nil {
		return saved.Changed(game.Writes().All())
	}
	return saved
}
