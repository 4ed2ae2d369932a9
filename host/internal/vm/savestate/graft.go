package savestate

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/table"
)

// grafter fits the values of new fields into the running state. They may lead to
// a table or an object that the run has its own version of, and must then have that.
type grafter struct {
	vm       *vm.VM
	versions liveVersions
	// changes are what the new init() does to loaded tables.
	changes map[*closure.Item]closure.Changes
	seen    map[any]bool
	// queue has the tables and functions that are still to be gone through.
	queue []lua.LValue
}

// adopt returns the value that the running state is to have for one of the new init().
func (g *grafter) adopt(value lua.LValue) lua.LValue {
	if live := g.versions[value]; live != nil {
		return live
	}
	if vm.HasIdentity(value) && !g.seen[value] {
		g.seen[value] = true
		g.queue = append(g.queue, value)
	}
	return value
}

func (g *grafter) finish() {
	for ; len(g.queue) > 0; g.queue = g.queue[1:] {
		switch value := g.queue[0].(type) {
		case *lua.LFunction:
			for _, variable := range g.vm.Catalog().OwnVariables(value) {
				if g.vm.Catalog().Find(variable.Cell) == nil && !g.seen[variable.Cell] {
					g.seen[variable.Cell] = true
					variable.Cell.SetValue(g.adopt(variable.Cell.Value()))
				}
			}
		case *lua.LTable:
			if g.vm.TableName(value) != "" {
				continue
			}
			if item := g.vm.Catalog().Find(value); item != nil {
				g.adoptLoaded(item)
			} else {
				g.adoptEntries(table.Of(value))
			}
		}
	}
}

func (g *grafter) adoptEntries(t *table.Table) {
	g.adopt(t.Metatable())
	list, fields := g.adoptList(t.List()), t.AppendFields(nil)
	g.vm.Tables.ResetUnnamed(t, list)
	for _, field := range g.adoptFields(fields) {
		g.vm.Tables.Set(t, field.Key, field.Value)
	}
}

// adoptLoaded changes a table as the new init() does, unless the run has changed it already.
func (g *grafter) adoptLoaded(item *closure.Item) {
	if len(g.changes) == 0 || !item.Changes().IsEmpty() {
		return
	}
	changes := g.changes[item]
	changes.List = g.adoptList(changes.List)
	changes.Named = g.adoptFields(changes.Named)
	changes.Others = g.adoptFields(changes.Others)
	item.Apply(g.vm.Tables, changes)
	for _, member := range g.vm.Catalog().Members(item, changes) {
		g.adopt(member.Value.(lua.LValue))
	}
}

func (g *grafter) adoptList(list []lua.LValue) []lua.LValue {
	list = slices.Clone(list)
	for i, value := range list {
		list[i] = g.adopt(value)
	}
	return list
}

// adoptFields works in place.
func (g *grafter) adoptFields(fields []table.Field) []table.Field {
	for i, field := range fields {
		fields[i] = table.Field{Key: g.adopt(field.Key), Value: g.adopt(field.Value)}
	}
	return fields
}
