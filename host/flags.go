package host

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"windfall/host/internal/pack"
	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/session"
	"windfall/loop"
)

// maxSeed is the largest whole number that Lua holds exactly.
const maxSeed = 1 << 53

// runFlags are shared by play and run.
type runFlags struct {
	Scripts     string `placeholder:"DIR" help:"The folder that holds main.lua. Default: scripts/ beside the program, then ./scripts, then the built-in copy."`
	Seed        *int64 `placeholder:"N" help:"Seed of the run's random numbers. Default: a new one for each run of play, and 1 for run; in a daily mode, the UTC date."`
	Mode        string `placeholder:"NAME" default:"default" help:"One of the modes that the rules declare. Default: the first."`
	Bot         bool   `help:"Let the rules' autoplay() play."`
	Ticks       *int   `placeholder:"N" help:"Exit after N steps, or when the run finishes."`
	Scheduler   string `placeholder:"NAME" enum:"fixed,capped,variable" default:"fixed" help:"fixed (the default), capped or variable."`
	NoSmoothing bool   `help:"Use frame times exactly as measured, as every scheduler does at present."`
	Record      string `placeholder:"FILE" help:"Write the run to FILE as a replay."`
	FrameLog    string `placeholder:"FILE" help:"Write a CSV row for each frame: elapsed_ms,steps,alpha."`
	JSON        bool   `name:"json" help:"End the output with one line of JSON that describes the run."`
}

func (f *runFlags) validate() error {
	if f.Seed != nil && (*f.Seed < -maxSeed || *f.Seed > maxSeed) {
		return fmt.Errorf("--seed must be between -%d and %[1]d", int64(maxSeed))
	}
	if f.Ticks != nil && *f.Ticks < 0 {
		return fmt.Errorf("--ticks must not be negative, but it is %d", *f.Ticks)
	}
	if f.Record != "" && f.Scheduler == "variable" {
		return errors.New("--record needs a fixed step, and --scheduler variable has none")
	}
	return nil
}

// checkRecord fails before any work is done.
func (f *runFlags) checkRecord() error {
	if f.Record == "" {
		return nil
	}
	return replay.CheckTarget(f.Record)
}

func (f *runFlags) setup(mode string, defaultSeed int64) rules.Setup {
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

func (f *runFlags) sessionOptions(env *environment, log *frameLog) session.Options {
	schedulers := map[string]loop.Config{"fixed": loop.Fixed(), "capped": loop.Capped(), "variable": loop.Variable()}
	return session.Options{
		Scheduler:   schedulers[f.Scheduler],
		Bot:         f.Bot,
		MaxSteps:    f.Ticks,
		KeepHistory: f.Record != "",
		Print:       env.print,
		AfterFrame:  log.add,
	}
}

// findRules says which rules it found, unless the user named them.
func (f *runFlags) findRules(env *environment) (pack.Folder, error) {
	folder, err := env.findRules(f.Scripts)
	if err == nil && f.Scripts == "" {
		env.say("using the rules in " + folder.String())
	}
	return folder, err
}

func (env *environment) findRules(chosen string) (pack.Folder, error) {
	places := pack.Places{Chosen: chosen, Embedded: env.builtin}
	places.WorkingDir, _ = os.Getwd() // without one, "" still means the working directory
	if executable, err := os.Executable(); err == nil {
		places.ExecutableDir = filepath.Dir(executable)
	}
	return pack.FindRules(places)
}
