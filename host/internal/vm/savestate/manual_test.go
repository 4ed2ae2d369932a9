package savestate

import (
	"testing"

	"windfall/host/internal/testkit/manual"
)

func TestTheManualStatesTheLimits(t *testing.T) {
	manual.WantLimit(t, "lua-state-tables", maxTables)
	manual.WantLimit(t, "lua-state-million-values", maxValues/1_000_000)
	manual.WantLimit(t, "lua-state-text-mib", maxText>>20)
	manual.WantLimit(t, "lua-state-functions", maxFunctions)
	manual.WantLimit(t, "lua-state-texts", maxTexts)
}
