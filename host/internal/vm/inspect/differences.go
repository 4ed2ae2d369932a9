package inspect

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Difference is a value that two VMs of one program do not agree on.
type Difference struct {
	// Variable is the global, local or module that leads to the value.
	Variable Variable
	// Path is the whole way to the value, as in tuning.basket.speed.
	Path string
	// Keys lead from the variable to the value.
	Keys []lua.LValue
	// Extra is set for a table, or an entry in one, that the other VM does not have.
	Extra bool
	// Value is that of the first VM, to be compared with those of later differences.
	Value any
	// Function shows Value by its file and line, if that is a function.
	Function string
	// lastName is the last name in the path.
	lastName string
}

// Variable is a name that outlives a call.
type Variable struct {
	// Kind is "global", "local" or "module".
	Kind, Name string
	// usedBy is set for a local. It is where a function that uses the local begins.
	usedBy script.Place
}

// Fault returns a fault at the line that the difference most likely comes from.
func (d Difference) Fault(program *script.Program, message string) *script.Fault {
	if d.Variable.usedBy.File != "" {
		return program.FaultAt(proofread.DeclarationOf(program, d.Variable.Name, d.Variable.usedBy), message)
	}
	return proofread.FaultAtMention(program, d.lastName, d.Path, message)
}

// Differences compares all that the scripts of two VMs can reach. It starts with the
// global called first, so whatever that global reaches is reported under its name.
func Differences(ours, theirs *vm.VM, first string) []Difference {
	ourGlobals, theirGlobals := ours.L.G.Global, theirs.L.G.Global
	c := newComparison(ours, theirs, maxDifferencesPerVariable)
	c.firstVisit(ourGlobals, theirGlobals)

	c.compareState(routeFrom("global", first), ourGlobals.RawGetString(first), theirGlobals.RawGetString(first))

	c.compareEntries(table.Of(ourGlobals), table.Of(theirGlobals), func(key lua.LValue) *route {
		if key == lua.LString(first) {
			return nil
		}
		return routeFrom("global", vm.Text(key))
	})
	for _, file := range ours.Program().FilesNewestFirst() {
		ourModule, theirModule := ours.LoadedModule(file), theirs.LoadedModule(file)
		if ourModule != nil && theirModule != nil {
			c.compare(routeFrom("module", file.ModuleName()), ourModule, theirModule)
		}
	}
	c.compareTheRest()
	for _, pair := range c.putOff {
		c.compare(pair.route, pair.ours.Lua(), pair.theirs.Lua())
	}
	c.compareTheRest()
	return c.found
}

// compareTheRest empties the queues. Tables go before functions, so that a value
// is named by its module and not by a local that holds the module.
func (c *comparison) compareTheRest() {
	c.compareQueuedTables()
	for len(c.functions) > 0 {
		next := c.functions[0]
		c.functions = c.functions[1:]
		c.compareUpvalues(next.ours, next.theirs)
		c.compareQueuedTables()
	}
}
