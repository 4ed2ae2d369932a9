package trace

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"windfall/host/internal/text"
	"windfall/host/internal/vm"
	"windfall/host/internal/vm/inspect"
	"windfall/host/internal/vm/library"
	"windfall/host/internal/vm/script"
)

const maxTextLength = 200

// Value is a value that has left its VM.
type Value struct {
	// Text is short, and JSON has all of it in the types of encoding/json.
	Text string
	JSON any
}

// ValueOf copies a value out of a VM.
func ValueOf(m *vm.VM, value lua.LValue) Value {
	copied := textOf(m, value)
	if value != lua.LNil {
		copied.JSON = inspect.Export(m, value)
	}
	return copied
}

// textOf is ValueOf without the JSON, which for a large value takes much memory.
func textOf(m *vm.VM, value lua.LValue) Value {
	if value.Type() == lua.LTUserData || value.Type() == lua.LTFunction {
		return Value{Text: inspect.Summary(m, value)}
	}
	return Value{Text: text.Shorten(vm.Sketch(value), maxTextLength)}
}

// Change is what became of the value at a path.
type Change struct {
	Path     Path
	From, To Value
}

// Describe puts the change into words.
func (c Change) Describe() string {
	if c.From.Text == c.To.Text {
		return fmt.Sprintf("%v was replaced by another value that looks the same: %s", c.Path, c.To.Text)
	}
	return fmt.Sprintf("%v changed from %s to %s", c.Path, c.From.Text, c.To.Text)
}

// Write is a change, and the code that made it.
type Write struct {
	Change
	// Entry is set if the value is a table or a host object, and the write was to one of its entries.
	Entry *Change
	// Stack has the line of the write, and then its callers. It is empty if the host made the write.
	Stack []Line
	// Locals are the variables that the line names, as they were just before the write.
	Locals []script.Local
	// EarlierTask is set if a timer's task made the write, and is older than the pass.
	// It was the path, as the pass began, of a value that was written when that task was started.
	EarlierTask Path
}

// ShowAt puts the line that started a task before those that only let its time pass.
func (w *Write) ShowAt(started Line) {
	if len(w.Stack) == 0 || w.Stack[0] != started {
		w.Stack = slices.Insert(w.Stack, 0, started)
		w.Locals = nil
	}
}

// Closest returns the change that says most exactly what was written.
func (w *Write) Closest() Change {
	if w.Entry != nil {
		return *w.Entry
	}
	return w.Change
}

// Line is a line of a script, with its text.
type Line struct {
	script.Place
	Source string
}

// beginWrite describes a write that is about to happen. It leaves out the paths, and finish adds the new values.
func (p *Pass) beginWrite(target, key lua.LValue) (write *Write, finish func()) {
	m, w := p.vm, p.watch
	valueOf := textOf
	if p.plan.WantsJSON {
		valueOf = ValueOf
	}
	write = &Write{Change: Change{From: valueOf(m, w.value(nil))}}
	for _, place := range m.CallStack() {
		write.Stack = append(write.Stack, Line{place, m.Program().SourceLine(place)})
	}
	if len(write.Stack) > 0 {
		write.Locals = m.LocalsAt(write.Stack[0].Place)
	}
	if task := m.RunningTask(); task != nil {
		p.explainTask(write, task)
	}
	if w.isValue(target) && key != nil && !vm.HasIdentity(key) {
		write.Entry = &Change{Path: Path{key}, From: valueOf(m, w.value(key))}
	}
	return write, func() {
		write.To = valueOf(m, w.value(nil))
		if write.Entry != nil {
			write.Entry.To = valueOf(m, w.value(key))
		}
	}
}

func (p *Pass) explainTask(write *Write, task *lua.LTable) {
	if place := p.startedBy[task]; place.File != "" {
		write.ShowAt(Line{place, p.vm.Program().SourceLine(place)})
	} else if path, wasInState := p.atStart.PathOf(task); wasInState {
		write.EarlierTask = path.To(lua.LString(library.TaskField))
	}
}
