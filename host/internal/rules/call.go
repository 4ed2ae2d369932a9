package rules

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm"
	"windfall/host/internal/vm/script"
)

// callToChange calls a global function whose job is to change state.
func (g *Game) callToChange(name string, args ...lua.LValue) error {
	g.soundsPlayed = 0
	g.lastChanger = name
	g.mayChangeRun = true
	defer func() { g.mayChangeRun = false }()
	return g.call(name, func(lua.LValue) error { return nil }, args...)
}

// callToDraw calls a global function that returns items.
func (g *Game) callToDraw(name string) error {
	defer g.cache.startDrawing(g.out == nil)()
	return g.call(name, func(result lua.LValue) error {
		items, err := g.reader.read(name, result)
		if err != nil {
			return withLikelyPlace(err, g.rules.program)
		}
		g.items = items
		return nil
	})
}

// call calls a global function and hands its result to use. An error from use
// is placed at the function's first line.
func (g *Game) call(name string, use func(result lua.LValue) error, args ...lua.LValue) error {
	fn, err := g.function(name)
	if err != nil {
		return err
	}
	clear(g.savedCopies)
	return g.placeError(fn, g.vm.Protect(func() error { return use(g.vm.Call(fn, args...)) }))
}

// placeError turns an error that has no line into a fault at the first line of a function.
func (g *Game) placeError(function lua.LValue, err error) error {
	if err == nil {
		return nil
	}
	fault, isFault := errors.AsType[*script.Fault](err)
	switch {
	case !isFault:
		return g.vm.FaultAtFunction(function, err.Error())
	case fault.File == "":
		return g.vm.FaultAtFunction(function, fault.Message)
	}
	return err
}

func (g *Game) function(name string) (*lua.LFunction, error) {
	switch value := g.global(name).(type) {
	case *lua.LFunction:
		return value, nil
	case *lua.LNilType:
		return nil, g.vm.FaultAtFunction(nil, fmt.Sprintf("main.lua does not define the global function %s()", name))
	default:
		return nil, g.vm.FaultAtFunction(nil, fmt.Sprintf("main.lua must define %s as a function, but it is %s", name, vm.Describe(value)))
	}
}

// global reads raw, because a script may guard _G with a metatable.
func (g *Game) global(name string) lua.LValue { return g.vm.L.G.Global.RawGetString(name) }
