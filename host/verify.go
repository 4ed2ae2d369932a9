package host

import (
	"errors"
	"fmt"

	"windfall/host/internal/replay"
	"windfall/host/internal/session"
	"windfall/host/internal/share"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
)

type verifyCommand struct {
	File    string   `arg:"" help:"The replay."`
	Scripts *string  `placeholder:"DIR" help:"Play the replay's inputs under the rules in this folder or .zip, and name the first tick that differs."`
	Mod     []string `placeholder:"PATH" sep:"none" help:"The same, with a mod over the rules. Repeat it for more. Without --scripts, the rules are those that run would find."`
	JSON    bool     `name:"json" help:"End the output with one line of JSON that describes the run."`
}

func (*verifyCommand) Help() string {
	return `It starts from init() and trusts no keyframe. The exit code is 0 if the run is the recorded one, finished or not.

Examples:

  windfall verify best.replay --json
  windfall verify best.replay --scripts my-rules --mod my-mod`
}

// Validate keeps an unset variable of a shell from passing a test that has compared nothing.
func (c *verifyCommand) Validate() error {
	if c.Scripts != nil && *c.Scripts == "" {
		return errors.New("--scripts is empty; name the folder or the .zip that holds main.lua")
	}
	return nil
}

// verdict is what verify found. Its JSON names are part of the command line's contract.
type verdict struct {
	session.Summary
	Verified bool `json:"verified"`
	// DivergedBy is nil unless the run differs from its recording.
	DivergedBy *int `json:"diverged_by"`
	CutShort   bool `json:"cut_short"`
	Practice   bool `json:"practice"`
	// Fault is nil unless the recording ends on one, and that comes again.
	Fault *string `json:"fault"`
	// Locals are those that the line of the fault names.
	Locals []script.Local `json:"locals,omitempty"`
	// Game is nil if the replay does not name one.
	Game *namedGame   `json:"game,omitempty"`
	Mods []replay.Mod `json:"mods,omitempty"`
	// departure is nil unless other rules were given.
	*departure
}

type namedGame struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Version string `json:"version,omitempty"`
}

func (c *verifyCommand) Run(env *environment) error {
	history, err := replay.Load(c.File, c.File)
	if err != nil {
		return err
	}
	other, err := c.otherRules(env, history)
	if err != nil {
		return err
	}
	run, failure := verifyWithProgress(env, history, other)

	found := verdict{Verified: failure == nil, CutShort: history.CutShort, Practice: history.Notes&replay.Practice != 0}
	found.addCredits(history)
	if divergence, ok := errors.AsType[*timeline.Divergence](failure); ok {
		found.DivergedBy = &divergence.By
		failure = fmt.Errorf("%w\nThe usual cause is a script that keeps something outside state, or an autoplay() that changes it", failure)
	}
	if other != nil {
		failure = found.addDeparture(failure)
	}
	if run != nil {
		// If the last step cannot be saved, this describes the one before it, which will do.
		found.Summary, _ = session.SummaryOf(run)
	}
	if failure == nil && other == nil {
		// Only a run that has been played to its end shows that its edits changed nothing.
		found.Practice = run.IsPractice()
	}
	if !history.Finished || history.CutShort {
		env.say(c.File + " " + describeUnfinished(history))
	}
	if failure != nil {
		failure = fmt.Errorf("%s %w", c.File, failure)
	} else if fault := run.Reproduce(); fault != nil {
		found.setFault(fault)
		env.say("that step fails again:\n" + fault.Error())
	} else if _, endsOnFault := history.FinalFault(); endsOnFault && other != nil {
		env.say("that step works under these rules")
	}
	switch {
	case c.JSON && (run != nil || other != nil):
		return errors.Join(failure, env.printJSON(found))
	case failure == nil:
		env.print("verified " + describeSummary(found.Summary))
	}
	return failure
}

func (v *verdict) addCredits(history *replay.History) {
	v.Mods = share.ModsOf(history)
	if credits := history.Credits; credits != nil && credits.Game.Name != "" {
		v.Game = &namedGame{credits.Game.Name, credits.Game.Title, credits.Game.Version}
	}
}

func (v *verdict) setFault(fault error) {
	v.Fault = new(fault.Error())
	if placed, ok := errors.AsType[*script.Fault](fault); ok {
		v.Locals = placed.Locals
	}
}

// verifyWithProgress plays a history again, under other rules too unless those are nil. Its errors read as the rest of a sentence about the file.
func verifyWithProgress(env *environment, history *replay.History, other *script.Program) (*timeline.Run, error) {
	meter := progressMeter{env: env}
	defer meter.clear()
	total := history.End().Tick
	goOn := func(tick int) error {
		meter.show("verifying: %d%%, tick %d of %d", 100*tick/max(total, 1), tick, total)
		if env.ctx.Err() != nil {
			return fmt.Errorf("is not verified: interrupted at tick %d of %d", tick, total)
		}
		return nil
	}
	if other != nil {
		return timeline.VerifyUnder(history, other, goOn)
	}
	return timeline.Verify(history, goOn)
}

func describeUnfinished(history *replay.History) string {
	end := history.End().Tick
	fault, endsOnFault := history.FinalFault()
	switch {
	case history.Finished:
		return "is cut short after its run finished"
	case history.CutShort:
		return fmt.Sprintf("is cut short: it is an unfinished run, whose last whole record ends at tick %d", end)
	case endsOnFault:
		return fmt.Sprintf("is an unfinished run, which stopped after tick %d on a fault: %s", end, fault.Message)
	}
	return fmt.Sprintf("is an unfinished run, which ends at tick %d", end)
}
