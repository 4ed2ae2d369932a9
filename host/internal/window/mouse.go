package window

import (
	"image"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
	"windfall/host/internal/scene"
)

// mouseDelayAfterResize is how long the mouse's moves are ignored once the window's size has changed.
const mouseDelayAfterResize = 100 * time.Millisecond

// mouse turns what the mouse does into events. The system tells it of each click and each turn of the wheel.
type mouse struct {
	clicks []click
	// wheel is in notches. A touchpad gives fractions of one, so the remainder is kept.
	wheel float64
	held  []input.Key

	position         rl.Vector2
	windowSize       image.Point
	ignoreMovesUntil time.Time
}

type click struct {
	button   input.Key
	position rl.Vector2
}

// onPress must be called as the press arrives, while raylib still has the position that the mouse had then.
func (m *mouse) onPress(button input.Key) {
	if button <= input.MouseLast {
		m.clicks = append(m.clicks, click{button, rl.GetMousePosition()})
	}
}

func (m *mouse) onScroll(notches float64) { m.wheel += notches }

func (m *mouse) collect(events *input.Events) {
	// A window that appears or grows under a resting mouse is told that the mouse moved.
	if size := image.Pt(rl.GetScreenWidth(), rl.GetScreenHeight()); size != m.windowSize {
		m.windowSize = size
		m.ignoreMovesUntil = time.Now().Add(mouseDelayAfterResize)
	}
	position := rl.GetMousePosition()
	movedEarlier := events.Pointer.Active
	movedNow := position != m.position && time.Now().After(m.ignoreMovesUntil)
	m.position = position
	events.Pointer = m.pointerAt(position)
	events.Pointer.Active = movedEarlier || movedNow

	for _, c := range m.clicks {
		events.Pressed = append(events.Pressed, c.button)
		events.Clicks = append(events.Clicks, m.pointerAt(c.position))
	}
	m.clicks = nil

	notches := int(m.wheel)
	events.Wheel += notches
	m.wheel -= float64(notches)

	m.held = nil
	for button := input.MouseLeft; button <= input.MouseLast; button++ {
		if rl.IsMouseButtonDown(raylibButton(button)) {
			m.held = append(m.held, button)
		}
	}
}

func (m *mouse) pointerAt(position rl.Vector2) input.Pointer {
	x, y := scene.Letterbox(m.windowSize.X, m.windowSize.Y).ToField(position.X, position.Y)
	return input.PointerAt(float64(x), float64(y))
}

func raylibButton(button input.Key) rl.MouseButton { return rl.MouseButton(button - input.MouseLeft) }
