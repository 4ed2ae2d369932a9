package host

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"windfall/host/internal/compare"
	"windfall/host/internal/session"
)

const (
	defaultCompareTicks = 3600
	maxCompareTicks     = 216_000
)

type compareCommand struct {
	gameFlags
	Bot    bool     `help:"Insist on the rules' autoplay(). Without this, rules that have none get random input."`
	Ticks  *int     `placeholder:"N" help:"End each trace after the time of N steps. Default: 3600, which is a minute, or the whole of a file."`
	Frames []string `placeholder:"FILE" sep:"none" help:"Use the frame times in FILE, such as a frame log, and not the built-in traces. Repeat it for more."`
	SVG    string   `name:"svg" placeholder:"FILE" help:"Write a plot of dropped time and judder to FILE."`
	JSON   bool     `name:"json" help:"Print one line of JSON, and not the table."`
}

func (*compareCommand) Help() string {
	return `The bot plays once with no scheduler. Its inputs are then played under variable, capped and fixed, on each trace of frame times.

Examples:

  windfall compare --svg plot.svg
  windfall play --start --bot --ticks 1800 --frame-log my-display.csv
  windfall compare --frames my-display.csv`
}

func (c *compareCommand) Validate() error {
	if c.Ticks != nil && *c.Ticks > maxCompareTicks {
		return fmt.Errorf("--ticks must be at most %d, but it is %d", maxCompareTicks, *c.Ticks)
	}
	return cmp.Or(validateSeed(c.Seed, 0), validateTicks(c.Ticks))
}

func (c *compareCommand) Run(env *environment) error {
	traces, err := c.traces()
	if err != nil {
		return err
	}
	if err := c.checkPlotTarget(); err != nil {
		return err
	}
	program, err := c.compile(env)
	if err != nil {
		return err
	}
	setup, err := c.withOptions(program, c.setup(c.Mode, 1))
	if err != nil {
		return err
	}
	meter := progressMeter{env: env}
	report, err := compare.Compare(env.ctx, program, compare.Options{
		Setup: setup, Traces: traces, Smooth: !c.NoSmoothing, Bot: c.Bot,
		Progress: func(done, total int) { meter.show("comparing: %d of %d runs are done", done, total) },
	})
	meter.clear()
	if env.ctx.Err() != nil {
		return errors.New("the comparison was interrupted")
	}
	if err != nil {
		return err
	}

	if c.JSON {
		err = env.printJSON(report)
	} else {
		for _, line := range report.Table() {
			env.print(line)
		}
	}
	if c.SVG != "" {
		err = errors.Join(err, cannotPlot(os.WriteFile(c.SVG, []byte(report.SVG()), 0o644)))
	}
	return err
}

func (c *compareCommand) traces() (traces []compare.Trace, err error) {
	ticks := defaultCompareTicks
	if c.Ticks != nil {
		ticks = *c.Ticks
	}
	length := time.Duration(ticks) * time.Second / session.StepsPerSecond
	if len(c.Frames) == 0 {
		return compare.BuiltIn(length), nil
	}
	for _, path := range c.Frames {
		times, err := readFrameTimes(path)
		if err != nil {
			return nil, err
		}
		trace := compare.Recorded(filepath.Base(path), times)
		if c.Ticks != nil {
			trace = trace.Cut(length)
		}
		traces = append(traces, trace)
	}
	return traces, nil
}

// checkPlotTarget fails before any work is done, and keeps a mistyped command from replacing a script or a frame log.
func (c *compareCommand) checkPlotTarget() error {
	if c.SVG == "" {
		return nil
	}
	info, err := os.Stat(c.SVG)
	if err != nil {
		_, err = os.Stat(filepath.Dir(c.SVG))
		return cannotPlot(err)
	}
	isSVG := strings.EqualFold(filepath.Ext(c.SVG), ".svg")
	if info.IsDir() || (hasContent(c.SVG) && !isSVG) {
		return cannotPlot(fmt.Errorf("%s is no .svg file, and is left as it is", c.SVG))
	}
	return nil
}

// cannotPlot returns nil for nil.
func cannotPlot(err error) error {
	if err != nil {
		return fmt.Errorf("cannot write the plot: %w", err)
	}
	return nil
}
