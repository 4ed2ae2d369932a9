package compile

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Function is one function of a chunk's source, or the chunk's top level. All its closures share it.
type Function struct {
	Chunk *Chunk
	Proto *lua.FunctionProto
	// Number is 0 for the top level, and otherwise counts the keyword function through the source.
	Number int
	// IsAtTopLevel is set for a function that is inside no other.
	IsAtTopLevel bool
	// Upvalues are in the order of their names, which no moved line changes.
	Upvalues []Upvalue
}

// Upvalue is an outer variable that a function uses.
type Upvalue struct {
	Name string
	// Index is its place among the Upvalues of a closure.
	Index int
	// TopLevel is zero unless the variable is a local of the chunk's top level.
	TopLevel Local
}

// Local is a declaration at the top level of a chunk. The register tells a local from one that it shadows.
type Local struct {
	Chunk    *Chunk
	Name     string
	Register int
}

// FunctionOf returns the source of a closure, or nil for a function that is written in Go.
func FunctionOf(closure *lua.LFunction) *Function {
	if closure.IsG {
		return nil
	}
	constants := closure.Proto.Constants
	return constants[len(constants)-1].(*lua.LUserData).Value.(*Function)
}

// Line returns the line on which the function begins.
func (f *Function) Line() int { return max(f.Proto.LineDefined, 1) }

// listFunctions fills c.Functions with a compiled function and those inside it, and returns the first.
// topLevel has the declaration behind each of its upvalues.
func (c *Chunk) listFunctions(proto *lua.FunctionProto, topLevel []Local) *Function {
	site := c.Site(proto.LineDefined)
	proto.LineDefined = site.Line
	f := &Function{Chunk: c, Proto: proto, Number: site.function}
	for i, name := range proto.DbgUpvalues {
		f.Upvalues = append(f.Upvalues, Upvalue{Name: name, Index: i, TopLevel: topLevel[i]})
	}
	slices.SortFunc(f.Upvalues, func(a, b Upvalue) int { return cmp.Compare(a.Name, b.Name) })
	c.Functions[f.Number] = f
	// No instruction uses this constant. It leads from a closure to its source for just as long as the closure lives.
	proto.Constants = append(proto.Constants, &lua.LUserData{Value: f})

	for at, instruction := range proto.Code {
		if opcode(instruction) != lua.OP_CLOSURE {
			continue
		}
		inner := proto.FunctionPrototypes[operandBx(instruction)]
		isDummy := inner.LineDefined < firstSite
		if !isDummy {
			listed := c.listFunctions(inner, f.capturedLocals(inner, proto.Code[at+1:], topLevel))
			listed.IsAtTopLevel = f.Number == 0
		}
	}
	return f
}

// capturedLocals reads the instructions that follow the making of a closure. Each says where one
// upvalue comes from: a register of f, or an upvalue of f.
func (f *Function) capturedLocals(inner *lua.FunctionProto, captures []uint32, topLevel []Local) []Local {
	locals := make([]Local, len(inner.DbgUpvalues))
	for i, name := range inner.DbgUpvalues {
		from := operandB(captures[i])
		if opcode(captures[i]) == lua.OP_GETUPVAL {
			locals[i] = topLevel[from]
		} else if f.Number == 0 {
			locals[i] = Local{f.Chunk, name, from}
		}
	}
	return locals
}

// These take one of gopher-lua's instructions apart.

func opcode(instruction uint32) int    { return int(instruction >> 26) }
func operandB(instruction uint32) int  { return int(instruction & 0x1ff) }
func operandBx(instruction uint32) int { return int(instruction & 0x3ffff) }
