package host

import (
	"fmt"
	"strings"

	"windfall/host/internal/replay"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/trace"
)

const (
	maxWhyCount = 1000
	// maxPrintedCallers keeps a deep recursion from filling the terminal. The JSON has them all.
	maxPrintedCallers = 20
)

type whyCommand struct {
	File   string  `arg:"" help:"The replay."`
	Path   *string `arg:"" help:"A value, such as state.lives or state.objects[3].x."`
	Tick   *int    `placeholder:"N" help:"Look back from tick N. Default: the end."`
	Count  int     `placeholder:"N" default:"1" help:"Go on to the writes before, up to N in all. Default: 1."`
	Follow bool    `help:"Follow a table as it moves within its list, and not its place in that list."`
	JSON   bool    `name:"json" help:"End the output with one line of JSON that describes the write."`

	path trace.Path
}

func (*whyCommand) Help() string {
	return `The exit code is 1 if no write has changed the value.

Examples:

  windfall why best.replay state.lives
  windfall why best.replay "state.objects[3].vy" --tick 900 --follow --count 5`
}

func (c *whyCommand) Validate() (err error) {
	switch {
	case c.Tick != nil && *c.Tick < 0:
		return fmt.Errorf("--tick must not be negative, but it is %d", *c.Tick)
	case c.Count < 1 || c.Count > maxWhyCount:
		return fmt.Errorf("--count must be between 1 and %d, but it is %d", maxWhyCount, c.Count)
	case c.Path == nil:
		return nil // Kong says which argument is missing.
	}
	c.path, err = trace.ParsePath(*c.Path)
	return err
}

func (c *whyCommand) Run(env *environment) error {
	history, err := replay.Load(c.File, c.File)
	if err != nil {
		return err
	}
	tick := history.End().Tick
	if c.Tick != nil && *c.Tick > tick {
		env.say(fmt.Sprintf("%s ends at tick %d, so the search starts there", c.File, tick))
	} else if c.Tick != nil {
		tick = *c.Tick
	}
	why := timeline.NewWhy(history, c.path, tick, c.Follow)
	why.WantsJSON = c.JSON
	var writes []*timeline.Write
	for len(writes) < c.Count {
		write, err := why.Earlier(env.ctx)
		switch {
		case env.ctx.Err() != nil:
			return fmt.Errorf("the search was interrupted at tick %d", why.Reached())
		case err != nil:
			return fmt.Errorf("%s %w\nThe usual cause is a script that keeps something outside state", c.File, err)
		case write == nil && len(writes) == 0:
			return fmt.Errorf("%v has had no value up to tick %d%s", c.path, tick, why.Suggestion())
		case write == nil:
			return c.printJSON(env, writes)
		}
		writes = append(writes, write)
		if !c.JSON {
			env.print(describeWrite(write))
		}
	}
	return c.printJSON(env, writes)
}

func describeWrite(w *timeline.Write) string {
	lines := []string{w.When() + ": " + w.Closest().Describe()}
	if len(w.Stack) == 0 {
		return lines[0] + "\n        " + w.WhyNoLine()
	}
	lines = append(lines, fmt.Sprintf("%v: %s", w.Stack[0].Place, w.Stack[0].Source))
	if len(w.Locals) > 0 {
		lines = append(lines, "where "+script.JoinLocals(w.Locals))
	}
	for i, caller := range w.Stack[1:] {
		if i == maxPrintedCallers {
			lines = append(lines, "and more")
			break
		}
		lines = append(lines, fmt.Sprintf("called from %v: %s", caller.Place, caller.Source))
	}
	return strings.Join(lines, "\n        ")
}

// writeJSON is a write. Its JSON names are part of the command line's contract, as are those below.
type writeJSON struct {
	Tick  int            `json:"tick"`
	Cause timeline.Cause `json:"cause"`
	changeJSON
	Entry *changeJSON `json:"entry,omitempty"`
	lineJSON
	Locals  []script.Local `json:"locals,omitempty"`
	Callers []lineJSON     `json:"callers"`
	Earlier []writeJSON    `json:"earlier,omitempty"`
}

type changeJSON struct {
	Path string `json:"path"`
	From any    `json:"from"`
	To   any    `json:"to"`
}

// lineJSON has only nulls if the host made the write.
type lineJSON struct {
	Mod    *string `json:"mod"`
	File   *string `json:"file"`
	Line   *int    `json:"line"`
	Source *string `json:"source"`
}

func (c *whyCommand) printJSON(env *environment, writes []*timeline.Write) error {
	if !c.JSON {
		return nil
	}
	last := writeToJSON(writes[0])
	for _, write := range writes[1:] {
		last.Earlier = append(last.Earlier, writeToJSON(write))
	}
	return env.printJSON(last)
}

func writeToJSON(w *timeline.Write) writeJSON {
	out := writeJSON{Tick: w.Tick, Cause: w.Cause, changeJSON: changeToJSON(w.Change), Locals: w.Locals, Callers: []lineJSON{}}
	if w.Entry != nil {
		out.Entry = new(changeToJSON(*w.Entry))
	}
	for i, line := range w.Stack {
		if i == 0 {
			out.lineJSON = lineToJSON(line)
		} else {
			out.Callers = append(out.Callers, lineToJSON(line))
		}
	}
	return out
}

func changeToJSON(c trace.Change) changeJSON {
	return changeJSON{c.Path.String(), c.From.JSON, c.To.JSON}
}

func lineToJSON(line trace.Line) lineJSON {
	mod, file := script.SplitModFile(line.File)
	out := lineJSON{File: &file, Line: &line.Line, Source: &line.Source}
	if mod != "" {
		out.Mod = &mod
	}
	return out
}
