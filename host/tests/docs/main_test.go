// Package docs holds the manual and the type definitions to the running game.
package docs

import (
	"testing"

	"windfall/host/tests/internal/program"
)

func TestMain(m *testing.M) {
	program.Main(m, map[string]func(){"star-chase": program.Windfall, "mole": program.Windfall})
}
