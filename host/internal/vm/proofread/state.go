package proofread

import (
	"fmt"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/flow"
	"windfall/host/internal/vm/script"
)

// maxComparedFields is the most that a table may have for its fields to be compared. A larger one is a dictionary.
const maxComparedFields = 500

// twin is the field of a table that a use may have meant.
type twin struct {
	table *flow.Value
	name  string
}

func (t twin) field() flow.Field { return t.table.Field(t.name) }

// findInState finds the fields that are only written or only read, beside one with nearly the same name.
func (s *search) findInState() {
	hostFields := s.Items.allFields()
	for _, use := range s.graph.Uses {
		if use.IsGlobal || s.isFull() {
			continue
		}
		problem := "is read but never set"
		isOneSided := s.isNeverSet(use)
		if use.IsWrite {
			problem = "is set but never read"
			isOneSided = s.isNeverRead(use) && !slices.Contains(hostFields, use.Name)
		}
		if !isOneSided {
			continue
		}
		if meant, found := s.twinOf(use, hostFields); found {
			s.add(use, "%s %s%s%s", describeField(use), problem, didYouMean(meant.name), doubtAbout(meant, use))
		}
	}
}

// describeField names a field as its line does. A path from the state would be a guess, because
// a table may only seem to get there, through a function that many tables pass.
func describeField(use *flow.Use) string {
	if use.Spelling != "" {
		return text.Shorten(use.Spelling, 200)
	}
	return fmt.Sprintf("the field %.60q", use.Name)
}

// doubtAbout names the twin's line if the slip may as well be there, because that has the only use of its spelling.
func doubtAbout(meant twin, use *flow.Use) string {
	others := meant.field().Uses
	if len(others) > 1 || others[0].IsWrite == use.IsWrite || others[0].File == use.File && others[0].Line == use.Line {
		return ""
	}
	return fmt.Sprintf(" Or the slip is at %v", script.Place{File: others[0].File, Line: others[0].Line})
}

// twinOf returns the most used of the fields that a use may have meant.
func (s *search) twinOf(use *flow.Use, hostFields []string) (best twin, found bool) {
	for _, table := range use.Tables {
		if !s.stateTables[table] || len(table.Names) > maxComparedFields {
			continue
		}
		isTwin := func(name, meant string) bool {
			other := twin{table, meant}
			isNear := text.IsMisspelling(name, meant) || text.MayBeMisspelling(name, meant) && isSuspect(use, other)
			return isNear && s.isLikelier(other, use, hostFields)
		}
		candidate := twin{table, s.meantAmong(use.Name, table.Names, isTwin)}
		if candidate.name != "" && (!found || len(candidate.field().Uses) > len(best.field().Uses)) {
			best = candidate
			found = true
		}
	}
	return best, found
}

// isSuspect reports whether more than its spelling speaks against a use.
func isSuspect(use *flow.Use, meant twin) bool {
	// A read that can only give nil, and does not expect it, is a mistake whatever was meant.
	if !use.IsWrite {
		return !use.IsTested
	}
	// A line such as `state.live = state.lives - 1` was meant to change the field that it reads.
	return slices.ContainsFunc(meant.field().Uses, func(other *flow.Use) bool {
		return strings.HasSuffix(other.Feeds, "."+use.Name) && other.File == use.File
	})
}

// isLikelier decides which of two near names is the right one. If nothing tells them apart, each is likelier than the other.
func (s *search) isLikelier(meant twin, use *flow.Use, hostFields []string) bool {
	// Nobody writes a name in two ways within one constructor by mistake.
	if slices.ContainsFunc(meant.field().Uses, use.IsBeside) {
		return false
	}
	// Of two fields that are only read, neither would give anything.
	if !use.IsWrite && !s.mayBeWritten(meant.table, meant.name) {
		return false
	}
	// Where neither is read by name, they may be the keys of a dictionary.
	isDictionary := meant.table.IsIterated || meant.table.HasComputedReads
	if use.IsWrite && isDictionary && !meant.field().IsRead && !slices.Contains(hostFields, meant.name) {
		return false
	}
	return slices.Compare(s.standing(meant, hostFields), s.standing(twin{meant.table, use.Name}, hostFields)) >= 0
}

// standing lists the reasons to think that a field is spelt right, the weightiest first.
func (s *search) standing(t twin, hostFields []string) []int {
	field := t.field()
	isInRules := slices.ContainsFunc(field.Uses, func(use *flow.Use) bool { return s.program.File(use.File).Mod == "" })
	isDeclared := slices.ContainsFunc(field.Uses, func(use *flow.Use) bool { return use.InConstructor })
	isHosts := slices.Contains(hostFields, t.name)
	isLive := (field.IsRead || isHosts) && s.mayBeWritten(t.table, t.name)
	return []int{oneIf(isLive), oneIf(isHosts), oneIf(isInRules), len(field.Uses), oneIf(isDeclared)}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
