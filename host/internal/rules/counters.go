package rules

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

const maxCounters = 20

// HasCounters reports whether the scripts define counters().
func (g *Game) HasCounters() bool { return g.global("counters").Type() == lua.LTFunction }

// Counters returns what the scripts' counters() reports, which is nothing if they have none.
func (g *Game) Counters() (map[string]float64, error) {
	counters := map[string]float64{}
	if !g.HasCounters() {
		return counters, nil
	}
	return counters, g.call("counters", func(result lua.LValue) error {
		const example = "counters() must return numbers by name, as in { hits = 3 }"
		t, ok := result.(*lua.LTable)
		if !ok {
			return fmt.Errorf("%s, but returned %s", example, vm.Describe(result))
		}
		var given fieldReader
		for name, value := range table.Of(t).All() {
			if name.Type() != lua.LTString {
				return fmt.Errorf("%s, but has the key %s", example, vm.Describe(name))
			}
			counters[vm.Text(name)] = given.finite("the counter "+vm.Describe(name), value)
			if len(counters) > maxCounters {
				return fmt.Errorf("counters() returned more than %d counters", maxCounters)
			}
		}
		return given.err
	})
}
