package vm

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
)

// Errors are worded as Lua 5.1 words them, so they name the variable, and a
// search of the web finds them (cure: messages).

// placed puts the file and line of a frame, if it has them, before a message.
func (f frame) placed(message string) string {
	if f.file == "" {
		return message
	}
	return f.place().String() + ": " + message
}

// Fail raises an error from a library function, at the line that called it.
func (m *VM) Fail(format string, args ...any) {
	panic(thrown{lua.LString(m.frameAt(1).placed(fmt.Sprintf(format, args...)))})
}

// failOperation raises an error from an operator.
func (m *VM) failOperation(message string) {
	panic(thrown{lua.LString(m.frameAt(0).placed(message))})
}

// failOperand raises an error about an operand of the running operation, counted from 0.
func (m *VM) failOperand(action string, operand int, value lua.LValue) {
	m.failOperation(cannot(action, m.frameAt(0).operand(operand), value.Type()))
}

func (f frame) operand(number int) compile.Name {
	if number < len(f.Operands) {
		return f.Operands[number]
	}
	return compile.Name{}
}

func cannot(action string, name compile.Name, kind lua.LValueType) string {
	if name.Kind == "" {
		return fmt.Sprintf("attempt to %s a %v value", action, kind)
	}
	return fmt.Sprintf("attempt to %s %s '%s' (a %v value)", action, name.Kind, name.Text, kind)
}

// reword takes an error that gopher-lua raised. Operations on anything but
// tables have gone through takeOverPrimitives instead.
func (m *VM) reword(message string) string {
	for f := range m.frames() {
		if f.file != "" {
			message = strings.TrimPrefix(message, fmt.Sprintf("%s:%d:", f.file, f.position))
			break
		}
	}
	message = strings.TrimPrefix(message, " ")
	running := m.frameAt(0)
	bound, isAboutFor := strings.CutPrefix(message, "for statement ")
	types, isComparison := strings.CutPrefix(message, "attempt to compare ")
	switch left, right, _ := strings.Cut(types, " with "); {
	case message == "stack overflow":
		m.condemn(fmt.Sprintf("stack overflow: calls are nested more than %d deep; is this an endless recursion?", maxCallDepth))
	case message == "registry overflow":
		m.condemn("stack overflow: more than a million values are in use at once; is this an endless recursion?")
	case message == "attempt to call a non-function object":
		message = cannot("call", running.Callee, lua.LTTable)
	case strings.HasPrefix(message, "cannot perform "), message == "__unm undefined":
		message = cannot("perform arithmetic on", running.operand(0), lua.LTTable)
	case strings.HasPrefix(message, "too many recursions in "):
		message = strings.Replace(message, "too many recursions", "loop", 1)
	case isAboutFor:
		message = "'for' " + strings.Replace(bound, "init", "initial value", 1)
	case isComparison && left == right:
		message = "attempt to compare two " + left + " values"
	}
	return running.placed(message)
}

// describeThrown words whatever a script passed to error and did not catch.
func (m *VM) describeThrown(value lua.LValue) string {
	if m.metamethod(value, "__tostring") != lua.LNil {
		m.guard(0, func() int {
			value = m.toString(value)
			return 0
		}, func() {})
	}
	if object, ok := value.(*lua.LTable); ok {
		if message, ok := object.RawGetString("message").(lua.LString); ok {
			return string(message)
		}
	}
	if lua.LVCanConvToString(value) {
		return Text(value)
	}
	return fmt.Sprintf("error raised with a %v value", value.Type())
}

// adviceOn says what to use instead, for an error about a global that Lua has
// and the sandbox does not. They are nil, so that a library can test for them.
func adviceOn(message string) string {
	_, rest, _ := strings.Cut(message, " global '")
	name, _, isNil := strings.Cut(rest, "' (a nil value)")
	if !isNil {
		return ""
	}
	switch name {
	case "coroutine":
		return "; a coroutine cannot be saved, so keep a timer or the name of a phase in state, and advance it in update"
	case "os":
		return "; scripts have no clock, so use game.tick, or add up dt"
	case "io", "dofile", "loadfile", "load", "loadstring", "package", "module":
		return "; scripts have no files, and get code only through require"
	case "debug", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy":
		return "; the sandbox leaves it out"
	}
	return ""
}
