// Package vm runs Lua in a sandbox, within a budget. It knows no game.
//
// It also makes gopher-lua give what Lua 5.1 gives, and the same on every CPU.
// A comment such as "(workaround: pcall)" names a script in testdata/workarounds
// that stock gopher-lua gets wrong.
package vm

import (
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/script"
	"windfall/host/internal/vm/table"
)

// VM is one Lua interpreter, with its globals and its loaded modules. It is not safe for concurrent use.
type VM struct {
	// L is for making functions and reading tables. Run scripts only through
	// Protect, and write to their tables only through Tables.
	L      *lua.LState
	Tables *table.Store

	program *script.Program
	seed    int64
	random  rand.PCG
	// hostState is saved beside the scripts' state, like the random generator.
	hostState *table.Table
	named     namedTables
	print     func(line string)

	// modules has what each file returned, or nil while the file is still loading.
	modules map[*script.File]lua.LValue
	// loadingMod is the mod of the file whose top level is running.
	loadingMod string
	// catalog is nil until LoadScripts has finished, and stays so for the first edition.
	catalog *closure.Catalog
	// stateName is the global that LoadScripts was told to leave out.
	stateName string
	// ofRun is set while a module loads late. It has what the state reached before that.
	ofRun map[any]bool
	// typedGlobals is the environment of lines from the console.
	typedGlobals *lua.LTable
	// iterators are the functions that pairs and ipairs return.
	iterators struct{ pairs, ipairs *lua.LFunction }

	// libraries are the built-in modules that require finds.
	libraries       map[string]lua.LValue
	stringMetatable *table.Table
	// primitiveEvents is the metatable that gopher-lua sees for every value but a table or a host object.
	primitiveEvents *lua.LTable
	// kinds are the registered kinds of host object.
	kinds []*ObjectKind

	budget budget
	// These are nil in most of normal play.
	tracer  *Tracer
	tracker *tracker
	hook    hook
	// running is where gopher-lua keeps its innermost frame.
	running  **callFrame
	registry *registry
	// openUpvalues is gopher-lua's list of the locals that closures share.
	openUpvalues **lua.Upvalue
	// printed counts the bytes that the current call from the host has printed.
	printed int
	// callbacks counts the calls from Go into Lua that are running.
	callbacks int
	doNothing *lua.LFunction
	// fatal is the fault that is ending the current call, whatever pcall does.
	fatal *script.Fault
}

// New returns a VM that has loaded nothing yet. Its require finds the files of
// program, and its print sends lines to print.
func New(program *script.Program, seed int64, print func(line string)) *VM {
	m := &VM{
		L: lua.NewState(lua.Options{
			SkipOpenLibs:     true,
			CallStackSize:    maxCallDepth,
			RegistrySize:     1024,
			RegistryMaxSize:  maxStackSlots,
			RegistryGrowStep: 1 << 15,
		}),
		Tables:  table.NewStore(newOperator((*VM).luaIndex)),
		program: program,
		seed:    seed,
		random:  newRandomStream(seed, "run"),
		modules: map[*script.File]lua.LValue{},
		named:   namedTables{byName: map[string]*lua.LTable{}, names: map[*lua.LTable]string{}},
		print:   print,
		budget:  newBudget(),

		doNothing: hiddenFunction(func(*lua.LState) int { return 0 }),
	}
	m.hostState = m.Tables.New(nil, 0)
	m.openUpvalues = privateField[*lua.Upvalue](m.L, "uvcache")
	m.installMainLoop()
	m.overridePrimitives()
	m.openLibraries()
	return m
}

// Program returns the files that require finds.
func (m *VM) Program() *script.Program { return m.program }

// HostState returns a table that scripts cannot reach, and that is saved and restored with their state.
// The host keeps there what scripts have told it, so that this rewinds and replays as all else does.
func (m *VM) HostState() *table.Table { return m.hostState }

// NewTable returns an empty table.
func (m *VM) NewTable() *lua.LTable { return m.Tables.New(nil, 0).Lua() }

// Call calls fn and returns its first result. Use it inside Protect.
func (m *VM) Call(fn lua.LValue, args ...lua.LValue) lua.LValue {
	m.L.Push(fn)
	return m.callPushed(m.Push(args...))
}

// callPushed is Call for a function and arguments that are on the stack.
func (m *VM) callPushed(arguments int) lua.LValue {
	m.callFromGo(arguments, 1)
	result := m.L.Get(-1)
	m.L.Pop(1)
	return result
}

// callFromGo bounds how deep Go and Lua call each other, since each level uses Go's stack.
func (m *VM) callFromGo(arguments, results int) {
	m.callbacks++
	if m.callbacks > maxCallbackDepth {
		m.Abort("stack overflow: pcall and callbacks are nested more than %d deep; is this an endless recursion?", maxCallbackDepth)
	}
	m.tracker.readMetatable(m.L.Get(-arguments - 1))
	m.L.Call(arguments, results)
	m.callbacks--
}

// Push gives a library function's results.
func (m *VM) Push(values ...lua.LValue) int {
	for _, value := range values {
		m.L.Push(value)
	}
	return len(values)
}

func (m *VM) pushNumber(n float64) int { return m.Push(lua.LNumber(n)) }

func (m *VM) pushString(s string) int { return m.Push(lua.LString(s)) }
