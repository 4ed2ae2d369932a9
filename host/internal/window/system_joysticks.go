//go:build !windows

package window

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"windfall/host/internal/input"
)

// joystickSlot keeps what was found out about a device that has no mapping, so that it is not asked at each poll.
type joystickSlot struct {
	device       input.Joystick
	mayBeGamepad bool
	// emptyUntil is when to look into a slot again that was found empty.
	emptyUntil time.Time
}

// emptySlotInterval is how late a gamepad may be noticed. Asking for all the slots at each poll is slow.
const emptySlotInterval = 100 * time.Millisecond

// joysticks reads all of GLFW's. raylib reads only the first four, and on Linux those may be any devices with an axis.
func (s *glfwSystem) joysticks() (found []joystick) {
	now := time.Now()
	for id := range int32(glfwJoysticks) {
		if now.Before(s.slots[id].emptyUntil) {
			continue
		}
		if s.glfw.joystickPresent(id) == 0 {
			s.slots[id] = joystickSlot{emptyUntil: now.Add(emptySlotInterval)}
			continue
		}
		var state glfwGamepadState
		if s.glfw.getGamepadState(id, &state) != 0 {
			found = append(found, state.joystick(int(id)))
			continue
		}
		device := s.describe(id)
		if s.slots[id].device != device {
			s.slots[id] = joystickSlot{device: device, mayBeGamepad: hasGamepadControls(device) && !isPointingDevice(device.Name)}
		}
		if s.slots[id].mayBeGamepad {
			found = append(found, joystick{device: device})
		}
	}
	return found
}

func (state *glfwGamepadState) joystick(id int) joystick {
	// These are in GLFW's order.
	buttons := [...]input.Key{
		input.PadA, input.PadB, input.PadX, input.PadY, input.PadLB, input.PadRB, input.PadBack, input.PadStart, input.PadGuide,
		input.PadLeftStick, input.PadRightStick, input.PadUp, input.PadRight, input.PadDown, input.PadLeft,
	}
	const leftX, leftY, rightX, rightY, leftTrigger, rightTrigger = 0, 1, 2, 3, 4, 5
	// A trigger goes from -1 to 1. One that the mapping leaves out reads 0.
	const pulled = 0.1

	j := joystick{isMapped: true, Pad: input.Pad{
		ID:    id,
		Stick: input.Stick{X: float64(state.axes[leftX]), Y: float64(state.axes[leftY])},
		Aim:   input.Stick{X: float64(state.axes[rightX]), Y: float64(state.axes[rightY])},
	}}
	for i, button := range buttons {
		if state.buttons[i] == glfwPress {
			j.Held = append(j.Held, button)
		}
	}
	if state.axes[leftTrigger] > pulled {
		j.Held = append(j.Held, input.PadLT)
	}
	if state.axes[rightTrigger] > pulled {
		j.Held = append(j.Held, input.PadRT)
	}
	return j
}

func (s *glfwSystem) describe(id int32) input.Joystick {
	var axes, buttons, hats int32
	s.glfw.getJoystickAxes(id, &axes)
	s.glfw.getJoystickButtons(id, &buttons)
	s.glfw.getJoystickHats(id, &hats)
	const buttonsPerHat = 4 // GLFW lists a hat's directions among the buttons too.
	return input.Joystick{
		Name: s.glfw.getJoystickName(id), ID: s.glfw.getJoystickGUID(id),
		Axes: int(axes), Buttons: int(buttons - buttonsPerHat*hats), Hats: int(hats),
	}
}

// hasGamepadControls rules out motion sensors and pedals, which have no buttons, and a keyboard's volume knob.
func hasGamepadControls(d input.Joystick) bool {
	return d.Buttons > 0 && (d.Axes >= 2 || d.Hats > 0)
}

// isPointingDevice reports whether Linux takes a device for a mouse, as it does a touchpad or a tablet.
func isPointingDevice(name string) bool {
	files, _ := filepath.Glob("/sys/class/input/mouse*/device/name") // The pattern is valid.
	return slices.ContainsFunc(files, func(file string) bool {
		content, err := os.ReadFile(file)
		return err == nil && strings.TrimSuffix(string(content), "\n") == name
	})
}
