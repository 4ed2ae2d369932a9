package window

import (
	"image"
	"slices"
	"strings"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
)

// maxGamepads is how many raylib has room for. They all act as one.
const maxGamepads = 4

// Poll returns what has happened since the last Poll. It may be called in the
// middle of a frame.
func (w *Window) Poll() input.Events {
	w.listen()
	events := w.events
	w.events = input.Events{}
	events.Held = slices.Concat(w.keys, w.buttons)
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

// listen keeps all that a poll of raylib's brings, because the next one forgets
// both the presses and a request to close.
func (w *Window) listen() {
	rl.PollInputEvents()
	w.collectKeys()
	down := append(w.readMouse(), w.readGamepads()...)
	for _, button := range down {
		if !slices.Contains(w.buttons, button) {
			w.events.Pressed = append(w.events.Pressed, button)
		}
	}
	w.buttons = down

	// A window that the desktop never gave the focus has not lost it.
	focused := rl.IsWindowFocused()
	w.hadFocus = w.hadFocus || focused
	w.events.Away = w.hadFocus && !focused
	w.events.WasAway = w.events.WasAway || w.events.Away
	w.events.Close = w.events.Close || rl.WindowShouldClose()
	if rl.IsFileDropped() { // or LoadDroppedFiles panics
		w.events.Dropped = append(w.events.Dropped, rl.LoadDroppedFiles()...)
	}
	w.speaker.feedMusic()
}

func (w *Window) collectKeys() {
	// IsKeyPressed would miss a tap that begins and ends between two polls.
	for key := input.Key(rl.GetKeyPressed()); key != 0; key = input.Key(rl.GetKeyPressed()) {
		w.events.Pressed = append(w.events.Pressed, key)
		if !slices.Contains(w.keys, key) {
			w.keys = append(w.keys, key)
		}
	}
	w.keys = slices.DeleteFunc(w.keys, func(key input.Key) bool { return !rl.IsKeyDown(int32(key)) })
	for char := rl.GetCharPressed(); char != 0; char = rl.GetCharPressed() {
		w.events.Typed = append(w.events.Typed, char)
	}
}

func (w *Window) readMouse() (down []input.Key) {
	// A window that appears or grows under a resting mouse is told that the mouse moved.
	if size := image.Pt(rl.GetScreenWidth(), rl.GetScreenHeight()); size != w.size {
		w.size, w.settledAt = size, time.Now().Add(100*time.Millisecond)
	}
	mouse := rl.GetMousePosition()
	moved := w.events.Pointer.Active || mouse != w.mouse && time.Now().After(w.settledAt)
	x, y := scene.Letterbox(w.size.X, w.size.Y).ToField(mouse.X, mouse.Y)
	w.mouse, w.events.Pointer = mouse, input.PointerAt(float64(x), float64(y))
	w.events.Pointer.Active = moved
	w.wheel += rl.GetMouseWheelMoveV().Y // a touchpad gives fractions
	w.events.Wheel, w.wheel = w.events.Wheel+int(w.wheel), w.wheel-float32(int(w.wheel))
	for button := input.MouseLeft; button <= input.MouseLast; button++ {
		if rl.IsMouseButtonDown(rl.MouseButton(button - input.MouseLeft)) {
			down = append(down, button)
		}
	}
	return down
}

func (w *Window) readGamepads() (down []input.Key) {
	w.events.Gamepads, w.events.Stick = 0, input.Stick{}
	for pad := range int32(maxGamepads) {
		if !rl.IsGamepadAvailable(pad) {
			continue
		}
		w.events.Gamepads++
		stick := input.Stick{
			X: float64(rl.GetGamepadAxisMovement(pad, rl.GamepadAxisLeftX)),
			Y: float64(rl.GetGamepadAxisMovement(pad, rl.GamepadAxisLeftY)),
		}
		if stick.Tilt() > w.events.Stick.Tilt() {
			w.events.Stick = stick
		}
		for button := input.PadUp; button <= input.PadRightStick; button++ {
			if rl.IsGamepadButtonDown(pad, int32(button-input.PadUp)+rl.GamepadButtonLeftFaceUp) && !slices.Contains(down, button) {
				down = append(down, button)
			}
		}
	}
	return down
}
