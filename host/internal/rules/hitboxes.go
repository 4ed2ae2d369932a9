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
	side SideGame
}

// Hitboxes returns the hitboxes at a checkpoint. They are valid until the call after next.
func (h *HitboxRunner) Hitboxes(r *Rules, at Checkpoint) (items []scene.Item, err error) {
	g, err := h.side.at(r, at)
	if err == nil && g.HasHitboxes() {
		g.out = h.Out
		err = g.callToDraw("hitboxes")
		items = g.items
	}
	if err != nil {
		h.side = SideGame{} // It may have stopped half-way through a call.
		return nil, err
	}
	return items, nil
}
