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

// mouseDelayAfterResize is how long the mouse's moves are ignored once the window's size has changed.
const mouseDelayAfterResize = 100 * time.Millisecond

// Poll returns what has happened since the last Poll. It may be called in the
// middle of a frame.
func (w *Window) Poll() input.Events {
	w.collectEvents()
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

// collectEvents polls raylib and adds the result to w.events, because raylib's next poll forgets
// both the presses and a request to close.
func (w *Window) collectEvents() {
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
	// LoadDroppedFiles panics if there are none.
	if rl.IsFileDropped() {
		w.events.Dropped = append(w.events.Dropped, rl.LoadDroppedFiles()...)
	}
	w.speaker.update()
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
		w.size = size
		w.ignoreMouseUntil = time.Now().Add(mouseDelayAfterResize)
	}
	mouse := rl.GetMousePosition()
	movedEarlier := w.events.Pointer.Active
	movedNow := mouse != w.mouse && time.Now().After(w.ignoreMouseUntil)
	x, y := scene.Letterbox(w.size.X, w.size.Y).ToField(mouse.X, mouse.Y)
	w.mouse = mouse
	w.events.Pointer = input.PointerAt(float64(x), float64(y))
	w.events.Pointer.Active = movedEarlier || movedNow

	// A touchpad gives fractions of a notch, so the remainder is kept for the next poll.
	w.wheel += rl.GetMouseWheelMoveV().Y
	notches := int(w.wheel)
	w.events.Wheel += notches
	w.wheel -= float32(notches)

	for button := input.MouseLeft; button <= input.MouseLast; button++ {
		if rl.IsMouseButtonDown(rl.MouseButton(button - input.MouseLeft)) {
			down = append(down, button)
		}
	}
	return down
}

func (w *Window) readGamepads() (down []input.Key) {
	w.events.Gamepads = 0
	w.events.Stick = input.Stick{}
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
			raylibButton := int32(button-input.PadUp) + rl.GamepadButtonLeftFaceUp
			if rl.IsGamepadButtonDown(pad, raylibButton) && !slices.Contains(down, button) {
				down = append(down, button)
			}
		}
	}
	return down
}
