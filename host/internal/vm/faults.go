package vm

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/vm/closure"
	"windfall/host/internal/vm/compile"
	"windfall/host/internal/vm/proofread"
	"windfall/host/internal/vm/script"
)

// FaultAtFunction returns a fault at the line where a script's function is
// defined. For any other value, and for nil, the fault has no place.
func (m *VM) FaultAtFunction(function lua.LValue, message string) *script.Fault {
	var place script.Place
	if fn, ok := function.(*lua.LFunction); ok && !fn.IsG {
		place = closure.PlaceOf(compile.FunctionOf(fn))
	}
	return m.program.FaultAt(place, message)
}

// faultInStack describes an error that was raised under stack. A place at the start of the
// message wins over the running line, because error(message, 2) points at the caller.
func (m *VM) faultInStack(stack []script.Place, message string) *script.Fault {
	place, message, found := m.cutPlace(message)
	if !found && len(stack) > 0 {
		// A script that checks a table knows the field that is wrong, but not the line that has set it.
		if setAt := proofread.AssignmentOf(m.program, message); setAt.File != "" {
			return m.program.FaultAt(setAt, message)
		}
		place = stack[0]
	}
	callers := stack[slices.Index(stack, place)+1:]
	return m.program.FaultWithCallers(place, callers, strings.TrimSpace(message)+m.adviceOn(message, place, stack))
}

// placedLocals are those that one line names.
type placedLocals struct {
	place script.Place
	list  []script.Local
}

// localsOfError must be called while the frames of the stack still stand. A limit gets no
// locals, since it may stop a script anywhere.
func (m *VM) localsOfError(stack []script.Place, failure lua.LValue) placedLocals {
	if len(stack) == 0 || m.fatal != nil {
		return placedLocals{}
	}
	place, _, found := m.cutPlace(Text(failure))
	if !found {
		place = stack[0]
	}
	return placedLocals{place, m.LocalsAt(place)}
}

// describeThrown words whatever a script passed to error and did not catch.
func (m *VM) describeThrown(value lua.LValue) string {
	if m.metamethod(value, "__tostring") != lua.LNil {
		m.catchErrors(0, func() int {
			value = m.toString(value)
			return 0
		}, func(lua.LValue) {})
	}
	if t, ok := value.(*lua.LTable); ok {
		if message, ok := t.RawGetString("message").(lua.LString); ok {
			return string(message)
		}
	}
	if lua.LVCanConvToString(value) {
		return Text(value)
	}
	return fmt.Sprintf("error raised with a %v value", value.Type())
}
