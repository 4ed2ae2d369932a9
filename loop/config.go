package loop

import (
	"errors"
	"fmt"
	"time"
)

// Overload says what happens when a whole step is still owed after the last
// step that a frame may run.
type Overload int

const (
	// DropBacklog zeroes the accumulator and counts a panic.
	DropBacklog Overload = iota
	// KeepBacklog works the debt off in later frames. Steps beyond
	// Config.MaxBacklog are dropped, which counts a panic.
	KeepBacklog
	// PauseOnBacklog counts a panic and pauses the loop until Resume.
	PauseOnBacklog
)

// Config describes a scheduler. Start from [Fixed], [Capped] or [Variable].
type Config struct {
	// Rate is the number of steps in a second, at most 10,000.
	// Zero means one update a frame, as long as the frame.
	Rate int
	// MaxFrame clamps the time that one frame may add, and is at most an hour.
	// Zero means exactly MaxSteps steps, which a Duration cannot express.
	MaxFrame time.Duration
	// MaxSteps caps the steps of one frame.
	MaxSteps int
	// Overload is the policy for what is still owed after MaxSteps steps.
	Overload Overload
	// MaxBacklog is the number of whole steps that KeepBacklog may owe.
	MaxBacklog int
	// Smooth takes the noise out of frame times that fit a display's refresh
	// grid, whose rate it finds by itself. It also keeps the accumulator away
	// from the edge of a step, where frames would run 0 and 2 steps by turns:
	// Start and DropBacklog leave it half full. It needs a Rate.
	Smooth bool
}

// Fixed steps 60 times a second, clamps a frame to 0.25 s, runs at most 8
// steps in it and drops what is still owed after that.
func Fixed() Config {
	return Config{Rate: 60, MaxFrame: time.Second / 4, MaxSteps: 8}
}

// Capped steps 60 times a second and clamps a frame to 5 steps, so it never
// has a backlog and keeps the fraction of a step through a stall.
func Capped() Config {
	return Config{Rate: 60, MaxSteps: 5}
}

// Variable runs one update a frame, with the frame's time clamped to 0.25 s.
// Its results depend on the frame rate: it is a baseline to compare with.
func Variable() Config {
	return Config{MaxFrame: time.Second / 4, MaxSteps: 1}
}

// These bounds keep nanoseconds × rate far inside an int64.
const (
	maxRate      = 10_000
	maxStepCount = 1_000_000
	maxClamp     = time.Hour
)

func (c Config) check() error {
	switch {
	case c.Rate < 0 || c.Rate > maxRate:
		return fmt.Errorf("loop: Rate is %d, want 0 to %d", c.Rate, maxRate)
	case c.MaxFrame < 0 || c.MaxFrame > maxClamp:
		return fmt.Errorf("loop: MaxFrame is %v, want 0 to %v", c.MaxFrame, maxClamp)
	case c.Rate == 0 && c.MaxFrame == 0:
		return errors.New("loop: Rate and MaxFrame are both 0; a variable step needs a MaxFrame")
	case c.Rate == 0 && c.Smooth:
		return errors.New("loop: Smooth is set, but a variable step has no accumulator to smooth for")
	case c.MaxSteps < 1 || c.MaxSteps > maxStepCount:
		return fmt.Errorf("loop: MaxSteps is %d, want 1 to %d", c.MaxSteps, maxStepCount)
	case c.Overload < DropBacklog || c.Overload > PauseOnBacklog:
		return fmt.Errorf("loop: Overload is %d, which is no policy", c.Overload)
	case c.Overload == KeepBacklog && (c.MaxBacklog < 1 || c.MaxBacklog > maxStepCount):
		return fmt.Errorf("loop: MaxBacklog is %d, want 1 to %d with KeepBacklog", c.MaxBacklog, maxStepCount)
	case c.Overload != KeepBacklog && c.MaxBacklog != 0:
		return fmt.Errorf("loop: MaxBacklog is %d, but only KeepBacklog uses it", c.MaxBacklog)
	}
	return nil
}
