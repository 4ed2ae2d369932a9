package vm

import (
	"fmt"
	"iter"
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
	// Opens is set for a table or a swarm with something in it.
	Opens bool
}

// Outline lists a table and, below it, those whose paths are open. It runs no Lua.
func (m *VM) Outline(root *lua.LTable, rootName string, open map[string]bool) (rows []Row) {
	var list func(parent lua.LValue, path string, depth int)
	list = func(parent lua.LValue, path string, depth int) {
		listed := 0
		for key, value := range m.entries(parent) {
			if listed++; listed > maxOutlineEntries || len(rows) >= maxOutlineRows {
				rows = append(rows, Row{Path: path + "…", Key: "…", Value: "and more", Depth: depth})
				return
			}
			step := PathStep(key)
			row := Row{Path: path + step, Key: strings.TrimPrefix(step, "."), Value: m.summarize(value), Depth: depth, Opens: entryCount(value) > 0}
			if rows = append(rows, row); row.Opens && open[row.Path] {
				list(value, row.Path, depth+1)
			}
		}
	}
	list(root, rootName, 0)
	return rows
}

// entries takes a table, or a swarm as a list of its bodies.
func (m *VM) entries(parent lua.LValue) iter.Seq2[lua.LValue, lua.LValue] {
	s := SwarmOf(parent)
	if s == nil {
		return table.Of(parent.(*lua.LTable)).All()
	}
	return func(yield func(key, value lua.LValue) bool) {
		for i := 0; i < s.Len() && yield(lua.LNumber(i+1), m.BodyTable(s.At(i))); i++ {
		}
	}
}

func entryCount(value lua.LValue) int {
	switch v := value.(type) {
	case *lua.LTable:
		return table.Of(v).Len() + table.Of(v).FieldCount()
	case *lua.LUserData:
		return SwarmOf(v).Len()
	}
	return 0
}

func (m *VM) summarize(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LNumber:
		if len(Text(v)) > 10 {
			return fmt.Sprintf("%.7g", float64(v))
		}
	case *lua.LUserData:
		return fmt.Sprintf("swarm {%d}", entryCount(v))
	case *lua.LTable:
		size := fmt.Sprintf("{%d}", entryCount(v))
		if metatable, ok := table.Of(v).Metatable().(*lua.LTable); ok && m.isClass(metatable) {
			return strings.TrimPrefix(m.names.of[metatable], classPrefix) + " " + size
		}
		return size
	}
	return Describe(value)
}
