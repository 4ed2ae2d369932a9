package input

import (
	"iter"
	"math"
	"slices"
)

// Events is what happened at the window since it was last asked.
type Events struct {
	// Pressed has every key that went down, in order, and Held those still down.
	Pressed, Held []Key
	// Clicks has the mouse's position at each press of one of its buttons, in order.
	Clicks []Pointer
	// Typed has the characters that the keyboard's layout made of those keys, in order.
	Typed []rune
	// Pointer always has the mouse's position, but is active only if it moved.
	Pointer Pointer
	// Wheel is how many notches the mouse's wheel has turned, upwards.
	Wheel int
	// Stick and Aim are the left and the right stick that are tilted furthest, of all the Gamepads plugged in.
	Stick, Aim Stick
	Gamepads   int
	// The fields above take all gamepads for one. Pads and PadPresses tell them apart.
	Pads       []Pad
	PadPresses []PadPress
	// Dropped has the paths of the files that were dropped on the window.
	Dropped []string
	// Warnings says what is wrong with a device, once.
	Warnings []error
	// Away is set while another window has the focus, and WasAway if one had it at any time since the last events.
	Away, WasAway bool
	Close         bool
}

// Pad is how one gamepad stands.
type Pad struct {
	// ID is counted from 0, and stays the same while the pad is plugged in.
	ID         int
	Stick, Aim Stick
	Held       []Key
}

// PadPress is a button going down on the pad with an ID.
type PadPress struct {
	ID  int
	Key Key
}

// WithDeadZone returns the events with every stick taken beyond a dead zone.
func (e Events) WithDeadZone(deadZone float64) Events {
	e.Stick, e.Aim = e.Stick.beyond(deadZone), e.Aim.beyond(deadZone)
	e.Pads = slices.Clone(e.Pads)
	for i, pad := range e.Pads {
		e.Pads[i].Stick, e.Pads[i].Aim = pad.Stick.beyond(deadZone), pad.Aim.beyond(deadZone)
	}
	return e
}

// withPads returns the events as if only some of the gamepads were plugged in.
func (e Events) withPads(isWanted func(id int) bool) Events {
	isOnPad := func(key Key) bool { return key.Device() == Gamepad }
	e.Pressed, e.Held = without(e.Pressed, isOnPad), without(e.Held, isOnPad)
	e.Stick, e.Aim = Stick{}, Stick{}
	for _, pad := range e.Pads {
		if isWanted(pad.ID) {
			e.Held = append(e.Held, pad.Held...)
			e.Stick, e.Aim = e.Stick.OrFurther(pad.Stick), e.Aim.OrFurther(pad.Aim)
		}
	}
	for _, press := range e.PadPresses {
		if isWanted(press.ID) {
			e.Pressed = append(e.Pressed, press.Key)
		}
	}
	return e
}

// Presses yields each key that went down, with the mouse's position at the time.
// That pointer is active only for a click.
func (e Events) Presses() iter.Seq2[Key, Pointer] {
	return func(yield func(Key, Pointer) bool) {
		clicks := e.Clicks
		for _, key := range e.Pressed {
			at := Pointer{X: e.Pointer.X, Y: e.Pointer.Y}
			if key.Device() == Mouse && len(clicks) > 0 {
				at, clicks = clicks[0], clicks[1:]
			}
			if !yield(key, at) {
				return
			}
		}
	}
}

// Stick is a tilt, from -1 to 1 along each axis.
type Stick struct{ X, Y float64 }

// tilt returns how far the stick is from the middle.
func (s Stick) tilt() float64 { return math.Hypot(s.X, s.Y) }

// OrFurther returns whichever of two sticks is tilted further.
func (s Stick) OrFurther(other Stick) Stick {
	if other.tilt() > s.tilt() {
		return other
	}
	return s
}

// beyond ignores a round dead zone, and spreads the rest over the whole range,
// so that there is no jump at its edge.
func (s Stick) beyond(deadZone float64) Stick {
	// Many sticks never quite reach 1.
	const maxTilt = 0.95
	tilt := s.tilt()
	// The test is negated so that a NaN counts as no tilt.
	if !(tilt > deadZone) {
		return Stick{}
	}
	scale := min((tilt-deadZone)/(maxTilt-deadZone), 1) / min(tilt, 1)
	return Stick{s.X * scale, s.Y * scale}
}
