package rules

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/scene"
)

// HasHitboxes reports whether the scripts define hitboxes().
func (g *Game) HasHitboxes() bool { return g.global("hitboxes").Type() == lua.LTFunction }

// HitboxRunner calls hitboxes() in a VM of its own, so that looking cannot change a run.
type HitboxRunner struct {
	// Out, if set, gets what hitboxes() prints and is warned of.
	Out  *Output
	game *Game
}

// Hitboxes returns the hitboxes at a checkpoint. They are valid until the call after next.
func (h *HitboxRunner) Hitboxes(r *Rules, at Checkpoint) (items []scene.Item, err error) {
	if h.game == nil || h.game.rules != r {
		h.game, err = r.RestoreWithoutSnapshot(at, nil)
	} else {
		err = h.game.restoreInPlace(at)
	}
	if err == nil && h.game.HasHitboxes() {
		h.game.out = h.Out
		err = h.game.callToDraw("hitboxes")
		items = h.game.items
	}
	if err != nil {
		h.game = nil // It may have stopped half-way through a call.
		return nil, err
	}
	return items, nil
}
