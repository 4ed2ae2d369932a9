package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/input"
	"windfall/host/internal/rules"
	"windfall/host/internal/timeline"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/script"
)

// State is hidden if a game that was restored has forgotten it. A view may keep
// what it likes while the picture stays the same, but init() and update() may
// leave nothing behind, other than scratch values and caches that only fill.

func isInState(d inspect.Difference) bool {
	return d.Variable == inspect.Variable{Kind: "global", Name: rules.StateName}
}

func describe(d inspect.Difference) string {
	path := d.Path
	if d.Function != "" {
		path += " (" + d.Function + ")"
	}
	switch {
	case isInState(d):
		return path
	case d.Path == d.Variable.Name:
		return fmt.Sprintf("the %s %s", d.Variable.Kind, path)
	}
	return fmt.Sprintf("%s (in the %s %s)", path, d.Variable.Kind, d.Variable.Name)
}

// cacheEntries holds, by path, the values that might belong to a cache. The entries of a cache never change.
type cacheEntries map[string]any

// findHiddenVariables plays the run's inputs again without snapshot(). Whatever
// a restored game then lacks is the work of init() and update().
func (p *playtest) findHiddenVariables(ctx context.Context) {
	if p.game == nil {
		return
	}
	original, err := p.game.Rules().StartWithoutSnapshot()
	p.game = nil // This frees its memory.
	if err != nil {
		return
	}
	cached := cacheEntries{}
	inputs := p.inputs[:p.run.Ticks]
	for len(inputs) > 0 && ctx.Err() == nil {
		saved, err := original.Save()
		if err != nil {
			return
		}
		twin := p.newTwin(original, saved, false)
		steps := min(p.nextRestoreGap(), len(inputs))
		if twin == nil || !twin.updateBoth(inputs[:steps], cached) {
			return
		}
		inputs = inputs[steps:]
	}
}

// updateBoth gives both games the inputs, and reports whether they stayed alike.
func (t *twin) updateBoth(inputs []input.Step, cached cacheEntries) bool {
	for i, in := range inputs {
		if err := t.original.Update(in, timeline.FixedDT, nil); err != nil {
			return false // These rules need their snapshot().
		}
		if !t.follow(in) {
			break
		}
		// By the end of one step, both games have overwritten a scratch value alike.
		if i == 0 || i == len(inputs)-1 {
			t.compareVariables(cached)
		}
	}
	t.finish()
	return t.isAlike()
}

func (t *twin) compareVariables(cached cacheEntries) {
	differences := t.original.Differences(t.restored)
	restoredAtStart := t.divergence.restoredAt == 0
	stateDiffers := len(differences) > 0 && isInState(differences[0])
	if stateDiffers && !restoredAtStart {
		// All that is worked out from the state differs too, so only what differed first counts.
		differences = slices.DeleteFunc(differences, func(d inspect.Difference) bool { return !t.divergence.hasSuspect(d.Variable) })
	}
	for _, d := range slices.DeleteFunc(differences, isInState) {
		earlier, seen := cached[d.Path]
		cached[d.Path] = d.Value
		hasChanged := seen && earlier != d.Value
		mayBeCache := d.Extra && !restoredAtStart && !hasChanged
		if !mayBeCache {
			t.playtest.addHiddenState(d, "changes outside state, so a reload or a rewind loses it; keep it in state")
		}
	}
}

// addHiddenState adds at most one finding for each variable.
func (p *playtest) addHiddenState(d inspect.Difference, problem string) {
	if slices.ContainsFunc(p.findings, func(f Finding) bool { return f.variable == d.Variable }) {
		return
	}
	fault := d.Fault(p.program, describe(d)+" "+problem)
	p.findings = append(p.findings, Finding{Kind: HiddenState, Err: fault, variable: d.Variable})
}

// divergenceFindings explains the playtest's divergence, unless one of the findings so far does.
func (p *playtest) divergenceFindings(soFar []Finding) []Finding {
	if p.divergence == nil || slices.ContainsFunc(soFar, p.explainsDivergence) {
		return nil
	}
	suspects := slices.DeleteFunc(slices.Clone(p.divergence.suspects), func(d inspect.Difference) bool { return d.Extra })
	if len(suspects) == 0 {
		suspects = p.divergence.suspects
	}
	p.findings = nil
	for _, d := range suspects {
		p.addHiddenState(d, fmt.Sprintf("is outside state, and a game that is restored at tick %d %s", p.divergence.restoredAt, p.divergence.effect))
	}
	if len(suspects) == 0 {
		message := "a game that is restored " + p.divergence.effect + adviceOnCopies(p.divergence.copies)
		p.addFinding(Finding{Kind: HiddenState, Err: &script.Fault{Message: message}})
	}
	return p.findings
}

func (p *playtest) explainsDivergence(f Finding) bool {
	return p.divergence.hasSuspect(f.variable) || f.Kind == Autoplay && p.run.Player == botPlayer
}

func adviceOnCopies(names []string) string {
	const mostNames = 3
	if len(names) == 0 {
		return "; if state holds a table of a module, that becomes a copy, so store its name"
	}
	listed := strings.Join(names[:min(len(names), mostNames)], ", ")
	return "; a table that was made while loading becomes a copy in state, so make it in init() or store its name: " + listed
}
