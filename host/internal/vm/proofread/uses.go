package proofread

import (
	"maps"
	"slices"

	"windfall/host/internal/vm/flow"
)

// nameUses counts the uses of one name, on whatever table.
type nameUses struct {
	all int
	// These are set if there is such a use on a table that could not be worked out.
	hasUncertainRead, hasUncertainWrite bool
}

func usesByName(graph *flow.Graph) map[string]*nameUses {
	byName := map[string]*nameUses{}
	for _, use := range graph.Uses {
		if byName[use.Name] == nil {
			byName[use.Name] = &nameUses{}
		}
		uses := byName[use.Name]
		uses.all++
		uses.hasUncertainRead = uses.hasUncertainRead || use.IsUncertain && !use.IsWrite
		uses.hasUncertainWrite = uses.hasUncertainWrite || use.IsUncertain && use.IsWrite
	}
	return byName
}

// mayBeRead reports whether a script may read a field of a table.
func (s *search) mayBeRead(table *flow.Value, name string) bool {
	return table.Field(name).IsRead || s.byName[name].hasUncertainRead ||
		table.HasComputedReads && s.graph.HasString(name)
}

// mayBeWritten reports whether a script may write a field of a table.
func (s *search) mayBeWritten(table *flow.Value, name string) bool {
	return table.Field(name).IsWritten || s.byName[name].hasUncertainWrite ||
		table.HasComputedWrites && s.isMentionedElsewhere(table, name)
}

// isMentionedElsewhere reports whether a computed key may be a name, as a string or as a key of another table.
func (s *search) isMentionedElsewhere(table *flow.Value, name string) bool {
	return s.graph.HasString(name) || s.byName[name].all > len(table.Field(name).Uses)
}

// isNeverRead reports whether nothing reads what a write stores, in any table that it may touch.
func (s *search) isNeverRead(write *flow.Use) bool {
	return write.IsWrite && !slices.ContainsFunc(write.Tables, func(t *flow.Value) bool { return s.mayBeRead(t, write.Name) })
}

// isNeverSet reports whether a read can only give nil.
func (s *search) isNeverSet(read *flow.Use) bool {
	return !read.IsWrite && !read.IsUncertain &&
		!slices.ContainsFunc(read.Tables, func(t *flow.Value) bool { return s.mayBeWritten(t, read.Name) })
}

// tablesUnder returns the tables that a global may lead to.
func tablesUnder(graph *flow.Graph, global string) map[*flow.Value]bool {
	found := map[*flow.Value]bool{}
	var queue []*flow.Value
	visit := func(values []*flow.Value) {
		for _, value := range values {
			isOfScripts := value.Constructor != nil || value.Path == global
			if isOfScripts && !found[value] {
				found[value] = true
				queue = append(queue, value)
			}
		}
	}
	visit(graph.HostValue(flow.GlobalsPath).Field(global).Values())
	for ; len(queue) > 0; queue = queue[1:] {
		table := queue[0]
		visit(table.Entries())
		for _, name := range table.Names {
			visit(table.Field(name).Values())
		}
	}
	return found
}

func sortedKeys[Value any](byName map[string]Value) []string { return slices.Sorted(maps.Keys(byName)) }
