package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

var (
	// unfinishedPath matches the end of a line such as "x = state.crows[2].wi": the way to a table, and the start of a name in it.
	unfinishedPath = regexp.MustCompile(`(?:^|[^\w.:\])"']|\.\.)(?:([A-Za-z_]\w*(?:\.\w+|\[\d+\]|\["[^"\\]*"\])*)[.:])?([A-Za-z_]\w*)?$`)
	pathStep       = regexp.MustCompile(`\["([^"]*)"\]|\[(\d+)\]|(\w+)`)
)

// Complete returns the name that a line ends in the middle of, and in order all that it could become. It runs no Lua.
func (g *Game) Complete(line string) (begun string, names []string) {
	match := unfinishedPath.FindStringSubmatch(line)
	if match == nil || match[1]+match[2] == "" {
		return "", nil
	}
	path, begun := match[1], match[2]
	if path == "" {
		names = g.topNames()
	} else {
		names = fieldNames(g.follow(path))
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasPrefix(name, begun) || vm.PathStep(lua.LString(name)) != "."+name
	})
	slices.Sort(names)
	return begun, slices.Compact(names)
}

// topNames lists the globals and the loaded modules.
func (g *Game) topNames() []string {
	names := fieldNames(g.vm.L.G.Global)
	for _, file := range g.vm.Program().FilesNewestFirst() {
		if g.vm.LoadedModule(file) != nil && g.vm.GlobalOrModule(file.ModuleName()) != lua.LNil {
			names = append(names, file.ModuleName())
		}
	}
	return names
}

// follow returns the value at a path, or lua.LNil.
func (g *Game) follow(path string) lua.LValue {
	steps := pathStep.FindAllStringSubmatch(path, -1)
	value := g.vm.GlobalOrModule(steps[0][0])
	for _, step := range steps[1:] {
		var key lua.LValue = lua.LString(step[1] + step[3])
		if position, err := strconv.Atoi(step[2]); err == nil {
			key = lua.LNumber(position)
		}
		owners := withClasses(value)
		value = lua.LNil
		if i := slices.IndexFunc(owners, func(t *table.Table) bool { return t.Get(key) != lua.LNil }); i >= 0 {
			value = owners[i].Get(key)
		}
	}
	return value
}

// fieldNames lists those of a table and its classes, or the methods of a host object.
func fieldNames(value lua.LValue) (names []string) {
	if kind := vm.KindOf(value); kind != nil {
		for name := range kind.Methods {
			names = append(names, name)
		}
	}
	for _, t := range withClasses(value) {
		for name := range t.Named() {
			if !strings.HasPrefix(name, "__") {
				names = append(names, name)
			}
		}
	}
	return names
}

// withClasses returns a table and those that its __index leads to, or nothing for any other value.
func withClasses(value lua.LValue) (chain []*table.Table) {
	for {
		t, isTable := value.(*lua.LTable)
		if !isTable || slices.Contains(chain, table.Of(t)) {
			return chain
		}
		chain = append(chain, table.Of(t))
		value = lua.LNil
		if metatable, ok := table.Of(t).Metatable().(*lua.LTable); ok {
			value = metatable.RawGetString("__index")
		}
	}
}
