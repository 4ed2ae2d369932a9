// Package compat holds this release to what earlier ones promised: their replays, mods, scripts and Go names.
package compat

import (
	"path/filepath"
	"testing"

	"windfall/host/internal/testkit"
	"windfall/host/tests/internal/program"
)

func TestMain(m *testing.M) { program.Main(m, nil) }

// fixture returns a path under host/testdata.
func fixture(parts ...string) string {
	return filepath.Join(testkit.Repository(), "host", "testdata", filepath.Join(parts...))
}
