package vm

import (
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

// This file is the only one that takes the text of a running script's error apart. There is no
// type to go by: gopher-lua raises plain strings, and a script may catch any error and raise its text again.

// reword gives an error of gopher-lua the words of Lua 5.1. An operation that fails
// here was on a table, since overridePrimitives handles all other values.
func (m *VM) reword(message string) string {
	message = m.trimGopherLuaPlace(message)
	running := m.frameAt(0)
	bound, isAboutFor := strings.CutPrefix(message, "for statement ")
	types, isComparison := strings.CutPrefix(message, "attempt to compare ")
	left, right, _ := strings.Cut(types, " with ")
	switch {
	case message == "stack overflow":
		m.setFatal(fmt.Sprintf("stack overflow: calls are nested more than %d deep; is this an endless recursion?", maxCallDepth))
	case message == "registry overflow":
		m.setFatal("stack overflow: more than a million values are in use at once; is this an endless recursion?")
	case message == "attempt to call a non-function object":
		message = attemptMessage("call", running.Callee, lua.LTTable)
	case strings.HasPrefix(message, "cannot perform "), message == "__unm undefined":
		message = attemptMessage("perform arithmetic on", running.operand(0), lua.LTTable)
	case strings.HasPrefix(message, "too many recursions in "):
		message = strings.Replace(message, "too many recursions", "loop", 1)
	case isAboutFor:
		message = "'for' " + strings.Replace(bound, "init", "initial value", 1)
	case isComparison && left == right:
		message = "attempt to compare two " + left + " values"
	}
	return running.withPlace(message)
}

// trimGopherLuaPlace removes the file and position that gopher-lua puts before a message.
func (m *VM) trimGopherLuaPlace(message string) string {
	for f := range m.frames() {
		if f.file != "" {
			message = strings.TrimPrefix(message, fmt.Sprintf("%s:%d:", f.file, f.position))
			break
		}
	}
	return strings.TrimPrefix(message, " ")
}

// cutPlace splits "file.lua:12: message", if the program has that file.
func (m *VM) cutPlace(message string) (place script.Place, rest string, found bool) {
	file, rest, _ := strings.Cut(message, ":")
	number, rest, _ := strings.Cut(rest, ":")
	line, err := strconv.Atoi(number)
	if err != nil || m.program.File(file) == nil && m.program.Attachment(script.DataFile, file) == nil {
		return script.Place{}, message, false
	}
	return script.Place{File: file, Line: line}, rest, true
}

// adviceOn returns what to add to an error about a global that is nil, or a module that is missing.
func (m *VM) adviceOn(message string, place script.Place, stack []script.Place) string {
	advice := ""
	if strings.Contains(message, "a nil value") || strings.Contains(message, "got nil") {
		name, _ := textBetween(message, " '", "' (a nil value)")
		if strings.Contains(message, " global '") {
			advice = proofread.AdviceOnGlobal(name)
		}
		if advice == "" {
			advice = proofread.AdviceOnNil(m.program, name, stack)
		}
	}
	module, found := textBetween(message, "module '", "' not found: there is no ")
	from := m.program.File(place.File)
	if found && from != nil {
		advice += proofread.AdviceOnModule(m.program, from, module)
	}
	return advice
}

func textBetween(s, before, after string) (between string, found bool) {
	head, _, found := strings.Cut(s, after)
	start := strings.LastIndex(head, before)
	if !found || start < 0 {
		return "", false
	}
	return head[start+len(before):], true
}
