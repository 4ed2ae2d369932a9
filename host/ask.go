package host

import (
	"errors"
	"fmt"
	"slices"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/timeline"
)

type askCommand struct {
	File       string  `arg:"" help:"The replay."`
	Expression *string `arg:"" help:"A Lua expression, such as state.lives."`
	JSON       bool    `name:"json" help:"Print the values as one line of JSON."`
}

func (*askCommand) Help() string {
	return `It prints the value at tick 0, and at each tick where that changes.

Examples:

  windfall ask best.replay state.lives
  windfall ask best.replay "#state.objects > 20" --json`
}

// answers is what ask found. Its JSON names are part of the command line's contract.
type answers struct {
	Expression string       `json:"expression"`
	Ticks      int          `json:"ticks"`
	CutShort   bool         `json:"cut_short"`
	Values     []valueSince `json:"values"`
}

type valueSince struct {
	Tick  int `json:"tick"`
	Value any `json:"value"`
	// Error is set while the expression fails, and the value is then nil.
	Error string `json:"error,omitempty"`
}

// Validate is called by kong, so that an expression which does not compile is a mistake in the command line.
func (c *askCommand) Validate() error {
	if c.Expression == nil {
		return nil // Kong says which argument is missing.
	}
	_, err := rules.ParseWatch(*c.Expression)
	return err
}

func (c *askCommand) Run(env *environment) error {
	expression, err := rules.ParseWatch(*c.Expression)
	if err != nil {
		return err
	}
	history, err := replay.Load(c.File, c.File)
	if err != nil {
		return err
	}
	changes, err := askWithProgress(env, history, expression)
	if _, diverged := errors.AsType[*timeline.Divergence](err); diverged {
		return fmt.Errorf("%s %w", c.File, err)
	}
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(changes, func(change timeline.Change) bool { return change.Value.Kind != rules.Failed }) {
		return errors.New("the expression fails at every tick: " + changes[len(changes)-1].Value.Text)
	}
	if len(changes) == 1 && changes[0].Value.Kind == rules.NilValue {
		env.warn("the expression is nil at every tick" + suggestInPlaceOf(expression, history))
	}
	if history.CutShort {
		env.say(c.File + " " + describeUnfinished(history))
	}

	found := answers{Expression: expression.Source, Ticks: history.End().Tick, CutShort: history.CutShort}
	for _, change := range changes {
		value := valueSince{Tick: change.Tick, Value: change.Value.Export()}
		if change.Value.Kind == rules.Failed {
			value.Error = change.Value.Text
		}
		found.Values = append(found.Values, value)
	}
	if c.JSON {
		return env.printJSON(found)
	}
	for _, change := range changes {
		env.print(fmt.Sprintf("%7d  %s", change.Tick, describeReading(change.Value)))
	}
	return nil
}

// suggestInPlaceOf returns the end of a sentence, or nothing. It looks at the state of the last keyframe.
func suggestInPlaceOf(expression *rules.Line, history *replay.History) string {
	run, err := timeline.Open(history, history.End().Tick)
	if err != nil {
		return ""
	}
	answer, _ := run.Try(expression, nil) // A line that fails has no suggestion.
	return answer.Suggestion
}

func askWithProgress(env *environment, history *replay.History, expression *rules.Line) ([]timeline.Change, error) {
	meter := progressMeter{env: env}
	defer meter.clear()
	total := history.End().Tick + 1
	return timeline.Ask(env.ctx, history, expression, func(ticks int) { meter.show("asking: %d%%", 100*ticks/total) })
}

// describeReading gives all of a table or a string, as JSON.
func describeReading(reading rules.Reading) string {
	switch reading.Kind {
	case rules.Failed:
		return "fails: " + reading.Text
	case rules.OtherValue:
		return reading.JSON
	}
	return reading.String()
}
