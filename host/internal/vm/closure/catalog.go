// Package closure lets a saved state refer to functions, and to what the scripts made while they loaded.
//
// Loading gives the same tables and functions in every VM of a program. A Catalog lists them, each under an ID
// that stands for the way to it. Any other function is a Closure: its place in the source, and its own
// variables. A Linker turns both back into values, in a VM of the same program or of an edited one.
//
// The IDs, and how an edit is matched, are in the hashes of replays. So neither must ever change.
package closure

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// Catalog lists what the scripts of one VM made while they loaded. A nil *Catalog lists nothing.
type Catalog struct {
	program *script.Program
	globals *lua.LTable
	// hasName reports whether a table is saved by a name of its own, as a registered class is.
	hasName func(*lua.LTable) bool

	// items are in the order in which they were found, so each comes after its parent.
	items   []*Item
	byValue map[any]*Item
	// locals has the variable that each top-level declaration made, or nil if it made several, as in a loop.
	locals map[compile.Local]*Item
	// lateModules are those that were first required after loading.
	lateModules map[*script.File]bool

	// byID has the first identified items. Most states need no ID, so they are worked out on demand.
	byID       map[ID]*Item
	identified int
	codeIDs    map[*compile.Chunk]*chunkIDs
	// sleepers are the closures of mods that are off.
	sleepers map[*lua.LFunction]Closure
}

// Item is a table, a function or a variable that was made while loading, or that stands in for one.
type Item struct {
	// Value is a *lua.LTable, a *lua.LFunction or a *lua.Upvalue.
	Value any
	// LateModule is set if the item only exists once that file has been required.
	LateModule *script.File
	// IsAsleep is set if the item stands in for one of a mod that is off.
	IsAsleep bool
	// Loss is set if the item stands in for one that an edit took away. Its message follows a path in state.
	Loss *script.Fault

	id ID
	// The item was found at a step from its parent. One with no parent is a root.
	parent *Item
	step   step
	// local is set for the only top-level local of its name in a file. That name is a better way to it than any parent.
	local compile.Local

	// loaded is what a table held when loading ended. A variable's value is its one list item.
	loaded contents
	// holdsCode is set for a table that was loaded with a function in it, or with a metatable that has no name.
	holdsCode bool
}

// contents are all of a table. The fields are in the order of pairs.
type contents struct {
	metatable lua.LValue
	list      []lua.LValue
	fields    []table.Field
}

// Root is a value that scripts reach without going through another.
type Root struct {
	Name  string
	Value lua.LValue
}

// ModuleRoot returns the root for what a file has returned.
func ModuleRoot(file *script.File, value lua.LValue) Root {
	return Root{modulePrefix + file.Key(), value}
}

const modulePrefix = "module "

// NewCatalog returns an empty catalog.
func NewCatalog(program *script.Program, globals *lua.LTable, hasName func(*lua.LTable) bool) *Catalog {
	return &Catalog{
		program:     program,
		globals:     globals,
		hasName:     hasName,
		byValue:     map[any]*Item{},
		locals:      map[compile.Local]*Item{},
		lateModules: map[*script.File]bool{},
		byID:        map[ID]*Item{},
		codeIDs:     map[*compile.Chunk]*chunkIDs{},
		sleepers:    map[*lua.LFunction]Closure{},
	}
}

// Find takes a table, a function or a variable. It returns nil for one that was made after loading.
func (c *Catalog) Find(value any) *Item {
	if c == nil {
		return nil
	}
	return c.byValue[value]
}

// Add lists all that some roots reach, other than what is in skip. For the loading of the scripts, lateModule is nil.
func (c *Catalog) Add(roots []Root, skip map[any]bool, lateModule *script.File) {
	if lateModule != nil {
		c.lateModules[lateModule] = true
	}
	first := len(c.items)
	add := func(found Item) {
		if hasItem(found.Value) && c.byValue[found.Value] == nil && !skip[found.Value] {
			found.LateModule = lateModule
			c.add(new(found))
		}
	}
	for _, root := range roots {
		add(Item{Value: root.Value, step: step{kind: rootStep, name: root.Name}})
	}
	// A name survives an edit better than a position, so positions are followed only when no name is left.
	var positioned []*Item
	for next := first; next < len(c.items) || len(positioned) > 0; {
		var parent *Item
		byName := next < len(c.items)
		if byName {
			parent = c.items[next]
			next++
			positioned = append(positioned, parent)
		} else {
			parent, positioned = positioned[0], positioned[1:]
		}
		for step, value := range parent.steps(byName) {
			add(Item{Value: value, parent: parent, step: step})
		}
	}
	c.findLocals(c.items[first:])
}

