package ui

import (
	"math"
	"slices"
	"time"

	"windfall/host/internal/input"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 110 * time.Millisecond
	// A stick engages at one tilt and lets go at a lesser one, so it cannot chatter.
	stickEngages, stickLetsGo = 0.55, 0.35
)

// Navigator turns a window's events into gestures.
type Navigator struct {
	// KeyName returns what is printed on a key in the player's layout, or "".
	KeyName func(input.Key) string

	stick Action
	// heldBefore has the keys that were down at the end of the last events.
	heldBefore []input.Key
	// repeating comes again at repeatAt if it is still held. It is the zero value if nothing repeats.
	repeating Gesture
	repeatAt  time.Time
}

// Read returns the gestures in some events, in order.
func (n *Navigator) Read(events input.Events, bindings input.Bindings, now time.Time) []Gesture {
	var gestures []Gesture
	if events.Pointer.Active {
		gestures = append(gestures, pointerMove(events))
	}
	gestures = append(gestures, withTyping(n.presses(events, bindings), events.Typed)...)
	if isDraggedSinceClick(events) {
		gestures = append(gestures, Gesture{Action: Drag}.with(events.Held))
	}
	for range events.Wheel {
		gestures = append(gestures, Gesture{Action: ScrollUp})
	}
	for range -events.Wheel {
		gestures = append(gestures, Gesture{Action: ScrollDown})
	}
	if n.followStick(events.Stick) {
		gestures = append(gestures, Gesture{Action: n.stick, IsControl: true})
	}
	gestures = n.withRepeat(gestures, events.Held, now)
	for i, g := range gestures {
		// A click already has a position of its own.
		if g.Key.Device() != input.Mouse {
			gestures[i].X, gestures[i].Y = float32(events.Pointer.X), float32(events.Pointer.Y)
		}
	}
	n.heldBefore = events.Held
	return gestures
}

// Repeating returns the last press if it is still held, and otherwise the zero value.
func (n *Navigator) Repeating() Gesture { return n.repeating }

// StopRepeating keeps a key that is already held from running through a new page.
func (n *Navigator) StopRepeating() { n.repeating = Gesture{} }

func pointerMove(events input.Events) Gesture {
	if slices.Contains(events.Held, input.MouseLeft) && !slices.Contains(events.Pressed, input.MouseLeft) {
		return Gesture{Action: Drag}.with(events.Held)
	}
	return Gesture{Action: Point}.with(events.Held)
}

// with notes the modifiers among some keys that are down.
func (g Gesture) with(down []input.Key) Gesture {
	for _, key := range down {
		isShift := key == input.KeyLeftShift || key == input.KeyRightShift
		g.Shift = g.Shift || isShift
		g.CtrlOrAlt = g.CtrlOrAlt || (key.IsModifier() && !isShift)
	}
	return g
}

// isDraggedSinceClick reports whether the left button went down elsewhere in these events, and is still held.
func isDraggedSinceClick(events input.Events) (isDragged bool) {
	for key, at := range events.Presses() {
		if key == input.MouseLeft {
			isDragged = at.X != events.Pointer.X || at.Y != events.Pointer.Y
		}
	}
	return isDragged && slices.Contains(events.Held, input.MouseLeft)
}

// presses returns a gesture for each key that went down.
//
// The events do not say when a key went up. A modifier that is up by now is taken
// to have gone with one key: the next after it, or the first if it was held before.
func (n *Navigator) presses(events input.Events, bindings input.Bindings) (gestures []Gesture) {
	heldThroughout := slices.DeleteFunc(slices.Clone(events.Held), func(key input.Key) bool { return slices.Contains(events.Pressed, key) })
	modifiers := slices.DeleteFunc(slices.Concat(n.heldBefore, heldThroughout), func(key input.Key) bool { return !key.IsModifier() })
	for key, at := range events.Presses() {
		g := n.press(key, modifiers, bindings)
		g.X, g.Y = float32(at.X), float32(at.Y)
		gestures = append(gestures, g)
		if key.IsModifier() {
			modifiers = append(modifiers, key)
		} else {
			modifiers = slices.DeleteFunc(modifiers, func(key input.Key) bool { return !slices.Contains(events.Held, key) })
		}
	}
	return gestures
}

