package host

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
)

// maxSeed is the largest whole number that Lua holds exactly.
const maxSeed = 1 << 53

// gameFlags are shared by play, run and compare.
type gameFlags struct {
	sourceFlags
	optionFlags
	Seed        *int64 `placeholder:"N" help:"Seed of the run's random numbers. Default: a new one for each run of play, and otherwise 1; in a daily mode, the UTC date."`
	Mode        string `placeholder:"NAME" default:"default" help:"One of the modes that the rules declare. Default: the first."`
	NoSmoothing bool   `help:"Use frame times exactly as measured, with their noise."`
}

// runFlags are shared by play and run.
type runFlags struct {
	gameFlags
	Bot       bool   `help:"Let the rules' autoplay() play."`
	Ticks     *int   `placeholder:"N" help:"Exit after N steps, or when the run finishes."`
	Scheduler string `placeholder:"NAME" enum:"fixed,capped,variable" default:"fixed" help:"fixed (the default), capped or variable."`
	Record    string `placeholder:"FILE" help:"Write the run to FILE as a replay."`
	FrameLog  string `placeholder:"FILE" help:"Write a CSV row for each frame: elapsed_ms,steps,alpha."`
	JSON      bool   `name:"json" help:"End the output with one line of JSON that describes the run."`
}

func (f *runFlags) validate() error {
	if f.Record != "" && f.Scheduler == "variable" {
		return errors.New("--record needs a fixed step, and --scheduler variable has none")
	}
	return cmp.Or(validateSeed(f.Seed, 0), validateTicks(f.Ticks))
}

// validateSeed checks that Lua can hold a seed, and that many following seeds too.
func validateSeed(seed *int64, following int64) error {
	if seed != nil && (*seed < -maxSeed || *seed > maxSeed-following) {
		return fmt.Errorf("--seed must be between -%d and %d", int64(maxSeed), maxSeed-following)
	}
	return nil
}

func validateTicks(ticks *int) error {
	if ticks != nil && *ticks < 0 {
		return fmt.Errorf("--ticks must not be negative, but it is %d", *ticks)
	}
	return nil
}

// checkRecordTarget finds a bad path for --record before any work is done.
func (f *runFlags) checkRecordTarget() error {
	if f.Record == "" {
		return nil
	}
	return replay.CheckTarget(f.Record)
}

// setup returns how a run starts. --seed overrides both the default seed and that of a daily mode.
func (f *gameFlags) setup(mode string, defaultSeed int64) rules.Setup {
	if f.Seed != nil {
		return rules.Setup{Seed: *f.Seed, Mode: mode}
	}
	return rules.Setup{Seed: defaultSeed, Mode: mode, DailySeed: dailySeed(time.Now())}
}

// dailySeed is the UTC date as a number, such as 20261225.
func dailySeed(now time.Time) int64 {
	year, month, day := now.UTC().Date()
	return int64(year*10_000 + int(month)*100 + day)
}

func (f *runFlags) sessionOptions() session.Options {
	return session.Options{
		Scheduler:   session.Scheduler(f.Scheduler, !f.NoSmoothing),
		Bot:         f.Bot,
		MaxSteps:    f.Ticks,
		KeepHistory: f.Record != "",
	}
}
