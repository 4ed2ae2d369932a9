package inspect

import (
	"testing"

	"windfall/host/internal/testkit"
)

func TestTheManualStatesTheLimits(t *testing.T) {
	testkit.WantStated(t, "mods.md", "%d entries of a table, and %d lines", maxOutlineEntries, maxOutlineRows)
}
