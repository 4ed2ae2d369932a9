package app

import (
	"math"
	"time"
)

const shakeTime = 300 * time.Millisecond

// shake moves the game's picture about for a moment. It runs on the wall clock,
// so it is smooth at any frame rate and dies away in a pause.
type shake struct {
	distance float32
	began    time.Time
}

// start does not let a weak shake cut a strong one short.
func (s *shake) start(distance float32, now time.Time) {
	if distance >= s.strength(now) {
		*s = shake{distance, now}
	}
}

func (s *shake) strength(now time.Time) float32 {
	shareLeft := max(1-now.Sub(s.began).Seconds()/shakeTime.Seconds(), 0)
	return s.distance * float32(shareLeft)
}

func (s *shake) offset(now time.Time) (x, y float32) {
	// The two rates, in radians a second, share no factor, so the path does not repeat.
	const acrossRate, downRate = 83, 59
	seconds, strength := now.Sub(s.began).Seconds(), s.strength(now)
	return strength * float32(math.Cos(seconds*acrossRate)), strength * float32(math.Sin(seconds*downRate)) / 2
}
