package check

import (
	"math"
	"sync"

	"windfall/host/internal/rules"
	"windfall/host/internal/vm/script"
)

// FunctionCost is a function's part of an average step. The JSON names are part of the command line's contract.
type FunctionCost struct {
	Name string `json:"name"`
	// Mod is nil for the rules. File is within the mod or the rules.
	Mod  *string `json:"mod"`
	File string  `json:"file"`
	Line int     `json:"line"`
	rules.Share
	Place script.Place `json:"-"`
}

// ModCost is the part of a mod or, with a nil Mod, of the rules.
type ModCost struct {
	Mod *string `json:"mod"`
	rules.Share
}

// sharedProfile has the steps of the runs that have ended. A check may have thousands, so none keeps a profile of its own.
type sharedProfile struct {
	mutex   sync.Mutex
	profile rules.Profile
}

func (s *sharedProfile) add(p *rules.Profile) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.profile.Add(p)
}

func (r *Report) addBreakdown(b rules.Breakdown) {
	for _, function := range b.Functions {
		mod, file := script.SplitModFile(function.Place.File)
		r.Functions = append(r.Functions, FunctionCost{
			Name: function.Name, Mod: orNull(mod), File: file, Line: function.Place.Line,
			Share: rounded(function.Share), Place: function.Place,
		})
	}
	for _, mod := range b.Mods {
		r.Mods = append(r.Mods, ModCost{orNull(mod.Name), rounded(mod.Share)})
	}
}

func rounded(share rules.Share) rules.Share {
	return rules.Share{Own: math.Round(share.Own*100) / 100, Total: math.Round(share.Total*100) / 100}
}
