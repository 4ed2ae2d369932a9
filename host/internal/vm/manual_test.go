package vm

import (
	"testing"

	"windfall/host/internal/testkit/manual"
)

func TestTheManualStatesTheLimits(t *testing.T) {
	manual.WantLimit(t, "lua-million-instructions", maxInstructions/1_000_000)
	manual.WantLimit(t, "lua-printed-mib", maxPrintedBytes>>20)
	manual.WantLimit(t, "lua-string-mib", maxStringLength>>20)
	manual.WantLimit(t, "lua-pattern-kib", maxPatternLength>>10)
	manual.WantLimit(t, "lua-call-depth", maxCallDepth)
	manual.WantLimit(t, "lua-callback-depth", maxCallbackDepth)
	manual.WantLimit(t, "lua-call-seconds", maxCallTime.Seconds())
	manual.WantLimit(t, "lua-heap-mib", maxLiveHeap>>20)
	manual.WantLimit(t, "lua-host-heap-mib", hostHeap>>20)
}
