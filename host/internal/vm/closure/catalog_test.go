package closure_test

import (
	"maps"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

// What the state reaches decides which things of a late module get an ID.
func TestReachStopsAtWhatWasLoadedWhetherOrNotTheItemsAreListed(t *testing.T) {
	program := vm.Compile(testkit.Files("main.lua", `kinds = {} function hit() end state = { kinds, hit, {} }`))
	m := vm.New(program, 1, nil)
	testkit.Must(t, m.LoadScripts("state"))
	state, catalog := m.L.GetGlobal("state"), m.Catalog()

	before := catalog.Reach(state)
	catalog.Find(m.L.GetGlobal("hit"))
	if after := catalog.Reach(state); len(after) != 2 || !maps.Equal(before, after) {
		t.Errorf("it reached %d values and then %d, but only two tables belong to the run", len(before), len(after))
	}
}