// press returns the gesture of a key that went down together with some modifiers.
func (n *Navigator) press(key input.Key, modifiers []input.Key, bindings input.Bindings) Gesture {
	isDown := func(keys ...input.Key) bool {
		return slices.ContainsFunc(keys, func(key input.Key) bool { return slices.Contains(modifiers, key) })
	}
	// A shortcut out of habit, such as Ctrl+S or Alt+Shift, is no control, unless the player plays with that modifier.
	isShortcut := slices.ContainsFunc(modifiers, func(modifier input.Key) bool {
		return modifier != input.KeyLeftShift && modifier != input.KeyRightShift && !bindings.HasKey(modifier)
	})
	if isShortcut {
		bindings = input.Bindings{}
	}
	g := Gesture{Action: meaning(key, bindings), Key: key, IsControl: bindings.HasKey(key)}.with(modifiers)
	hasCtrl := isDown(input.KeyLeftCtrl, input.KeyRightCtrl, input.KeyLeftSuper, input.KeyRightSuper)
	// Windows reports AltGr, which types characters, as Ctrl with Alt.
	hasAlt := isDown(input.KeyLeftAlt, input.KeyRightAlt)
	if hasCtrl && !hasAlt && key.Device() == input.Keyboard && !key.IsModifier() {
		g.CtrlKey = n.labelOf(key)
	}
	return g
}

// labelOf falls back to the key's place on a US keyboard, as other programs do for layouts such as Russian.
func (n *Navigator) labelOf(key input.Key) input.Key {
	if name := n.KeyName(key); len(name) == 1 {
		return input.Key(name[0])
	}
	return key
}

// withTyping puts typed characters among the presses, so that Backspace and Enter come in their turn.
// The window has the two in separate queues. Each key that types takes one character, and the last takes the rest.
func withTyping(presses []Gesture, typed []rune) (gestures []Gesture) {
	types := func(g Gesture) bool { return g.Key.Types() && g.CtrlKey == 0 }
	addTyped := func(count int) {
		for _, char := range typed[:count] {
			gestures = append(gestures, Gesture{Action: Type, Char: char})
		}
		typed = typed[count:]
	}
	for i, press := range presses {
		if !slices.ContainsFunc(presses[i:], types) {
			addTyped(len(typed))
		}
		gestures = append(gestures, press)
		if types(press) {
			addTyped(min(1, len(typed)))
		}
	}
	addTyped(len(typed))
	return gestures
}

// withRepeat adds the last press again, if it has been held for long enough.
func (n *Navigator) withRepeat(gestures []Gesture, held []input.Key, now time.Time) []Gesture {
	for _, g := range gestures {
		if canRepeat(g) {
			n.repeating = g
			n.repeatAt = now.Add(repeatDelay)
		}
	}
	stickIsHeld := n.repeating.Key == 0 && n.stick != None && n.stick == n.repeating.Action
	if !stickIsHeld && !slices.Contains(held, n.repeating.Key) {
		n.StopRepeating()
		return gestures
	}
	if now.Before(n.repeatAt) {
		return gestures
	}
	n.repeatAt = now.Add(repeatInterval)
	repeat := n.repeating
	repeat.Repeat = true
	if !repeat.Action.IsDirection() {
		// Holding Enter or Esc must not choose or go back again and again.
		repeat.Action = None
	}
	return append(gestures, repeat)
}

func canRepeat(g Gesture) bool {
	return g.Action.IsDirection() || (g.Key != 0 && g.Key.Device() != input.Mouse && !g.Key.IsModifier())
}

// followStick reports whether the stick has been pushed in a new direction.
func (n *Navigator) followStick(stick input.Stick) bool {
	tilts := [...]float64{None: math.Inf(-1), Left: -stick.X, Right: stick.X, Up: -stick.Y, Down: stick.Y}
	if tilts[n.stick] >= stickLetsGo {
		return false
	}
	n.stick = None
	if furthest := slices.Max(tilts[:]); furthest >= stickEngages {
		n.stick = Action(slices.Index(tilts[:], furthest))
	}
	return n.stick != None
}

// meaning puts fixed keys before the player's own, so that no binding can lock them out of the menus.
func meaning(key input.Key, bindings input.Bindings) Action {
	for action := range Type {
		if slices.Contains(action.Keys(), key) {
			return action
		}
	}
	actions := [...]Action{input.Left: Left, input.Right: Right, input.Up: Up, input.Down: Down, input.Primary: Confirm}
	for control, action := range actions {
		if bindings.Has(input.Control(control), key) {
			return action
		}
	}
	return None
}
