// Package loop schedules a simulation in constant steps, whatever the frame
// rate, and says how far to interpolate between the last two when drawing.
//
// A Loop never reads a clock and never sleeps: the caller hands it the time,
// once a frame. It does not allocate, and is not safe for concurrent use.
package loop

import (
	"errors"
	"math"
	"time"
)

// Game is what a Loop drives. Its methods may start, stop, pause and resume
// the loop.
type Game interface {
	// Update advances the simulation by dt seconds.
	Update(dt float64)
	// Render is called once a frame, after that frame's updates.
	Render(Frame)
}

// Frame describes the frame being rendered.
type Frame struct {
	// Alpha is the fraction of a step that is owed, in [0, 1): draw at
	// previous + (current - previous) × Alpha. With a variable step it is 0
	// and there is nothing to interpolate: draw the current state.
	Alpha float64
	// Steps is the number of updates that this frame ran.
	Steps int
	// Elapsed is the frame's time after smoothing and clamping, and Measured before them.
	Elapsed, Measured time.Duration
}

// The accumulator counts nanoseconds × rate, so a step is exactly 10⁹ of its
// units at any rate, and no rounding error builds up.
const unitsPerStep = int64(time.Second)

// Loop is a fixed-step accumulator with bounded catch-up.
type Loop struct {
	config Config
	game   Game

	unitsPerNano int64
	// These three are in the accumulator's units. Clamp is the most that a frame
	// may add, owed is the accumulator, and headStart is what it is reset to.
	clamp, owed, headStart int64
	smoother               smoother

	speed           float64
	running, paused bool
	lastTime        time.Time
	hasLastTime     bool

	steps, frames, panics int
	simulated, dropped    timeSum
	fps                   fpsMeter
}

// New returns a stopped loop, or an error that names the field of config that
// is out of range.
func New(config Config, game Game) (*Loop, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	if game == nil {
		return nil, errors.New("loop: game is nil")
	}
	l := &Loop{config: config, game: game, speed: 1, unitsPerNano: int64(max(config.Rate, 1))}
	l.clamp = int64(config.MaxFrame) * l.unitsPerNano
	if l.clamp == 0 {
		l.clamp = int64(config.MaxSteps) * unitsPerStep
	}
	if config.Smooth {
		// Half a step each, so that together they keep the game within a step of the wall clock.
		l.headStart = unitsPerStep / 2
		l.smoother.maxDebt = time.Duration(unitsPerStep / 2 / l.unitsPerNano)
	}
	return l, nil
}

// Start runs a stopped loop, with no step owed and no previous timestamp.
// It does nothing to a loop that is already running.
func (l *Loop) Start() {
	if l.running {
		return
	}
	l.resetAccumulator()
	l.running = true
	l.paused = false
	l.hasLastTime = false
}

// Stop ends all updates and renders until Start, even in the middle of a frame.
func (l *Loop) Stop() { l.running = false }

// Pause ends updates at once, and drops any whole steps that are owed. Frames
// still render, with a frozen alpha, so nothing jumps on Resume.
func (l *Loop) Pause() {
	l.paused = true
	l.dropStepsBeyond(0)
}

// Resume continues after a pause. The time spent paused is not made up for.
func (l *Loop) Resume() {
	if l.paused {
		l.paused = false
		l.hasLastTime = false
	}
}

// SetSpeed slows the game down: from the next frame, only that share of the
// time counts, from 0 to 1. A fixed step keeps its length, and comes less often.
func (l *Loop) SetSpeed(speed float64) {
	if !math.IsNaN(speed) {
		l.speed = min(max(speed, 0), 1)
	}
}

// Running reports whether the loop was started and not stopped since.
func (l *Loop) Running() bool { return l.running }

// Paused reports whether the loop is paused, by Pause or by PauseOnBacklog.
func (l *Loop) Paused() bool { return l.paused }

