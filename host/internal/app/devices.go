package app

import (
	"windfall/host/internal/input"
)

// devices is what lasts of the window's events.
type devices struct {
	away     bool
	gamepads int
	padInUse bool
}

// watchDevices pauses when the player can no longer steer.
func (a *App) watchDevices(events input.Events) {
	d := &a.devices
	unplugged := events.Gamepads < d.gamepads
	if (events.Away || unplugged) && !a.options.Session.Bot {
		a.pause()
	}
	if d.away && !events.Away {
		a.deafen(doubleClickSpan, isMouseButton) // a click has brought the window forward
	}
	if unplugged {
		a.announce("Gamepad disconnected")
	} else if events.Gamepads > d.gamepads {
		a.announce("Gamepad connected")
	}

	d.away, d.gamepads = events.Away, events.Gamepads
	d.padInUse = (d.padInUse || events.Stick != input.Stick{}) && !events.Pointer.Active && !unplugged
	for _, key := range events.Pressed {
		d.padInUse = key.Device() == input.Gamepad
	}
}

func (a *App) deviceInUse() input.Device {
	switch {
	case a.devices.padInUse:
		return input.Gamepad
	case a.latch.Pointing():
		return input.Mouse
	}
	return input.Keyboard
}

func isMouseButton(key input.Key) bool { return key.Device() == input.Mouse }
