package host

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"windfall/host/internal/check"
	"windfall/host/internal/identity"
	"windfall/host/internal/pack"
	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
	"windfall/host/internal/text"
)

const maxCheckSeeds = 1000

type checkCommand struct {
	Mods []string `arg:"" optional:"" name:"mod" help:"Mods to check, as with --mod. The first may be a whole game."`
	sourceFlags
	optionFlags
	savedFlags
	Seed    int64  `placeholder:"N" default:"1" help:"The first seed. Default: 1."`
	Seeds   int    `placeholder:"N" default:"3" help:"How many seeds to play. The modes take turns, and each gets at least one. Default: 3."`
	Mode    string `placeholder:"NAME" help:"Play only this mode."`
	Ticks   int    `placeholder:"N" default:"12000" help:"End each run after N steps. Default: 12000, which is 200 s."`
	Bot     bool   `help:"Play only with the bot, and not with random input too."`
	Replays string `placeholder:"DIR" help:"Where to write a replay of each fault. Default: a new temporary folder."`
	JSON    bool   `name:"json" help:"End the output with one line of JSON that has the findings."`
}

func (*checkCommand) Help() string {
	return `It plays several seeds with the bot and with random input, and restores and reloads along the way. It tries other options too, and second runs that begin with what the first saved. The exit code is 1 if it finds anything.

Examples:

  windfall check my-mod
  windfall check --scripts my-rules --json --replays faults`
}

func (c *checkCommand) Validate() error {
	if c.Seeds < 1 || c.Seeds > maxCheckSeeds {
		return fmt.Errorf("--seeds must be between 1 and %d, but it is %d", maxCheckSeeds, c.Seeds)
	}
	return errors.Join(validateSeed(&c.Seed, maxCheckSeeds), validateTicks(&c.Ticks))
}

func (c *checkCommand) Run(env *environment) error {
	c.Mod = append(c.Mod, c.Mods...)
	sources, err := c.findSources(env)
	if err != nil {
		return err
	}
	if warning := identity.Of(identity.Launch{Embedded: env.builtin, Rules: sources.Rules}).Warning; warning != nil {
		env.warn(warning.Error())
	}
	report, err := c.play(env, env.read(sources))
	if err != nil {
		return err
	}
	return c.printReport(env, report)
}

// play plays the runs, and shows how far it has got.
func (c *checkCommand) play(env *environment, reading pack.Reading) (check.Report, error) {
	saved, err := c.readSaved()
	if err != nil {
		return check.Report{}, err
	}
	// A check makes many VMs, so it pays to collect less often. The scripts' own limit bounds the heap.
	debug.SetGCPercent(400)
	meter := progressMeter{env: env}
	report, err := check.Check(env.ctx, reading, check.Options{
		FirstSeed: c.Seed, Seeds: c.Seeds, Mode: c.Mode, Ticks: c.Ticks, BotOnly: c.Bot, OptionFlags: c.Option, Saved: saved,
		Progress: func(done, total int) { meter.show("checking: %d of %d runs are done", done, total) },
	})
	meter.clear()
	if env.ctx.Err() != nil {
		return check.Report{}, errors.New("the check was interrupted")
	}
	return report, err
}

// sayFindings prints the findings and the hints. It fails if the findings' replays cannot be written.
func (c *checkCommand) sayFindings(env *environment, report check.Report) error {
	recordErr := c.recordFaults(report.Findings)
	for _, finding := range report.Findings {
		env.say(describeFinding(finding))
	}
	if report.IsFull() {
		env.say("that is as many findings as are listed at once; there may be more")
	}
	for _, hint := range report.Hints {
		env.say("hint: " + hint.Err.Error())
	}
	return recordErr
}

// printReport fails if there are findings.
func (c *checkCommand) printReport(env *environment, report check.Report) (err error) {
	recordErr := c.sayFindings(env, report)
	if c.JSON {
		err = env.printJSON(struct {
			OK bool `json:"ok"`
			check.Report
		}{len(report.Findings) == 0, report})
	} else if report.Cost != nil {
		env.print(describeShares(report))
		env.print(describePlay(report))
	}
	if len(report.Findings) > 0 {
		return errors.Join(recordErr, err, errors.New(text.Count(len(report.Findings), "finding")))
	}
	if !c.JSON {
		env.print("no findings")
	}
	return err
}

// recordFaults writes a replay of each fault.
func (c *checkCommand) recordFaults(findings []check.Finding) (err error) {
	taken := map[string]int{}
	for i := range findings {
		f := &findings[i]
		if !f.CanRecord() {
			continue
		}
		if c.Replays == "" {
			c.Replays, err = os.MkdirTemp("", "windfall-check-")
		} else {
			err = os.MkdirAll(c.Replays, 0o755)
		}
		if err != nil {
			return fmt.Errorf("cannot write the replays: %w", err)
		}
		// Runs with other options or saved data may share a seed.
		name := fmt.Sprintf("seed%d-%s", f.Run.Seed, f.Run.Player)
		taken[name]++
		if taken[name] > 1 {
			name += fmt.Sprint("-", taken[name])
		}
		if err := f.Record(filepath.Join(c.Replays, name+".replay")); err != nil {
			return err
		}
	}
	return nil
}

func describeFinding(f check.Finding) string {
	words := strings.ReplaceAll(string(f.Kind), "_", " ") + ": " + f.Err.Error()
	if run := f.Run; run != nil {
		words += fmt.Sprintf("\n        after tick %d of seed %d, in the mode %s, with %s input", run.Ticks, run.Seed, run.Mode, run.Player)
		words += describeStartingData(run)
	}
	if f.Replay != "" {
		words += "\n        to see it: windfall replay " + forShell(f.Replay)
	}
	return words
}

func describeStartingData(run *check.Run) (words string) {
	const maxLength = 200
	if run.Options != "" {
		words += "\n        with the options " + text.Shorten(string(run.Options), maxLength)
	}
	if run.IsSecond {
		saved := savedata.Set{Game: run.Saved, Mods: run.ModsSaved}
		words += "\n        in a second run, after the first had saved " + text.Shorten(cmp.Or(saved.String(), "{}"), maxLength)
	}
	return words
}

func describePlay(report check.Report) string {
	steps := 0
	for _, run := range report.Runs {
		steps += run.Ticks
	}
	return fmt.Sprintf("played %s in %s\na step costs %.3g ms at the median, and %d instructions on average and %d at worst; %d fit in a step",
		text.Count(steps, "step"), text.Count(len(report.Runs), "run"),
		report.Cost.MedianMS, report.Cost.MeanInstructions, report.Cost.WorstInstructions, check.MaxStepInstructions)
}

// describeShares lists the costliest functions and, if there are mods, the cost of each mod.
func describeShares(report check.Report) string {
	const shownFunctions = 8
	lines := []string{fmt.Sprintf("%12s %11s  %s", "instructions", "with calls", "in an average step")}
	add := func(share rules.Share, name string) {
		lines = append(lines, fmt.Sprintf("%12.0f %11.0f  %s", share.Own, share.Total, name))
	}
	for _, function := range report.Functions[:min(len(report.Functions), shownFunctions)] {
		add(function.Share, fmt.Sprintf("%s, at %v", function.Name, function.Place))
	}
	for _, mod := range report.Mods {
		if mod.Mod != nil {
			add(mod.Share, "all of the mod "+*mod.Mod)
		} else if len(report.Mods) > 1 {
			add(mod.Share, "all of the rules")
		}
	}
	return strings.Join(lines, "\n")
}
