// Package session puts a run under a scheduler. The window and the headless
// commands both drive a Session, so they cannot differ in how a game runs.
package session

import (
	"time"

	"windfall/host/internal/input"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/scene"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
	"windfall/loop"
)

// StepsPerSecond is the rate of the fixed schedulers.
const StepsPerSecond = timeline.StepsPerSecond

// Scheduler returns the one that is called fixed, capped or variable. The last is never smoothed.
func Scheduler(name string, smooth bool) loop.Config {
	config := map[string]loop.Config{"fixed": loop.Fixed(), "capped": loop.Capped(), "variable": loop.Variable()}[name]
	config.Smooth = smooth && config.Rate != 0
	return config
}

// Options say how runs are played and who hears of them. Any function may be nil.
type Options struct {
	Scheduler loop.Config
	// Bot takes the input from the scripts' autoplay() and not from Input.
	Bot bool
	// MaxSteps, if not nil, ends the session after that many steps, or with the run.
	MaxSteps *int
	// KeepHistory lets runs go back in time and be recorded, if the step is fixed.
	KeepHistory bool

	Input func() input.Step
	Print func(line string)
	Play  func(scene.Sound)
	Shake func(distance float32)
	// Warn hears, once for each version of the scripts, of a mistake that does not stop them.
	Warn func(error)
	// AfterStep is called between the steps of a frame, and may use the session.
	AfterStep  func()
	AfterFrame func(loop.Frame)
	// AfterRetake hears whether a program took over the loop, and may use the session.
	AfterRetake func(program *script.Program, refusal error)
}

// Session is a scheduler and the run that it steps, if one has started.
type Session struct {
	options Options
	loop    *loop.Loop
	run     *timeline.Run
	// demo is set while the run plays by itself.
	demo   bool
	fault  error
	frame  loop.Frame
	steps  int
	paused bool
	out    rules.Output
	// playhead is set while the history is on show, and the rules take no input.
	playhead *playhead

	inspected bool
	warnings  warnings
}

// New returns a session that has no run yet.
func New(options Options) (*Session, error) {
	s := &Session{options: options}
	var err error
	if s.loop, err = loop.New(options.Scheduler, scheduled{s}); err != nil {
		return nil, err
	}
	s.loop.Start()
	s.settle()
	return s, nil
}

// Start begins a new run. If that fails, the current one is untouched.
func (s *Session) Start(program *script.Program, setup rules.Setup) error {
	return s.start(program, setup, false)
}

// StartDemo is Start for a run that makes no sound, and takes its input from
// the scripts' autoplay() if they have one.
func (s *Session) StartDemo(program *script.Program, setup rules.Setup) error {
	return s.start(program, setup, true)
}

func (s *Session) start(program *script.Program, setup rules.Setup, demo bool) error {
	defer s.deliver()
	keep := s.options.KeepHistory && s.options.Scheduler.Rate == StepsPerSecond && !demo
	run, err := timeline.Start(program, setup, keep, &s.out)
	if err == nil {
		s.replace(run, demo)
	}
	s.warnOfDoubts(program, &s.out, err)
	return err
}

// Open takes up a history at a tick, with the playhead standing there. If that
// fails, the current run is untouched.
func (s *Session) Open(history *replay.History, tick int) error {
	run, err := timeline.Open(history, tick)
	if err == nil {
		s.replace(run, false)
		s.Seek(tick)
	}
	return err
}

func (s *Session) replace(run *timeline.Run, demo bool) {
	s.Commit()
	s.run, s.demo, s.fault, s.paused, s.playhead = run, demo, nil, false, nil
	if s.loop.Running() { // a stopped session stays stopped
		s.loop.Stop()
		s.loop.Start()
	}
	s.settle()
}

// Commit brings the history up to the latest step. Saving that step may uncover a fault.
func (s *Session) Commit() {
	if s.run == nil {
		return
	}
	if _, fault := s.run.Checkpoint(); fault != nil {
		s.fault = fault
		s.settle()
	}
}

// Reload swaps the running rules, or returns why it cannot. It does not touch
// the scheduler. After a fault it runs the step that failed, which the
// scheduler has already paid for, and the run goes on.
func (s *Session) Reload(program *script.Program) error {
	defer s.settle()
	s.Land()
	s.Commit() // its fault stands if the new rules are refused
	var out rules.Output
	err := s.run.Reload(program, s.botPlays(), &out)
	if s.warnOfDoubts(program, &out, err); err != nil {
		return err
	}
	owesStep := s.fault != nil && s.playhead == nil && !s.Progress().Finished
	s.out, s.fault = out, nil
	s.deliver()
	if owesStep {
		s.step(s.run.TrialStep())
	}
	return nil
}

// Tick runs the frame that begins at now.
func (s *Session) Tick(now time.Time) { s.loop.Tick(now) }

