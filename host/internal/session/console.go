package session

import (
	"errors"

	"windfall/host/internal/rules"
)

// Effect is what a line from the console has done to a run.
type Effect int

const (
	// Unchanged is for a line that changed nothing, and Dropped for a question whose changes were thrown away.
	Unchanged Effect = iota
	Dropped
	// Recorded is for a statement that is now part of the history.
	Recorded
	// Shown is for one that lasts until the playhead moves, unless the run plays on from there.
	Shown
)

// Reply is what came of a line from the console.
type Reply struct {
	rules.Answer
	Effect Effect
}

var errRunIsOver = errors.New("the run is over, so it was not changed; rewind to change it")

// Enter runs a line at the tick on show. After an error, the run is as it was. What the line prints comes as events.
func (s *Session) Enter(line *rules.Line) (reply Reply, err error) {
	s.playhead.FinishSeek()
	s.await(func() { reply.Answer, err = s.run.Try(line, &s.out) })
	// A warning would be placed in the scripts, which are not to blame.
	s.out.Warnings = nil
	s.emitOutput(s.run.Program(), nil)
	switch {
	case err != nil || !reply.ChangesRun:
		return reply, err
	case !line.MayChangeRun:
		reply.Effect = Dropped
		return reply, nil
	case s.Progress().Finished && !s.options.ReadOnly:
		return reply, errRunIsOver
	}
	if loop := s.playhead.loop; loop != nil {
		err = loop.execute(line.Source)
	} else {
		err = s.execute(line.Source)
	}
	if err != nil {
		return reply, err
	}
	reply.Effect = Recorded
	if s.run.HasUncommitted() {
		reply.Effect = Shown
	}
	return reply, nil
}

func (s *Session) execute(statement string) (err error) {
	s.UpdateHistory()
	failedStep := s.run.TrialStep()
	s.await(func() { err = s.run.Execute(statement, s.botPlays(), s.options.ReadOnly) })
	if err != nil {
		return err
	}
	// Between two ticks, a changed value would be drawn only part of the way to its new one.
	s.playhead.position = float64(s.Progress().Tick)
	s.goOnAfterFix(failedStep)
	return nil
}
