package vm

import "windfall/host/internal/vm/script"

// maxTraced is how many instructions a trace follows, since each takes many times as long.
const maxTraced = 300_000

// Trace calls visit between the instructions that follow, with the line of the one that has just run, until it returns false.
// It uses the budget's alarm, so that scripts which are not traced pay nothing.
func (m *VM) Trace(visit func(ran script.Place) (goOn bool)) {
	end := m.budget.spent + maxTraced
	var ran script.Place
	m.budget.alarm.Store(true)
	m.trace = func() {
		if !visit(ran) || m.budget.spent > end {
			m.trace = nil
		}
		if running := m.frameAt(0); running.file != "" {
			ran = running.place()
		}
	}
}