// Advance runs a frame that took elapsed.
func (s *Session) Advance(elapsed time.Duration) { s.loop.Advance(elapsed) }

// SetPaused pauses or resumes. A fault or a finished run stays still regardless.
func (s *Session) SetPaused(paused bool) {
	if paused && !s.paused {
		s.Commit()
	}
	s.paused = paused
	s.settle()
}

// SetSpeed sets the share of wall time that the game gets.
func (s *Session) SetSpeed(speed float64) { s.loop.SetSpeed(speed) }

// Stop ends the session at once, even in the middle of a frame.
func (s *Session) Stop() { s.loop.Stop() }

// Paused reports whether SetPaused is in force.
func (s *Session) Paused() bool { return s.paused }

// Playing reports whether the next frame may run steps.
func (s *Session) Playing() bool { return s.loop.Running() && !s.loop.Paused() }

// Ended reports whether the session was stopped or has reached MaxSteps.
func (s *Session) Ended() bool {
	limit := s.options.MaxSteps
	return !s.loop.Running() || (limit != nil && s.run != nil && (s.steps >= *limit || s.Progress().Finished))
}

// Started reports whether there is a run.
func (s *Session) Started() bool { return s.run != nil }

// Fault returns the fault that the run is waiting on, or nil.
func (s *Session) Fault() error { return s.fault }

// Progress returns how far the run has come.
func (s *Session) Progress() rules.Progress {
	if s.run == nil {
		return rules.Progress{}
	}
	return s.run.Progress()
}

// Setup returns the mode and the seed of a started run.
func (s *Session) Setup() rules.Setup { return s.run.Rules().Setup() }

// Program returns the scripts in force in a started run.
func (s *Session) Program() *script.Program { return s.run.Rules().Program() }

// History returns that of a started run.
func (s *Session) History() *replay.History { return s.run.History() }

// Declared returns what the running rules declared, or nothing if there are none.
func (s *Session) Declared() rules.Declaration {
	if s.run == nil {
		return rules.Declaration{}
	}
	return s.run.Rules().Declared()
}

// Frame returns the latest frame.
func (s *Session) Frame() loop.Frame { return s.frame }

// Stats returns the scheduler's totals.
func (s *Session) Stats() loop.Stats { return s.loop.Stats() }

// Scene returns the game as the latest frame should show it.
func (s *Session) Scene() scene.Scene {
	if s.run == nil {
		return scene.Scene{}
	}
	view := scene.Scene{Game: s.run.Items(), Alpha: float32(s.frame.Alpha)}
	if s.playhead != nil {
		s.playhead.show(&view)
	} else if s.options.Scheduler.Rate == 0 || s.fault != nil || s.Progress().Finished {
		view.Alpha = 1 // there is no next step to head for
	}
	return view
}

// scheduled keeps the loop's callbacks out of Session's own methods.
type scheduled struct{ *Session }

func (s scheduled) Update(dt float64) {
	s.step(s.nextStep(dt))
	s.settle()
	if s.options.AfterStep != nil {
		s.options.AfterStep()
	}
}

func (s scheduled) Render(frame loop.Frame) {
	s.frame = frame
	if s.playhead != nil {
		s.travel(frame.Elapsed)
	}
	if s.options.AfterFrame != nil {
		s.options.AfterFrame(frame)
	}
}

func (s *Session) nextStep(dt float64) timeline.Step {
	step := timeline.Step{DT: dt}
	if s.options.Input != nil && !s.demo {
		step.Input = s.options.Input()
	}
	return step
}

func (s *Session) step(step timeline.Step) {
	defer s.deliver()
	if s.botPlays() {
		if step.Input, s.fault = s.run.Autoplay(&s.out); s.fault != nil {
			return
		}
	}
	if s.fault = s.run.Step(step, &s.out); s.fault == nil {
		s.steps++
	}
}

func (s *Session) botPlays() bool { return s.options.Bot || s.demo && s.run.HasAutoplay() }

// settle pauses the scheduler exactly when there is a reason not to step.
func (s *Session) settle() {
	if s.run == nil || s.paused || s.playhead != nil || s.fault != nil || s.Progress().Finished || s.Ended() {
		s.loop.Pause()
	} else {
		s.loop.Resume()
	}
}

func (s *Session) deliver() {
	for _, line := range s.out.Lines {
		if s.options.Print != nil {
			s.options.Print(line)
		}
	}
	for _, sound := range s.out.Sounds {
		if s.options.Play != nil && !s.demo {
			s.options.Play(sound)
		}
	}
	if s.options.Shake != nil && s.out.Shake > 0 {
		s.options.Shake(s.out.Shake)
	}
	if len(s.out.NameWarnings) > 0 {
		s.warnOfDoubts(s.Program(), &s.out, s.fault)
	}
	s.out = rules.Output{Lines: s.out.Lines[:0], Sounds: s.out.Sounds[:0]}
}
