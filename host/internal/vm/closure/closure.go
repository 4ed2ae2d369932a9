package closure

import (
	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/script"
)

// Closure is all that must be saved of a function that was made after loading.
type Closure struct {
	Code Code
	// Variables are its upvalues, in the order of their names. The top-level locals of its file are
	// left out, since the source says which those are.
	Variables []Variable
	// Environment is nil unless load has given the function other globals.
	Environment *lua.LTable
	// LateModule is set if the closure needs a file that was first required after loading.
	LateModule *script.File
}

// Code is a function of a file, or of a text that a script has compiled.
type Code struct {
	// File is a script.File.Key, and ID is the function's in that file.
	File string
	ID   ID
	// Generated takes the place of both.
	Generated *compile.Function
}

// IsSame reports whether two are saved alike. They may be of different VMs.
func (c Code) IsSame(other Code) bool {
	a, b := c.Generated, other.Generated
	if a == nil || b == nil {
		return c == other
	}
	return a.Number == b.Number && a.Chunk.Name == b.Chunk.Name && a.Chunk.Source == b.Chunk.Source
}

// Variable is an upvalue of a closure. Closures share a variable if they have the same Cell.
type Variable struct {
	Name string
	Cell *lua.Upvalue
}

// Describe takes a function that the catalog does not list. It returns false for one that is written in Go.
func (c *Catalog) Describe(value *lua.LFunction) (Closure, bool) {
	function := compile.FunctionOf(value)
	if function == nil {
		sleeper, found := c.sleepers[value]
		return sleeper, found
	}
	closure := Closure{Code: c.CodeOf(function), Variables: c.OwnVariables(value)}
	if value.Env != c.globals {
		closure.Environment = value.Env
	}
	if file := c.fileOf(function.Chunk); c.lateModules[file] {
		closure.LateModule = file
	}
	return closure, true
}

// CodeOf returns what a state calls a function.
func (c *Catalog) CodeOf(function *compile.Function) Code {
	if file := c.fileOf(function.Chunk); file != nil {
		return Code{File: file.Key(), ID: c.idsOf(function.Chunk).ids[function.Number]}
	}
	return Code{Generated: function}
}

// OwnVariables returns the upvalues that are saved with a function. One that the catalog lists has none.
func (c *Catalog) OwnVariables(value *lua.LFunction) (variables []Variable) {
	function := compile.FunctionOf(value)
	if c == nil || function == nil || c.Find(value) != nil {
		return nil
	}
	for _, upvalue := range function.Upvalues {
		if cell := value.Upvalues[upvalue.Index]; cell != c.topLevelCell(upvalue) {
			variables = append(variables, Variable{upvalue.Name, cell})
		}
	}
	return variables
}

// topLevelCell returns nil unless an upvalue is a top-level local of which this VM has just one.
func (c *Catalog) topLevelCell(upvalue compile.Upvalue) *lua.Upvalue {
	if upvalue.TopLevel.Chunk == nil {
		return nil
	}
	if variable := c.locals[upvalue.TopLevel]; variable != nil {
		return variable.Value.(*lua.Upvalue)
	}
	return nil
}

// build makes a closure of a function. If it lacks one of the function's upvalues, it returns only the name of that.
func (c *Catalog) build(function *compile.Function, saved Closure) (value *lua.LFunction, lacking string) {
	value = &lua.LFunction{Env: saved.Environment, Proto: function.Proto, Upvalues: make([]*lua.Upvalue, len(function.Upvalues))}
	if value.Env == nil {
		value.Env = c.globals
	}
	variables := saved.Variables
	for _, upvalue := range function.Upvalues {
		for len(variables) > 0 && variables[0].Name < upvalue.Name {
			variables = variables[1:]
		}
		// The file's local comes first, since an edit may have moved the variable out to the top level.
		cell := c.topLevelCell(upvalue)
		if cell == nil && len(variables) > 0 && variables[0].Name == upvalue.Name {
			cell = variables[0].Cell
		}
		if cell == nil {
			return nil, upvalue.Name
		}
		value.Upvalues[upvalue.Index] = cell
	}
	return value, ""
}

// PlaceOf returns where a function begins. For one from loadstring, the file is what errors call its text.
func PlaceOf(function *compile.Function) script.Place {
	return script.Place{File: function.Chunk.Name, Line: function.Line()}
}
