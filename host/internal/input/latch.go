package input

import (
	"cmp"
	"slices"
)

// maxQueued bounds the presses that wait for a step.
const maxQueued = 128

// Latch keeps presses until steps take them. Frames and steps do not line up,
// so without it a frame with no step would lose a press, and a frame with
// eight would repeat it.
type Latch struct {
	held    [Controls]bool
	queued  []press
	pointer Pointer
	stick   Stick
}

// press is one that waits for a step. Its pointer is active if it is a click.
type press struct {
	control Control
	at      Pointer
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
		l.held[c] = slices.ContainsFunc(events.Held, func(key Key) bool { return bindings.Has(c, key) })
	}
	for key, at := range events.Presses() {
		for c := range Controls {
			if bindings.Has(c, key) {
				l.press(c, at)
			}
		}
	}
}

func (l *Latch) press(c Control, at Pointer) {
	if len(l.queued) < maxQueued {
		l.queued = append(l.queued, press{c, at})
	}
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
func (l *Latch) DropPresses() { l.queued = nil }

// Take returns the next step's input. A press counts as held for its step,
// even if the key is already up again.
func (l *Latch) Take() Step {
	pressed, click := l.takePresses()
	var held [Controls]bool
	for c := range Controls {
		held[c] = l.held[c] || pressed[c]
	}
	pointer := l.pointer
	if click.Active {
		pointer.X, pointer.Y = click.X, click.Y
	}
	return Step{
		X:       cmp.Or(axis(held[Left], held[Right]), AxisOf(l.stick.X)),
		Y:       cmp.Or(axis(held[Up], held[Down]), AxisOf(l.stick.Y)),
		Pointer: pointer,
		Held:    Buttons{Primary: held[Primary], Secondary: held[Secondary]},
		Pressed: Buttons{Primary: pressed[Primary], Secondary: pressed[Secondary]},
	}
}

// takePresses returns as many presses as one step can hold: one of each control, and clicks at one place.
func (l *Latch) takePresses() (pressed [Controls]bool, click Pointer) {
	var later []press
	for _, p := range l.queued {
		isElsewhere := p.at.Active && click.Active && p.at != click
		if pressed[p.control] || isElsewhere {
			later = append(later, p)
			continue
		}
		pressed[p.control] = true
		if p.at.Active {
			click = p.at
		}
	}
	l.queued = later
	return pressed, click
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
