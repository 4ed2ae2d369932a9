package vm

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/table"
)

// MaxTracked is how many values one tracked call may read, and how many it may return.
const MaxTracked = 10_000

// maxDeepReads bounds the time for a call that gives a large table to the host again and again.
const maxDeepReads = 10 * MaxTracked

// Tracked is a call that changed nothing. While Inputs and Output hold, its result is as good as that of another call.
type Tracked struct {
	// Inputs is all that the call read, apart from what it made itself.
	Inputs TrackedValues
	// Output is all that the result leads to, and Tables are the tables among that.
	Output TrackedValues
	Tables []*lua.LTable
	// Instructions is how many the call took.
	Instructions int64
}

// Size returns the number of values that Inputs and Output keep.
func (t *Tracked) Size() int { return t.Inputs.Size() + t.Output.Size() }

// tracker follows one call, and notes what it reads.
type tracker struct {
	vm     *VM
	inputs TrackedValues
	// hasGivenUp is set once the call has done something that calling it again might do differently.
	hasGivenUp bool
	// deepReads counts the values that readArgumentsDeeply has visited.
	deepReads int

	// made has the tables and host objects that the call has made. No other code can have changed them.
	made map[lua.LValue]bool
	// madeClosures has the code of the functions that it has made.
	madeClosures map[*lua.FunctionProto]bool

	// These keep a thing from being noted twice. They are for readMetatable, readWhole, readField and readVariable.
	seenMetatableOf, seenWholes map[lua.LValue]bool
	seenFields                  map[field]bool
	seenVariables               map[*lua.Upvalue]bool
}

// IsTraced reports whether some tracer or tracked call needs to see all that scripts do.
func (m *VM) IsTraced() bool { return m.tracer != nil }

// CallTracked is Call, and also tells when the call need not be made again. Tracked is nil if it always must be,
// as when it has changed something or drawn a random number. The VM must not be traced.
func (m *VM) CallTracked(function lua.LValue, arguments []lua.LValue) (result lua.LValue, tracked *Tracked) {
	t := &tracker{
		vm: m, made: map[lua.LValue]bool{}, madeClosures: map[*lua.FunctionProto]bool{},
		seenMetatableOf: map[lua.LValue]bool{}, seenWholes: map[lua.LValue]bool{},
		seenFields: map[field]bool{}, seenVariables: map[*lua.Upvalue]bool{},
	}
	defer t.start()()
	began := m.Instructions()
	result = m.Call(function, arguments...)
	if !t.isActive() {
		return result, nil
	}

	tracked = &Tracked{Inputs: t.inputs, Instructions: m.Instructions() - began}
	isWatchable := walk(result, map[lua.LValue]bool{}, func(part lua.LValue) bool {
		switch part := part.(type) {
		case *lua.LFunction:
			return !t.mayHaveOwnVariables(part)
		case *lua.LTable:
			tracked.Tables = append(tracked.Tables, part)
		}
		return tracked.Output.addWhole(part) && tracked.Output.Size() <= MaxTracked
	})
	if !isWatchable {
		return result, nil
	}
	return result, tracked
}

// mayHaveOwnVariables reports whether another call would give a function with fresh variables. Changes to those are not tracked.
func (t *tracker) mayHaveOwnVariables(function *lua.LFunction) bool {
	return t.made[function] || t.madeClosures[function.Proto] && len(function.Upvalues) > 0
}

// start takes the VM's hook, and passes each instruction on to a profile that had it.
func (t *tracker) start() (stop func()) {
	m := t.vm
	outerHook, outerSlowdown := m.hook, m.budget.hookSlowdown
	m.tracker = t
	m.tracer = &Tracer{Write: t.write, Made: func(made *lua.LTable) { t.noteMade(made) }}
	m.setHook(tracerSlowdown, func(running *callFrame) {
		if outerHook != nil {
			outerHook(running)
		}
		if !t.hasGivenUp {
			t.beforeInstruction(running)
		}
	})
	return func() {
		m.tracker, m.tracer = nil, nil
		m.setHook(outerSlowdown, outerHook)
	}
}

