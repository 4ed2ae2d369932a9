package timeline

import (
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/trace"
)

// Outline lists the state as it stands and, below it, the tables whose paths are open.
func (r *Run) Outline(open map[string]bool) []inspect.Row {
	game := r.follower.sim.game
	if game == nil {
		return nil
	}
	return game.Outline(open)
}

// ExportState returns the scripts' state in the types of encoding/json.
func (r *Run) ExportState() any {
	game := r.follower.sim.game
	if game == nil {
		return nil
	}
	return game.ExportState()
}

// Counters returns what the rules report of the run. Ask only once it is over, and has no fault.
func (r *Run) Counters() (map[string]float64, error) { return r.follower.sim.game.Counters() }

// hitboxCache holds the hitboxes of one game at one tick, so that a paused game does not ask for them in every frame.
type hitboxCache struct {
	runner rules.HitboxRunner
	rules  *rules.Rules
	game   *rules.Game
	tick   int
	items  []scene.Item
	fault  error
}

// HasHitboxes reports whether the rules in force draw any.
func (r *Run) HasHitboxes() bool {
	game := r.follower.sim.game
	return game != nil && game.HasHitboxes()
}

// Hitboxes returns what the rules draw over the picture, which may be a preview's. They cannot change the run.
func (r *Run) Hitboxes() ([]scene.Item, error) {
	if !r.HasHitboxes() {
		return nil, nil
	}
	shown := &r.follower.sim
	if preview := r.Preview(); preview != nil && preview.pictured != nil {
		shown = &preview.pictured.follower.sim
	}
	r.hitboxes.update(shown)
	return r.hitboxes.items, r.hitboxes.fault
}

func (c *hitboxCache) update(shown *sim) {
	if c.rules == shown.rules && c.game == shown.game && c.tick == shown.tick() {
		return
	}
	*c = hitboxCache{runner: c.runner, rules: shown.rules, game: shown.game, tick: shown.tick()}
	checkpoint, err := shown.peek()
	if err != nil {
		// The run reports a state that cannot be saved, so that is no news here.
		return
	}
	c.items, c.fault = c.runner.Hitboxes(shown.rules, checkpoint)
}

// Draw makes the picture of the tick on show again, in a game of its own that can tell where each item comes from.
func (r *Run) Draw() (*rules.Drawing, error) {
	checkpoint, err := r.follower.sim.peek()
	if err != nil {
		return nil, err
	}
	return r.Rules().Draw(checkpoint)
}

// Assignment returns a statement that sets a value of the state as it stands, or "".
func (r *Run) Assignment(path trace.Path) string {
	game := r.follower.sim.game
	if game == nil {
		return ""
	}
	return game.Assignment(path)
}
