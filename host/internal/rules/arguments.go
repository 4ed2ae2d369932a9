package rules

import lua "github.com/yuin/gopher-lua"

// The functions of game share these checks of a call. Each takes the name of the function, for its fault.

// mustBeLoading refuses a declaration that a restored run would lack, since that only loads the scripts.
func (g *Game) mustBeLoading(function string) {
	if g.phase != loading {
		g.vm.Fail("%s must be called while the scripts load", function)
	}
}

// mustBeInStep refuses a change to the run from a call that a seek or a replay leaves out, or makes again.
func (g *Game) mustBeInStep(function string) {
	switch {
	case g.phase == loading:
		g.vm.Fail("%s cannot be called while the scripts load, since they load again at each reload and rewind; call it from init() or update()", function)
	case !g.mayChangeRun:
		g.vm.Fail("%s changes the run, so it can be called from init(), update() and reloaded(), but not from a function that only looks, such as snapshot()", function)
	}
}

// optionsArgument reads a table that may be left out.
func (g *Game) optionsArgument(function string, position int) fieldReader {
	value := g.vm.L.Get(position)
	options, isTable := value.(*lua.LTable)
	if !isTable && value != lua.LNil {
		g.vm.Fail("%s: the options must be a table, but they are %s", function, describe(value))
	}
	return fieldReader{vm: g.vm, table: options}
}
