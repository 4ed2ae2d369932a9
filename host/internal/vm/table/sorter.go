package table

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Sorter puts fields in order. A state has many tables with the same names, and is saved again and again.
// So it remembers the orders that it has found, and seldom has to sort. The zero value is ready for use.
type Sorter struct {
	// orders has, for each number of fields, the latest sets of names.
	orders [mostNames + 1][][]lua.LValue
}

const (
	mostNames     = 48
	ordersPerSize = 12
	// A longer name is more likely data than a field, and remembering it would keep it in memory.
	longestName = 64
)

// Fields returns what AppendFields does, and overwrites a buffer to hold that.
func (s *Sorter) Fields(t *Table, buffer []Field) []Field {
	count := len(t.strdict)
	if len(t.dict) > 0 || count == 0 || count > mostNames {
		return t.AppendFields(buffer[:0])
	}
	orders := s.orders[count]
	for i, names := range orders {
		if fields, fits := t.fieldsNamed(names, buffer[:0]); fits {
			// The next table is often like this one.
			orders[0], orders[i] = orders[i], orders[0]
			return fields
		}
	}
	fields := t.AppendFields(buffer[:0])
	names := make([]lua.LValue, count)
	for i, field := range fields {
		names[i] = field.Key
		if len(field.Key.(lua.LString)) > longestName {
			return fields
		}
	}
	s.orders[count] = slices.Insert(orders[:min(len(orders), ordersPerSize-1)], 0, names)
	return fields
}

// fieldsNamed returns false if the table lacks one of the names.
func (t *Table) fieldsNamed(names []lua.LValue, fields []Field) ([]Field, bool) {
	for _, name := range names {
		value, found := t.strdict[string(name.(lua.LString))]
		if !found {
			return nil, false
		}
		fields = append(fields, Field{name, value})
	}
	return fields, true
}
