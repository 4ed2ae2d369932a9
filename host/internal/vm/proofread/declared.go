package proofread

import (
	"slices"

	"windfall/host/internal/vm/flow"
	"windfall/host/internal/vm/script"
)

// Declarable describes fields that exist only if the scripts declare them. The source alone
// cannot tell whether they do, so Search lists the uses for the caller to judge.
type Declarable struct {
	// Tables are the paths of the host's tables that may have such fields, and Given are tables that the scripts fill with them.
	Tables []string
	Given  []Options
	// Names are the fields. If there are none, the scripts choose the names.
	Names []string
}

// DeclarableUse is a use of a field that the scripts must have declared.
type DeclarableUse struct {
	script.Place
	// Owner is the path of the host's table, or the What of a table that is given.
	Owner, Name string
	// IsSure is false if the use may be of another table, or may only look whether the field is there.
	IsSure bool
}

func (s *search) isDeclarable(path string) bool {
	return slices.ContainsFunc(s.Declarable, func(d Declarable) bool { return d.Names == nil && slices.Contains(d.Tables, path) })
}

func (s *search) findDeclarableUses() (found []DeclarableUse) {
	seen := map[slipKey]bool{}
	add := func(use *flow.Use, owner string, isSure bool) {
		key := slipKey{script.Place{File: use.File, Line: use.Line}, use.Name}
		if !seen[key] {
			seen[key] = true
			found = append(found, DeclarableUse{key.place, owner, use.Name, isSure})
		}
	}
	for _, d := range s.Declarable {
		isOther := func(table *flow.Value) bool { return !slices.Contains(d.Tables, table.Path) }
		for _, path := range d.Tables {
			table := s.graph.HostValue(path)
			for _, name := range table.Names {
				isWanted := slices.Contains(d.Names, name) || (d.Names == nil && !slices.Contains(s.Host[path], name))
				for _, use := range table.Field(name).Uses {
					if isWanted && s.isNeverSet(use) {
						add(use, path, !slices.ContainsFunc(use.Tables, isOther) && !(d.Names != nil && use.IsTested))
					}
				}
			}
		}
		for _, options := range d.Given {
			s.forEachUnknownField(options, func(write *flow.Use) { add(write, options.What, false) })
		}
	}
	return found
}

// forEachUnknownField visits the writes of fields that are given to the host, are not listed, and are read by no script.
func (s *search) forEachUnknownField(options Options, visit func(write *flow.Use)) {
	for _, table := range slices.Concat(s.tablesGivenAs(options)...) {
		for _, name := range table.Names {
			for _, write := range table.Field(name).Uses {
				if !slices.Contains(options.Fields, name) && s.isNeverRead(write) {
					visit(write)
				}
			}
		}
	}
}

// givenOptions returns the listed fields that a script may give to one of the host's functions, such as "game.play: pitch".
func (s *search) givenOptions() map[string]bool {
	given := map[string]bool{}
	for _, options := range s.Options {
		if options.Within != nil {
			continue
		}
		for _, table := range slices.Concat(s.tablesGivenAs(options)...) {
			for _, name := range options.Fields {
				if table.Field(name).IsWritten {
					given[options.Function+": "+name] = true
				}
			}
		}
	}
	return given
}

// MayGive reports whether some call of one of the host's functions, even one that never runs, has an option.
func (r *Report) MayGive(function, option string) bool { return r.given[function+": "+option] }
