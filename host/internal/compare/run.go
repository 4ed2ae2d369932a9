package compare

import (
	"context"
	"math"
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/session"
	"windfall/host/internal/vm/script"
	"windfall/loop"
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

	// trueSeconds is the time that the frames so far were on screen.
	trueSeconds float64
	// drops are the corners of the graph of dropped seconds against true seconds.
	drops []point
	// firstJudders are those of the first frames that count.
	firstJudders []float64
	// judderSquares is the sum over judderCount frames.
	judderSquares float64
	judderCount   int
}

// player gives a session the reference's inputs, by the game's own clock.
type player struct {
	ref *reference
	// time is how far the steps so far have come, in ticks of the reference.
	time float64
	// tick is that of the reference's input which was given last.
	tick int
}

// input gives a step the input of its middle.
func (p *player) input(dt float64) input.Step {
	length := dt * session.StepsPerSecond
	from := p.tick
	p.tick = tickAt(p.time + length/2)
	p.time += length
	return p.ref.between(from, p.tick)
}

func play(ctx context.Context, program *script.Program, ref *reference, trace Trace, scheduler string, smooth bool) (Run, error) {
	run := Run{Trace: trace.Name, Scheduler: scheduler, TrueTimes: trace.Basis}
	player := player{ref: ref}
	s, err := session.New(session.Options{Scheduler: session.Scheduler(scheduler, smooth), Input: player.input})
	if err != nil {
		return run, err
	}
	if err := s.Start(program, ref.setup); err != nil {
		return run, err
	}
	hashIsDue := func() bool { return run.Hash == "" && player.time+rounding >= float64(ref.commonTick) }
	if hashIsDue() {
		run.takeHash(s, ref)
	}
	for i := 0; i < len(trace.Measured) && s.Playing() && ctx.Err() == nil; i++ {
		before := s.Stats()
		// The common tick may come in the middle of a frame, so the frame stops there.
		s.Advance(trace.Measured[i], hashIsDue)
		if hashIsDue() {
			run.takeHash(s, ref)
		}
		s.FinishFrame(nil)
		run.measureFrame(before, s.Stats(), trace.True[i])
	}
	if run.Hash == "" {
		run.takeHash(s, ref)
	}
	if s.Fault() != nil {
		return run, s.Fault()
	}

	stats := s.Stats()
	run.Finished = s.Progress().Finished
	run.Frames = stats.Frames
	run.Steps = stats.Steps
	run.Panics = stats.Panics
	run.ActiveSeconds = stats.Simulated.Seconds()
	run.DroppedSeconds = stats.Dropped.Seconds()
	if run.judderCount > 0 {
		seconds := math.Sqrt(run.judderSquares / float64(run.judderCount))
		run.JudderMS = new(math.Round(1e7*seconds) / 1e4) // This keeps four decimal places.
	}
	run.Counters, err = s.Run().Counters()
	return run, err
}

func (run *Run) takeHash(s *session.Session, ref *reference) {
	// The session keeps any fault that saving uncovers.
	s.UpdateHistory()
	checkpoint, _ := s.Run().Checkpoint()
	run.Hash = checkpoint.State.Hash()
	run.SameState = run.Hash == ref.hash
}

func (run *Run) measureFrame(before, after loop.Stats, onScreen time.Duration) {
	began := run.trueSeconds
	run.trueSeconds += onScreen.Seconds()
	run.LongestBurst = max(run.LongestBurst, after.Steps-before.Steps)
	if after.Dropped != before.Dropped {
		run.drops = append(run.drops, point{began, before.Dropped.Seconds()}, point{run.trueSeconds, after.Dropped.Seconds()})
	} else if began >= warmUp.Seconds() {
		shown := after.Simulated + after.Owed - before.Simulated - before.Owed
		judder := (shown - onScreen).Seconds()
		run.judderSquares += judder * judder
		run.judderCount++
		if run.judderCount <= judderFrames {
			run.firstJudders = append(run.firstJudders, judder)
		}
	}
}
