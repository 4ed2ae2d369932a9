package compat

import (
	"path/filepath"
	"strings"
	"testing"

	"windfall/host/internal/rules"
	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/gametest"
)

// These were written from the manual alone, and are kept without their assets. They must work in every release: change none.
func TestModsForTheFirstAPIStillWork(t *testing.T) {
	t.Parallel()
	mods, err := filepath.Glob(fixture("mods", "*"))
	testkit.Must(t, err)
	for _, finding := range gametest.Findings(t, gametest.Sources(mods...), 200) {
		if !strings.HasPrefix(finding, "asset: ") {
			t.Error(finding)
		}
	}
	g := gametest.Start(t, gametest.Shipped(t), 1, gametest.Options{Bot: true})
	testkit.Must(t, g.Start(gametest.Compile(gametest.Shipped(t, mods...)), rules.Setup{Seed: 1, Mode: "siege"}))
	g.Step(5000)
	if end := g.Progress(); !strings.Contains(end.Summary, "crows downed") || g.Number("wave.number") != 3 {
		t.Errorf("the siege ended as %+v", end)
	}
}
