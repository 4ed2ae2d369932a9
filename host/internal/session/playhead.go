package session

import (
	"math"
	"time"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
)

// loopRest is how many ticks a loop lingers on its end, where what matters happens.
const loopRest = 24

// playhead moves through the history. Rewinding, scrubbing, looping and
// watching a replay differ only in its velocity.
type playhead struct {
	// position is in ticks. One that is not whole lies within the step to the next.
	position float64
	// velocity is in seconds of the run for each second, and negative backwards.
	velocity float64
	// behind is set while the run needs more frames to reach the position.
	behind bool
	// glimpse is the picture, if the run is not at the position.
	glimpse []scene.Item

	loop   *timeline.LoopRange
	rested float64
}

func (p *playhead) tick() int { return int(math.Ceil(p.position)) }

func (p *playhead) show(view *scene.Scene) {
	if p.glimpse != nil {
		view.Game = p.glimpse
	}
	view.Alpha = float32(1 - (float64(p.tick()) - p.position))
}

// HasHistory reports whether there is a run that can go back. The playhead needs one.
func (s *Session) HasHistory() bool { return s.run != nil && s.run.HasHistory() }

// InHistory reports whether the playhead has the run.
func (s *Session) InHistory() bool { return s.playhead != nil }

// Position returns the tick on show, with the fraction that the playhead has.
func (s *Session) Position() float64 {
	if s.playhead == nil {
		return float64(s.Progress().Tick)
	}
	return s.playhead.position
}

// Behind reports whether the run is still on its way to the playhead.
func (s *Session) Behind() bool { return s.playhead != nil && s.playhead.behind }

// Divergence returns where the run was first seen to differ from its history, or nil.
func (s *Session) Divergence() *timeline.Divergence { return s.run.Divergence() }

// leavePresent starts the playhead from what is on screen.
func (s *Session) leavePresent() *playhead {
	if s.playhead == nil {
		s.Commit()
		const stillThisTick = 1e-6
		position := float64(s.Progress().Tick-1) + max(float64(s.Scene().Alpha), stillThisTick)
		s.playhead, s.fault = &playhead{position: max(position, 0)}, nil
		s.settle()
	}
	return s.playhead
}

// Roll sets the playhead's velocity. The run stays in its history until PlayOn.
func (s *Session) Roll(velocity float64) {
	p := s.leavePresent()
	if p.velocity = velocity; velocity >= 0 && p.glimpse != nil {
		s.reach(nil)
	}
}

// Seek puts the playhead at a tick.
func (s *Session) Seek(tick int) {
	p := s.leavePresent()
	from, to := s.Span()
	p.position, p.rested, s.fault = float64(min(max(tick, from), to)), 0, nil
	s.reach(nil)
}

// Span returns the ticks that the playhead stays between.
func (s *Session) Span() (from, to int) {
	if s.playhead != nil && s.playhead.loop != nil {
		return s.playhead.loop.Span()
	}
	return 0, s.History().End().Tick
}

// StepOnce adds a step to the end of the history, and leaves the playhead on it.
func (s *Session) StepOnce() {
	p := s.leavePresent()
	if s.Land(); s.fault == nil && !s.Progress().Finished && !s.Ended() {
		s.History().AddNotes(replay.Slowed)
		s.step(s.nextStep(timeline.FixedDT))
		s.Commit()
		p.position = float64(s.Progress().Tick)
	}
}

// PlayOn gives the run back to the player where the playhead is. Its next step cuts off the rest.
func (s *Session) PlayOn() {
	s.Land()
	s.playhead = nil
	s.settle()
}

// Loop makes the playhead go round the steps before it, and reports whether there are any.
func (s *Session) Loop(steps int) bool {
	s.Commit()
	excerpt := s.run.LoopRange(int(math.Ceil(s.Position())), steps)
	if excerpt != nil {
		s.leavePresent().loop = excerpt
		s.Seek(0)
	}
	return excerpt != nil
}

// EndLoop lets the playhead out again.
func (s *Session) EndLoop() { s.playhead.loop = nil }

// Retake plays the loop's inputs under a program, over the next frames. AfterRetake hears how that went.
func (s *Session) Retake(program *script.Program) {
	if !s.playhead.loop.Shows(program) {
		s.playhead.loop.Resimulate(program)
	}
}

// Trails returns those of the loop's last two retakes.
func (s *Session) Trails() (latest, earlier timeline.Trails) { return s.playhead.loop.Trails() }

func (s *Session) travel(elapsed time.Duration) {
	p := s.playhead
	if p.loop != nil && s.workOnRetake() {
		return
	}
	switch {
	case s.fault != nil:
	case p.behind:
		s.reach(nil)
	case p.velocity != 0:
		s.move(elapsed.Seconds() * StepsPerSecond * p.velocity)
	}
}

func (s *Session) workOnRetake() (ended bool) {
	program, refusal := s.playhead.loop.Work()
	if program == nil {
		return false
	}
	if refusal == nil {
		s.Seek(0)
	}
	if s.options.AfterRetake != nil {
		s.options.AfterRetake(program, refusal)
	}
	return true
}

func (s *Session) move(ticks float64) {
	p := s.playhead
	from, to := s.Span()
	if p.loop != nil && p.position == float64(to) {
		if p.rested += ticks / p.velocity; p.rested >= loopRest {
			s.Seek(from)
		}
		return
	}
	p.position = min(max(p.position+ticks, float64(from)), float64(to))
	if p.loop != nil || p.velocity < 0 {
		s.reach(nil) // a loop runs on beside the editor, so it is silent too
	} else {
		s.reach(&s.out)
		s.deliver()
	}
}

// reach works for one slice towards the playhead, which stops at a fault.
func (s *Session) reach(out *rules.Output) {
	p := s.playhead
	var arrived bool
	if p.velocity < 0 && !s.inspected {
		var glimpse []scene.Item
		if glimpse, s.fault = s.run.CachedFrame(p.tick()); glimpse != nil {
			p.glimpse, arrived = glimpse, true
		}
	} else {
		p.glimpse = nil
		arrived, s.fault = s.run.Seek(p.tick(), out)
	}
	if p.behind = !arrived; s.fault != nil {
		p.position, p.behind, p.glimpse = float64(s.Progress().Tick), false, nil
	}
}

// Land brings the run itself to the playhead, if there is one, however long that takes.
func (s *Session) Land() {
	p := s.playhead
	if p == nil {
		return
	}
	velocity := p.velocity
	for p.velocity = 0; p.behind || p.glimpse != nil; {
		s.reach(nil)
	}
	p.velocity = velocity
}
