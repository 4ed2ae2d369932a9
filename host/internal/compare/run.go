package compare

import (
	"context"
	"math"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/session"
	"windfall/host/internal/vm/script"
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
	// JudderMS is the RMS over the frames after the warm-up that dropped nothing, or nil if there are none.
	JudderMS *float64 `json:"judder_ms"`
	// TrueTimes says what the judder is measured against.
	TrueTimes Basis `json:"true_times"`
	// Hash is of the state at the common tick.
	Hash      string `json:"hash"`
	SameState bool   `json:"same_state"`

	// wall is the true time so far, and drops the corners of the dropped time against it, in seconds.
	wall  float64
	drops []point
	// firstJudders are those of the first frames that count.
	firstJudders     []float64
	squares, counted float64
}

func play(ctx context.Context, program *script.Program, ref *reference, trace Trace, scheduler string, smooth bool) (Run, error) {
	run, tick, now := Run{Trace: trace.Name, Scheduler: scheduler, TrueTimes: trace.Basis}, 0, time.Duration(0)
	var s *session.Session
	takeHash := func(isLast bool) {
		if run.Hash == "" && (ticksIn(now)+rounding >= float64(ref.commonTick) || isLast) {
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
	run.ActiveSeconds, run.DroppedSeconds = stats.Simulated.Seconds(), stats.Dropped.Seconds()
	if run.counted > 0 {
		run.JudderMS = new(math.Round(1e7*math.Sqrt(run.squares/run.counted)) / 1e4)
	}
	run.Counters, err = s.Counters()
	return run, err
}

func (run *Run) watchFrame(s *session.Session, measured, real time.Duration) {
	before := s.Stats()
	s.Advance(measured)
	after := s.Stats()
	began := run.wall
	run.wall, run.LongestBurst = began+real.Seconds(), max(run.LongestBurst, s.Frame().Steps)
	if after.Dropped != before.Dropped {
		run.drops = append(run.drops, point{began, before.Dropped.Seconds()}, point{run.wall, after.Dropped.Seconds()})
	} else if began >= warmUp.Seconds() {
		shown := after.Simulated + after.Owed - before.Simulated - before.Owed
		judder := (shown - real).Seconds()
		if run.squares, run.counted = run.squares+judder*judder, run.counted+1; run.counted <= judderFrames {
			run.firstJudders = append(run.firstJudders, judder)
		}
	}
}
