package input

import (
	"cmp"
	"slices"
)

// maxQueued bounds the presses that wait for a step.
const maxQueued = 128

// latch keeps one player's presses until steps take them. Frames and steps do not line up,
// so without it a frame with no step would lose a press, and a frame with
// eight would repeat it.
type latch struct {
	held       [maxControls]bool
	queued     []press
	pointer    Pointer
	stick, aim Stick
}

// press is one that waits for a step. Its pointer is active if it is a click.
type press struct {
	control Control
	at      Pointer
}

// feed stores the pointer, the sticks, and the keys that are bound to a control.
// With a second stick, the pointer stands in for that one, so only aiming takes over from it.
func (l *latch) feed(events Events, bindings *Bindings, hasAim bool) {
	if events.Pointer.Active {
		l.pointer = events.Pointer
	}
	l.stick, l.aim = events.Stick, Stick{}
	pointersStick := l.stick
	if hasAim {
		l.aim = events.Aim
		pointersStick = l.aim
	}
	if pointersStick != (Stick{}) {
		l.pointer.Active = false
	}
	for c := range maxControls {
		l.held[c] = slices.ContainsFunc(events.Held, func(key Key) bool { return bindings.Has(c, key) })
	}
	for key, at := range events.Presses() {
		for c := range maxControls {
			if !bindings.Has(c, key) {
				continue
			}
			if len(l.queued) < maxQueued {
				l.queued = append(l.queued, press{c, at})
			}
			if !c.IsButton() && c.IsAim() == hasAim {
				l.pointer.Active = false
			}
		}
	}
}

// renumber keeps the waiting presses with their buttons' names, when the rules have come to declare others.
func (l *latch) renumber(from, to Layout) {
	var kept []press
	for _, p := range l.queued {
		if p.control >= FirstDeclared {
			index := slices.Index(to.Names(), from.Names()[p.control-FirstDeclared])
			if index < 0 {
				continue
			}
			p.control = FirstDeclared + Control(index)
		}
		kept = append(kept, p)
	}
	l.queued = kept
}

// take returns the next step's input. A press counts as held for its step,
// even if the key is already up again.
func (l *latch) take() Player {
	pressed, click := l.takePresses()
	isHeld := func(c Control) bool { return l.held[c] || pressed[c] }
	player := Player{
		X:       cmp.Or(axis(isHeld(Left), isHeld(Right)), AxisOf(l.stick.X)),
		Y:       cmp.Or(axis(isHeld(Up), isHeld(Down)), AxisOf(l.stick.Y)),
		AimX:    cmp.Or(axis(isHeld(AimLeft), isHeld(AimRight)), AxisOf(l.aim.X)),
		AimY:    cmp.Or(axis(isHeld(AimUp), isHeld(AimDown)), AxisOf(l.aim.Y)),
		Pointer: l.pointer,
	}
	if click.Active {
		player.Pointer.X, player.Pointer.Y = click.X, click.Y
	}
	for c := Primary; c < maxControls; c++ {
		if isHeld(c) {
			player.Held |= c.bit()
		}
		if pressed[c] {
			player.Pressed |= c.bit()
		}
	}
	return player
}

// takePresses returns as many presses as one step can hold: one of each control, and clicks at one place.
func (l *latch) takePresses() (pressed [maxControls]bool, click Pointer) {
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
