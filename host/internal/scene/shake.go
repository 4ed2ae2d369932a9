package scene

import (
	"math"
	"time"
)

const shakeTime = 300 * time.Millisecond

// Shake moves the game's picture about for a moment. It runs on a clock and
// not on steps, so it is smooth at any frame rate and dies away in a pause.
type Shake struct {
	distance float32
	began    time.Time
}

// Start does not let a weak shake cut a strong one short.
func (s *Shake) Start(distance float32, now time.Time) {
	if distance >= s.strength(now) {
		*s = Shake{distance, now}
	}
}

func (s *Shake) strength(now time.Time) float32 {
	shareLeft := max(1-now.Sub(s.began).Seconds()/shakeTime.Seconds(), 0)
	return s.distance * float32(shareLeft)
}

// Offset returns how far the picture has moved at a time.
func (s *Shake) Offset(now time.Time) (x, y float32) {
	// The two rates, in radians a second, share no factor, so the path does not repeat.
	const acrossRate, downRate = 83, 59
	seconds, strength := now.Sub(s.began).Seconds(), s.strength(now)
	return strength * float32(math.Cos(seconds*acrossRate)), strength * float32(math.Sin(seconds*downRate)) / 2
}
