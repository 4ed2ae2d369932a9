package inspect

import (
	"testing"

	"windfall/host/internal/testkit/manual"
)

func TestTheManualStatesTheLimits(t *testing.T) {
	manual.WantLimit(t, "tree-entries", maxOutlineEntries)
	manual.WantLimit(t, "tree-lines", maxOutlineRows)
}
