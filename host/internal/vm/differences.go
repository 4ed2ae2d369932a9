package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/swarm"
	"windfall/host/internal/vm/table"
)

// maxDifferences is for each variable.
const maxDifferences = 8

// Difference is a value that two VMs of one program do not agree on.
type Difference struct {
	// Variable is the global, local or module that leads to the value, and Path the whole way, as in tuning.basket.speed.
	Variable Variable
	Path     string
	// Extra is set for a table, or an entry in one, that the other VM does not have.
	Extra bool
	// Value is this VM's, to be compared with those of later differences.
	Value any
	// key is the last name in the path.
	key string
}

// Variable is a name that outlives a call.
type Variable struct {
	// Kind is "global", "local" or "module".
	Kind, Name string
	// declared is where a local is.
	declared Place
}

// FaultIn returns a fault at the line that a difference most likely comes from.
func (p *Program) FaultIn(d Difference, message string) *Fault {
	if at := d.Variable.declared; at.File != "" {
		at = p.declarationOf(d.Variable.Name, at)
		return p.faultAt(at.File, at.Line, message)
	}
	return p.FaultAbout(d.key, d.Path, message)
}

// Differences compares all that the scripts can reach. It takes the global
// called first before the others, so what that reaches is told under its name.
func (m *VM) Differences(other *VM, first string) []Difference {
	c := comparison{seen: map[[2]lua.LValue]bool{{m.L.G.Global, other.L.G.Global}: true}, counts: map[Variable]int{}}
	global := func(key lua.LValue) *route { return &route{variable: Variable{Kind: "global", Name: Text(key)}} }
	c.compare(global(lua.LString(first)), m.L.G.Global.RawGetString(first), other.L.G.Global.RawGetString(first))
	c.walkTables()

	c.entries(table.Of(m.L.G.Global), table.Of(other.L.G.Global), func(key lua.LValue) *route {
		if key == lua.LString(first) {
			return nil
		}
		return global(key)
	})
	for _, module := range m.program.searchOrder() {
		if ours, theirs := m.modules[module], other.modules[module]; ours != nil && theirs != nil {
			c.compare(&route{variable: Variable{Kind: "module", Name: module.moduleName()}}, ours, theirs)
		}
	}
	// Tables go first, so that a value is named by its module and not by some local that holds the module.
	for c.walkTables(); len(c.functions) > 0; c.walkTables() {
		next := c.functions[0]
		c.functions = c.functions[1:]
		c.upvalues(next[0].(*lua.LFunction), next[1].(*lua.LFunction))
	}
	return c.found
}

// comparison walks two VMs side by side.
type comparison struct {
	seen      map[[2]lua.LValue]bool
	tables    []tablePair
	functions [][2]lua.LValue
	found     []Difference
	counts    map[Variable]int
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
}

func (r *route) to(key lua.LValue) *route { return &route{r.variable, r, key} }

func (c *comparison) compare(at *route, ours, theirs lua.LValue) {
	pair := [2]lua.LValue{ours, theirs}
	switch a := ours.(type) {
	case *lua.LTable:
		if b, ok := theirs.(*lua.LTable); ok {
			if !c.seen[pair] {
				c.seen[pair], c.tables = true, append(c.tables, tablePair{at, table.Of(a), table.Of(b)})
			}
			return
		}
	case *lua.LFunction:
		if b, ok := theirs.(*lua.LFunction); ok && a.Proto == b.Proto {
			if !a.IsG && !c.seen[pair] {
				c.seen[pair], c.functions = true, append(c.functions, pair)
			}
			return
		}
	case *lua.LUserData:
		if b := SwarmOf(theirs); b != nil && b.Len() == SwarmOf(a).Len() {
			if !c.seen[pair] {
				c.seen[pair] = true
				c.bodies(at, SwarmOf(a), b)
			}
			return
		}
	case lua.LNumber:
		if b, ok := theirs.(lua.LNumber); ok && Text(a) == "nan" && Text(b) == "nan" {
			return
		}
	}
	if ours != theirs {
		c.note(at, ours, theirs == lua.LNil && (at.parent != nil || ours.Type() == lua.LTTable))
	}
}

func (c *comparison) bodies(at *route, ours, theirs *swarm.Swarm) {
	if i, f, found := ours.Mismatch(theirs); found {
		c.note(at.to(lua.LNumber(i+1)).to(lua.LString(f.Name())), fieldValue(f, ours.At(i)[f]), false)
	}
}

func (c *comparison) walkTables() {
	for ; len(c.tables) > 0; c.tables = c.tables[1:] {
		pair := c.tables[0]
		c.entries(pair.ours, pair.theirs, pair.route.to)
		c.compare(pair.route.to(lua.LString("(metatable)")), pair.ours.Metatable(), pair.theirs.Metatable())
	}
}

// entries leaves out a key that has no route. Keys that are objects are matched by their order.
func (c *comparison) entries(ours, theirs *table.Table, routeTo func(key lua.LValue) *route) {
	visit := func(key, a, b lua.LValue) {
		if a == b && !isObject(a) {
			return
		}
		if at := routeTo(key); at != nil {
			c.compare(at, a, b)
		}
	}
	var theirObjects []lua.LValue
	for key, value := range theirs.All() {
		if isObject(key) {
			theirObjects = append(theirObjects, key)
		} else if ours.Get(key) == lua.LNil {
			visit(key, lua.LNil, value)
		}
	}
	for key, value := range ours.All() {
		theirKey := key
		if isObject(key) && len(theirObjects) > 0 {
			theirKey, theirObjects = theirObjects[0], theirObjects[1:]
		}
		visit(key, value, theirs.Get(theirKey))
	}
}

func (c *comparison) upvalues(ours, theirs *lua.LFunction) {
	for i, name := range ours.Proto.DbgUpvalues {
		at := &route{variable: Variable{"local", name, Place{ours.Proto.SourceName, ours.Proto.LineDefined}}}
		c.compare(at, ours.Upvalues[i].Value(), theirs.Upvalues[i].Value())
	}
}

func (c *comparison) note(at *route, value lua.LValue, extra bool) {
	if c.counts[at.variable]++; c.counts[at.variable] > maxDifferences {
		return
	}
	d := Difference{Variable: at.variable, Extra: extra, Value: value, key: at.variable.Name}
	var steps []string
	for step := at; step.parent != nil; step = step.parent {
		steps = append(steps, PathStep(step.key))
		if name, ok := step.key.(lua.LString); ok && d.key == at.variable.Name {
			d.key = string(name)
		}
	}
	slices.Reverse(steps)
	d.Path = at.variable.Name + joinPath(steps)
	c.found = append(c.found, d)
}
