package inspect

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

const maxDifferencesPerVariable = 8

// comparison walks the values of two VMs side by side.
type comparison struct {
	seen map[valuePair]bool
	// tables and functions wait to be compared.
	tables    []tablePair
	functions []functionPair

	found  []Difference
	counts map[Variable]int
	// limit is the most differences that are found under one variable.
	limit int
}

type valuePair struct{ ours, theirs lua.LValue }

type functionPair struct{ ours, theirs *lua.LFunction }

type tablePair struct {
	route        *route
	ours, theirs *table.Table
}

// route is the way to a value: a variable, or a key after another route.
type route struct {
	variable Variable
	parent   *route
	key      lua.LValue
}

func routeFrom(kind, name string) *route { return &route{variable: Variable{Kind: kind, Name: name}} }

func (r *route) to(key lua.LValue) *route { return &route{r.variable, r, key} }

// firstVisit marks a pair as seen, and reports whether it was new.
func (c *comparison) firstVisit(ours, theirs lua.LValue) bool {
	pair := valuePair{ours, theirs}
	if c.seen[pair] {
		return false
	}
	c.seen[pair] = true
	return true
}

// compare only queues tables and functions, so a long chain of them needs no deep stack.
func (c *comparison) compare(at *route, ours, theirs lua.LValue) {
	switch a := ours.(type) {
	case *lua.LTable:
		if b, ok := theirs.(*lua.LTable); ok {
			if c.firstVisit(a, b) {
				c.tables = append(c.tables, tablePair{at, table.Of(a), table.Of(b)})
			}
			return
		}
	case *lua.LFunction:
		if b, ok := theirs.(*lua.LFunction); ok && a.Proto == b.Proto {
			if !a.IsG && c.firstVisit(a, b) {
				c.functions = append(c.functions, functionPair{a, b})
			}
			return
		}
	case *lua.LUserData:
		if vm.AreSameKind(ours, theirs) && vm.ObjectOf(ours).Len() == vm.ObjectOf(theirs).Len() {
			if c.firstVisit(ours, theirs) {
				c.compareObjects(at, vm.ObjectOf(ours), vm.ObjectOf(theirs))
			}
			return
		}
	case lua.LNumber:
		if b, ok := theirs.(lua.LNumber); ok && math.IsNaN(float64(a)) && math.IsNaN(float64(b)) {
			return
		}
	}
	if ours != theirs {
		isEntryOrTable := at.parent != nil || ours.Type() == lua.LTTable
		c.add(at, ours, theirs == lua.LNil && isEntryOrTable)
	}
}

func (c *comparison) compareObjects(at *route, ours, theirs vm.Object) {
	keys, value, differs := ours.FirstDifference(theirs)
	if !differs {
		return
	}
	for _, key := range keys {
		at = at.to(key)
	}
	c.add(at, value, false)
}

func (c *comparison) compareQueuedTables() {
	for ; len(c.tables) > 0; c.tables = c.tables[1:] {
		pair := c.tables[0]
		c.compareEntries(pair.ours, pair.theirs, pair.route.to)
		c.compare(pair.route.to(lua.LString("(metatable)")), pair.ours.Metatable(), pair.theirs.Metatable())
	}
}

// compareEntries leaves out a key for which routeTo returns nil.
func (c *comparison) compareEntries(ours, theirs *table.Table, routeTo func(key lua.LValue) *route) {
	compareEntry := func(key, ourValue, theirValue lua.LValue) {
		if ourValue == theirValue && !vm.HasIdentity(ourValue) {
			return
		}
		if at := routeTo(key); at != nil {
			c.compare(at, ourValue, theirValue)
		}
	}
	// A key such as a table is never the same value in two VMs, so those keys are matched by their order.
	var unmatched []lua.LValue
	for key, value := range theirs.All() {
		if vm.HasIdentity(key) {
			unmatched = append(unmatched, key)
		} else if ours.Get(key) == lua.LNil {
			compareEntry(key, lua.LNil, value)
		}
	}
	for key, value := range ours.All() {
		theirKey := key
		if vm.HasIdentity(key) && len(unmatched) > 0 {
			theirKey = unmatched[0]
			unmatched = unmatched[1:]
		}
		compareEntry(key, value, theirs.Get(theirKey))
	}
}

func (c *comparison) compareUpvalues(ours, theirs *lua.LFunction) {
	function := script.Place{File: ours.Proto.SourceName, Line: ours.Proto.LineDefined}
	for i, name := range ours.Proto.DbgUpvalues {
		at := &route{variable: Variable{Kind: "local", Name: name, usedBy: function}}
		c.compare(at, ours.Upvalues[i].Value(), theirs.Upvalues[i].Value())
	}
}

func (c *comparison) add(at *route, value lua.LValue, extra bool) {
	if c.counts[at.variable] == c.limit {
		return
	}
	c.counts[at.variable]++
	d := Difference{Variable: at.variable, Extra: extra, Value: value, lastName: at.variable.Name}
	var keys []lua.LValue
	for step := at; step.parent != nil; step = step.parent {
		keys = append(keys, step.key)
		if name, ok := step.key.(lua.LString); ok && d.lastName == at.variable.Name {
			d.lastName = string(name)
		}
	}
	slices.Reverse(keys)
	d.Keys = keys
	d.Path = at.variable.Name + vm.Path(keys)
	c.found = append(c.found, d)
}
