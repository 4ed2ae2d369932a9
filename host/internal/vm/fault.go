package vm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
)

const (
	maxMessageLength = 1000
	maxQuoteLength   = 200
	maxCallers       = 6
)

// Place is a line of a script.
type Place struct {
	File string
	Line int
}

func (p Place) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// Fault is a mistake in a script.
type Fault struct {
	// Place is zero when no one line is to blame.
	Place
	Message string
	// Source is the text of the line. It matters, because gopher-lua's
	// messages name no variables.
	Source  string
	Callers []Place
}

// Error gives the place and the message, then the source line and the callers.
func (f *Fault) Error() string {
	if f.File == "" {
		return f.Message
	}
	report := fmt.Sprintf("%v: %s", f.Place, f.Message)
	if f.Source != "" {
		report += fmt.Sprintf("\n%5d | %s", f.Line, f.Source)
	}
	for _, caller := range f.Callers {
		report += fmt.Sprintf("\n        called from %v", caller)
	}
	return report
}

func (p *Program) faultAt(file string, line int, message string) *Fault {
	fault := &Fault{Place: Place{file, line}, Message: text.Shorten(message, maxMessageLength)}
	if c := p.chunks[strings.ToLower(file)]; c != nil {
		number := 0
		for source := range strings.Lines(c.source) {
			if number++; number == line {
				fault.Source = text.Shorten(strings.TrimSpace(source), maxQuoteLength)
				break
			}
		}
	}
	return fault
}

// Blame returns a fault at the line where culprit is defined, if it is a
// script's function, and otherwise one without a place.
func (m *VM) Blame(culprit lua.LValue, message string) *Fault {
	if fn, ok := culprit.(*lua.LFunction); ok && !fn.IsG {
		return m.program.faultAt(fn.Proto.SourceName, fn.Proto.LineDefined, message)
	}
	return m.program.faultAt("", 0, message)
}

// faultHere describes an error while the frames that raised it are still on
// the stack. A place at the start of the message wins over the running line,
// because error(message, 2) blames the caller.
func (m *VM) faultHere(message string) *Fault {
	stack := m.callStack()
	place, rest, found := m.program.cutPlace(message)
	if !found && len(stack) > 0 {
		place = stack[0]
	}
	fault := m.program.faultAt(place.File, place.Line, strings.TrimSpace(rest))
	callers := stack[slices.Index(stack, place)+1:]
	fault.Callers = callers[:min(len(callers), maxCallers)]
	return fault
}

// cutPlace splits "file.lua:12: message".
func (p *Program) cutPlace(message string) (place Place, rest string, found bool) {
	file, rest, _ := strings.Cut(message, ":")
	number, rest, _ := strings.Cut(rest, ":")
	line, err := strconv.Atoi(number)
	if err != nil || p.chunks[strings.ToLower(file)] == nil {
		return Place{}, message, false
	}
	return Place{file, line}, rest, true
}

// callStack lists the innermost script lines that are running, without the
// repeats of a recursion.
func (m *VM) callStack() (stack []Place) {
	for level := range 8 * maxCallers {
		frame, ok := m.L.GetStack(level)
		if !ok {
			break
		}
		if _, err := m.L.GetInfo("Sl", frame, nil); err == nil && frame.CurrentLine > 0 {
			stack = append(stack, Place{frame.Source, frame.CurrentLine})
		}
	}
	return slices.Compact(stack)
}

// describeThrown words whatever a script passed to error.
func describeThrown(thrown lua.LValue) string {
	if table, ok := thrown.(*lua.LTable); ok {
		if message, ok := table.RawGetString("message").(lua.LString); ok {
			return string(message)
		}
	}
	if lua.LVCanConvToString(thrown) {
		return Text(thrown)
	}
	return fmt.Sprintf("error raised with a %v value", thrown.Type())
}
