// Package vmtest runs small scripts for the tests of vm and the packages beside it.
package vmtest

import (
	"encoding/json"
	"maps"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/testkit"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/savestate"
	"windfall/host/internal/vm/script"
)

// Machine is a VM that has run main.lua.
type Machine struct {
	*vm.VM
	// Lines are what the scripts have printed.
	Lines []string
	// Err is what went wrong in main.lua.
	Err  error
	seed int64
}

// Run takes pairs of a path and its source, and runs main.lua.
func Run(seed int64, pathsAndSources ...string) *Machine {
	return run(vm.Compile(testkit.Files(pathsAndSources...)), seed)
}

// Program compiles a main.lua, which need not define all three callbacks, and further pairs of a path and its source.
// Mods load in the order of their main.lua files.
func Program(main string, pathsAndSources ...string) *script.Program {
	files := testkit.Main(main)
	maps.Copy(files, testkit.Files(pathsAndSources...))
	for _, path := range pathsAndSources {
		if strings.HasSuffix(path, "] main.lua") {
			files[script.ModList] = append(files[script.ModList], path+"\n"...)
		}
	}
	return vm.Compile(files)
}

// Fresh returns another machine of the same program, without what that prints while it loads.
func (m *Machine) Fresh(t testkit.Fataler) *Machine {
	t.Helper()
	fresh := run(m.Program(), m.seed)
	testkit.Must(t, fresh.Err)
	fresh.Lines = nil
	return fresh
}

func run(program *script.Program, seed int64) *Machine {
	m := &Machine{seed: seed}
	m.VM = vm.New(program, seed, func(line string) { m.Lines = append(m.Lines, line) })
	// Only the tests of the time limit may depend on the computer's speed.
	m.SetTimeLimit(time.Hour)
	m.Err = m.LoadScripts("state")
	return m
}

// WithState runs source with an empty global state and a class called Vec.
func WithState(t testkit.Fataler, source string) *Machine {
	t.Helper()
	m := Run(1, "main.lua", "state = {} Vec = { len = function() return 5 end } Vec.__index = Vec "+source)
	testkit.Must(t, m.Err)
	testkit.Must(t, m.RegisterClass("Vec", m.L.GetGlobal("Vec").(*lua.LTable)))
	return m
}

// Output returns what was printed, and ends the test if main.lua failed.
func (m *Machine) Output(t testkit.Fataler) string {
	t.Helper()
	testkit.Must(t, m.Err)
	return strings.Join(m.Lines, "\n")
}

// CallGlobal calls a global function, and returns its result as text.
func (m *Machine) CallGlobal(function string) (result string, err error) {
	err = m.Protect(func() error {
		result = vm.Text(m.Call(m.L.GetGlobal(function)))
		return nil
	})
	return result, err
}

// MustCall is CallGlobal, and ends the test on an error.
func (m *Machine) MustCall(t testkit.Fataler, function string) string {
	t.Helper()
	result, err := m.CallGlobal(function)
	testkit.Must(t, err)
	return result
}

// State returns the global state.
func (m *Machine) State() *lua.LTable { return m.L.GetGlobal("state").(*lua.LTable) }

// Encode saves the global state.
func (m *Machine) Encode() (savestate.State, error) {
	var encoder savestate.Encoder
	return encoder.Encode(m.VM, m.State(), "state")
}

// MustEncode is Encode, and ends the test on an error.
func (m *Machine) MustEncode(t testkit.Fataler) savestate.State {
	t.Helper()
	state, err := m.Encode()
	testkit.Must(t, err)
	return state
}

// Decode restores into the global state.
func (m *Machine) Decode(saved savestate.State) error {
	return savestate.Decode(m.VM, saved, m.State())
}

// JSON exports the global state.
func (m *Machine) JSON(t testkit.Fataler) string {
	t.Helper()
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	testkit.Must(t, encoder.Encode(inspect.Export(m.VM, m.State())))
	return strings.TrimSpace(out.String())
}
