package compile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"windfall/host/internal/text"
)

// gopher-lua's parser and compiler say what is wrong only in words. This file alone reads them.

// Error is why a file does not compile.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// fail ends the compiling of a file.
func fail(line int, format string, args ...any) {
	panic(&Error{line, fmt.Sprintf(format, args...)})
}

func errorFromPanic(thrown any) *Error {
	if err, ok := thrown.(*Error); ok {
		return err
	}
	// gopher-lua's counters overflow before it checks them, and then it panics.
	return &Error{1, "the file has a function that is too large to compile"}
}

// parseScanned runs gopher-lua's parser, and rewords its errors.
func parseScanned(s *prescan) []ast.Stmt {
	tree, err := parse.Parse(strings.NewReader(string(s.plain)), "")
	if err == nil {
		return tree
	}
	syntax, ok := errors.AsType[*parse.Error](err)
	if !ok {
		fail(1, "%v", err)
	}
	line := syntax.Pos.Line
	message := strings.Replace(syntax.Message, "parse error", "syntax error", 1)
	if line == parse.EOF {
		line = s.lastLine
		message += " at the end of the file"
	} else if syntax.Token != "" {
		message += fmt.Sprintf(" near '%s'", text.Shorten(syntax.Token, 40))
	}
	if hint := s.hint(line, syntax.Token); hint != "" {
		message += "; " + hint
	}
	panic(&Error{line, message})
}

// explain rewords an error of gopher-lua's compiler.
func (c *Chunk) explain(err *lua.CompileError) *Error {
	line, message := c.Site(err.Line).Line, err.Message
	if match := regexp.MustCompile(`at line (\d+)`).FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1]) // This is the line of a goto.
	}
	if strings.Contains(message, "register overflow") || strings.Contains(message, "too many local") {
		message = "this function holds more than 200 local variables and values at once; move some into a table"
	}
	return &Error{max(line, 1), message}
}
