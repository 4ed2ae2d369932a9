// Package session puts a run under a scheduler. The window and the headless
// commands both drive a Session, so they cannot differ in how a game runs.
//
// A session asks its driver for each step's input and to wait for its work, and calls nothing else.
// All that happens in it comes back as events.
package session

import (
	"cmp"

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
	configs := map[string]loop.Config{"fixed": loop.Fixed(), "capped": loop.Capped(), "variable": loop.Variable()}
	config := configs[name]
	config.Smooth = smooth && config.Rate != 0
	return config
}

// Options say how runs are played.
type Options struct {
	Scheduler loop.Config
	// Input gives the input of a step of dt seconds. If it is nil, nothing is pressed.
	Input func(dt float64) input.Step
	// Bot takes the input from the scripts' autoplay() instead.
	Bot bool
	// MaxSteps, if not nil, ends the session after that many steps, or with the run.
	MaxSteps *int
	// KeepHistory lets runs go back in time and be recorded, if the step is fixed.
	KeepHistory bool
	// ReadOnly keeps a line from the console out of the history. It is for a replay.
	ReadOnly bool
	// Await, if set, is given all work that can take long, and must return once the work is done.
	// It may run the work on another goroutine, and must leave the session alone meanwhile.
	Await func(work func())
	// AwaitStep, if set, takes its place for work that is one step.
	AwaitStep func(step func())
}

// Session is a scheduler and the run that it steps, if one has started.
type Session struct {
	options   Options
	scheduler *loop.Loop
	frame     frame
	steps     int

	run      *timeline.Run
	playhead *Playhead
	// demo is set while the run plays by itself.
	demo bool
	// isFork is set if the run is a copy that will be thrown away, and so prints nothing.
	isFork bool
	paused bool
	// stoppedBy is the fault that keeps the run from stepping or seeking, until a reload or a seek.
	stoppedBy error
	// owedStep is a failed step that has been fixed, and waits for a pause to end.
	owedStep *timeline.Step

	// soundtrack belongs to the last picture that was reached.
	soundtrack scene.Soundtrack

	out          rules.Output
	events       []Event
	warnings     givenWarnings
	proofreading proofreading
}

// New returns a session that has no run yet.
func New(options Options) (*Session, error) {
	s := &Session{options: options}
	s.playhead = &Playhead{session: s}
	scheduler, err := loop.New(options.Scheduler, scheduled{s})
	if err != nil {
		return nil, err
	}
	s.scheduler = scheduler
	s.scheduler.Start()
	s.syncScheduler()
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
	keepHistory := s.options.KeepHistory && s.options.Scheduler.Rate == StepsPerSecond && !demo
	var run *timeline.Run
	var err error
	s.await(func() { run, err = timeline.Start(program, setup, keepHistory, &s.out) })
	if err == nil {
		s.setRun(run, demo)
	}
	s.emitOutput(program, err)
	return err
}

// Open takes up a history at a tick, with the playhead standing there. If that
// fails, the current run is untouched.
func (s *Session) Open(history *replay.History, tick int) error {
	var run *timeline.Run
	var err error
	s.await(func() { run, err = timeline.Open(history, tick) })
	if err != nil {
		return err
	}
	s.setRun(run, false)
	s.playhead.Seek(tick)
	return nil
}

func (s *Session) setRun(run *timeline.Run, demo bool) {
	s.UpdateHistory()
	s.frame.skipDeferredSteps()
	s.run = run
	*s.playhead = Playhead{session: s}
	s.demo = demo
	s.soundtrack = scene.Soundtrack{Music: cueAt(s.Declared().MusicCue(), 0)}
	s.stoppedBy = nil
	s.owedStep = nil
	// Restarting the scheduler drops the time owed to the last run. A stopped session stays stopped.
	if s.scheduler.Running() {
		s.scheduler.Stop()
		s.scheduler.Start()
	}
	s.syncScheduler()
}

// UpdateHistory brings the history up to the latest step. Saving that step may uncover a fault.
func (s *Session) UpdateHistory() {
	if s.run == nil {
		return
	}
	var fault error
	s.await(func() { _, fault = s.run.Checkpoint() })
	if fault != nil {
		s.setStoppedBy(fault)
	}
}

// Reload swaps the running rules, or returns why it cannot. It does not touch the scheduler.
// After a fault the run goes on with the step that failed, which the scheduler has already paid for.
func (s *Session) Reload(program *script.Program) error {
	s.playhead.FinishSeek()
	s.UpdateHistory()
	failedStep := s.run.TrialStep()
	var err error
	s.await(func() { err = s.run.Reload(program, s.botPlays(), &s.out) })
	if err != nil {
		// Scripts that are refused print nothing, but their warnings may explain the refusal.
		s.out = rules.Output{Warnings: s.out.Warnings}
		s.emitOutput(program, err)
		return err
	}
	s.emitOutput(program, nil)
	s.goOnAfterFix(failedStep)
	return nil
}

// SetPaused pauses or resumes. A fault or a finished run stays still regardless.
func (s *Session) SetPaused(paused bool) {
	if paused == s.paused {
		return
	}
	s.paused = paused
	if paused {
		s.UpdateHistory()
	}
	s.syncScheduler()
}

// SetSpeed sets the share of wall time that the game gets.
func (s *Session) SetSpeed(speed float64) { s.scheduler.SetSpeed(speed) }

// Stop ends the session, even in the middle of a frame.
func (s *Session) Stop() {
	s.scheduler.Stop()
	s.frame.skipDeferredSteps()
}

// Playing reports whether the next frame may run steps.
func (s *Session) Playing() bool { return s.scheduler.Running() && !s.scheduler.Paused() }

// Ended reports whether the session was stopped or has reached MaxSteps.
func (s *Session) Ended() bool {
	if !s.scheduler.Running() {
		return true
	}
	limit := s.options.MaxSteps
	return limit != nil && s.run != nil && (s.steps >= *limit || s.Progress().Finished)
}

// Run returns the run, to be looked at, or nil if none has started.
func (s *Session) Run() *timeline.Run { return s.run }

// Playhead returns the way through the run's history.
func (s *Session) Playhead() *Playhead { return s.playhead }

// Fault returns the fault that the run has not got past, or nil.
func (s *Session) Fault() error {
	if s.run == nil {
		return nil
	}
	return cmp.Or(s.stoppedBy, s.run.Fault())
}

// Progress returns how far the run has come, if there is one.
func (s *Session) Progress() rules.Progress {
	if s.run == nil {
		return rules.Progress{}
	}
	return s.run.Progress()
}

// Declared returns what the running rules declared, or nothing if there are none.
func (s *Session) Declared() rules.Declaration {
	if s.run == nil {
		return rules.Declaration{}
	}
	return s.run.Rules().Declared()
}

// await does work that runs scripts, or saves or restores a state.
func (s *Session) await(work func()) {
	if s.options.Await == nil {
		work()
	} else {
		s.options.Await(work)
	}
}
