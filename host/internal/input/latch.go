package input

import (
	"cmp"
	"slices"
)

// maxQueued bounds the presses of one control that wait for a step.
const maxQueued = 64

// Latch keeps presses until steps take them. Frames and steps do not line up,
// so without it a frame with no step would lose a press, and a frame with
// eight would repeat it.
type Latch struct {
	held    [Controls]bool
	queued  [Controls]int
	pointer Pointer
	stick   Stick
}

// Feed stores the pointer, the stick, and the keys that are bound to a control.
func (l *Latch) Feed(events Events, bindings Bindings) {
	if events.Pointer.Active {
		l.pointer = events.Pointer
	}
	l.stick = events.Stick
	if l.stick != (Stick{}) {
		l.DropPointer()
	}
	for c := range Controls {
		bound := func(key Key) bool { return bindings.Has(c, key) }
		l.held[c] = slices.ContainsFunc(events.Held, bound)
		for _, key := range events.Pressed {
			if bound(key) {
				l.press(c)
			}
		}
	}
}

func (l *Latch) press(c Control) {
	l.queued[c] = min(l.queued[c]+1, maxQueued)
	isDirection := c <= Down
	if isDirection {
		l.DropPointer()
	}
}

// Pointing reports whether the pointer is active.
func (l *Latch) Pointing() bool { return l.pointer.Active }

// DropPointer makes the pointer inactive until it moves.
func (l *Latch) DropPointer() { l.pointer.Active = false }

// DropPresses forgets presses that were not meant for the game.
func (l *Latch) DropPresses() { l.queued = [Controls]int{} }

// Take returns the next step's input. A press counts as held for its step,
// even if the key is already up again.
func (l *Latch) Take() Step {
	var pressed, held [Controls]bool
	for c := range Controls {
		pressed[c] = l.queued[c] > 0
		held[c] = l.held[c] || pressed[c]
		l.queued[c] = max(l.queued[c]-1, 0)
	}
	return Step{
		X:       cmp.Or(axis(held[Left], held[Right]), AxisOf(l.stick.X)),
		Y:       cmp.Or(axis(held[Up], held[Down]), AxisOf(l.stick.Y)),
		Pointer: l.pointer,
		Held:    Buttons{Primary: held[Primary], Secondary: held[Secondary]},
		Pressed: Buttons{Primary: pressed[Primary], Secondary: pressed[Secondary]},
	}
}

func axis(negative, positive bool) Axis {
	switch {
	case negative == positive:
		return 0
	case negative:
		return -fullTilt
	}
	return fullTilt
}
