package host

import (
	"errors"
	"iter"
	"slices"
	"time"

	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/host/internal/share"
	"windfall/host/internal/vm/script"
)

type runCommand struct {
	runFlags
	savedFlags
	Frames string `placeholder:"FILE" help:"Take frame times from FILE and end with them: milliseconds, one a line, or the first column of a frame log."`
}

func (*runCommand) Help() string {
	return `Without --ticks or --frames it runs until the game finishes or you press Ctrl+C.

Examples:

  windfall run --bot --seed 7 --record best.replay
  windfall run --scripts my-rules --ticks 600 --json
  windfall run --bot --option pace=2 --saved progress.json --json
  windfall run --bot --frames recorded.csv --scheduler capped`
}

func (c *runCommand) Validate() error { return c.validate() }

func (c *runCommand) Run(env *environment) (err error) {
	frames, err := c.frameTimes()
	if err != nil {
		return err
	}
	if err := c.checkRecordTarget(); err != nil {
		return err
	}
	program, sources, err := c.compileWithSources(env)
	if err != nil {
		return err
	}
	setup, err := c.firstSetup(program)
	if err != nil {
		return err
	}
	log, err := createFrameLog(c.FrameLog)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.close()) }()

	if c.Frames == "" {
		c.NoSmoothing = true // Frames of exactly one step have no noise to smooth.
	}
	s, err := session.New(c.sessionOptions())
	if err != nil {
		return err
	}
	err = s.Start(program, setup)
	env.showEvents(s.TakeEvents(), log)
	if err != nil {
		return err
	}
	var recording *share.Recording
	if c.Record != "" {
		recording, err = share.Record(s.Run(), sources, c.Record)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, c.closeRecording(env, recording)) }()
	}
	for elapsed := range frames {
		if !s.Playing() || env.ctx.Err() != nil {
			break
		}
		env.showEvents(s.Advance(elapsed, nil), log)
		if recording != nil {
			recording.CatchUp() // Waiting makes the file the same on every machine.
		}
	}

	summary, fault := s.Summarize()
	if c.JSON {
		return errors.Join(fault, env.printJSON(summary))
	}
	env.print(describeSummary(summary))
	return fault
}

func (c *runCommand) closeRecording(env *environment, recording *share.Recording) error {
	leftOut, err := recording.Close()
	for _, reason := range leftOut {
		env.warn(reason.Error())
	}
	// A program that runs this command may take any other output for a problem.
	if err == nil && env.onTerminal {
		env.say("wrote " + c.Record)
	}
	return err
}

func (c *runCommand) firstSetup(program *script.Program) (rules.Setup, error) {
	saved, err := c.readSaved()
	if err != nil {
		return rules.Setup{}, err
	}
	setup := c.setup(c.Mode, 1)
	setup.Saved = saved.String()
	return c.withOptions(program, setup)
}

// showEvents writes what the scripts print, their warnings and the frame log. There is nothing to play or shake.
func (env *environment) showEvents(events []session.Event, log *frameLog) {
	for _, event := range events {
		switch event := event.(type) {
		case session.Printed:
			env.print(event.Line)
		case session.Warned:
			env.report(event.Err)
		case session.FrameEnded:
			log.add(event.Frame)
		}
	}
}

func (c *runCommand) frameTimes() (iter.Seq[time.Duration], error) {
	if c.Frames == "" {
		return oneStepAFrame, nil
	}
	times, err := readFrameTimes(c.Frames)
	return slices.Values(times), err
}

// oneStepAFrame yields frame times for ever, each of which runs exactly one step.
func oneStepAFrame(yield func(time.Duration) bool) {
	for {
		for step := range session.StepsPerSecond {
			if !yield(timeOfSteps(step+1) - timeOfSteps(step)) {
				return
			}
		}
	}
}

// timeOfSteps rounds up, since a step is no whole number of nanoseconds.
func timeOfSteps(count int) time.Duration {
	const rate = session.StepsPerSecond
	return (time.Duration(count)*time.Second + rate - 1) / rate
}
