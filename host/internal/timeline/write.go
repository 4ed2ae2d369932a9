package timeline

import (
	"fmt"

	"windfall/host/internal/vm/trace"
)

// Cause says which part of a history a write was in. The words are part of the command line's contract.
type Cause string

const (
	InInit      Cause = "init"
	InStep      Cause = "step"
	InReload    Cause = "reload"
	InStatement Cause = "console"
)

// Write is an assignment that changed a value, and its place in the history.
type Write struct {
	trace.Write
	// Tick is the first tick whose state includes the write.
	Tick  int
	Cause Cause
}

// When names the tick and, unless it was a step, the cause.
func (w *Write) When() string {
	cause := map[Cause]string{InInit: ", in init()", InReload: ", in a reload", InStatement: ", in the console"}[w.Cause]
	return fmt.Sprint("tick ", w.Tick, cause)
}

// WhyNoLine explains a write that has no stack.
func (w *Write) WhyNoLine() string {
	if w.Cause == InReload {
		return "The reload added what is new in init()."
	}
	return "Windfall itself fills in this table."
}
