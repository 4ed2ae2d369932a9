package window

import (
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"windfall/host/internal/input"
)

// system is what raylib gets wrong or leaves out, and so has to be had from beneath it.
// Each kind embeds plainRaylib, and replaces what it can do better. See the files system_*.go.
type system interface {
	// afterPoll is called after each of raylib's polls.
	afterPoll()
	isKeyDown(input.Key) bool
	joysticks() []joystick
	// setFullscreen is called only for a change.
	setFullscreen(bool)
	// awaitDisplay comes before a frame is drawn. It calls poll now and then while it waits.
	awaitDisplay(poll func())
	// hasLostPicture reports whether the desktop has asked for the picture again, since the last beforeSwap.
	hasLostPicture() bool
	beforeSwap()
	// minFramePeriod caps a frame rate that follows the display.
	minFramePeriod() time.Duration
}

// raylibGamepads is how many joysticks raylib has room for.
const raylibGamepads = 4

// plainRaylib does as well as raylib alone can.
type plainRaylib struct {
	mouse *mouse
	// isMapped is set for each joystick that has shown a sign of a mapping since it was plugged in.
	isMapped [raylibGamepads]bool
}

// afterPoll sees only the last state: it misses a click that is already over, and all but the wheel's last notch.
func (r *plainRaylib) afterPoll() {
	for button := input.MouseLeft; button <= input.MouseLast; button++ {
		if rl.IsMouseButtonPressed(raylibButton(button)) {
			r.mouse.onPress(button)
		}
	}
	r.mouse.onScroll(float64(rl.GetMouseWheelMoveV().Y))
}

func (*plainRaylib) isKeyDown(key input.Key) bool { return rl.IsKeyDown(int32(key)) }

func (r *plainRaylib) joysticks() (found []joystick) {
	for pad := range int32(raylibGamepads) {
		if !rl.IsGamepadAvailable(pad) {
			r.isMapped[pad] = false
			continue
		}
		axis := func(axis int32) float64 { return float64(rl.GetGamepadAxisMovement(pad, axis)) }
		j := joystick{device: input.Joystick{Name: rl.GetGamepadName(pad)}, Pad: input.Pad{
			ID:    int(pad),
			Stick: input.Stick{X: axis(rl.GamepadAxisLeftX), Y: axis(rl.GamepadAxisLeftY)},
			Aim:   input.Stick{X: axis(rl.GamepadAxisRightX), Y: axis(rl.GamepadAxisRightY)},
		}}
		for button := input.PadUp; button <= input.PadRightStick; button++ {
			if rl.IsGamepadButtonDown(pad, int32(button-input.PadUp)+rl.GamepadButtonLeftFaceUp) {
				j.Held = append(j.Held, button)
			}
		}
		// raylib does not say whether there is a mapping. Without one, the stick reads exactly 0 and
		// the triggers -1. On Windows a real stick never reads 0, since its middle lies between two values.
		isBlank := j.Stick == input.Stick{} && axis(rl.GamepadAxisLeftTrigger) == -1 && axis(rl.GamepadAxisRightTrigger) == -1
		r.isMapped[pad] = r.isMapped[pad] || !isBlank || len(j.Held) > 0
		j.isMapped = r.isMapped[pad]
		found = append(found, j)
	}
	return found
}

func (*plainRaylib) setFullscreen(bool) { rl.ToggleBorderlessWindowed() }

// awaitDisplay leaves the waiting to the swap.
func (*plainRaylib) awaitDisplay(func()) {}

// hasLostPicture cannot be known from raylib, so every frame is drawn.
func (*plainRaylib) hasLostPicture() bool { return true }

func (*plainRaylib) beforeSwap() {}

// minFramePeriod is just under the display's. That limits the frame rate
// where a driver ignores vsync, and has no effect where vsync works.
func (*plainRaylib) minFramePeriod() time.Duration {
	if rate := rl.GetMonitorRefreshRate(rl.GetCurrentMonitor()); rate > 0 {
		return time.Second * 97 / 100 / time.Duration(rate)
	}
	return time.Second / 60
}
