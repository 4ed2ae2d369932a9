package proofread

import (
	"cmp"
	"slices"
	"strings"

	"windfall/host/internal/text"
	"windfall/host/internal/vm/flow"
)

// isOfOtherHosts reports whether another Lua has a global. Libraries name those in code that never runs here.
func isOfOtherHosts(name string) bool {
	others := []string{"_ENV", "arg", "bit", "bit32", "ffi", "jit", "love", "ngx", "rawlen", "utf8", "warn"}
	return AdviceOnGlobal(name) != "" || slices.Contains(others, name)
}

// findInGlobals finds the globals that are read and never set, and callbacks with a misspelt name.
func (s *search) findInGlobals() {
	globals := s.graph.HostValue(flow.GlobalsPath)
	// A misspelt value, such as flase, is a global to Lua.
	known := slices.Concat(s.Host[flow.GlobalsPath], s.Callbacks, []string{"true", "false", "nil"})
	isKnown := map[string]bool{}
	for _, name := range globals.Names {
		if globals.Field(name).IsWritten {
			known = append(known, name)
		}
	}
	for _, name := range known {
		isKnown[name] = true
	}
	for _, name := range globals.Names {
		if !isKnown[name] && !isOfOtherHosts(name) {
			s.judgeUnsetGlobal(globals, name, known)
		} else if !globals.Field(name).IsRead {
			s.judgeUnreadGlobal(globals, name)
		}
	}
}

func (s *search) judgeUnsetGlobal(globals *flow.Value, name string, known []string) {
	uses := globals.Field(name).Uses
	isProbed := slices.ContainsFunc(uses, func(use *flow.Use) bool { return use.IsTested })
	for _, use := range uses {
		// The table of globals brings others with it if it has a metatable, or if one is copied into it.
		isOpen := globals.HasComputedWrites || len(use.Tables) > 1
		if s.isFull() || !use.IsGlobal || isOpen && s.isMentionedElsewhere(globals, name) {
			continue
		}
		locals := localsAt(use)
		meant := cmp.Or(s.meantAmong(name, locals, text.IsMisspelling), s.meantAmong(name, known, text.IsMisspelling))
		// The script may mean a name that only some setups have, as in `if DEBUG then`.
		if (isProbed || isOpen) && (meant == "" || name == strings.ToUpper(meant)) {
			continue
		}
		advice := ""
		if meant = cmp.Or(meant, s.fieldOfState(name), text.Nearest(name, locals), text.Nearest(name, known)); meant != "" {
			advice = didYouMean(meant)
		}
		s.add(use, "the global %.60q is read but never set%s", name, advice)
	}
}

func localsAt(use *flow.Use) (names []string) {
	for local := use.Locals; local != nil; local = local.Outer {
		names = append(names, local.Name)
	}
	return names
}

// fieldOfState returns the path of the state's field with a name, or "" if it has none.
func (s *search) fieldOfState(name string) string {
	if s.graph.HostValue(s.State).Field(name).IsWritten {
		return s.State + "." + name
	}
	return ""
}

func (s *search) judgeUnreadGlobal(globals *flow.Value, name string) {
	meant := s.meantAmong(name, s.Callbacks, text.IsMisspelling)
	if meant != "" && !globals.Field(meant).IsWritten && !s.mayBeRead(globals, name) {
		s.add(globals.Field(name).Uses[0], "the global %.60q is set but never read%s", name, didYouMean(meant))
	}
}

// findInAssignments finds the globals that are set and never read, where a variable with nearly that name was meant.
func (s *search) findInAssignments() {
	globals := s.graph.HostValue(flow.GlobalsPath)
	inUse := slices.DeleteFunc(slices.Clone(globals.Names), func(name string) bool {
		return !globals.Field(name).IsRead || !globals.Field(name).IsWritten
	})
	for _, name := range globals.Names {
		// A function that nothing calls may be there for mods.
		field := globals.Field(name)
		if s.mayBeRead(globals, name) || slices.ContainsFunc(field.Values(), (*flow.Value).IsFunction) {
			continue
		}
		for _, write := range field.Uses {
			meant := cmp.Or(s.meantAmong(name, localsAt(write), text.IsMisspelling), s.meantAmong(name, inUse, text.IsMisspelling))
			// A constant may be named after a variable.
			if write.IsWrite && meant != "" && name != strings.ToUpper(meant) {
				s.add(write, "the global %.60q is set but never read%s", name, didYouMean(meant))
			}
		}
	}
}

// findInHostTables finds reads of fields that the host's tables lack.
func (s *search) findInHostTables() {
	for _, path := range sortedKeys(s.Host) {
		table, fields := s.graph.HostValue(path), s.Host[path]
		if path == flow.GlobalsPath || s.isDeclarable(path) || s.Copies[path] != "" {
			continue
		}
		for _, name := range table.Names {
			if slices.Contains(fields, name) {
				continue
			}
			for _, use := range table.Field(name).Uses {
				if s.isNeverSet(use) && s.isWrongInHostTable(use, path) {
					s.add(use, "there is no field of %s called %.60q%s", path, name, text.Suggest(name, fields))
				}
			}
		}
	}
}

func (s *search) isWrongInHostTable(read *flow.Use, path string) bool {
	// A helper that copies any table can make one of the host's seem to be behind another, or behind the globals.
	if slices.ContainsFunc(read.Tables, func(t *flow.Value) bool { return slices.Contains(s.Host[t.Path], read.Name) }) {
		return false
	}
	isOnlyThatTable := len(read.Tables) == 1
	// A script may look for a function that another release or another Lua has, but not for a button.
	if isOnlyThatTable && strings.Contains(path, ".") && !strings.HasSuffix(path, "()") {
		return true
	}
	isSlip := text.IsMisspelling
	if isOnlyThatTable && !read.IsTested {
		isSlip = text.MayBeMisspelling
	}
	return s.meantAmong(read.Name, s.Host[path], isSlip) != ""
}

// findInCopies finds writes to a table that the host makes afresh for each call, unless the scripts keep that in the state.
func (s *search) findInCopies() {
	for _, path := range sortedKeys(s.Copies) {
		table := s.graph.HostValue(path)
		if len(table.Names) == 0 || s.isInState(table) {
			continue
		}
		for _, name := range table.Names {
			for _, use := range table.Field(name).Uses {
				if use.IsWrite && len(use.Tables) == 1 {
					s.add(use, "%s is only a copy, so setting %.60q in it does not last; %s", path, name, s.Copies[path])
				}
			}
		}
	}
}

// isInState is for a table of the host, which stateTables leaves out.
func (s *search) isInState(table *flow.Value) bool {
	for holder := range s.stateTables {
		isIn := func(name string) bool { return slices.Contains(holder.Field(name).Values(), table) }
		if slices.ContainsFunc(holder.Names, isIn) {
			return true
		}
	}
	return false
}
