package inspect

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// LoadedTablesIn returns the names of the outermost tables under a root that the scripts made while they loaded.
// Those that are keys come first, since a key is of use only as that very table.
func LoadedTablesIn(m *vm.VM, root *lua.LTable) []string {
	var keys, values []string
	seen := map[*lua.LTable]bool{root: true}
	queue := []*lua.LTable{root}
	visit := func(value lua.LValue, names *[]string) {
		t, isTable := value.(*lua.LTable)
		if !isTable || seen[t] {
			return
		}
		seen[t] = true
		if item := m.Catalog().Find(t); item != nil {
			*names = append(*names, m.Catalog().Path(item))
		} else {
			queue = append(queue, t)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for key, value := range table.Of(queue[0]).All() {
			visit(key, &keys)
			visit(value, &values)
		}
	}
	return slices.Concat(keys, values)
}
