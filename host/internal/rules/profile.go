package rules

import (
	"cmp"
	"slices"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// Profile counts where the instructions of some steps go. The zero value has no steps yet.
type Profile struct {
	counts vm.Profile
	steps  int
}

// profiling is a game's order to count its steps, until the profile has that many.
type profiling struct {
	profile *Profile
	until   int
}

// Profile adds the game's next steps to a profile, until that has so many.
func (g *Game) Profile(p *Profile, steps int) { g.profiling = profiling{p, steps} }

// startProfiling counts one step, if that is wanted.
func (g *Game) startProfiling() (stop func()) {
	p := g.profiling.profile
	if p == nil || p.steps >= g.profiling.until {
		return func() {}
	}
	p.steps++
	return g.vm.Measure(&p.counts)
}

// Steps returns how many have been counted.
func (p *Profile) Steps() int { return p.steps }

// Add adds the steps of another profile of the same program.
func (p *Profile) Add(other *Profile) {
	p.steps += other.steps
	p.counts.Add(&other.counts)
}

// Share is a part of a step's instructions, on average. The JSON names are part of the command line's contract.
type Share struct {
	// Own are those of its own lines, and Total also has those of all that it calls.
	Own   float64 `json:"instructions"`
	Total float64 `json:"with_calls"`
}

// FunctionShare is that of a function, which begins at the place.
type FunctionShare struct {
	Name  string
	Place script.Place
	Share
}

// ModShare is that of a mod or, with an empty name, of the rules.
type ModShare struct {
	Name string
	Share
}

// Breakdown is a profile to be read. Its lists begin with the most instructions of their own, which add up to Instructions.
type Breakdown struct {
	Steps        int
	Instructions float64
	Functions    []FunctionShare
	Mods         []ModShare
}

// Breakdown takes the functions' names from the program that has run.
func (p *Profile) Breakdown(program *script.Program) Breakdown {
	b := Breakdown{Steps: p.steps}
	shareOf := func(count vm.Count) Share {
		return Share{float64(count.Own) / float64(p.steps), float64(count.Total) / float64(p.steps)}
	}
	for place, count := range p.counts.Functions() {
		b.Functions = append(b.Functions, FunctionShare{program.FunctionName(place), place, shareOf(count)})
	}
	var all vm.Count
	for name, count := range p.counts.Mods() {
		b.Mods = append(b.Mods, ModShare{name, shareOf(count)})
		all.Own += count.Own
		b.Instructions = shareOf(all).Own
	}
	slices.SortFunc(b.Functions, func(a, b FunctionShare) int {
		return cmp.Or(cmp.Compare(b.Own, a.Own), cmp.Compare(b.Total, a.Total),
			cmp.Compare(a.Place.File, b.Place.File), cmp.Compare(a.Place.Line, b.Place.Line))
	})
	slices.SortFunc(b.Mods, func(a, b ModShare) int { return cmp.Or(cmp.Compare(b.Own, a.Own), cmp.Compare(a.Name, b.Name)) })
	return b
}
