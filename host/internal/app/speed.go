package app

import (
	"fmt"
	"math"
)

// A speed is 2 to the power of a level. Only a replay can go faster than normal.
const slowest, fastest = -3, 3

// speed is how fast a run or a replay goes. The zero value is normal speed, and can only be slowed.
type speed struct{ level, max int }

func (s *speed) rate() float64 { return math.Ldexp(1, s.level) }

func (s *speed) isNormal() bool { return s.level == 0 }

func (s *speed) change(by int) { s.level = min(max(s.level+by, slowest), s.max) }

// cycle lets one button reach every speed.
func (s *speed) cycle() {
	s.level--
	if s.level < slowest {
		s.level = s.max
	}
}

func (s *speed) String() string {
	if s.level < 0 {
		return fmt.Sprint("×1/", 1<<-s.level)
	}
	return fmt.Sprint("×", 1<<s.level)
}
