package ui

import (
	"math"
	"slices"
	"time"

	"windfall/host/internal/input"
)

// Action is what a key or a movement means in a menu.
type Action int

const (
	None Action = iota
	Left
	Right
	Up
	Down
	// StepBack and StepOn are for a timeline. They repeat, as directions do.
	StepBack
	StepOn
	Confirm
	Back
	// Point is the pointer moving, and Drag its moving with the button down.
	Point
	Drag
	Click
	// ScrollUp and ScrollDown are a notch of the wheel.
	ScrollUp
	ScrollDown
)

// Gesture is one thing that the player did.
type Gesture struct {
	Action Action
	// Key is set if the gesture is a key going down, even one that means nothing.
	Key input.Key
	// X and Y are where the pointer is.
	X, Y float32
}

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 110 * time.Millisecond
	// A stick engages at one tilt and lets go at a lesser one, so it cannot chatter.
	stickEngages, stickLetsGo = 0.55, 0.35
)

// Navigator turns events into gestures.
type Navigator struct {
	stick Action
	// repeating is the direction that is held, and repeatAt when it comes again.
	repeating Action
	repeatAt  time.Time
}

// Read returns the gestures in some events, in order.
func (n *Navigator) Read(events input.Events, bindings input.Bindings, now time.Time) (gestures []Gesture) {
	add := func(action Action, key input.Key) {
		gestures = append(gestures, Gesture{action, key, float32(events.Pointer.X), float32(events.Pointer.Y)})
		if action >= Left && action <= StepOn {
			n.repeating, n.repeatAt = action, now.Add(repeatDelay)
		}
	}
	if events.Pointer.Active {
		if slices.Contains(events.Held, input.MouseLeft) && !slices.Contains(events.Pressed, input.MouseLeft) {
			add(Drag, 0)
		} else {
			add(Point, 0)
		}
	}
	for _, key := range events.Pressed {
		add(meaning(key, bindings), key)
	}
	for range events.Wheel {
		add(ScrollUp, 0)
	}
	for range -events.Wheel {
		add(ScrollDown, 0)
	}
	if before := n.stick; n.tilt(events.Stick) != before && n.stick != None {
		add(n.stick, 0)
	}

	isHeld := func(key input.Key) bool { return meaning(key, bindings) == n.repeating }
	if n.stick != n.repeating && !slices.ContainsFunc(events.Held, isHeld) {
		n.StopRepeating()
	} else if n.repeating != None && !now.Before(n.repeatAt) {
		add(n.repeating, 0)
		n.repeatAt = now.Add(repeatInterval)
	}
	return gestures
}

// StopRepeating keeps a direction that is already held from running through a new page.
func (n *Navigator) StopRepeating() { n.repeating = None }

func (n *Navigator) tilt(stick input.Stick) Action {
	along := [...]float64{None: math.Inf(-1), Left: -stick.X, Right: stick.X, Up: -stick.Y, Down: stick.Y}
	if along[n.stick] < stickLetsGo {
		n.stick = None
		if furthest := slices.Max(along[:]); furthest >= stickEngages {
			n.stick = Action(slices.Index(along[:], furthest))
		}
	}
	return n.stick
}

// meaning puts fixed keys before the player's own, so that no binding can lock them out of the menus.
func meaning(key input.Key, bindings input.Bindings) Action {
	switch key {
	case input.KeyLeft, input.PadLeft:
		return Left
	case input.KeyRight, input.PadRight:
		return Right
	case input.KeyUp, input.PadUp:
		return Up
	case input.KeyDown, input.PadDown:
		return Down
	case input.KeyEnter, input.KeyNumEnter, input.PadA:
		return Confirm
	case input.KeyEscape, input.PadB, input.PadStart, input.MouseRight:
		return Back
	case input.MouseLeft:
		return Click
	}
	for control, action := range [...]Action{input.Left: Left, input.Right: Right, input.Up: Up, input.Down: Down, input.Primary: Confirm} {
		if bindings.Has(input.Control(control), key) {
			return action
		}
	}
	switch key {
	case ',', input.PadLB:
		return StepBack
	case '.', input.PadRB:
		return StepOn
	}
	return None
}
