package trace

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// Index knows where each table and host object of a state was when the index was made.
type Index struct{ links map[lua.LValue]link }

// link is the last step of the shortest way to a value. That of state itself is zero.
type link struct{ parent, key lua.LValue }

// NewIndex walks the whole state. It leaves out classes and the host's own tables, which belong to the code.
func NewIndex(m *vm.VM) Index {
	index := Index{links: map[lua.LValue]link{}}
	state, isTable := Path{}.ValueIn(m).(*lua.LTable)
	if !isTable {
		return index
	}
	index.links[state] = link{}
	for queue := []*lua.LTable{state}; len(queue) > 0; queue = queue[1:] {
		for key, value := range table.Of(queue[0]).All() {
			if !vm.HasIdentity(value) || vm.HasIdentity(key) || index.Has(value) {
				continue
			}
			t, isTable := value.(*lua.LTable)
			if isTable && m.TableName(t) != "" {
				continue
			}
			index.links[value] = link{queue[0], key}
			if isTable {
				queue = append(queue, t)
			}
		}
	}
	return index
}

// Has reports whether a table or a host object was in the state.
func (x Index) Has(value lua.LValue) bool {
	_, found := x.links[value]
	return found
}

// PathOf returns the shortest path to a table or a host object.
func (x Index) PathOf(value lua.LValue) (path Path, found bool) {
	path = Path{}
	for at := x.links[value]; at.parent != nil; at = x.links[at.parent] {
		path = append(path, at.key)
	}
	slices.Reverse(path)
	return path, x.Has(value)
}
