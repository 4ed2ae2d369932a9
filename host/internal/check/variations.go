package check

import (
	"slices"

	"windfall/host/internal/rules"
	"windfall/host/internal/savedata"
)

// Some mistakes show only with other options than the defaults, or once an earlier run has saved something.
// docs/reference/saving.md states these limits.
const (
	maxOptionSets = 10
	maxSecondRuns = 10
	// The runs of either kind share the steps of one whole run, but that cuts none below minSharedTicks.
	minSharedTicks = 1200
)

// shareTicks keeps a game with many options or modes from taking many times as long to check.
func shareTicks(playtests []*playtest, ticks int) {
	for _, p := range playtests {
		p.maxTicks = min(p.maxTicks, max(minSharedTicks, ticks/len(playtests)))
	}
}

// otherOptions returns sets that together try each value which is no default: the two ends of a number, and all of a switch or a choice.
// An option that is among the given ones keeps that value.
func otherOptions(declared rules.Declaration, given savedata.Set) (sets []savedata.Set) {
	for _, option := range declared.Options {
		if given.At(option.Key()) != "" {
			continue
		}
		values := slices.Clone(option.Choices)
		if option.Kind == rules.NumberOption {
			values = []savedata.Value{option.Nearest(option.Max), option.Nearest(option.Min)}
		}
		values = slices.DeleteFunc(values, func(value savedata.Value) bool { return value == option.Default })
		for i, value := range values[:min(len(values), maxOptionSets)] {
			if i == len(sets) {
				sets = append(sets, given)
			}
			sets[i] = sets[i].ChangedAt(option.Key(), value)
		}
	}
	return sets
}

// withOptions returns the run with other options.
func (r Run) withOptions(declared rules.Declaration, chosen savedata.Set) Run {
	r.Options = declared.ChangedOptions(chosen)
	r.setup.Options = chosen.String()
	return r
}

// withSaved returns the run with other saved data.
func (r Run) withSaved(saved savedata.Set) Run {
	r.Saved = saved.Game
	r.ModsSaved = saved.Mods
	r.setup.Saved = saved.String()
	return r
}

func (r Run) fullSetup() rules.Setup {
	r.setup.Seed = r.Seed
	r.setup.Mode = r.Mode
	return r.setup
}

// noteWhatWasSaved is for the end of a run. One that has failed may have saved only half of what it meant to.
func (p *playtest) noteWhatWasSaved() {
	if p.game == nil || slices.ContainsFunc(p.findings, Finding.CanRecord) {
		return
	}
	if writes := p.game.Writes(); !writes.IsEmpty() {
		p.left = new(p.game.Rules().SavedAtStart().Changed(writes.All()))
	}
}

// secondRuns returns a second run for each first run that has left different saved data. It begins with that data.
func secondRuns(firstRuns []*playtest, ticks int) (second []*playtest) {
	for _, first := range firstRuns {
		if first.left == nil || first.isAskedFor || len(second) == maxSecondRuns {
			continue
		}
		run := first.run.withSaved(*first.left)
		run.Ticks = 0
		run.IsSecond = true
		isTried := func(other *playtest) bool { return other.run.setup == run.setup && other.run.Mode == run.Mode }
		if !slices.ContainsFunc(second, isTried) {
			second = append(second, newPlaytest(first.program, run, first.maxTicks, first.hugeStateLock))
		}
	}
	shareTicks(second, ticks)
	return second
}
