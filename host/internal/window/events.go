package window

import (
	"slices"
	"strings"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
)

// Poll returns what has happened since the last Poll. It may be called in the
// middle of a frame.
func (w *Window) Poll() input.Events {
	w.collectEvents()
	events := w.events
	w.events = input.Events{}
	events.Held = slices.Concat(w.keys, w.mouse.held, w.gamepads.held)
	w.rest.hadInput = w.rest.hadInput || hasInput(events)
	return events
}

// KeyName returns the letter or sign on a key in the user's layout, or "" if it has none.
func (w *Window) KeyName(key input.Key) string {
	if key <= input.KeySpace || key >= input.KeyEscape {
		return ""
	}
	return strings.ToUpper(rl.GetKeyName(int32(key)))
}

// Clipboard returns the text that was last copied, in any program, or "" if there is none.
func (w *Window) Clipboard() string { return rl.GetClipboardText() }

// collectEvents polls raylib and adds the result to w.events, because raylib's next poll forgets
// both the presses and a request to close.
func (w *Window) collectEvents() {
	rl.PollInputEvents()
	w.system.afterPoll()
	w.collectKeys()
	w.mouse.collect(&w.events)
	w.gamepads.collect(w.system.joysticks(), &w.events)

	// A window that the desktop never gave the focus has not lost it.
	focused := rl.IsWindowFocused()
	w.hadFocus = w.hadFocus || focused
	w.events.Away = w.hadFocus && !focused
	w.events.WasAway = w.events.WasAway || w.events.Away
	w.events.Close = w.events.Close || rl.WindowShouldClose()
	// LoadDroppedFiles panics if there are none.
	if rl.IsFileDropped() {
		w.events.Dropped = append(w.events.Dropped, rl.LoadDroppedFiles()...)
	}
	w.speaker.update()
}

func (w *Window) collectKeys() {
	w.emptyKeyQueues()
	w.keys = slices.DeleteFunc(w.keys, func(key input.Key) bool { return !w.system.isKeyDown(key) })
}

// emptyKeyQueues is also called before each key of a poll. raylib's queues hold 16, and would lose what is typed during a slow frame.
func (w *Window) emptyKeyQueues() {
	// IsKeyPressed would miss a tap that begins and ends between two polls.
	for key := input.Key(rl.GetKeyPressed()); key != 0; key = input.Key(rl.GetKeyPressed()) {
		w.events.Pressed = append(w.events.Pressed, key)
		if !slices.Contains(w.keys, key) {
			w.keys = append(w.keys, key)
		}
	}
	for char := rl.GetCharPressed(); char != 0; char = rl.GetCharPressed() {
		w.events.Typed = append(w.events.Typed, char)
	}
}
