package sheet

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Direction is the order in which a tag's frames play, in Aseprite's words.
type Direction string

const (
	Forward         Direction = "forward"
	Reverse         Direction = "reverse"
	PingPong        Direction = "pingpong"
	PingPongReverse Direction = "pingpong_reverse"
)

// Tag is an animation.
type Tag struct {
	Name string `json:"name"`
	// From and To are its first and last frame. Aseprite writes every tag even if it
	// exports only some of the frames, so they may lie beyond the sheet.
	From      int       `json:"from"`
	To        int       `json:"to"`
	Direction Direction `json:"direction"`
	// Repeats is 0 for a loop. Each way of a ping-pong counts as one.
	Repeats int `json:"repeats,omitempty"`
}

func (t Tag) check() error {
	switch {
	case t.From > t.To:
		return errors.New("ends before it begins")
	case !slices.Contains([]Direction{Forward, Reverse, PingPong, PingPongReverse}, t.Direction):
		return fmt.Errorf("has the direction %.40q, which is none of forward, reverse, pingpong and pingpong_reverse", t.Direction)
	case t.Repeats < 0 || t.Repeats > maxRepeats:
		return fmt.Errorf("must repeat from 0 to %d times, but repeats %d times", maxRepeats, t.Repeats)
	}
	return nil
}

func (t Tag) startsBackwards() bool { return t.Direction == Reverse || t.Direction == PingPongReverse }

func (t Tag) turnsRound() bool {
	return t.From < t.To && (t.Direction == PingPong || t.Direction == PingPongReverse)
}

// Has reports whether the atlas has all of a tag's frames. Duration and FrameAt need that.
func (a *Atlas) Has(t Tag) bool { return t.From >= 0 && t.To < len(a.Frames) }

// Whole returns a tag that loops through every frame.
func (a *Atlas) Whole() Tag { return Tag{To: len(a.Frames) - 1, Direction: Forward} }

// timing is in milliseconds.
type timing struct {
	// pass plays each frame once. First and last are the frames with which the first pass begins and ends.
	pass, first, last int64
	// cycle is the time after which the animation is back at its beginning, and total that of all its repeats.
	cycle, total int64
}

func (a *Atlas) timingOf(t Tag) timing {
	m := timing{
		pass:  a.starts[t.To+1] - a.starts[t.From],
		first: int64(a.Frames[t.From].Milliseconds), last: int64(a.Frames[t.To].Milliseconds),
	}
	if t.startsBackwards() {
		m.first, m.last = m.last, m.first
	}
	repeats := int64(t.Repeats)
	m.cycle = m.pass
	m.total = repeats * m.pass
	if t.turnsRound() {
		// The frame at which a ping-pong turns is not shown twice.
		m.cycle = 2*m.pass - m.first - m.last
		m.total -= repeats/2*m.last + (repeats-1)/2*m.first
	}
	if repeats == 0 {
		m.total = m.cycle
	}
	return m
}

// Duration returns the seconds of all a tag's repeats, or of one round if it loops.
func (a *Atlas) Duration(t Tag) float64 { return float64(a.timingOf(t).total) / 1000 }

// FrameAt returns the frame that a tag shows after so many seconds. One that does not loop stays on its last frame.
func (a *Atlas) FrameAt(t Tag, seconds float64) int {
	// Six steps of 1/60 s add up to a little less than 0.1 s, and should still end a frame of 100 ms.
	const allowance = 1e-4
	const longest = 1 << 53
	// The conversion keeps a CPU from fusing the product and the sum, which would round differently.
	milliseconds := math.Floor(float64(seconds*1000) + allowance)
	elapsed := int64(min(max(milliseconds, -longest), longest))
	m := a.timingOf(t)
	if t.Repeats > 0 {
		elapsed = min(max(elapsed, 0), m.total-1)
	}
	elapsed = (elapsed%m.cycle + m.cycle) % m.cycle
	isBackwards := t.startsBackwards()
	if elapsed >= m.pass {
		elapsed += m.last - m.pass
		isBackwards = !isBackwards
	}
	if isBackwards {
		elapsed = m.pass - 1 - elapsed
	}
	next, _ := slices.BinarySearch(a.starts, a.starts[t.From]+elapsed+1)
	return next - 1
}
