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
	// longestPause is the most steps for which a call that keeps changing goes untracked, since tracking slows it down.
	longestPause = 15
	// checksPerInstruction is how many values can be checked in the time of an instruction.
	checksPerInstruction = 4
)

// callCache remembers the calls of game.cached from one snapshot to the next.
type callCache struct {
	// byCode has the calls of each function, in the order in which a snapshot makes them.
	byCode map[*lua.FunctionProto]*cachedCalls
	count  int
	// results has each table that a remembered result leads to.
	results map[*lua.LTable]*cachedTable

	// snapshots counts those that have begun.
	snapshots int
	isActive  bool
	// wasSilent is set if some results were made while the game discarded its warnings.
	wasSilent bool
}

type cachedCalls struct {
	calls []*cachedCall
	// used of them have been made in the snapshot with that number.
	used, snapshot int
}

type cachedCall struct {
	// tracked is nil if nothing is remembered.
	tracked *vm.Tracked
	// functionAndArguments are those that gave the result.
	functionAndArguments []lua.LValue
	result               lua.LValue

	// pause is how many calls went untracked last time, and pauseLeft how many still will.
	pause, pauseLeft int
}

func (g *Game) defineCached() { g.vm.DefinePure(g.globals.game, vm.Functions{"cached": g.luaCached}) }

func (g *Game) luaCached() int {
	function, isFunction := g.vm.L.Get(1).(*lua.LFunction)
	if !isFunction {
		g.vm.Fail("game.cached takes a function and its arguments, as in game.cached(hearts, state.lives), but got %s", describe(g.vm.L.Get(1)))
	}
	given := make([]lua.LValue, 0, 8)
	for i := range g.vm.L.GetTop() {
		given = append(given, g.vm.L.Get(i+1))
	}
	var call *cachedCall
	if g.cache.isActive && !function.IsG && !g.vm.IsTraced() {
		call = g.cache.nextCallOf(function)
	}
	switch {
	case call == nil:
		return g.vm.Push(g.vm.Call(function, given[1:]...))
	case call.tracked != nil && call.stillHolds(given):
		call.pause = 0
		g.vm.Spend((call.tracked.Inputs.Size() + call.tracked.Output.Size()) / checksPerInstruction)
		return g.vm.Push(call.result)
	}
	g.cache.forget(call)
	if call.pauseLeft > 0 {
		call.pauseLeft--
		return g.vm.Push(g.vm.Call(function, given[1:]...))
	}
	// If the result is not used again, the next pause is longer.
	call.pauseLeft = call.pause
	call.pause = min(2*call.pause+1, longestPause)
	result, tracked := g.vm.CallTracked(function, given[1:])
	if tracked != nil {
		g.cache.remember(call, given, result, tracked)
	}
	return g.vm.Push(result)
}

func (c *cachedCall) stillHolds(given []lua.LValue) bool {
	return slices.EqualFunc(given, c.functionAndArguments, table.Identical) && c.tracked.Inputs.Holds() && c.tracked.Output.Holds()
}

// startDrawing is called before each snapshot. Outside a snapshot nothing is remembered, so no result can reach the run twice.
func (c *callCache) startDrawing(isSilent bool) (stop func()) {
	// What was made or read in silence is done again, so that its warnings are heard.
	if c.byCode == nil || c.wasSilent && !isSilent {
		*c = callCache{byCode: map[*lua.FunctionProto]*cachedCalls{}, results: map[*lua.LTable]*cachedTable{}}
	}
	c.wasSilent = isSilent
	c.snapshots++
	// Many games are made for one picture, so tracking begins with the second.
	c.isActive = c.snapshots > 1
	return func() { c.isActive = false }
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
	calls.used++
	return calls.calls[calls.used-1]
}

func (c *callCache) remember(call *cachedCall, given []lua.LValue, result lua.LValue, tracked *vm.Tracked) {
	call.tracked, call.functionAndArguments, call.result = tracked, slices.Clone(given), result
	output := &cachedOutput{footprint: &tracked.Output}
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
		if known := c.results[t]; known != nil && known.output.footprint == &call.tracked.Output {
			delete(c.results, t)
		}
	}
	call.tracked, call.functionAndArguments, call.result = nil, nil, nil
}
