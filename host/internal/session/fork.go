package session

import "windfall/host/internal/timeline"

// ForkForBot returns another session, in which the scripts' autoplay() plays on a copy of the run.
func (s *Session) ForkForBot() (*Session, error) {
	var branch *timeline.Branch
	var err error
	s.await(func() { branch, err = s.run.Fork() })
	if err != nil {
		s.setStoppedBy(err)
		return nil, err
	}
	var run *timeline.Run
	s.await(func() { run, err = branch.Detach() })
	if err != nil {
		return nil, err
	}
	return s.newFork(run)
}

// ForkWithHistory returns another session, whose playhead stands at this tick of a copy of the history.
func (s *Session) ForkWithHistory() (*Session, error) {
	s.UpdateHistory()
	tick := s.playhead.Tick()
	var run *timeline.Run
	var err error
	s.await(func() { run, err = timeline.Open(s.run.History().Copy(), tick) })
	if err != nil {
		return nil, err
	}
	fork, err := s.newFork(run)
	if err != nil {
		return nil, err
	}
	fork.playhead.Seek(tick)
	return fork, nil
}

// newFork returns a session that prints nothing, plays nothing and takes no input from the player.
func (s *Session) newFork(run *timeline.Run) (*Session, error) {
	fork, err := New(Options{Scheduler: s.options.Scheduler, Await: s.options.Await})
	if err != nil {
		return nil, err
	}
	fork.isFork = true
	fork.setRun(run, true)
	return fork, nil
}