func (c *Catalog) add(item *Item) {
	switch value := item.Value.(type) {
	case *lua.LTable:
		t := table.Of(value)
		item.loaded = contents{t.Metatable(), slices.Clone(t.List()), t.AppendFields(make([]table.Field, 0, t.FieldCount()))}
		item.holdsCode = c.HoldsCode(value)
	case *lua.Upvalue:
		item.loaded.list = []lua.LValue{value.Value()}
	}
	c.items = append(c.items, item)
	c.byValue[item.Value] = item
}

// hasItem reports whether a value is of a type that a catalog lists.
func hasItem(value any) bool {
	switch value.(type) {
	case *lua.LTable, *lua.LFunction, *lua.Upvalue:
		return true
	}
	return false
}

// findLocals learns from some new functions which variables are the top-level locals of files.
func (c *Catalog) findLocals(items []*Item) {
	byName := map[compile.Local][]compile.Local{}
	for _, item := range items {
		function := item.function()
		if function == nil || c.fileOf(function.Chunk) == nil {
			continue
		}
		for _, upvalue := range function.Upvalues {
			local := upvalue.TopLevel
			variable := c.byValue[item.Value.(*lua.LFunction).Upvalues[upvalue.Index]]
			if local.Chunk == nil || variable == nil {
				continue
			}
			if earlier, seen := c.locals[local]; !seen {
				c.locals[local] = variable
				name := compile.Local{Chunk: local.Chunk, Name: local.Name}
				byName[name] = append(byName[name], local)
			} else if earlier != variable {
				c.locals[local] = nil
			}
		}
	}
	for _, locals := range byName {
		if variable := c.locals[locals[0]]; variable != nil && len(locals) == 1 {
			variable.local = locals[0]
		}
	}
}

// function returns nil unless the item is a function in Lua.
func (item *Item) function() *compile.Function {
	if closure, ok := item.Value.(*lua.LFunction); ok {
		return compile.FunctionOf(closure)
	}
	return nil
}

// fileOf returns nil for a chunk that is no module of the program, such as one from loadstring.
func (c *Catalog) fileOf(chunk *compile.Chunk) *script.File {
	if file := c.program.FileOf(chunk); file != nil && file.IsModule() {
		return file
	}
	return nil
}

// HoldsCode reports whether a table has a function as a key or a value, or a metatable that has no name.
func (c *Catalog) HoldsCode(value *lua.LTable) bool {
	t := table.Of(value)
	if metatable, ok := t.Metatable().(*lua.LTable); ok && !c.hasName(metatable) {
		return true
	}
	for key, value := range t.Unordered {
		if key.Type() == lua.LTFunction || value.Type() == lua.LTFunction {
			return true
		}
	}
	return false
}

// IsPlain reports whether an item is a table of mere data, now or as it was loaded. A state copies such a table.
func (c *Catalog) IsPlain(item *Item) bool {
	t, isTable := item.Value.(*lua.LTable)
	isStandIn := item.IsAsleep || item.Loss != nil
	return isTable && !isStandIn && (!item.holdsCode || !c.HoldsCode(t))
}

// Reach returns all the tables, functions and variables that a value leads to, without passing through a listed one.
func (c *Catalog) Reach(root lua.LValue) map[any]bool {
	reached := map[any]bool{}
	var queue []any
	visit := func(value any) {
		if hasItem(value) && !reached[value] && c.byValue[value] == nil {
			reached[value] = true
			queue = append(queue, value)
		}
	}
	for visit(root); len(queue) > 0; queue = queue[1:] {
		switch at := queue[0].(type) {
		case *lua.LTable:
			visit(table.Of(at).Metatable())
			for key, value := range table.Of(at).Unordered {
				visit(key)
				visit(value)
			}
		case *lua.LFunction:
			for _, variable := range at.Upvalues {
				visit(variable)
			}
		case *lua.Upvalue:
			visit(at.Value())
		}
	}
	return reached
}
