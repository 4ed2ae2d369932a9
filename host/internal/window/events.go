package window

import (
	"slices"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
)

// Poll returns what has happened since the last Poll. It may be called in the
// middle of a frame.
func (w *Window) Poll() input.Events {
	w.listen()
	events := w.events
	w.events = input.Events{}
	events.Held = w.held
	return events
}

func (w *Window) listen() {
	rl.PollInputEvents()
	w.collect()
}

// collect must follow each of raylib's polls, because the next one forgets
// both the presses and a request to close.
func (w *Window) collect() {
	// IsKeyPressed would miss a tap that begins and ends between two polls.
	for key := input.Key(rl.GetKeyPressed()); key != 0; key = input.Key(rl.GetKeyPressed()) {
		w.events.Pressed = append(w.events.Pressed, key)
		if !slices.Contains(w.held, key) {
			w.held = append(w.held, key)
		}
	}
	w.held = slices.DeleteFunc(w.held, func(key input.Key) bool { return !rl.IsKeyDown(int32(key)) })
	w.events.Close = w.events.Close || rl.WindowShouldClose()

	if mouse := rl.GetMousePosition(); mouse != w.mouse {
		w.mouse = mouse
		x, y := scene.Letterbox(rl.GetScreenWidth(), rl.GetScreenHeight()).ToField(mouse.X, mouse.Y)
		w.events.Pointer = input.PointerAt(float64(x), float64(y))
	}
}
