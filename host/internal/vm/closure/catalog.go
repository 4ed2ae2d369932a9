// Package closure lets a saved state refer to functions, and to what the scripts made while they loaded.
//
// Loading gives the same tables and functions in every VM of a program. A Catalog lists them, each under an ID
// that stands for the way to it. Any other function is a Closure: its place in the source, and its own
// variables. A Linker turns both back into values, in a VM of the same program or of an edited one.
//
// The IDs, and how an edit is matched, are in the hashes of replays. So neither must ever change.
package closure

import (
	"iter"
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

	// unlisted waits until the items are needed, since making them takes longer than loading.
	unlisted []loadedPart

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
	// counterparts is the last answer of CounterpartsIn.
	counterparts *Counterparts
}

// loadedPart is what the scripts made while they loaded, or what one late module made.
type loadedPart struct {
	roots    []Root
	snapshot *snapshot
	// lateModule is nil for the first part. ofRun is what the state reached before that module loaded.
	lateModule *script.File
	ofRun      map[any]bool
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
}

// contents are all of a table. The fields are in the order of pairs.
type contents struct {
	metatable lua.LValue
	list      []lua.LValue
	fields    []table.Field
}

// entries yields lua.LNil for the keys of the list.
func (c contents) entries(yield func(key, value lua.LValue) bool) {
	for _, value := range c.list {
		if !yield(lua.LNil, value) {
			return
		}
	}
	for _, field := range c.fields {
		if !yield(field.Key, field.Value) {
			return
		}
	}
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

// NewCatalog returns the catalog of all that some roots reach now, without passing through the run's state.
func NewCatalog(program *script.Program, globals *lua.LTable, roots []Root, state lua.LValue, hasName func(*lua.LTable) bool) *Catalog {
	loaded := takeSnapshot(roots, func(value any) bool { return value == state })
	return &Catalog{
		program:     program,
		globals:     globals,
		hasName:     hasName,
		unlisted:    []loadedPart{{roots: roots, snapshot: loaded}},
		lateModules: map[*script.File]bool{},
		codeIDs:     map[*compile.Chunk]*chunkIDs{},
		sleepers:    map[*lua.LFunction]Closure{},
	}
}

// Find takes a table, a function or a variable. It returns nil for one that was made after loading.
func (c *Catalog) Find(value any) *Item {
	if c == nil {
		return nil
	}
	if _, isTable := value.(*lua.LTable); isTable && !c.has(value) {
		return nil
	}
	c.list()
	return c.byValue[value]
}

// has reports whether a table or a variable has an item, or will get one. It lists nothing.
func (c *Catalog) has(value any) bool {
	return c.byValue[value] != nil || slices.ContainsFunc(c.unlisted, func(part loadedPart) bool { return part.snapshot.has(value) })
}

// list makes the items, unless that has been done.
func (c *Catalog) list() {
	if c.byValue == nil {
		loaded := c.unlisted[0].snapshot
		c.byValue = make(map[any]*Item, len(loaded.tables)+2*len(loaded.variables))
		c.locals = make(map[compile.Local]*Item, len(loaded.variables))
	}
	for _, part := range c.unlisted {
		c.addItems(part)
	}
	c.unlisted = nil
}

// AddLateModule lists what a module has made that a function required. OfRun is what Reach gave for the state beforehand.
func (c *Catalog) AddLateModule(file *script.File, roots []Root, ofRun map[any]bool) {
	c.lateModules[file] = true
	loaded := takeSnapshot(roots, func(value any) bool { return ofRun[value] || c.has(value) })
	c.unlisted = append(c.unlisted, loadedPart{roots, loaded, file, ofRun})
	// Once there are items, other code reads them directly.
	if c.byValue != nil {
		c.list()
	}
}

func (c *Catalog) addItems(part loadedPart) {
	first := len(c.items)
	add := func(value any, parent *Item, step step) {
		if !hasItem(value) || c.byValue[value] != nil || part.ofRun[value] {
			return
		}
		if held, found := part.snapshot.contentsOf(value); found {
			item := &Item{Value: value, LateModule: part.lateModule, parent: parent, step: step, loaded: held}
			c.items = append(c.items, item)
			c.byValue[value] = item
		}
	}
	for _, root := range part.roots {
		add(root.Value, nil, step{kind: rootStep, name: root.Name})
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
			add(value, parent, step)
		}
	}
	c.findLocals(c.items[first:])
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
	byName := make(map[compile.Local][]compile.Local, len(items)/3)
	seen := make(map[*lua.Upvalue]bool, len(items)/3)
	for _, item := range items {
		function := item.function()
		if function == nil || c.fileOf(function.Chunk) == nil {
			continue
		}
		for _, upvalue := range function.Upvalues {
			local := upvalue.TopLevel
			cell := item.Value.(*lua.LFunction).Upvalues[upvalue.Index]
			if local.Chunk == nil || seen[cell] {
				continue
			}
			seen[cell] = true
			variable := c.byValue[cell]
			if earlier, isKnown := c.locals[local]; !isKnown {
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
	return c.isCode(table.Of(value).Metatable(), table.Of(value).Unordered)
}

func (c *Catalog) isCode(metatable lua.LValue, entries iter.Seq2[lua.LValue, lua.LValue]) bool {
	if metatable, ok := metatable.(*lua.LTable); ok && !c.hasName(metatable) {
		return true
	}
	for key, value := range entries {
		if key.Type() == lua.LTFunction || value.Type() == lua.LTFunction {
			return true
		}
	}
	return false
}

// IsPlain reports whether an item is a table of mere data, now or as it was loaded. A state copies such a table.
func (c *Catalog) IsPlain(item *Item) bool {
	t, isTable := item.Value.(*lua.LTable)
	if !isTable || item.IsAsleep || item.Loss != nil {
		return false
	}
	return !c.isCode(item.loaded.metatable, item.loaded.entries) || !c.HoldsCode(t)
}

// Reach returns all the tables, functions and variables that a value leads to, without passing through a loaded one.
func (c *Catalog) Reach(root lua.LValue) map[any]bool {
	reached := map[any]bool{}
	var queue []any
	visit := func(value any) {
		// Only the items tell which functions were loaded.
		if _, isFunction := value.(*lua.LFunction); isFunction {
			c.list()
		}
		if hasItem(value) && !reached[value] && !c.has(value) {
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
