package app

import (
	"windfall/host/internal/input"
	"windfall/host/internal/notice"
)

// devices is how the window's focus and the gamepads stand.
type devices struct {
	// away is set while another window has the focus.
	away     bool
	gamepads int
	padInUse bool

	// These are set only while the top screen first looks at the events that brought them.
	justLeft, unplugged bool
}

func (d *devices) update(events input.Events, notices *notice.List) {
	d.justLeft = events.WasAway && !d.away
	d.away = events.Away

	d.unplugged = events.Gamepads < d.gamepads
	if d.unplugged {
		notices.Add(notice.News, "Gamepad disconnected")
	} else if events.Gamepads > d.gamepads {
		notices.Add(notice.News, "Gamepad connected")
	}
	d.gamepads = events.Gamepads
	for _, warning := range events.Warnings {
		notices.Add(notice.Warning, warning.Error())
	}

	if events.Stick.OrFurther(events.Aim) != (input.Stick{}) {
		d.padInUse = true
	}
	if events.Pointer.Active || d.unplugged {
		d.padInUse = false
	}
	for _, key := range events.Pressed {
		d.padInUse = key.Device() == input.Gamepad
	}
}

func (d *devices) forgetChanges() {
	d.justLeft = false
	d.unplugged = false
}

func isMouseButton(key input.Key) bool { return key.Device() == input.Mouse }
