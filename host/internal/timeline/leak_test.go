package timeline

import (
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
)

func TestALeakIsNamedByThePathThatGrew(t *testing.T) {
	for want, source := range map[string]struct{ init, update string }{
		// The level is larger than the leak, and its deep tables are saved last.
		"state.fx.trail takes the state past its limit of 250000 tables": {
			"state.level = {} for i = 1, 75000 do state.level[i] = { {} } end state.fx = { trail = {} }",
			"for _ = 1, 60000 do table.insert(state.fx.trail, {}) end",
		},
		"state.log takes the state past its limit of 32 MiB of text": {
			"state.log, state.zebra = {}, { name = ('z'):rep(9e6) }",
			"table.insert(state.log, { line = ('x'):rep(5e6) })",
		},
		"state.last.before takes the state past its limit of 250000 tables": {
			"",
			"for _ = 1, 64000 do state.last = { before = state.last } end",
		},
	} {
		program := vm.Compile(testkit.Main("function init() " + source.init + " end function update() " + source.update + " end"))
		run, err := Start(program, rules.Setup{}, true, nil)
		for i := 0; i < 6 && err == nil; i++ {
			err = run.Step(Step{DT: FixedDT}, nil)
			if err == nil {
				_, err = run.Checkpoint()
			}
		}
		testkit.WantError(t, err, want)
	}
}
