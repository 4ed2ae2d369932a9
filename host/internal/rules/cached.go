package rules

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/table"
)

// game.cached(f, ...) gives what f(...) gives, and skips the call while nothing that f has read has changed.
// docs/reference/scripting.md describes it.

const (
	// maxCachedCalls is how many calls are remembered. Any more are simply made.
	maxCachedCalls = 10_000
	// maxCachedValues is about how many values they may keep together. Each takes memory, and time in every step.
	maxCachedValues = 500_000
	// idleSnapshots is how long a call is sure to be remembered after it was last made.
	idleSnapshots = 300
	// longestPause is the most steps for which a call that keeps changing goes untracked, since tracking slows it down.
	longestPause = 15
	// checksPerInstruction is how many values can be checked in the time of an instruction.
	checksPerInstruction = 4
)

// callCache remembers the calls of game.cached from one snapshot to the next.
type callCache struct {
	// byCode has the calls of each function, in the order in which a snapshot makes them.
	byCode map[*lua.FunctionProto]*cachedCalls
	// count is the number of those calls, and values the sum of their sizes.
	count, values int
	// results has each table that a remembered result leads to.
	results map[*lua.LTable]*cachedTable

	// snapshots is the number of the current snapshot, counted from 1.
	snapshots int
	// isActive is set during a snapshot in which results may be remembered and used again.
	isActive bool
	// wasSilent is set if some results were made while the game discarded its warnings.
	wasSilent bool
}

type cachedCalls struct {
	calls []*cachedCall
	// snapshot is the number of the latest one that called the function, and used is how often it has done so.
	used, snapshot int
}

type cachedCall struct {
	// tracked is nil if nothing is remembered.
	tracked   *vm.Tracked
	function  *lua.LFunction
	arguments []lua.LValue
	result    lua.LValue

	// lastMadeIn is the number of the latest snapshot that made this call.
	lastMadeIn int

	// pause is how many calls went untracked last time, and pauseLeft how many still will.
	pause, pauseLeft int
}

func (g *Game) defineCached() {
	g.vm.DefineCaller(g.globals.game, vm.Functions{"cached": g.luaCached})
}

func (g *Game) luaCached() int {
	function, isFunction := g.vm.L.Get(1).(*lua.LFunction)
	if !isFunction {
		g.vm.Fail("game.cached takes a function and its arguments, as in game.cached(hearts, state.lives), but got %s", describe(g.vm.L.Get(1)))
	}
	// The capacity keeps a usual list off the heap.
	arguments := make([]lua.LValue, 0, 8)
	for position := 2; position <= g.vm.L.GetTop(); position++ {
		arguments = append(arguments, g.vm.L.Get(position))
	}
	return g.vm.Push(g.cache.resultOf(g.vm, function, arguments))
}

func (c *callCache) resultOf(machine *vm.VM, function *lua.LFunction, arguments []lua.LValue) lua.LValue {
	var call *cachedCall
	if c.isActive && !function.IsG && !machine.IsTraced() {
		call = c.nextCallOf(function)
	}
	if call == nil {
		return machine.Call(function, arguments...)
	}
	if call.stillHolds(function, arguments) {
		call.pause = 0
		machine.SpendInsteadOf(call.tracked.Size()/checksPerInstruction, call.tracked.Instructions)
		return call.result
	}
	c.forget(call)
	if call.pauseLeft > 0 || c.values >= maxCachedValues {
		call.pauseLeft = max(call.pauseLeft-1, 0)
		return machine.Call(function, arguments...)
	}
	// If the result is not used again, the next pause is longer.
	call.pauseLeft = call.pause
	call.pause = min(2*call.pause+1, longestPause)
	result, tracked := machine.CallTracked(function, arguments)
	if tracked != nil {
		call.function, call.arguments, call.result = function, slices.Clone(arguments), result
		c.remember(call, tracked)
	}
	return result
}

func (c *cachedCall) stillHolds(function *lua.LFunction, arguments []lua.LValue) bool {
	isSameCall := c.tracked != nil && function == c.function && slices.EqualFunc(arguments, c.arguments, table.Identical)
	return isSameCall && c.tracked.Inputs.Holds() && c.tracked.Output.Holds()
}

// startDrawing is called before each snapshot. Outside a snapshot nothing is remembered, so no result can reach the run twice.
func (c *callCache) startDrawing(isSilent bool) (stop func()) {
	// What was made or read in silence is done again, so that its warnings are heard.
	if c.byCode == nil || c.wasSilent && !isSilent {
		*c = callCache{byCode: map[*lua.FunctionProto]*cachedCalls{}, results: map[*lua.LTable]*cachedTable{}}
	}
	c.wasSilent = isSilent
	c.snapshots++
	if c.snapshots%idleSnapshots == 0 {
		c.dropIdleCalls()
	}
	// Tools often restore a game for just one picture, so tracking begins with the second.
	c.isActive = c.snapshots > 1
	return func() { c.isActive = false }
}

// dropIdleCalls makes room for other calls, and lets go of the tables that these have read.
func (c *callCache) dropIdleCalls() {
	for code, calls := range c.byCode {
		calls.calls = slices.DeleteFunc(calls.calls, func(call *cachedCall) bool {
			isIdle := c.snapshots-call.lastMadeIn > idleSnapshots
			if isIdle {
				c.forget(call)
				c.count--
			}
			return isIdle
		})
		if len(calls.calls) == 0 {
			delete(c.byCode, code)
		}
	}
}

// nextCallOf returns nil if no more calls can be remembered.
func (c *callCache) nextCallOf(function *lua.LFunction) *cachedCall {
	calls := c.byCode[function.Proto]
	if calls == nil {
		calls = &cachedCalls{}
	}
	if calls.snapshot != c.snapshots {
		calls.snapshot, calls.used = c.snapshots, 0
	}
	if calls.used == len(calls.calls) {
		if c.count == maxCachedCalls {
			return nil
		}
		c.count++
		calls.calls = append(calls.calls, &cachedCall{})
		c.byCode[function.Proto] = calls
	}
	call := calls.calls[calls.used]
	calls.used++
	call.lastMadeIn = c.snapshots
	return call
}

func (c *callCache) remember(call *cachedCall, tracked *vm.Tracked) {
	call.tracked = tracked
	c.values += tracked.Size()
	output := &cachedOutput{values: &tracked.Output}
	for _, t := range tracked.Tables {
		c.results[t] = &cachedTable{output: output}
	}
}

func (c *callCache) forget(call *cachedCall) {
	if call.tracked == nil {
		return
	}
	for _, t := range call.tracked.Tables {
		// A constant table may be in several results.
		if known := c.results[t]; known != nil && known.output.values == &call.tracked.Output {
			delete(c.results, t)
		}
	}
	c.values -= call.tracked.Size()
	call.tracked, call.function, call.arguments, call.result = nil, nil, nil, nil
}
