package panel

import (
	"windfall/host/internal/camera"
	"windfall/host/internal/scene"
	"windfall/host/internal/ui"
)

// Hitboxes adds what the scripts' hitboxes() returns to the game's picture.
type Hitboxes struct {
	// items is used again in each frame. The game's own list must not be appended to.
	items []scene.Item
}

// Needs implements Panel.
func (h *Hitboxes) Needs() Needs { return Needs{Side: OnField, State: true} }

// Handle implements Panel.
func (h *Hitboxes) Handle(ui.Gesture, ui.Rect) {}

// Draw implements Panel.
func (h *Hitboxes) Draw(v View) {
	h.items = append(h.items[:0], v.Scene.Game...)
	if run := v.Session.Run(); run != nil && run.HasHitboxes() {
		h.items = camera.AppendHitboxes(h.items, v.Scene.Game, v.Hitboxes())
	} else {
		h.items = append(h.items, noHitboxesLabel())
	}
	v.Scene.Game = h.items
}

func noHitboxesLabel() scene.Item {
	const words = "These rules draw no hitboxes. Define hitboxes() to see some"
	label := scene.Label(words, ui.MiddleX, scene.Height*3/4, 22, scene.Mono, scene.Center, scene.Color(uint32(ui.Mint)))
	label.Outline = scene.Color(uint32(ui.Ink))
	return label
}
