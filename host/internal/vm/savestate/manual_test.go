package savestate

import (
	"testing"

	"windfall/host/internal/testkit"
)

func TestTheManualStatesTheLimits(t *testing.T) {
	testkit.WantStated(t, "lua.md", "%d tables, %d million values, and %d MiB of text", maxTables, maxValues/1_000_000, maxText>>20)
	testkit.WantStated(t, "lua.md", "%d closures and upvalues, from at most %d different texts", maxFunctions, maxTexts)
}
