// Package compile turns Lua 5.1 source into functions that gopher-lua runs
// correctly. It rewrites the syntax tree, between gopher-lua's parser and its
// compiler, into the part of the language that those two get right.
//
// Each rewrite names its sample in ../testdata/workarounds. A test fails once stock
// gopher-lua passes a sample, and that workaround can then go.
package compile

import (
	"crypto/sha256"
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/flow"
)

// Chunk is a compiled file, or a text that a script has compiled. It never changes.
type Chunk struct {
	Name, Source string
	Proto        *lua.FunctionProto
	// Functions has the top level first, and then the functions in the order of the source.
	Functions []*Function
	// Requires lists the modules asked for as require "name" or require("name").
	Requires []Require
	// Requests covers every name that the code may give to require, in whatever way.
	Requests []Request
	// TokenHash is of the source without its comments and white space.
	TokenHash [sha256.Size]byte
	// Facts are for proofreading.
	Facts  *flow.Facts
	sites  []Site
	effort int

	outlineOnce sync.Once
	outline     []Outline
}

// Require is a call of require with a literal name.
type Require struct {
	Name         string
	IsInFunction bool
}

// Compiler compiles the files of one program, within one budget.
type Compiler struct {
	Operators Operators
	effort    int
}

// Compile compiles source, whose lines all end in "\n".
func (c *Compiler) Compile(name, source string) (chunk *Chunk, err *Error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			chunk = nil
			err = errorFromPanic(thrown)
		}
	}()
	effortBefore := c.effort
	scanned := c.prescan(withoutShebang(source))
	r := newRewriter(c, source)
	parsed := parseScanned(scanned)
	facts := flow.Read(parsed) // This comes first, since the rewriter changes the tree.
	tree := r.block(parsed)
	proto, failure := lua.Compile(tree, name)
	chunk = &Chunk{Name: name, Source: source, Proto: proto, Requires: scanned.requires, Facts: facts, sites: r.sites}
	if failure != nil {
		return nil, chunk.explain(failure.(*lua.CompileError))
	}
	r.finish(chunk, proto)
	chunk.Functions = make([]*Function, r.functions+1)
	chunk.listFunctions(proto, nil)
	chunk.Requests = r.requests.result()
	chunk.TokenHash = sha256.Sum256(scanned.tokenLines)
	chunk.effort = c.effort - effortBefore
	return chunk, nil
}

// Effort returns how much of the budget has been used, by chunks that compiled and by those that did not.
func (c *Compiler) Effort() int { return c.effort }

// Reuse charges for a chunk as if it were compiled again, and reports whether the budget allows that.
func (c *Compiler) Reuse(chunk *Chunk) bool {
	if chunk == nil || c.effort+chunk.effort > maxEffort {
		return false
	}
	c.effort += chunk.effort
	return true
}

// finish swaps the placeholders in compiled code for their values, and refuses
// what gopher-lua has let overflow.
func (r *rewriter) finish(chunk *Chunk, proto *lua.FunctionProto) {
	line := max(chunk.Site(proto.LineDefined).Line, 1)
	for i, constant := range proto.Constants {
		if value, ok := r.embedded[constant]; ok {
			proto.Constants[i] = value
		}
	}
	jumps := 0
	for _, instruction := range proto.Code {
		if op := opcode(instruction); op == lua.OP_JMP || op == lua.OP_NOP || op == lua.OP_FORLOOP {
			jumps++
		}
	}
	if len(proto.Code) > maxInstructions || jumps > maxJumps {
		fail(line, "this function is too long; split it up")
	}
	if len(proto.DbgUpvalues) > maxUpvalues {
		fail(line, "this function uses more than %d outer variables", maxUpvalues)
	}
	// gopher-lua need not make the table arg, because the rewriter declares it where it is used.
	proto.IsVarArg &^= lua.VarArgNeedsArg
	// gopher-lua gives each function 20 KB to grow into. Copying frees what is unused.
	proto.Code = slices.Clone(proto.Code)
	proto.DbgSourcePositions = slices.Clone(proto.DbgSourcePositions)
	proto.DbgCalls = slices.Clone(proto.DbgCalls)
	for _, inner := range proto.FunctionPrototypes {
		r.finish(chunk, inner)
	}
}
