package savestate

import (
	"iter"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

const (
	// maxCounted bounds the work of a census, for a state that is far past its limits.
	maxCounted = 2 * maxTables
	// maxGrowthDepth is the most steps of a path that says where a state has grown.
	maxGrowthDepth = 8
)

// census is how much of one measure lies under each table of a state.
// A table that has several paths counts under the shortest, as it is saved.
type census struct {
	nodes   []node
	indices map[lua.LValue]int
}

// node is a table or a closure.
type node struct {
	value  lua.LValue
	parent int
	key    lua.LValue
	total  int
}

func takeCensus(m *vm.VM, root *lua.LTable, weigh measure) *census {
	c := &census{nodes: []node{{value: root}}, indices: map[lua.LValue]int{root: 0}}
	for i := 0; i < len(c.nodes); i++ {
		for key, value := range entriesOf(m, c.nodes[i].value) {
			c.nodes[i].total += weigh(key, value)
			inner, isTable := value.(*lua.LTable)
			hasEntries := isTable && m.TableName(inner) == "" || value.Type() == lua.LTFunction
			if !hasEntries || len(c.nodes) == maxCounted {
				continue
			}
			if _, seen := c.indices[value]; !seen {
				c.indices[value] = len(c.nodes)
				c.nodes = append(c.nodes, node{value: value, parent: i, key: key})
			}
		}
	}
	for i := len(c.nodes) - 1; i > 0; i-- {
		c.nodes[c.nodes[i].parent].total += c.nodes[i].total
	}
	return c
}

// entriesOf takes a table, or a function, whose entries are its own variables.
func entriesOf(m *vm.VM, value lua.LValue) iter.Seq2[lua.LValue, lua.LValue] {
	if t, isTable := value.(*lua.LTable); isTable {
		return table.Of(t).All()
	}
	return m.Upvalues(value.(*lua.LFunction))
}

// counterpart returns the table at a key of another, and its total. Either table may be nil.
func (c *census) counterpart(owner *lua.LTable, key lua.LValue) (inner *lua.LTable, total int) {
	if owner != nil {
		inner, _ = table.Of(owner).Get(key).(*lua.LTable)
	}
	if i, found := c.indices[inner]; found {
		total = c.nodes[i].total
	}
	return inner, total
}

// pathOfGrowth returns the way from root to the table that has grown the most since an earlier state.
// The table at which a count passes its limit is often another, which only happens to be saved last.
func pathOfGrowth(m *vm.VM, root *lua.LTable, earlier State, weigh measure) string {
	rootBefore := m.NewTable()
	if _, err := read(m, earlier, rootBefore, m.Catalog()); err != nil {
		rootBefore = m.NewTable() // With no earlier state, all has grown.
	}
	now, before := takeCensus(m, root, weigh), takeCensus(m, rootBefore, weigh)
	// The way goes on for as long as one table has a good part of all the growth.
	enough := max((now.nodes[0].total-before.nodes[0].total)/3, 1)

	var keys []lua.LValue
	at, atBefore := 0, rootBefore
	for len(keys) < maxGrowthDepth {
		most, next := enough-1, 0
		// A table's children come after it, and together.
		for i := at + 1; i < len(now.nodes) && now.nodes[i].parent <= at; i++ {
			if child := now.nodes[i]; child.parent == at {
				if _, was := before.counterpart(atBefore, child.key); child.total-was > most {
					most, next = child.total-was, i
				}
			}
		}
		key := now.nodes[next].key
		// A key that repeats is a link of a chain, which has been named by now.
		if next == 0 || slices.Contains(keys, key) {
			break
		}
		keys = append(keys, key)
		at = next
		atBefore, _ = before.counterpart(atBefore, key)
	}
	return vm.Path(keys)
}
