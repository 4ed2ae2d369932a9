package inspect

import (
	"cmp"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/table"
)

const maxDifferencesPerVariable = 8

// comparison walks the values of two VMs side by side.
type comparison struct {
	ours, theirs *vm.VM
	// counterparts is set if the two have different programs, and both may have code in their states.
	counterparts *closure.Counterparts
	seen         map[valuePair]bool
	// isInState is set while the first global is compared. The loaded tables that it only leads
	// to through metatables and closures are not saved with it, so they are put off.
	isInState bool
	putOff    []tablePair
	// savedCells are the variables that were compared as a part of that global.
	savedCells map[*lua.Upvalue]bool
	// tables and functions wait to be compared.
	tables    []tablePair
	functions []functionPair
	closures  []closurePair

	found  []Difference
	counts map[Variable]int
	// limit is the most differences that are found under one variable.
	limit int
}

func newComparison(ours, theirs *vm.VM, limit int) *comparison {
	return &comparison{
		ours: ours, theirs: theirs, limit: limit,
		seen: map[valuePair]bool{}, savedCells: map[*lua.Upvalue]bool{}, counts: map[Variable]int{},
	}
}

type valuePair struct{ ours, theirs lua.LValue }

type functionPair struct{ ours, theirs *lua.LFunction }

type closurePair struct {
	route *route
	functionPair
}

type tablePair struct {
	route        *route
	ours, theirs *table.Table
}

// route is the way to a value: a variable, or a key after another route.
type route struct {
	variable Variable
	parent   *route
	key      lua.LValue
	// isAsLoaded is set if the parent is a loaded table, and loading put the value there.
	isAsLoaded bool
}

func routeFrom(kind, name string) *route { return &route{variable: Variable{Kind: kind, Name: name}} }

func (r *route) to(key lua.LValue) *route { return &route{variable: r.variable, parent: r, key: key} }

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
		if b, ok := theirs.(*lua.LTable); ok && c.mayBeSameTable(at, a, b) {
			if c.firstVisit(a, b) {
				c.tables = append(c.tables, tablePair{at, table.Of(a), table.Of(b)})
			}
			return
		}
	case *lua.LFunction:
		if b, ok := theirs.(*lua.LFunction); ok && c.haveSameCode(a, b) {
			if !a.IsG && c.firstVisit(a, b) {
				c.functions = append(c.functions, functionPair{a, b})
				c.closures = append(c.closures, closurePair{at, functionPair{a, b}})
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
		c.compareEntries(pair.ours, pair.theirs, c.routesInto(pair))
		c.compareReference(pair.route.to(vm.MetatableKey), pair.ours.Metatable(), pair.theirs.Metatable())
	}
}

// compareState compares all that is saved with a value, the variables of its closures included.
func (c *comparison) compareState(at *route, ours, theirs lua.LValue) {
	c.isInState = true
	c.compare(at, ours, theirs)
	for c.compareQueuedTables(); len(c.closures) > 0; c.compareQueuedTables() {
		pair := c.closures[0]
		c.closures = c.closures[1:]
		theirValues := maps.Collect(c.theirs.Upvalues(pair.theirs))
		for _, variable := range c.ours.Catalog().OwnVariables(pair.ours) {
			key := vm.UpvalueKey(variable.Name)
			mayBeRenamed := c.counterparts != nil && theirValues[key] == nil
			if !mayBeRenamed && c.ours.Catalog().Find(variable.Cell) == nil {
				c.savedCells[variable.Cell] = true
				c.compareReference(pair.route.to(key), variable.Cell.Value(), cmp.Or(theirValues[key], lua.LNil))
			}
		}
	}
	c.isInState = false
}

// compareReference is compare for a metatable or an upvalue.
func (c *comparison) compareReference(at *route, ours, theirs lua.LValue) {
	a, _ := ours.(*lua.LTable)
	b, _ := theirs.(*lua.LTable)
	if c.isInState && c.areSameItem(a, b) {
		c.putOff = append(c.putOff, tablePair{at, table.Of(a), table.Of(b)})
	} else {
		c.compare(at, ours, theirs)
	}
}

func (c *comparison) areSameItem(ours, theirs lua.LValue) bool {
	ourItem, theirItem := c.ours.Catalog().Find(ours), c.theirs.Catalog().Find(theirs)
	switch {
	case ourItem == nil || theirItem == nil:
		return false
	case c.counterparts != nil:
		return c.counterparts.MayBeSameItem(ourItem, theirItem)
	}
	return c.ours.Catalog().IDOf(ourItem) == c.theirs.Catalog().IDOf(theirItem)
}

// haveSameCode reports whether a saved state would have the same function for both. The two may be of different programs.
func (c *comparison) haveSameCode(ours, theirs *lua.LFunction) bool {
	if ours.IsG || theirs.IsG {
		// Naming the host's functions takes a while, and outside the state they are seldom swapped.
		return ours.IsG == theirs.IsG && (!c.isInState || describeFunction(c.ours, ours) == describeFunction(c.theirs, theirs))
	}
	if ours.Proto == theirs.Proto {
		return true
	}
	if c.counterparts != nil {
		return c.counterparts.MayBeSameCode(compile.FunctionOf(ours), compile.FunctionOf(theirs))
	}
	a, b := c.ours.Catalog(), c.theirs.Catalog()
	return a != nil && b != nil && a.CodeOf(compile.FunctionOf(ours)).IsSame(b.CodeOf(compile.FunctionOf(theirs)))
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
	if hasOtherKeys(theirs, ours) {
		for key, value := range theirs.All() {
			if vm.HasIdentity(key) {
				unmatched = append(unmatched, key)
			} else if ours.Get(key) == lua.LNil {
				compareEntry(key, lua.LNil, value)
			}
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

// hasOtherKeys spares most tables the sorting of their keys.
func hasOtherKeys(theirs, ours *table.Table) bool {
	for key := range theirs.Unordered {
		if vm.HasIdentity(key) || ours.Get(key) == lua.LNil {
			return true
		}
	}
	return false
}

func (c *comparison) compareUpvalues(ours, theirs *lua.LFunction) {
	function := closure.PlaceOf(compile.FunctionOf(ours))
	for i, name := range ours.Proto.DbgUpvalues {
		theirIndex := slices.Index(theirs.Proto.DbgUpvalues, name)
		if theirIndex >= 0 && !c.savedCells[ours.Upvalues[i]] {
			at := &route{variable: Variable{Kind: "local", Name: name, usedBy: function}}
			c.compare(at, ours.Upvalues[i].Value(), theirs.Upvalues[theirIndex].Value())
		}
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
	if function, isFunction := value.(*lua.LFunction); isFunction {
		d.Function = describeFunction(c.ours, function)
	}
	d.Path = at.variable.Name + vm.Path(keys)
	c.found = append(c.found, d)
}
