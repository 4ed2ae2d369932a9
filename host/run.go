package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"
	"unicode"

	"windfall/host/internal/session"
)

type runCommand struct {
	runFlags
	Frames string `placeholder:"FILE" help:"Take frame times from FILE and end with them: milliseconds, one a line, or the first column of a frame log."`
}

func (*runCommand) Help() string {
	return `Without --ticks or --frames it runs until the game finishes or you press Ctrl+C.

Examples:

  windfall run --bot --seed 7 --record best.replay
  windfall run --scripts my-rules --ticks 600 --json
  windfall run --bot --frames recorded.csv --scheduler capped`
}

func (c *runCommand) Validate() error { return c.validate() }

func (c *runCommand) Run(env *environment) (err error) {
	frames, err := c.frameTimes()
	if err != nil {
		return err
	}
	if err := c.checkRecord(); err != nil {
		return err
	}
	program, err := c.compile(env)
	if err != nil {
		return err
	}
	log, err := createFrameLog(c.FrameLog)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.close()) }()

	c.NoSmoothing = c.NoSmoothing || c.Frames == "" // its own frames have no noise
	s, err := session.New(c.sessionOptions(env, log))
	if err != nil {
		return err
	}
	if err := s.Start(program, c.setup(c.Mode, 1)); err != nil {
		return err
	}
	if c.Record != "" {
		recorder, failure := s.History().RecordIn(c.Record)
		if failure != nil {
			return failure
		}
		defer func() { err = errors.Join(err, recorder.Close()) }()
	}
	for elapsed := range frames {
		if !s.Playing() || env.ctx.Err() != nil {
			break
		}
		s.Advance(elapsed)
	}

	summary, fault := s.Summarize()
	if c.JSON {
		return errors.Join(fault, printJSON(env, summary))
	}
	env.print(describe(summary))
	return fault
}

func (c *runCommand) frameTimes() (iter.Seq[time.Duration], error) {
	if c.Frames == "" {
		return oneStepAFrame, nil
	}
	times, err := readFrameTimes(c.Frames)
	return slices.Values(times), err
}

// oneStepAFrame never ends. A step is no whole number of nanoseconds, so each
// frame ends on the first nanosecond after one.
func oneStepAFrame(yield func(time.Duration) bool) {
	const rate = session.StepsPerSecond
	end := func(frame time.Duration) time.Duration { return (frame*time.Second + rate - 1) / rate }
	for frame := time.Duration(0); yield(end(frame+1) - end(frame)); frame = (frame + 1) % rate {
	}
}

func describe(s session.Summary) string {
	outcome, pacing := "not finished", ""
	if s.Finished {
		outcome = fmt.Sprintf("finished with a score of %.14g", *s.Score)
	}
	if s.Pacing != nil {
		pacing = fmt.Sprintf(" (%d frames, %d panics)", s.Frames, s.Panics)
	}
	return fmt.Sprintf("seed %d: %s after %d ticks%s, hash %s", s.Seed, outcome, s.Ticks, pacing, s.Hash)
}

func printJSON(env *environment, value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON leaves the controls from DEL upwards raw, and a terminal may act on them.
	var line strings.Builder
	for _, r := range encoded.String() {
		if r != '\n' && unicode.IsControl(r) {
			fmt.Fprintf(&line, `\u%04x`, r)
		} else {
			line.WriteRune(r)
		}
	}
	_, err := fmt.Fprint(env.stdout, line.String())
	return err
}
