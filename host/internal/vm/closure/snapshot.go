package closure

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// snapshot is what some tables and variables held at one moment. Every VM takes one when loading
// ends, so it only copies. Putting it in order is left until a state needs that, and most never do.
type snapshot struct {
	tables    map[*lua.LTable]tableCopy
	variables map[*lua.Upvalue]lua.LValue
}

type tableCopy struct {
	metatable lua.LValue
	list      []lua.LValue
	// named is in no order.
	named []namedValue
	// others are the rest of the fields, in order.
	others []table.Field
}

type namedValue struct {
	name  string
	value lua.LValue
}

// perRoot is about how many tables, and how many variables, a module has.
const perRoot = 6

// takeSnapshot copies all that some roots reach without passing through a value that is to be left out.
func takeSnapshot(roots []Root, leavesOut func(any) bool) *snapshot {
	room := perRoot * len(roots)
	s := &snapshot{make(map[*lua.LTable]tableCopy, room), make(map[*lua.Upvalue]lua.LValue, room)}
	var stack []lua.LValue
	push := func(value lua.LValue) {
		if hasItem(value) {
			stack = append(stack, value)
		}
	}
	for _, root := range roots {
		push(root.Value)
	}
	for len(stack) > 0 {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch value := next.(type) {
		case *lua.LTable:
			if _, seen := s.tables[value]; !seen && !leavesOut(value) {
				s.tables[value] = copyTable(table.Of(value), push)
			}
		case *lua.LFunction:
			for _, variable := range value.Upvalues {
				if _, seen := s.variables[variable]; !seen && !leavesOut(variable) {
					s.variables[variable] = variable.Value()
					push(variable.Value())
				}
			}
			if !value.IsG {
				push(value.Env)
			}
		}
	}
	return s
}

// copyTable calls visit for the metatable, and for each key and value that could lead further.
func copyTable(t *table.Table, visit func(lua.LValue)) tableCopy {
	copied := tableCopy{metatable: t.Metatable(), list: slices.Clone(t.List()), others: otherFields(t)}
	visit(copied.metatable)
	for _, value := range copied.list {
		visit(value)
	}
	if len(t.Named()) > 0 {
		copied.named = make([]namedValue, 0, len(t.Named()))
	}
	for name, value := range t.Named() {
		copied.named = append(copied.named, namedValue{name, value})
		visit(value)
	}
	for _, field := range copied.others {
		visit(field.Key)
		visit(field.Value)
	}
	return copied
}

// otherFields returns the fields whose keys are no strings, in order.
func otherFields(t *table.Table) []table.Field {
	if t.FieldCount() == len(t.Named()) {
		return nil
	}
	return slices.DeleteFunc(t.AppendFields(nil), hasName)
}

func (s *snapshot) has(value any) (found bool) {
	switch value := value.(type) {
	case *lua.LTable:
		_, found = s.tables[value]
	case *lua.Upvalue:
		_, found = s.variables[value]
	}
	return found
}

// contentsOf takes a table, a function or a variable. It returns false for a table or a variable that is not in the snapshot.
func (s *snapshot) contentsOf(value any) (held contents, found bool) {
	switch value := value.(type) {
	case *lua.Upvalue:
		inside, found := s.variables[value]
		return contents{list: []lua.LValue{inside}}, found
	case *lua.LTable:
		copied, found := s.tables[value]
		fields := slices.Grow(copied.others, len(copied.named))
		for _, field := range copied.named {
			fields = append(fields, table.Field{Key: lua.LString(field.name), Value: field.value})
		}
		slices.SortStableFunc(fields, func(a, b table.Field) int { return table.CompareKeys(a.Key, b.Key) })
		return contents{copied.metatable, copied.list, fields}, found
	}
	return contents{}, true
}
