package app

import (
	"slices"
	"testing"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
)

func TestABotPlaysOnWithoutTheFocus(t *testing.T) {
	for _, change := range []func(*Options){onTitle, func(o *Options) { o.Session.Bot = true }} {
		r := newRig(t, "function autoplay() end", change)
		r.pending.Away = true
		r.frame(50)
		if r.tick() != 3 {
			t.Errorf("at tick %d", r.tick())
		}
	}
}

func TestAGamepadCanComeAndGo(t *testing.T) {
	r := newRig(t, "function update() print(input.x) end")
	r.pending.Gamepads = 1
	for _, x := range []float64{0.19, -0.575, 0.96} {
		r.pending.Stick.X = x
		r.frame(17)
	}
	r.wantOverlay("Gamepad connected")
	r.pending = input.Events{}
	r.frame(100)
	r.wantOverlay("Gamepad disconnected", "Paused")

	r.choose("Settings", "Controls")
	r.mark("Stick dead zone", times(4, input.KeyLeft)...)
	r.pending = input.Events{Gamepads: 1, Stick: input.Stick{X: 0.19}}
	r.frame(0, times(3, input.PadB)...)
	r.frame(17)
	r.wantPrinted("0 -0.5 1 0.2")
}

func TestPromptsAndTheCursorFollowTheDeviceInUse(t *testing.T) {
	r := newRig(t, "")
	for _, c := range []struct {
		events input.Events
		want   []string
	}{
		{input.Events{Pointer: input.PointerAt(5, 5)}, []string{"the mouse", "the mouse", "Left click", "Right click", "←", "→", "↑", "↓"}},
		{input.Events{Stick: input.Stick{X: 1}}, []string{"the stick", "the stick", "Pad A", "Pad X", "Pad left", "Pad right", "Pad up", "Pad down"}},
		{input.Events{Pressed: []input.Key{'D'}}, []string{"← →", "↑ ↓", "Space", "Shift", "←", "→", "↑", "↓"}},
	} {
		r.pending = c.events
		r.Frame()
		if !slices.Equal(r.basicPrompts(), c.want) || r.window.HideCursor == c.events.Pointer.Active {
			t.Errorf("got %q and %+v, want %q", r.basicPrompts(), r.window, c.want)
		}
	}
}

// basicPrompts returns what game.binding shows for the controls that all rules have.
func (r *rig) basicPrompts() (names []string) {
	for binding := scene.BindingX; binding <= scene.BindingDown; binding++ {
		names = append(names, r.shown.Bindings.Spell(binding.StandIn()))
	}
	return names
}
