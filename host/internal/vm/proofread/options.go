package proofread

import (
	"slices"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/flow"
)

// Options describe a table from which the host reads some fields.
type Options struct {
	// Function is the path of the host's function that takes the table, or the callback that returns it.
	Function string
	// Argument is counted from 0.
	Argument int
	// Within leads from that table to one inside it. An empty name stands for the entries of a list.
	Within []string
	// What is the kind of name, such as "option of game.play".
	What   string
	Fields []string
	// IsOpen is set if it is usual for the table to have other fields too.
	IsOpen bool
}

// findInOptions finds the fields that are given to the host, and that neither it nor a script reads.
func (s *search) findInOptions() {
	for _, options := range s.Options {
		judged := map[*flow.Value]bool{}
		for _, tables := range s.tablesGivenAs(options) {
			for _, table := range tables {
				if !judged[table] && table.Constructor != nil {
					judged[table] = true
					isOnlyForHost := len(tables) == 1 && !s.stateTables[table] && !options.IsOpen
					s.judgeOptions(table, options, isOnlyForHost)
				}
			}
		}
	}
}

// tablesGivenAs returns the tables that each call may give.
func (s *search) tablesGivenAs(options Options) (calls [][]*flow.Value) {
	calls = s.graph.Arguments(options.Function, options.Argument)
	if slices.Contains(s.Callbacks, options.Function) {
		calls = append(calls, s.resultsOf(options.Function))
	}
	for _, name := range options.Within {
		var inner [][]*flow.Value
		seen := map[*flow.Value]bool{}
		for _, table := range slices.Concat(calls...) {
			switch {
			case seen[table]:
			case name == "":
				inner = append(inner, table.Entries())
			default:
				inner = append(inner, table.Field(name).Values())
			}
			seen[table] = true
		}
		calls = inner
	}
	return calls
}

func (s *search) resultsOf(callback string) (results []*flow.Value) {
	for _, function := range s.graph.HostValue(flow.GlobalsPath).Field(callback).Values() {
		results = append(results, function.Results()...)
	}
	return results
}

func (s *search) judgeOptions(table *flow.Value, options Options, isOnlyForHost bool) {
	for _, name := range table.Names {
		if slices.Contains(options.Fields, name) || s.mayBeRead(table, name) {
			continue
		}
		meant := s.meantAmong(name, options.Fields, text.IsMisspelling)
		for _, write := range table.Field(name).Uses {
			isSurelyUnknown := isOnlyForHost && len(write.Tables) == 1
			isLikelySlip := meant != "" && !slices.ContainsFunc(table.Field(meant).Uses, write.IsBeside)
			if (isSurelyUnknown || isLikelySlip) && !s.isFull() && s.isNeverRead(write) {
				s.add(write, "there is no %s called %.60q%s", options.What, name, text.Suggest(name, options.Fields))
			}
		}
	}
}
