// Package datafile reads JSON, CSV and Lua data as plain values. It knows no Lua VM and no game.
//
// A value is nil, a bool, a float64, a string, a []any or a map[string]any.
package datafile

import (
	"fmt"
)

// These bound the memory that one file can take. docs/reference/data.md states them.
const (
	MaxDepth  = 200
	MaxTables = 500_000
	MaxCells  = 4_000_000
)

// Error is a mistake at a line of a file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func errorAt(line int, format string, args ...any) *Error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}
