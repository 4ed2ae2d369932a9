package vm

import (
	"testing"

	"windfall/host/internal/testkit"
)

func TestTheManualStatesTheLimits(t *testing.T) {
	testkit.WantStated(t, "lua.md", "%d million a call", maxInstructions/1_000_000)
	testkit.WantStated(t, "lua.md", "Printed | %d MiB a call", maxPrintedBytes>>20)
	testkit.WantStated(t, "lua.md", "%d MiB; as a pattern, %d KiB", maxStringLength>>20, maxPatternLength>>10)
	testkit.WantStated(t, "lua.md", "%d, with a million values between them; %d of them", maxCallDepth, maxCallbackDepth)
	testkit.WantStated(t, "lua.md", "%g s a call", maxCallTime.Seconds())
	testkit.WantStated(t, "lua.md", "%d MiB, and what the host leaves of another %d MiB", maxLiveHeap>>20, hostHeap>>20)
}
