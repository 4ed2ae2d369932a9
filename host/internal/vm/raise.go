package vm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/compile"
)

// Errors are worded as Lua 5.1 words them, so they name the variable, and a
// search of the web finds them (workaround: messages).

// withPlace puts the file and line of a frame, if it has them, before a message.
func (f frame) withPlace(message string) string {
	if f.file == "" {
		return message
	}
	return f.place().String() + ": " + message
}

// Fail raises an error from a library function, at the line that called it.
func (m *VM) Fail(format string, args ...any) {
	panic(thrown{lua.LString(m.frameAt(1).withPlace(fmt.Sprintf(format, args...)))})
}

// failOperation raises an error from an operator.
func (m *VM) failOperation(message string) {
	panic(thrown{lua.LString(m.frameAt(0).withPlace(message))})
}

// failOperand raises an error about an operand of the running operation, counted from 0.
func (m *VM) failOperand(action string, operand int, value lua.LValue) {
	m.failOperation(attemptMessage(action, m.frameAt(0).operand(operand), value.Type()))
}

func (f frame) operand(number int) compile.Name {
	if number < len(f.Operands) {
		return f.Operands[number]
	}
	return compile.Name{}
}

func attemptMessage(action string, name compile.Name, kind lua.LValueType) string {
	if name.Kind == "" {
		return fmt.Sprintf("attempt to %s a %v value", action, kind)
	}
	return fmt.Sprintf("attempt to %s %s '%s' (a %v value)", action, name.Kind, name.Text, kind)
}
