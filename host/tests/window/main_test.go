// Package window drives the real window. Each test has an X server of its own.
// The tests run one at a time, because software rendering is costly.
package window

import (
	"testing"

	"windfall/host/tests/internal/program"
)

func TestMain(m *testing.M) {
	program.Main(m, map[string]func(){
		"capture-ticks": captureTicks, "draw-halfway": drawHalfway, "print-events": printEvents,
		"acorn-hop": program.Windfall,
	})
}
