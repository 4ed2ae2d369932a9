package vm

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// Count is the instructions of a function or a mod.
type Count struct {
	// Own are those of its own lines, and of the work that Go does for them.
	Own int64
	// Total also has those of all that it calls.
	Total int64
}

func (c *Count) add(other Count) {
	c.Own += other.Own
	c.Total += other.Total
}

// account is a Count that is being kept.
type account struct {
	Count
	// open is how many calls in progress belong to it. The first of them began when openedAt instructions were spent.
	open     int
	openedAt int64
}

func (a *account) enter(now int64) {
	if a.open == 0 {
		a.openedAt = now
	}
	a.open++
}

func (a *account) leave(now int64) {
	a.open--
	if a.open == 0 {
		a.Total += now - a.openedAt
	}
}

type functionAccount struct {
	account
	modName string
	mod     *account
}

// openCall is the outermost call in progress of some function. An inner one adds nothing to its total.
type openCall struct {
	function *functionAccount
	depth    int
}

// Profile counts every instruction, for the function and for the mod that ran it.
// The zero value is ready to use, in one VM after another.
type Profile struct {
	// Scripts may compile new code in every step, so all that is in no file shares the account under nil.
	functions map[*lua.FunctionProto]*functionAccount
	mods      map[string]*account
	calls     []openCall
	// running has been the innermost function since that many instructions were spent.
	running      *functionAccount
	runningSince int64
}

// Measure adds to a profile all that runs until stop is called. The VM must have no tracer.
func (m *VM) Measure(p *Profile) (stop func()) {
	var lastFrame *callFrame
	var lastFunction *lua.LFunction
	m.setHook(profileSlowdown, func(running *callFrame) {
		if running == lastFrame && running.Fn == lastFunction {
			return
		}
		lastFrame, lastFunction = running, running.Fn
		function := p.functions[running.Fn.Proto]
		if function == nil {
			function = p.accountOf(running.Fn, m.program)
		}
		// The instruction that is about to run has been counted already.
		p.switchTo(function, running, m.budget.spent-1)
	})
	return func() {
		m.removeHook()
		p.setRunning(nil, m.budget.spent)
		p.endCallsFrom(0, m.budget.spent)
	}
}

// accountOf is for a function with no account of its own so far.
func (p *Profile) accountOf(function *lua.LFunction, program *script.Program) *functionAccount {
	if file := program.FileOf(compile.FunctionOf(function).Chunk); file != nil {
		return p.openAccount(function.Proto, file.Mod)
	}
	if p.functions[nil] == nil {
		p.openAccount(nil, "")
	}
	return p.functions[nil]
}

func (p *Profile) openAccount(proto *lua.FunctionProto, mod string) *functionAccount {
	if p.functions == nil {
		p.functions = map[*lua.FunctionProto]*functionAccount{}
		p.mods = map[string]*account{}
	}
	if p.mods[mod] == nil {
		p.mods[mod] = &account{}
	}
	p.functions[proto] = &functionAccount{modName: mod, mod: p.mods[mod]}
	return p.functions[proto]
}

// switchTo follows a call or a return.
func (p *Profile) switchTo(function *functionAccount, frame *callFrame, now int64) {
	p.setRunning(function, now)
	// A function that has ended in a tail call stays open, since the work is still done on its behalf.
	if frame.Pc == 1 && frame.TailCall == 0 {
		p.endCallsFrom(frame.Idx, now)
	} else {
		p.endCallsFrom(frame.Idx+1, now)
	}
	if function.open == 0 {
		function.enter(now)
		function.mod.enter(now)
		p.calls = append(p.calls, openCall{function, frame.Idx})
	}
}

func (p *Profile) setRunning(function *functionAccount, now int64) {
	if p.running != nil {
		p.running.Own += now - p.runningSince
		p.running.mod.Own += now - p.runningSince
	}
	p.running = function
	p.runningSince = now
}

func (p *Profile) endCallsFrom(depth int, now int64) {
	for last := len(p.calls) - 1; last >= 0 && p.calls[last].depth >= depth; last-- {
		function := p.calls[last].function
		function.leave(now)
		function.mod.leave(now)
		p.calls = p.calls[:last]
	}
}

// Add adds the counts of another profile. Neither may be in use.
func (p *Profile) Add(other *Profile) {
	for proto, theirs := range other.functions {
		if p.functions[proto] == nil {
			p.openAccount(proto, theirs.modName)
		}
		p.functions[proto].add(theirs.Count)
	}
	for name, theirs := range other.mods {
		p.mods[name].add(theirs.Count)
	}
}

// Functions yields each function that has run, by the line where it begins.
func (p *Profile) Functions() iter.Seq2[script.Place, Count] {
	return func(yield func(script.Place, Count) bool) {
		for proto, function := range p.functions {
			place := script.Place{File: script.GeneratedFile, Line: 1}
			if proto != nil {
				place = script.Place{File: proto.SourceName, Line: max(proto.LineDefined, 1)}
			}
			if !yield(place, function.Count) {
				return
			}
		}
	}
}

// Mods yields each mod that has run, and the rules under the name "".
func (p *Profile) Mods() iter.Seq2[string, Count] {
	return func(yield func(string, Count) bool) {
		for name, mod := range p.mods {
			if !yield(name, mod.Count) {
				return
			}
		}
	}
}
