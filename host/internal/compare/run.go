package compare

import (
	"context"
	"math"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/session"
	"windfall/host/internal/vm"
)

// warmUp is left out of the judder. In it, smoothing finds the rate.
const warmUp = time.Second

// Run is one scheduler on one trace, up to the end of the trace or of the game.
type Run struct {
	Trace     string             `json:"trace"`
	Scheduler string             `json:"scheduler"`
	Counters  map[string]float64 `json:"counters"`
	Finished  bool               `json:"finished"`
	Frames    int                `json:"frames"`
	Steps     int                `json:"steps"`
	// ActiveSeconds is the time that the rules were given, and DroppedSeconds what the scheduler gave up.
	ActiveSeconds  float64 `json:"active_seconds"`
	DroppedSeconds float64 `json:"dropped_seconds"`
	Panics         int     `json:"panics"`
	// LongestBurst is the most steps in one frame.
	LongestBurst int `json:"longest_burst"`
	// JudderMS is the RMS of the samples' errors, or nil if none counts.
	JudderMS *float64 `json:"judder_ms"`
	// Hash is of the state at the common tick.
	Hash      string `json:"hash"`
	SameState bool   `json:"same_state"`

	samples []sample
}

// sample is a frame, in seconds.
type sample struct {
	// wall is the true time at its end, and dropped all that was given up by then.
	wall, dropped float64
	// judder is the motion that it showed less its true length. It counts after the warm-up, if the frame dropped nothing.
	judder float64
	counts bool
}

func play(ctx context.Context, program *vm.Program, ref *reference, trace Trace, scheduler string, smooth bool) (Run, error) {
	run, tick, now := Run{Trace: trace.Name, Scheduler: scheduler}, 0, time.Duration(0)
	var s *session.Session
	takeHash := func(isLast bool) {
		if run.Hash == "" && (tickAt(now) >= ref.commonTick || isLast) {
			run.Hash = s.Hash()
			run.SameState = run.Hash == ref.hash
		}
	}
	s, err := session.New(session.Options{
		Scheduler: session.Scheduler(scheduler, smooth),
		Input: func() input.Step {
			// A step gets the input of its middle. The scheduler has counted its time already.
			from, began := tick, now
			now = s.Stats().Simulated
			tick = tickAt((began + now) / 2)
			return ref.between(from, tick)
		},
		AfterStep: func() { takeHash(false) },
	})
	if err == nil {
		err = s.Start(program, ref.setup)
	}
	if err != nil {
		return run, err
	}
	takeHash(false)
	for i := 0; i < len(trace.Measured) && s.Playing() && ctx.Err() == nil; i++ {
		run.watchFrame(s, trace.Measured[i], trace.True[i])
	}
	if takeHash(true); s.Fault() != nil {
		return run, s.Fault()
	}
	stats := s.Stats()
	run.Finished, run.Frames, run.Steps, run.Panics = s.Progress().Finished, stats.Frames, stats.Steps, stats.Panics
	run.ActiveSeconds, run.DroppedSeconds, run.JudderMS = stats.Simulated.Seconds(), stats.Dropped.Seconds(), judderOf(run.samples)
	run.Counters, err = s.Counters()
	return run, err
}

func (run *Run) watchFrame(s *session.Session, measured, real time.Duration) {
	before := s.Stats()
	s.Advance(measured)
	after := s.Stats()
	shown := after.Simulated + after.Owed - before.Simulated - before.Owed
	frame := sample{wall: real.Seconds(), dropped: after.Dropped.Seconds(), judder: (shown - real).Seconds()}
	if n := len(run.samples); n > 0 {
		frame.wall += run.samples[n-1].wall
		frame.counts = run.samples[n-1].wall >= warmUp.Seconds() && after.Dropped == before.Dropped
	}
	run.samples, run.LongestBurst = append(run.samples, frame), max(run.LongestBurst, s.Frame().Steps)
}

func judderOf(samples []sample) *float64 {
	var squares, count float64
	for _, frame := range samples {
		if frame.counts {
			squares, count = squares+frame.judder*frame.judder, count+1
		}
	}
	if count == 0 {
		return nil
	}
	return new(math.Round(1e7*math.Sqrt(squares/count)) / 1e4)
}
