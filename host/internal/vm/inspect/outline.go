// Package inspect looks at the values in a VM. It outlines them, writes them out, exports them
// as JSON and compares them with those of another VM. It runs no Lua.
package inspect

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// docs/reference/mods.md states these limits on an outline.
const (
	maxOutlineEntries = 1000
	maxOutlineRows    = 10_000
)

// maxNumberLength is the most characters of a number that an outline shows without rounding.
const maxNumberLength = 10

// Row is a line of an outline: a key and its value.
type Row struct {
	// Path names the value, as in state.objects[3].
	Path, Key, Value string
	// Keys lead to the value from the outline's root.
	Keys  []lua.LValue
	Depth int
	// HasChildren is set for a table, a host object or a closure with something in it.
	HasChildren bool
}

// Outline lists a table and, below it, the values whose paths are open.
func Outline(m *vm.VM, root *lua.LTable, rootName string, open map[string]bool) []Row {
	o := outliner{vm: m, open: open}
	o.addChildren(root, rootName, nil)
	return o.rows
}

type outliner struct {
	vm   *vm.VM
	open map[string]bool
	rows []Row
}

func (o *outliner) addChildren(parent lua.LValue, path string, keys []lua.LValue) {
	depth := len(keys)
	listed := 0
	for key, value := range entries(o.vm, parent) {
		if listed == maxOutlineEntries || len(o.rows) >= maxOutlineRows {
			o.rows = append(o.rows, Row{Path: path + "…", Key: "…", Value: "and more", Depth: depth})
			return
		}
		listed++
		step := pathStep(o.vm, key)
		row := Row{
			Path:        path + step,
			Key:         strings.TrimPrefix(step, "."),
			Value:       Summary(o.vm, value),
			Keys:        append(slices.Clip(keys), key),
			Depth:       depth,
			HasChildren: entryCount(o.vm, value) > 0,
		}
		o.rows = append(o.rows, row)
		if row.HasChildren && o.open[row.Path] {
			o.addChildren(value, row.Path, row.Keys)
		}
	}
}

// entries takes a table, a host object or a function.
func entries(m *vm.VM, parent lua.LValue) iter.Seq2[lua.LValue, lua.LValue] {
	if object := vm.ObjectOf(parent); object != nil {
		return object.Entries(m)
	}
	if function, isFunction := parent.(*lua.LFunction); isFunction {
		return m.Upvalues(function)
	}
	return table.Of(parent.(*lua.LTable)).All()
}

func entryCount(m *vm.VM, value lua.LValue) int {
	switch v := value.(type) {
	case *lua.LTable:
		return table.Of(v).Len() + table.Of(v).FieldCount()
	case *lua.LUserData:
		return vm.ObjectOf(v).Len()
	case *lua.LFunction:
		return len(m.Catalog().OwnVariables(v))
	}
	return 0
}

// Summary writes a value in a word or two. Of a table or a host object it gives the number of entries.
func Summary(m *vm.VM, value lua.LValue) string {
	switch v := value.(type) {
	case lua.LNumber:
		if len(vm.Text(v)) > maxNumberLength {
			return fmt.Sprintf("%.7g", float64(v))
		}
	case *lua.LFunction:
		return describeFunction(m, v)
	case *lua.LTable, *lua.LUserData:
		return fmt.Sprintf("%s{%d}", typeName(m, v), entryCount(m, v))
	}
	return vm.Describe(value)
}