func (t *tracker) beforeInstruction(running *callFrame) {
	m := t.vm
	switch next := running.instruction(); next.opcode() {
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF:
		t.index(m.operand(running, next.b()), m.operand(running, next.c()))
	case lua.OP_GETGLOBAL:
		t.index(running.Fn.Env, running.Fn.Proto.Constants[next.bx()])
	case lua.OP_GETUPVAL:
		t.readVariable(running.Fn.Upvalues[next.b()])
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		m.traceAssignment(m.operand(running, next.a()), m.operand(running, next.b()))
	case lua.OP_CLOSURE:
		t.madeClosures[running.Fn.Proto.FunctionPrototypes[next.bx()]] = true
	case lua.OP_SETGLOBAL, lua.OP_SETUPVAL:
		t.giveUp()
	// gopher-lua looks up the metamethods for these by itself.
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		t.readMetatable(m.operand(running, next.b()))
		t.readMetatable(m.operand(running, next.c()))
	case lua.OP_UNM:
		t.readMetatable(m.operand(running, next.b()))
	case lua.OP_CALL, lua.OP_TAILCALL, lua.OP_TFORLOOP:
		t.readMetatable(m.operand(running, next.a()))
	}
}

// giveUp marks the call as one that must always be made. It may be called on a nil tracker, as may most methods here.
func (t *tracker) giveUp() {
	if t != nil {
		t.hasGivenUp = true
	}
}

func (t *tracker) isActive() bool {
	if t != nil && t.inputs.Size() > MaxTracked {
		t.giveUp()
	}
	return t != nil && !t.hasGivenUp
}

func (t *tracker) noteMade(value lua.LValue) {
	if t != nil {
		t.made[value] = true
	}
}

func (t *tracker) write(target, _ lua.LValue) (after func()) {
	if t != nil && !t.made[target] {
		t.giveUp()
	}
	return nil
}

// index follows __index as a lookup does. If that ends at a function, the function is tracked as it runs.
func (t *tracker) index(object, key lua.LValue) {
	for range maxIndexChain {
		if !t.isActive() || object == lua.LNil || object.Type() == lua.LTFunction {
			return
		}
		if from, isTable := object.(*lua.LTable); isTable && t.readField(from, key) != lua.LNil {
			return
		}
		object = t.vm.metamethod(object, "__index")
	}
}

// readField is rawget.
func (t *tracker) readField(from *lua.LTable, key lua.LValue) lua.LValue {
	read := field{table.Of(from), key}
	value := read.table.Get(key)
	if t.isActive() && !t.made[from] && !t.seenFields[read] {
		t.seenFields[read] = true
		t.inputs.fields = append(t.inputs.fields, fieldValue{read, value})
	}
	return value
}

func (t *tracker) readVariable(variable *lua.Upvalue) {
	if t.isActive() && !t.seenVariables[variable] {
		t.seenVariables[variable] = true
		t.inputs.variables = append(t.inputs.variables, variableValue{variable, variable.Value()})
	}
}

// readMetatable notes which metatable a table has, and all that is in it.
func (t *tracker) readMetatable(value lua.LValue) {
	owner, isTable := value.(*lua.LTable)
	if !isTable || !t.isActive() {
		return
	}
	if !t.made[owner] && !t.seenMetatableOf[owner] {
		t.seenMetatableOf[owner] = true
		t.inputs.metatables = append(t.inputs.metatables, metatableValue{owner, owner.Metatable})
	}
	t.readWhole(table.Of(owner).Metatable())
}

// readWhole is for a value in which Go may read any entry.
func (t *tracker) readWhole(value lua.LValue) {
	if !t.isActive() || !hasContents(value) || t.made[value] || t.seenWholes[value] {
		return
	}
	t.seenWholes[value] = true
	if !t.inputs.addWhole(value) {
		t.giveUp()
	}
}

// readNothing is for a function that only passes its arguments on.
func (*tracker) readNothing() {}

// readArguments is for a function of Lua's library, which looks no deeper than into its arguments.
func (t *tracker) readArguments() {
	for i := 1; i <= t.vm.L.GetTop(); i++ {
		t.readWhole(t.vm.L.Get(i))
	}
}

// readArgumentsDeeply is for a function of the host, which may read all that its arguments lead to.
func (t *tracker) readArgumentsDeeply() {
	seen := map[lua.LValue]bool{}
	read := func(part lua.LValue) bool {
		t.readWhole(part)
		t.deepReads++
		return t.isActive() && t.deepReads <= maxDeepReads
	}
	for i := 1; i <= t.vm.L.GetTop(); i++ {
		if !walk(t.vm.L.Get(i), seen, read) {
			t.giveUp()
		}
	}
}
