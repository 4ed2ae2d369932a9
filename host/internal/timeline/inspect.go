package timeline

import (
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/inspect"
)

// hitboxes are those of a game at a tick.
type hitboxes struct {
	lens  rules.HitboxRunner
	game  *rules.Game
	tick  int
	items []scene.Item
	fault error
}

// Outline lists the state as it stands and, below it, the tables whose paths are open.
func (r *Run) Outline(open map[string]bool) []inspect.Row {
	if r.game == nil {
		return nil
	}
	return r.game.Outline(open)
}

// Counters returns what the rules report of the run. Ask only once it is over, and has no fault.
func (r *Run) Counters() (map[string]float64, error) { return r.game.Counters() }

// HasHitboxes reports whether the rules in force draw any.
func (r *Run) HasHitboxes() bool { return r.game != nil && r.game.HasHitboxes() }

// Hitboxes returns what the rules draw over the present step. Neither the run nor its history learns of it.
func (r *Run) Hitboxes() ([]scene.Item, error) {
	if !r.HasHitboxes() {
		return nil, nil
	}
	if h := &r.hitboxes; h.game != r.game || h.tick != r.progress().Tick {
		h.game, h.tick, h.items, h.fault = r.game, r.progress().Tick, nil, nil
		if now, unsavable := r.game.Save(); unsavable == nil { // the run will find that by itself
			h.items, h.fault = h.lens.Hitboxes(r.rules, now)
		}
	}
	return r.hitboxes.items, r.hitboxes.fault
}

// Reproduce tries again the step that the history ends on a fault in, and returns
// what goes wrong. It needs the run to be at that end, and leaves it there.
func (r *Run) Reproduce() (fault error) {
	recorded, found := r.history.FinalFault()
	if _, err := r.checkpoint(); err != nil || !found || r.InPast() || r.game == nil {
		return err
	}
	if r.history.Notes&replay.Bot != 0 && r.game.HasAutoplay() {
		_, fault = r.game.Autoplay(nil)
	}
	if fault == nil {
		fault = r.game.RunTrial(rules.Trial{Input: recorded.Input, DT: FixedDT})
	}
	return r.recoverFrom(fault)
}
