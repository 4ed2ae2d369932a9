package app

import (
	"math"
	"slices"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/session"
	"windfall/host/internal/ui"
)

// The speeds are powers of two.
const slowest, fastest = -3, 3

// deck is the controls of a session's playhead. The player's run has one, and so has a replay.
type deck struct {
	session *session.Session
	// open is set while the timeline has the keys.
	open bool
	// rolling is the playhead going forwards, and rewinding its key being held.
	rolling, rewinding bool
	looping            bool
	speed, topSpeed    int

	grip ui.Grip
	// stride is the last jump that a direction made, at strode.
	stride float64
	strode time.Time
}

// inUse reports whether the history is on show, and not the present.
func (d *deck) inUse() bool { return d.open || d.rewinding }

func (d *deck) rate() float64 { return math.Ldexp(1, d.speed) }

func (d *deck) changeSpeed(by int) { d.speed = min(max(d.speed+by, slowest), d.topSpeed) }

func (d *deck) steerSpeed(action ui.Action) {
	d.changeSpeed(map[ui.Action]int{ui.Up: 1, ui.Down: -1}[action])
}

// cycleSpeed lets one button reach every speed.
func (d *deck) cycleSpeed() {
	if d.speed--; d.speed < slowest {
		d.speed = d.topSpeed
	}
}

// drive must come before the session's frame.
func (d *deck) drive() {
	switch {
	case d.rewinding:
		d.session.Roll(-d.rate())
	case d.rolling:
		d.session.Roll(d.rate())
	case d.open:
		d.session.Roll(0)
	}
}

func (d *deck) tick() int { return int(math.Ceil(d.session.Position())) }

func (d *deck) atEnd() bool {
	_, end := d.session.Span()
	return d.session.Position() >= float64(end) || d.tick() == end && !d.rolling
}

// step stops the playhead, one tick on or back.
func (d *deck) step(direction int) {
	d.rolling = false
	d.session.Seek(d.tick() + direction)
}

// seekBy moves the playhead if a gesture asks for that, and reports whether it did.
func (d *deck) seekBy(g ui.Gesture, now time.Time) bool {
	from, to := d.session.Span()
	switch {
	case g.Action == ui.Left:
		d.session.Seek(d.tick() - d.nextStride(now))
	case g.Action == ui.Right:
		d.session.Seek(d.tick() + d.nextStride(now))
	case g.Key == input.KeyHome:
		d.session.Seek(from)
	case g.Key == input.KeyEnd:
		d.session.Seek(to)
	case g.Key == input.KeyPageUp, g.Key == input.KeyPageDown:
		d.session.Seek(d.nextMark(g.Key == input.KeyPageDown))
	default:
		return false
	}
	return true
}

// nextStride is a second, and grows while a direction is held, so that any run is crossed in a few seconds.
func (d *deck) nextStride(now time.Time) int {
	const heldWithin, growth, stridesAcross = 150 * time.Millisecond, 1.3, 25
	_, end := d.session.Span()
	if d.stride *= growth; now.Sub(d.strode) > heldWithin {
		d.stride = 0
	}
	d.stride, d.strode = max(min(d.stride, float64(end)/stridesAcross), session.StepsPerSecond), now
	return int(d.stride)
}

func (d *deck) nextMark(onwards bool) int {
	before, after := d.session.Span()
	for _, mark := range d.marks() {
		if mark.Tick < d.tick() {
			before = max(before, mark.Tick)
		} else if mark.Tick > d.tick() {
			after = min(after, mark.Tick)
		}
	}
	if onwards {
		return after
	}
	return before
}

func (d *deck) marks() (marks []ui.Mark) {
	history := d.session.History()
	for _, fault := range history.Faults {
		marks = append(marks, ui.Mark{Tick: fault.Tick, IsFault: true})
	}
	for _, edit := range history.Edits {
		marks = append(marks, ui.Mark{Tick: edit.Tick})
	}
	from, to := d.session.Span()
	return slices.DeleteFunc(marks, func(mark ui.Mark) bool { return mark.Tick < from || mark.Tick > to })
}