// Tick runs the frame that begins at now. The first one after Start or Resume
// has nothing to measure from, so it only renders.
func (l *Loop) Tick(now time.Time) {
	last, hasLast := l.lastTime, l.hasLastTime
	l.lastTime = now
	l.hasLastTime = true
	if hasLast {
		l.Advance(now.Sub(last))
	} else {
		l.render(Frame{})
	}
}

// Advance runs one frame that took elapsed. A negative time counts as 0.
func (l *Loop) Advance(elapsed time.Duration) {
	if !l.running {
		return
	}
	frame := Frame{Measured: max(elapsed, 0)}
	smoothed := frame.Measured
	if l.config.Smooth {
		smoothed = l.smoother.smooth(frame.Measured)
	}
	// Clamping to whole nanoseconds first keeps the product from overflowing.
	clampRoundedUp := time.Duration((l.clamp + l.unitsPerNano - 1) / l.unitsPerNano)
	frame.Elapsed = min(smoothed, clampRoundedUp)
	l.fps.add(frame.Measured)
	if !l.paused {
		l.dropped.addDuration(smoothed - frame.Elapsed)
		scaled := l.accumulate(frame.Elapsed)
		if l.config.Rate == 0 {
			l.update(l.owed, scaled.Seconds())
			frame.Steps = 1
		} else {
			frame.Steps = l.catchUp()
		}
	}
	l.render(frame)
}

// Seconds converts a frame time for Advance. Negative and non-finite times
// count as 0.
func Seconds(seconds float64) time.Duration {
	nanos := math.Round(seconds * float64(time.Second))
	switch {
	case math.IsNaN(seconds) || math.IsInf(seconds, 0) || seconds < 0:
		return 0
	case nanos >= math.MaxInt64:
		return math.MaxInt64
	}
	return time.Duration(nanos)
}

// accumulate adds a frame's time at the present speed, and returns that time.
func (l *Loop) accumulate(elapsed time.Duration) time.Duration {
	scaled := elapsed - time.Duration(float64(elapsed)*(1-l.speed))
	units := int64(scaled) * l.unitsPerNano
	l.owed += units
	l.drop(max(units-l.clamp, 0))
	return scaled
}

// catchUp runs the steps that are owed, up to the cap.
func (l *Loop) catchUp() (steps int) {
	for l.owesStep() && steps < l.config.MaxSteps {
		l.update(unitsPerStep, 1/float64(l.config.Rate))
		steps++
	}
	if l.owesStep() {
		l.overload()
	}
	return steps
}

func (l *Loop) owesStep() bool { return l.running && l.owed >= unitsPerStep }

// update takes the time from the accumulator first, because the game may restart or pause the loop.
func (l *Loop) update(units int64, dt float64) {
	l.owed -= units
	l.simulated.addUnits(units, l.unitsPerNano)
	l.steps++
	l.game.Update(dt)
}

func (l *Loop) overload() {
	switch l.config.Overload {
	case DropBacklog:
		l.resetAccumulator()
	case PauseOnBacklog:
		l.Pause()
	case KeepBacklog:
		if l.owed/unitsPerStep <= int64(l.config.MaxBacklog) {
			return
		}
		l.dropStepsBeyond(int64(l.config.MaxBacklog))
	}
	l.panics++
}

func (l *Loop) resetAccumulator() {
	l.drop(max(l.owed-l.headStart, 0))
	l.owed = l.headStart
}

func (l *Loop) dropStepsBeyond(kept int64) {
	l.drop(max(l.owed/unitsPerStep-kept, 0) * unitsPerStep)
}

func (l *Loop) drop(units int64) {
	l.owed -= units
	l.dropped.addUnits(units, l.unitsPerNano)
}

func (l *Loop) render(frame Frame) {
	if !l.running {
		return
	}
	l.frames++
	frame.Alpha = float64(l.owed%unitsPerStep) / float64(unitsPerStep)
	l.game.Render(frame)
}
