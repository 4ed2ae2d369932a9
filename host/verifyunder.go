package host

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/replay"
	"windfall/host/internal/rules"
	"windfall/host/internal/text"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/script"
)

// departure is what verify adds when it is given other rules. Its JSON names are part of the command line's contract.
type departure struct {
	Differences []string         `json:"differences"`
	Values      []differingValue `json:"differing_values"`
}

type differingValue struct {
	Path     string `json:"path"`
	Recorded any    `json:"recorded"`
	Now      any    `json:"now"`
}

// otherRules returns nil if the flags name none. It warns of missing mods and of reloads, which are likely to make the run diverge.
func (c *verifyCommand) otherRules(env *environment, history *replay.History) (*script.Program, error) {
	if c.Scripts == nil && len(c.Mod) == 0 {
		return nil, nil
	}
	flags := sourceFlags{Mod: c.Mod}
	if c.Scripts != nil {
		flags.Scripts = *c.Scripts
	}
	program, err := flags.compile(env)
	if err != nil {
		return nil, err
	}
	for _, mod := range script.ModsIn(history.Scripts(0)) {
		if !slices.ContainsFunc(program.Mods(), func(given string) bool { return text.Fold(given) == text.Fold(mod) }) {
			env.warn(fmt.Sprintf("%s was recorded with the mod %s, which no --mod names", c.File, mod))
		}
	}
	if first := slices.IndexFunc(history.Edits, func(edit replay.Edit) bool { return !edit.IsStatement() }); first >= 0 {
		env.warn(fmt.Sprintf("the scripts of %s were changed at tick %d, but these rules play all of it", c.File, history.Edits[first].Tick))
	}
	return program, nil
}

// addDeparture takes what VerifyUnder has returned, and adds a line to the error for each difference.
func (v *verdict) addDeparture(failure error) error {
	v.departure = &departure{Differences: []string{}, Values: []differingValue{}}
	departed, ok := errors.AsType[*timeline.Departure](failure)
	if !ok {
		return failure
	}
	v.DivergedBy = &departed.Tick
	if departed.Fault != nil {
		v.setFault(departed.Fault)
	}
	var lines strings.Builder
	for _, mismatch := range departed.Mismatches {
		v.Differences = append(v.Differences, mismatch.Path)
		if mismatch.Ours != nil {
			v.Values = append(v.Values, differingValue{mismatch.Path, mismatch.Ours.JSON, mismatch.Theirs.JSON})
		}
		lines.WriteString("\n        " + describeMismatch(mismatch))
	}
	if len(departed.Mismatches) >= timeline.MaxMismatches {
		lines.WriteString("\n        that is as many as are listed; there may be more")
	}
	return fmt.Errorf("%w%s", failure, lines.String())
}

func describeMismatch(m rules.Mismatch) string {
	switch {
	case m.Ours != nil:
		return fmt.Sprintf("%s was %s, and is now %s", m.Path, m.Ours.Text, m.Theirs.Text)
	case m.Path == rules.StateName:
		return "state has the same values, but differs in which tables are shared, or in where a list ends"
	case strings.HasPrefix(m.Path, rules.StateName):
		return m.Path + " differs"
	}
	return m.Path + " has been called differently"
}
