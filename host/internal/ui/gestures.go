package ui

import "windfall/host/internal/input"

// Action is what a key or a movement means in a menu.
type Action int

const (
	None Action = iota
	Left
	Right
	Up
	Down
	Confirm
	Back
	// Point is the pointer moving, and Drag its moving with the button down.
	Point
	Drag
	Click
	// ScrollUp and ScrollDown are a notch of the wheel.
	ScrollUp
	ScrollDown
	// Type is a character from the keyboard.
	Type
)

// IsDirection reports whether the action is Left, Right, Up or Down.
func (a Action) IsDirection() bool { return a >= Left && a <= Down }

// UsesPointer reports whether the action is meant for whatever is under the pointer.
func (a Action) UsesPointer() bool { return a >= Point && a <= ScrollDown }

// Keys returns the keys that always mean the action, whatever the player has bound.
func (a Action) Keys() []input.Key {
	switch a {
	case Left:
		return []input.Key{input.KeyLeft, input.PadLeft}
	case Right:
		return []input.Key{input.KeyRight, input.PadRight}
	case Up:
		return []input.Key{input.KeyUp, input.PadUp}
	case Down:
		return []input.Key{input.KeyDown, input.PadDown}
	case Confirm:
		return []input.Key{input.KeyEnter, input.KeyNumEnter, input.PadA}
	case Back:
		return []input.Key{input.KeyEscape, input.PadB, input.PadStart, input.MouseRight}
	case Click:
		return []input.Key{input.MouseLeft}
	}
	return nil
}

// Gesture is one thing that the player did.
type Gesture struct {
	Action Action
	// Key is set if the gesture is a key going down, even one that means nothing.
	Key input.Key
	// Repeat is set if it is not a new press, but a key or a stick that is still held.
	Repeat bool
	// IsControl is set for the stick, and for a key that is bound to one of the game's controls.
	IsControl bool
	// CtrlKey is set if the key came with Ctrl or Cmd. It is the key as the layout labels it, since shortcuts go by label.
	CtrlKey input.Key
	// Shift and CtrlOrAlt are set for a press or a move of the pointer that came with those keys.
	Shift, CtrlOrAlt bool
	// Char is what a Type gesture typed.
	Char rune
	// X and Y are where the pointer is.
	X, Y float32
}

// IsPress reports whether the gesture is a key or a button newly going down.
func (g Gesture) IsPress() bool { return g.Key != 0 && !g.Repeat }
