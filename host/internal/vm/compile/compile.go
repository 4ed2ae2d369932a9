// Package compile turns Lua 5.1 source into functions that gopher-lua runs
// rightly. It rewrites the syntax tree, between gopher-lua's parser and its
// compiler, into the part of the language that they get right.
//
// Each rewrite names its sample in ../testdata/cures. A test fails once stock
// gopher-lua passes a sample, and that cure can then go.
package compile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"windfall/host/internal/text"
)

// Chunk is a compiled file. It never changes.
type Chunk struct {
	Proto *lua.FunctionProto
	// Requires lists the modules asked for as require "name" or require("name").
	Requires []string
	sites    []Site
	effort   int
}

// Error is why a file does not compile.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// refuse ends the compiling of a file.
func refuse(line int, format string, args ...any) {
	panic(&Error{line, fmt.Sprintf(format, args...)})
}

// Compiler compiles the files of one program, within one budget.
type Compiler struct {
	Operators Operators
	effort    int
}

// Compile compiles source, whose lines all end in "\n".
func (c *Compiler) Compile(name, source string) (chunk *Chunk, err *Error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *Error:
			chunk, err = nil, thrown
		default: // gopher-lua's counters overflow before it checks them
			chunk, err = nil, &Error{1, "the file has a function that is too large to compile"}
		}
	}()
	source = withoutShebang(source)
	spent := c.effort
	screened := c.screen(source)
	r := newRewriter(c, source)
	proto, failure := lua.Compile(r.block(parseScreened(screened)), name)
	chunk = &Chunk{Proto: proto, Requires: screened.requires, sites: r.sites}
	if failure != nil {
		return nil, chunk.explain(failure.(*lua.CompileError))
	}
	r.finish(proto)
	chunk.effort = c.effort - spent
	return chunk, nil
}

// Reuse charges for a chunk as if it were compiled again, and reports whether the budget allows that.
func (c *Compiler) Reuse(chunk *Chunk) bool {
	if chunk == nil || c.effort+chunk.effort > maxEffort {
		return false
	}
	c.effort += chunk.effort
	return true
}

func parseScreened(s *screening) []ast.Stmt {
	tree, err := parse.Parse(strings.NewReader(string(s.plain)), "")
	if err == nil {
		return tree
	}
	syntax, ok := errors.AsType[*parse.Error](err)
	if !ok {
		refuse(1, "%v", err)
	}
	line, message := syntax.Pos.Line, strings.Replace(syntax.Message, "parse error", "syntax error", 1)
	if line == parse.EOF {
		line, message = s.lastLine, message+" at the end of the file"
	} else if syntax.Token != "" {
		message += fmt.Sprintf(" near '%s'", text.Shorten(syntax.Token, 40))
	}
	if hint := s.hint(line, syntax.Token); hint != "" {
		message += "; " + hint
	}
	panic(&Error{line, message})
}

func (c *Chunk) explain(err *lua.CompileError) *Error {
	line, message := c.Site(err.Line).Line, err.Message
	if culprit := regexp.MustCompile(`at line (\d+)`).FindStringSubmatch(message); culprit != nil {
		line, _ = strconv.Atoi(culprit[1]) // of a goto
	}
	if strings.Contains(message, "register overflow") || strings.Contains(message, "too many local") {
		message = "this function holds more than 200 local variables and values at once; move some into a table"
	}
	return &Error{max(line, 1), message}
}

// finish swaps the placeholders in compiled code for their values, and refuses
// what gopher-lua has let overflow.
func (r *rewriter) finish(proto *lua.FunctionProto) {
	for i, constant := range proto.Constants {
		if value, ok := r.embedded[constant]; ok {
			proto.Constants[i] = value
		}
	}
	jumps := 0
	for _, instruction := range proto.Code {
		if op := int(instruction >> 26); op == lua.OP_JMP || op == lua.OP_NOP || op == lua.OP_FORLOOP {
			jumps++
		}
	}
	if len(proto.Code) > maxInstructions || jumps > maxJumps {
		refuse(max(proto.LineDefined, 1), "this function is too long; split it up")
	}
	if len(proto.DbgUpvalues) > maxUpvalues {
		refuse(proto.LineDefined, "this function uses more than %d outer variables", maxUpvalues)
	}
	// Where arg is used, rewriter.function has made it.
	proto.IsVarArg &^= lua.VarArgNeedsArg
	// Each function was given 20 KB to grow into.
	proto.Code, proto.DbgSourcePositions = slices.Clone(proto.Code), slices.Clone(proto.DbgSourcePositions)
	proto.DbgCalls = slices.Clone(proto.DbgCalls)
	for _, inner := range proto.FunctionPrototypes {
		r.finish(inner)
	}
}
