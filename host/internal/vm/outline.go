package vm

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// Limits on an outline. docs/mods.md states them.
const (
	maxOutlineEntries = 1000
	maxOutlineRows    = 10_000
)

// Row is a line of an outline: a key and its value.
type Row struct {
	// Path names the value, as in state.objects[3].
	Path, Key, Value string
	Depth            int
	// Opens is set for a table with something in it.
	Opens bool
}

// Outline lists a table and, below it, those whose paths are open. It runs no Lua.
func (m *VM) Outline(root *lua.LTable, rootName string, open map[string]bool) (rows []Row) {
	var list func(t *table.Table, path string, depth int)
	list = func(t *table.Table, path string, depth int) {
		listed := 0
		for key, value := range t.All() {
			if listed++; listed > maxOutlineEntries || len(rows) >= maxOutlineRows {
				rows = append(rows, Row{Path: path + "…", Key: "…", Value: "and more", Depth: depth})
				return
			}
			step := PathStep(key)
			row := Row{Path: path + step, Key: strings.TrimPrefix(step, "."), Value: m.summarize(value), Depth: depth}
			inner, isTable := value.(*lua.LTable)
			row.Opens = isTable && table.Of(inner).Len()+table.Of(inner).FieldCount() > 0
			if rows = append(rows, row); row.Opens && open[row.Path] {
				list(table.Of(inner), row.Path, depth+1)
			}
		}
	}
	list(table.Of(root), rootName, 0)
	return rows
}

func (m *VM) summarize(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LNumber:
		if len(Text(v)) > 10 {
			return fmt.Sprintf("%.7g", float64(v))
		}
	case *lua.LTable:
		size := fmt.Sprintf("{%d}", table.Of(v).Len()+table.Of(v).FieldCount())
		if metatable, ok := table.Of(v).Metatable().(*lua.LTable); ok && m.isClass(metatable) {
			return strings.TrimPrefix(m.names.of[metatable], classPrefix) + " " + size
		}
		return size
	}
	return Describe(value)
}
